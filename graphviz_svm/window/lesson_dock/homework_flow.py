"""A homework's steps lie between a page that asks for a name and one that hands in. A teacher's review starts here."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from graphviz_svm.lessons.draft import Draft
from graphviz_svm.lessons.hand_in import HandIn
from graphviz_svm.lessons.homework_player import HomeworkPlayer
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.player import Player
from graphviz_svm.lessons.progress import LessonProgress
from graphviz_svm.lessons.review import Review, ReviewPlayer
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.runtime.open_scenes import OpenScenes
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.exporter import Exporter
from graphviz_svm.window.files.files import Files
from graphviz_svm.window.lesson_dock.frame import DockFrame
from graphviz_svm.window.lesson_dock.homework_desk import HomeworkDesk
from graphviz_svm.window.lesson_dock.homework_pages import HandInPage, NamePage
from graphviz_svm.window.lesson_dock.marks_window import Marker
from graphviz_svm.window.lesson_dock.parts import row

MakePlayer = Callable[[LessonProgress, Tabs, OpenScenes], Player]


class HomeworkFlow(QObject):
    def __init__(
        self,
        frame: DockFrame,
        files: Files,
        exporter: Exporter,
        lanes: tuple[Lane, Lane],
        start: Callable[[MakePlayer], object],
        stop: Callable[[], object],
    ) -> None:
        """`start` plays steps in the frame, and `stop` ends any that are being played.

        Points are dealt on the first of the `lanes`. The second lets marking go on whatever is shown.
        """
        super().__init__(frame)
        self._frame, self._opener, self._exporter = frame, files.opener, exporter
        self._start, self._stop = start, stop
        self._dealing, marking = lanes
        window = frame.window()
        self.desk = HomeworkDesk(window, files.saver, self._dealing)
        self.desk.opened.connect(self._begin)
        self.desk.reviewed.connect(self._review)
        self.desk.resuming.connect(self.ask_name)
        self.marker = Marker(window, files.saver, marking)
        self.marker.chosen.connect(self._open_marked)
        self._homework: tuple[Lesson, Path] | None = None
        """A hand-in is opened with this homework, which is the one on show."""

    def ask_name(self, lesson: Lesson, path: Path, hand_in: HandIn | None = None) -> None:
        frame = self._frame
        self._stop()
        frame.take_place()
        self._homework = lesson, path
        page = NamePage(lesson, frame.pixels, hand_in)
        page.named.connect(partial(self.desk.open, lesson, path, hand_in))
        page.copy_wanted.connect(partial(self.desk.save_copy, lesson, path))
        page.pdf_wanted.connect(partial(self._save_pdf, lesson, path))
        page.marking_wanted.connect(partial(self.marker.ask, lesson, path))
        self.desk.saved.connect(page.show_saved)
        tip = "Begin, or go on from where you stopped."
        frame.next_button = frame.button("Start ▸", tip, page.start, prominent=True)
        again = partial(self.ask_name, lesson, path, hand_in)
        frame.show_page([frame.heading(lesson.title)], page, row(None, frame.next_button), again)
        page.field.setFocus()
        frame.changed.emit()

    def show_hand_in(self, player: HomeworkPlayer) -> None:
        frame = self._frame
        player.keep()
        page = HandInPage(player.draft, player.done, frame.pixels)
        self.desk.saved.connect(page.show_saved)
        page.chosen.connect(player.go_to)
        frame.back_button = frame.button("◂ Back", "The last step. (F7)", partial(player.go_to, player.index))
        save = partial(self.desk.save_hand_in, player.draft)
        frame.next_button = frame.button("Save the hand-in…", "Choose where the file goes.", save, prominent=True)
        buttons = row(frame.back_button, None, frame.next_button)
        frame.show_page([frame.heading(player.lesson.title)], page, buttons, partial(self.show_hand_in, player))
        frame.next_button.setFocus()
        frame.changed.emit()

    def open_hand_in(self, hand_in: HandIn, path: Path) -> None:
        self.desk.open_hand_in(hand_in, path, self._homework)

    def end_review(self) -> None:
        assert self._homework is not None
        self.ask_name(*self._homework)

    def put_away(self) -> None:
        """Forget the homework on show, and stop dealing its points."""
        self._homework = None
        self.marker.set_aside(False)
        self._dealing.stop()

    def _begin(self, draft: Draft, path: Path) -> None:
        self._dealing.stop()
        self._start(partial(HomeworkPlayer, draft, path))

    def _review(self, review: Review, lesson: Lesson, path: Path) -> None:
        self._homework = lesson, path
        self._dealing.stop()
        self._start(partial(ReviewPlayer, review, path))
        self.marker.set_aside(True)

    def _open_marked(self, lesson: Lesson, path: Path, hand_in: Path) -> None:
        if self._homework != (lesson, path):
            self.ask_name(lesson, path)
        self._opener.open(hand_in)

    def _save_pdf(self, lesson: Lesson, path: Path, name: str) -> None:
        from graphviz_svm.window.lesson_dock.worksheet import worksheet_pdf

        self._exporter.ask_document(f"{path.stem} for students", "pdf", partial(worksheet_pdf, lesson, name))
