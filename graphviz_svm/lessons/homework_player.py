"""In a homework each step stands alone, and keeps its scene and its answer as the student left them."""

from pathlib import Path

import msgspec

from graphviz_svm.files.scenes import Saved, SceneFileError, encode
from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.draft import Draft
from graphviz_svm.lessons.hand_in import StepWork
from graphviz_svm.lessons.homework import own_scene, solution_for, start_for
from graphviz_svm.lessons.player import Player
from graphviz_svm.lessons.progress import LessonProgress
from graphviz_svm.runtime.open_scenes import OpenScenes
from graphviz_svm.widgets.tabs import Tabs


class HomeworkPlayer(Player):
    def __init__(self, draft: Draft, path: Path, progress: LessonProgress, tabs: Tabs, open_scenes: OpenScenes) -> None:
        self.draft = draft
        self._start: Saved | None = None
        """The present step began with this. It is None while there is nothing to keep."""
        self._kept: object = None
        super().__init__(draft.lesson, path, progress, tabs, open_scenes)
        self.index = next((index for index, done in enumerate(self.done) if not done), 0)
        self.changed.connect(self._keep_if_changed)

    @property
    def done(self) -> list[bool]:
        works = self.draft.work_by_title
        return [title in works and works[title].done for title in self._titles]

    @property
    def failure(self) -> OSError | None:
        return self.draft.file.failure

    @property
    def answered(self) -> bool:
        """Say whether the student has done anything in this step that restarting it would lose."""
        return bool(self.attempt.picked or self.attempt.typed or self.attempt.written) or self._touched

    @property
    def _touched(self) -> bool:
        scene, morph, start = self._document.scene, self._workspace.display.morph, self._start
        return start is not None and (scene != start.scene or morph != start.view.morph)

    def go_to(self, index: int, carry_on: bool = False) -> None:
        self.keep()
        self._kept = None
        super().go_to(index)

    def note_if_done(self) -> None:
        self._keep_if_changed()

    def restart_step(self) -> None:
        self._start = None
        self.draft.forget(self.step.title)
        self.go_to(self.index)

    def restart(self) -> None:
        self._start = None
        self.draft.forget(*self._titles)
        self.go_to(0)

    def stop(self) -> None:
        self.keep()
        super().stop()

    def keep(self) -> None:
        """Write the present step into the draft."""
        if self._start is not None and self._open_scenes.on_loan:
            attempt, scene = self.attempt, encode(self._open_scenes.snapshot(self._open_scenes.current))
            choice = attempt.picked[-1] + 1 if attempt.picked else None
            answers = choice, attempt.typed, attempt.done, attempt.written
            self.draft.keep(StepWork(self.step.title, msgspec.Raw(scene.strip()), *answers))

    def _keep_if_changed(self) -> None:
        attempt, scene = self.attempt, self._document.scene
        state = scene, tuple(attempt.picked), attempt.typed, attempt.written, attempt.done
        if state != self._kept and not self._document.in_gesture:
            self._kept = state
            self.keep()

    def _begin(self, carry_on: bool) -> Saved:
        step = self.step
        assert self.draft.seed is not None
        saved = self._start = start_for(self.lesson, self.index, self.draft.seed)
        attempt = self.attempt = Attempt(step, homework=True, unchecked=self.lesson.student_copy)
        if work := self.draft.work_by_title.get(step.title):
            attempt.restore(work)
            try:
                saved, attempt.reached = own_scene(bytes(work.scene), step, saved), work.done
            except SceneFileError:
                self.draft.file.keep_damaged_copy()
        return saved

    def _solution(self) -> Saved | None:
        return solution_for(self.step, self._start) if self._start else None

    def _measure(self) -> None:
        if self._start is not None:
            self.attempt.touched = self._touched
            self._keep_if_changed()  # now, since the picture may be slow to come
        super()._measure()
