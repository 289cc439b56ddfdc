"""The desk finds a student's draft, deals their points, and saves hand-ins and students' copies."""

import errno
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.lessons import hand_in, reader
from graphviz_svm.lessons.dealing import deal, deals_for_copy
from graphviz_svm.lessons.draft import Draft, Drafts, find_drafts, fitting_works
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.hand_in import HandIn, StepWork
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.sniff import HAND_IN_SUFFIX, SUFFIX
from graphviz_svm.lessons.writer import student_copy
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.open_scenes import FileVersion
from graphviz_svm.scene.numbers import counted
from graphviz_svm.window.dialogs import DialogButton, Role, ask, message_box
from graphviz_svm.window.errors import data_folder
from graphviz_svm.window.files.choosers import choose_to_save
from graphviz_svm.window.files.recovery import tell_of_damage
from graphviz_svm.window.files.saving import PendingSave, Savable, Saver, cause_of


def _beside(homework: Path, name: str) -> Path:
    return homework.with_name(re.sub(r'[<>:"/\\|?*]', "_", name))


def _write(homework: Path, data: bytes, limit: int, path: Path) -> None:
    """Write a file that comes of a homework, unless it would replace that, or be too large to open again."""
    if path.exists() and homework.exists() and path.samefile(homework):
        raise OSError(errno.EEXIST, "It is the homework itself")
    if len(data) > limit:
        raise OSError(errno.EFBIG, f"It would pass the limit of {limit >> 20} MB, and not open. Use fewer points")
    write_atomically(path, data)


class SavableDraft:
    """A homework's answers, as a `Savable` whose file is a hand-in."""

    kind, file = "hand-in", None

    def __init__(self, draft: Draft, homework: Path, on_saved: Callable[[Path], object]) -> None:
        self.draft, self.homework, self._on_saved = draft, homework, on_saved
        self._handed_in: dict[str, StepWork] = {}

    @property
    def at_risk(self) -> bool:
        """Say whether there are answers that neither the draft's file nor a hand-in holds."""
        return self.draft.file.failure is not None and self.draft.work_by_title != self._handed_in

    def suggestion(self) -> Path:
        return _beside(self.homework, f"{self.draft.lesson.title[:40]} - {self.draft.name[:40]}{HAND_IN_SUFFIX}")

    def snapshot(self) -> PendingSave:
        works = self.draft.work_by_title

        def written(file: FileVersion) -> None:
            self._handed_in = works
            self._on_saved(file.path)

        return PendingSave(partial(_write, self.homework, self.draft.hand_in(), hand_in.MAX_BYTES), written)

    def question(self, before: str) -> str:
        assert self.draft.file.failure is not None
        return (
            f"This computer could not keep your answers to “{self.draft.lesson.title}”. "
            f"{cause_of(self.draft.file.failure)}. Save them as a hand-in before {before}?"
        )


class HomeworkDesk(QObject):
    opened = Signal(object, object)
    """This `Draft` is ready to be played, with the homework at this path."""
    saved = Signal(object)
    """A hand-in or a student's copy has been saved at this path."""

    def __init__(self, window: QWidget, saver: Saver, lane: Lane) -> None:
        """Points are dealt on the `lane`. Stopping it abandons a start."""
        super().__init__(window)
        self._window, self._saver, self._lane = window, saver, lane
        self._drafts: dict[Path, SavableDraft] = {}
        """The latest draft, and any that cannot be written, by their files."""
        lane.produced.connect(lambda conclude: conclude())

    def unsaved(self) -> list[Savable]:
        """Try again to write each draft, and return those that would be lost."""
        for each in self._drafts.values():
            each.draft.file.sync()
        return [each for each in self._drafts.values() if each.at_risk]

    def open(self, lesson: Lesson, path: Path, name: str, password: str) -> None:
        """Go on with this student's draft, or begin one."""
        self._drafts = {file: each for file, each in self._drafts.items() if each.draft.file.failure}
        found = find_drafts(data_folder() / "homework", lesson, name, password)
        go_on = partial(self._open, lesson, path, name, found)
        if found.locked and found.own not in self._drafts:
            text = "This computer has answers under that name, but with another password. They will be left alone."
            answers = [DialogButton("Try Again", Role.RejectRole), DialogButton("Start Afresh", Role.AcceptRole, go_on)]
            ask(self._window, text, answers, QMessageBox.Icon.Question)
        else:
            go_on()

    def save_hand_in(self, draft: Draft) -> None:
        self._saver.save_as(self._drafts[draft.file.path])

    def save_copy(self, lesson: Lesson, path: Path) -> None:
        """Make the student's copy of the homework at this path, and ask where to put it."""

        def choose(data: bytes) -> None:
            snapshot = PendingSave(
                partial(_write, path, data, reader.MAX_BYTES), lambda file: self.saved.emit(file.path)
            )
            write = partial(self._saver.write, snapshot, choose_again=partial(choose, data))
            choose_to_save(self._window, _beside(path, f"{path.stem} for students{SUFFIX}"), write, "student's copy")

        def refuse(reason: str) -> None:
            message_box(self._window, QMessageBox.Icon.Warning, reason).open()

        def job(cancel: Event) -> Iterator[Callable[[], object]]:
            try:
                yield partial(choose, student_copy(lesson, deals_for_copy(lesson, cancel)))
            except LessonError as error:
                yield partial(refuse, str(error))

        self._lane.stop()
        self._lane.submit(job)

    def _open(self, lesson: Lesson, path: Path, name: str, found: Drafts) -> None:
        if found.own not in self._drafts:
            new = Draft(lesson, name, found.own, partial(tell_of_damage, self._window, "Some of your answers"))
            self._drafts[found.own] = SavableDraft(new, path, self.saved.emit)
        savable = self._drafts[found.own]
        draft = savable.draft
        savable.homework, draft.lesson, draft.name = path, lesson, name
        draft.file.sync()
        known, earlier = draft.seed, None if draft.work_by_title else found.earlier

        def job(cancel: Event) -> Iterator[Callable[[], object]]:
            seed = deal(lesson, name, cancel) if known is None else known
            fitting = fitting_works(earlier, lesson, seed) if earlier else []
            yield partial(self._offer, partial(self._begin, draft, path, seed), earlier, fitting)

        self._lane.stop()
        self._lane.submit(job)

    def _offer(
        self, begin: Callable[[list[StepWork]], object], earlier: HandIn | None, fitting: list[StepWork]
    ) -> None:
        """Begin, after saying what becomes of any answers to another edition."""
        if earlier is None or not (fitting or any(work.done or work.choice or work.number for work in earlier.steps)):
            begin([])
            return
        text = (
            f"You have answered another homework called “{earlier.lesson}”, perhaps an earlier version of this one. "
            "Those answers are kept, and come back when you open that file."
        )
        answers = [
            DialogButton("Start Afresh", Role.AcceptRole, partial(begin, [])),
            DialogButton("Cancel", Role.RejectRole),
        ]
        if fitting:
            text += f"\n\nIn {counted(len(fitting), 'step')} the title and the points are the same here."
            answers.insert(0, DialogButton("Copy Those Answers", Role.AcceptRole, partial(begin, fitting)))
        ask(self._window, text, answers, QMessageBox.Icon.Question)

    def _begin(self, draft: Draft, path: Path, seed: int, works: list[StepWork]) -> None:
        draft.begin(seed, works)
        self.opened.emit(draft, path)
