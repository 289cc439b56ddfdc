"""A teacher looks through a hand-in. It is shown as the student saw it, and nothing is changed or kept."""

from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from graphviz_svm.files.scenes import Saved, SceneFileError, decode
from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.dealing import seed_in
from graphviz_svm.lessons.hand_in import HandIn
from graphviz_svm.lessons.homework import own_scene, start_for
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.player import Player
from graphviz_svm.lessons.progress import LessonProgress
from graphviz_svm.lessons.writer import as_students_see
from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.open_scenes import OpenScenes
from graphviz_svm.widgets.tabs import Tabs


class Review(NamedTuple):
    hand_in: HandIn
    lesson: Lesson
    """The student's copy."""
    scenes: list[tuple[Saved, str]]
    """Each step's scene, and what is amiss with it."""


def review_of(hand_in: HandIn, lesson: Lesson, cancel: Event | None = None) -> Review:
    copy, seed, scenes = as_students_see(lesson), seed_in(hand_in, lesson), []
    for index, step in enumerate(copy.steps):
        check(cancel)
        saved, fault = start_for(copy, index, seed), "The student did not begin this step."
        if work := hand_in.work_on(step.title):
            try:
                saved, fault = own_scene(bytes(work.scene), step, saved), ""
            except SceneFileError as error:
                fault = "The student's scene is damaged. This is the one that was set."
                with suppress(SceneFileError):
                    saved, fault = decode(bytes(work.scene), cancel=cancel), str(error)
        scenes.append((saved, fault))
    return Review(hand_in, copy, scenes)


class ReviewPlayer(Player):
    def __init__(
        self, review: Review, path: Path, progress: LessonProgress, tabs: Tabs, open_scenes: OpenScenes
    ) -> None:
        super().__init__(review.lesson, path, progress, tabs, open_scenes)
        self.review, self.index = review, 0

    @property
    def done(self) -> list[bool]:
        works = map(self.review.hand_in.work_on, self._titles)
        return [work is not None and work.done for work in works]

    @property
    def fault(self) -> str:
        """Say what is amiss with the present step's scene, or return ""."""
        return self.review.scenes[self.index][1]

    @property
    def failure(self) -> OSError | None:
        return None

    def note_if_done(self) -> None:
        """The student's work is no progress of the teacher's."""

    def _begin(self, carry_on: bool) -> Saved:
        self.attempt = Attempt(self.step, homework=True, unchecked=True, read_only=True)
        if work := self.review.hand_in.work_on(self.step.title):
            self.attempt.restore(work)
        return self.review.scenes[self.index][0]
