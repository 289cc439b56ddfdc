"""A menu, a toolbar button and files lead into the lessons. The rest is loaded when one of them is used."""

from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from graphviz_svm.runtime.lane import Lane
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.keys import native
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.commands import action
from graphviz_svm.window.dialogs import menu_text
from graphviz_svm.window.exporter import Exporter
from graphviz_svm.window.files.files import Files
from graphviz_svm.window.status import Status

if TYPE_CHECKING:
    from graphviz_svm.window.files.reading import OpenedLesson
    from graphviz_svm.window.lesson_dock.dock import Dock


class Lessons(QObject):
    def __init__(self, window: QMainWindow, tabs: Tabs, files: Files, status: Status, exporter: Exporter) -> None:
        super().__init__(window)
        self._exporter = exporter
        self._window, self._tabs, self._files, self._status = window, tabs, files, status
        self._dock: Dock | None = None
        self._large = self._listed = False
        self.lanes = dealing, marking = Lane("dealing", self), Lane("marking", self)
        status.watch(dealing, "Preparing the homework…", dealing.stop)
        status.watch(marking, "Marking…", marking.stop)
        make = partial(action, window)
        self.overview = make("All Lessons", lambda: self.dock.show_overview(), "Ctrl+L")
        self.resume = make("Resume", lambda: self.dock.resume(), "Ctrl+Shift+L")
        self.open = make("Open a Lesson File…", files.opener.ask_for_lesson)
        self.forward = make("Next Step", lambda: self.dock.forward(), "F8")
        self.back = make("Previous Step", lambda: self.dock.back(), "F7")
        self.hint = make("Hint", lambda: self.dock.help(), "F9")
        self.restart_step = make("Restart This Step", lambda: self.dock.restart_step())
        self.restart = make("Restart This Lesson", lambda: self.dock.restart_lesson())
        self.leave = make("Close the Lessons", lambda: self.dock.leave())
        self.menu = QMenu("&Lessons", window)
        self.menu.addActions([self.overview, self.resume, self.open])
        self._after_course = self.menu.addSeparator()
        self.menu.addActions([self.forward, self.back, self.hint, self.restart_step, self.restart, self.leave])
        self.menu.aboutToShow.connect(self._list_course)
        files.opener.taught.connect(self._play)
        files.opener.hand_in_read.connect(lambda opened: self.dock.homework.open_hand_in(*opened))
        self._refresh()

    def make_button(self) -> QToolButton:
        """Make the toolbar's button, in the colour of a call to action."""
        self.button = button = QToolButton()
        button.setObjectName("remedy")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setText("Lessons")
        button.setIcon(theme.icon("lessons"))
        button.setMinimumHeight(26)
        button.setAccessibleName("Lessons")
        button.setToolTip(native("New to SVMs? Start here: a guided course of about an hour and a half. (Ctrl+L)"))
        button.clicked.connect(self._toggle)
        return button

    @property
    def dock(self) -> "Dock":
        if self._dock is None:
            from graphviz_svm.window.lesson_dock.dock import Dock

            self._dock = Dock(self._window, self._tabs, self._files, self._status, self._exporter, self.lanes)
            self._dock.set_large(self._large)
            self._dock.changed.connect(self._refresh)
        return self._dock

    @property
    def playing(self) -> bool:
        return self._dock is not None and self._dock.player is not None

    @property
    def is_open(self) -> bool:
        """Return whether the dock is open. While it is, it holds the views' sidebars."""
        return self._dock is not None and self._dock.page is not None

    @property
    def settled(self) -> bool:
        player = self._dock.player if self._dock else None
        return not any(lane.busy for lane in self.lanes) and (player is None or player.settled)

    def set_large(self, large: bool) -> None:
        """Switch to or from type for a lecture hall, now or whenever the dock is first shown."""
        self._large = large
        if self._dock is not None:
            self._dock.set_large(large)

    def _toggle(self) -> None:
        self.dock.leave() if self.is_open and not self.playing else self.dock.show_overview()

    def _play(self, taught: "OpenedLesson") -> None:
        self.dock.play(*taught)

    def _list_course(self) -> None:
        from graphviz_svm.lessons.course import course

        if not self._listed:
            self._listed = True
            self.menu.insertSeparator(self._after_course)
            for part, entries in groupby(course(), lambda entry: entry.part):
                self.menu.insertMenu(self._after_course, menu := QMenu(menu_text(part), self.menu))
                for entry in entries:
                    text = f"{entry.number}. {menu_text(entry.title)}"
                    menu.addAction(action(menu, text, partial(self._files.opener.open, entry.path)))

    def _refresh(self) -> None:
        player = self._dock.player if self._dock else None
        self.forward.setEnabled(player is not None)
        for command in (self.restart_step, self.restart):
            command.setEnabled(player is not None and not player.attempt.read_only)
        self.resume.setEnabled(player is None)
        self.back.setEnabled(bool(player and player.index))
        self.hint.setEnabled(bool(self._dock and self._dock.can_help))
        self.leave.setEnabled(self.is_open)
