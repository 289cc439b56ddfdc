"""The desk finds a student's draft, deals their points, and opens and saves hand-ins and students' copies."""

import errno
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from threading import Event

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.lessons import hand_in, reader
from graphviz_svm.lessons.dealing import deal, deals_for_copy
from graphviz_svm.lessons.draft import Draft, Drafts, find_drafts
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.hand_in import HandIn, StepWork
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.marking import is_for
from graphviz_svm.lessons.opening import open_lesson
from graphviz_svm.lessons.resuming import Merge, Resumption, fitting_works, resumption
from graphviz_svm.lessons.review import review_of
from graphviz_svm.lessons.sniff import HAND_IN_SUFFIX, SUFFIX
from graphviz_svm.lessons.writer import student_copy
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.open_scenes import FileVersion
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import counted
from graphviz_svm.window.dialogs import DialogButton, Role, ask, warn
from graphviz_svm.window.errors import data_folder
from graphviz_svm.window.files.choosers import choose_to_open
from graphviz_svm.window.files.recovery import tell_of_damage
from graphviz_svm.window.files.saving import PendingSave, Savable, Saver, cause_of
from graphviz_svm.window.lesson_dock.homework_pages import Student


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
    reviewed = Signal(object, object, object)
    """This `Review` is ready for the teacher, whose own copy of the homework is this one, from this path."""
    resuming = Signal(object, object, object)
    """A student wants to go on with this homework, from this path, where this hand-in stopped."""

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

    def open(self, lesson: Lesson, path: Path, sent: HandIn | None, student: Student) -> None:
        """Go on with this student's draft, or begin one. The answers of a hand-in are brought into it."""
        self._drafts = {file: each for file, each in self._drafts.items() if each.draft.file.failure}
        found = find_drafts(data_folder() / "homework", lesson, student.name, student.password)
        go_on = partial(self._open, lesson, path, sent, student, found)
        if found.locked and found.own not in self._drafts:
            text = "This computer has answers under that name, but with another password. They will be left alone."
            answers = [DialogButton("Try Again", Role.RejectRole), DialogButton("Start Afresh", Role.AcceptRole, go_on)]
            ask(self._window, text, answers, QMessageBox.Icon.Question)
        else:
            go_on()

    def open_hand_in(self, sent: HandIn, file: Path, homework: tuple[Lesson, Path] | None) -> None:
        """Open a hand-in with the `homework` that is at hand if it answers that, and else ask for its homework.

        A student's copy goes on with it, and a teacher's copy looks through it.
        """
        if homework and homework[0].homework and is_for(sent, homework[0]):
            self._take_up(sent, *homework)
            return
        text = (
            f"“{as_name(file.name)}” is a hand-in by {as_name(sent.name)}, for “{as_name(sent.lesson)}”. "
            "Choose that homework's file: the student's copy to go on with it, or the teacher's to look through it."
        )
        choose = partial(choose_to_open, self._window, file.parent, partial(self._read, sent, file), "homework")
        answers = [DialogButton("Choose…", Role.AcceptRole, choose), DialogButton("Cancel", Role.RejectRole)]
        ask(self._window, text, answers, QMessageBox.Icon.Question)

    def _read(self, sent: HandIn, file: Path, path: Path) -> None:
        def work(cancel: Event) -> Callable[[], object]:
            lesson = open_lesson(path, cancel)
            if not (lesson.homework and is_for(sent, lesson)):
                raise LessonError(f"“{as_name(path.name)}” is not the homework that “{as_name(file.name)}” answers.")
            return partial(self._take_up, sent, lesson, path.resolve())

        self._run(work)

    def _take_up(self, sent: HandIn, lesson: Lesson, path: Path) -> None:
        if lesson.student_copy:
            self.resuming.emit(lesson, path, sent)
        else:
            self._run(lambda cancel: partial(self.reviewed.emit, review_of(sent, lesson, cancel), lesson, path))

    def save_hand_in(self, draft: Draft) -> None:
        self._saver.save_as(self._drafts[draft.file.path])

    def save_copy(self, lesson: Lesson, path: Path) -> None:
        """Make the student's copy of the homework at this path, and ask where to put it."""

        def choose(data: bytes) -> None:
            snapshot = PendingSave(
                partial(_write, path, data, reader.MAX_BYTES), lambda file: self.saved.emit(file.path)
            )
            self._saver.choose_and_write(snapshot, _beside(path, f"{path.stem} for students{SUFFIX}"), "student's copy")

        self._run(lambda cancel: partial(choose, student_copy(lesson, deals_for_copy(lesson, cancel))))

    def _run(self, work: Callable[[Event], Callable[[], object]]) -> None:
        """Do the work on the lane, and call what it returns on the interface thread. A `LessonError` is shown."""

        def job(cancel: Event) -> Iterator[Callable[[], object]]:
            try:
                yield work(cancel)
            except LessonError as error:
                yield partial(warn, self._window, str(error))

        self._lane.stop()
        self._lane.submit(job)

    def _open(self, lesson: Lesson, path: Path, sent: HandIn | None, student: Student, found: Drafts) -> None:
        name = student.name
        if found.own not in self._drafts:
            new = Draft(lesson, name, found.own, partial(tell_of_damage, self._window, "Some of your answers"))
            self._drafts[found.own] = SavableDraft(new, path, self.saved.emit)
        savable = self._drafts[found.own]
        draft = savable.draft
        savable.homework, draft.lesson, draft.name = path, lesson, name
        draft.student_number = student.number
        draft.file.sync()
        known, earlier = draft.seed, None if draft.work_by_title else found.earlier
        own = msgspec.structs.replace(draft.file.value)

        def work(cancel: Event) -> Callable[[], object]:
            if sent is not None:
                return partial(self._resume, draft, path, resumption(sent, own, known, lesson))
            seed = deal(lesson, name, cancel) if known is None else known
            fitting = fitting_works(earlier, lesson, seed) if earlier else []
            return partial(self._offer, partial(self._begin, draft, path, seed), earlier, fitting)

        self._run(work)

    def _resume(self, draft: Draft, path: Path, found: Resumption) -> None:
        """Bring a hand-in's answers into the draft. Answers here are replaced only on request, and are kept."""

        def begin(merge: Merge, news: str = "") -> None:
            draft.take_over(*merge)
            self.opened.emit(draft, path)
            if found.unfit:
                news += (
                    f"\n\nThe hand-in's work in {counted(found.unfit, 'step')} is damaged, or does not fit this "
                    "version of the homework. It stays in the hand-in, and is not brought over."
                )
            if news:
                warn(self._window, news.strip())

        def replace_own() -> None:
            try:
                kept = draft.file.back_up()
            except OSError as error:
                warn(
                    self._window,
                    f"The answers here could not be set aside, so they stay as they are. {cause_of(error)}.",
                )
            else:
                begin(found.taking, f"The answers that were here are kept in “{kept}”, which opens as a hand-in.")

        if not found.clashes:
            begin(found.taking)
            return
        steps = f"{'step' if len(found.clashes) == 1 else 'steps'} {', '.join(map(str, found.clashes))}"
        text = f"This computer has other answers than the hand-in in {steps}. Which do you want to go on with?"
        answers = [
            DialogButton("This Computer's", Role.AcceptRole, partial(begin, found.keeping)),
            DialogButton("The Hand-in's", Role.AcceptRole, replace_own),
            DialogButton("Cancel", Role.RejectRole),
        ]
        ask(self._window, text, answers, QMessageBox.Icon.Question)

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
