"""This module gives the menu bar what each system expects: its words, its roles, and a letter for every item."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QMenu, QWidget

from graphviz_svm.widgets.application import on_focus_change
from graphviz_svm.window.commands import action

_Keys, _Role = QKeySequence.StandardKey, QAction.MenuRole
_EDITING = _Keys.Cut, _Keys.Copy, _Keys.Paste, _Keys.SelectAll, _Keys.Undo, _Keys.Redo


def _with_role(command: QAction, role: QAction.MenuRole) -> QAction:
    """macOS moves it to the menu that has the program's name."""
    command.setMenuRole(role)
    return command


def _in_front(window: QMainWindow, do: Callable[[QWidget], object]) -> Callable[[], object]:
    """On macOS the lab's menu bar also serves its other windows, such as the manual, and gets their keys first."""
    return lambda: do(QApplication.activeWindow() or window)


def leaving_actions(window: QMainWindow) -> list[QAction]:
    text = "E&xit" if sys.platform == "win32" else "&Quit"
    leave = _with_role(action(window, text, window.close, "Ctrl+Q"), _Role.QuitRole)
    return [action(window, "&Close Window", _in_front(window, QWidget.close), _Keys.Close), leave]


def preferences_action(window: QMainWindow, show: Callable[[], None]) -> QAction:
    text = "&Options…" if sys.platform == "win32" else "Prefere&nces…"
    return _with_role(action(window, text, show, "Ctrl+,"), _Role.PreferencesRole)


def about_action(window: QMainWindow, show: Callable[[], None]) -> QAction:
    return _with_role(action(window, "&About graphviz-svm", show), _Role.AboutRole)


def add_window_menu(window: QMainWindow) -> None:
    if sys.platform == "darwin":
        menu = window.menuBar().addMenu("Window")
        menu.addAction(action(window, "Minimise", _in_front(window, QWidget.showMinimized), "Ctrl+M"))
        menu.addAction(action(window, "Zoom", _in_front(window, _zoom)))


def _zoom(window: QWidget) -> None:
    (window.showNormal if window.isMaximized() else window.showMaximized)()


def serve_file_dialogs(menu: QMenu, paste: QAction, select_all: QAction) -> None:
    """macOS's file dialogs get ⌘X, ⌘C, ⌘V and ⌘A only through the Edit menu.

    Qt passes them on for items whose role it may guess, and whose texts are just Cut, Copy, Paste and Select All.
    """
    if sys.platform == "darwin":
        paste.setText("Paste")
        for command in (paste, select_all):
            command.setMenuRole(_Role.TextHeuristicRole)
        for text, keys, key in (("Cut", _Keys.Cut, Qt.Key.Key_X), ("Copy", _Keys.Copy, Qt.Key.Key_C)):
            command = QAction(text, menu)
            command.setShortcut(keys)
            command.triggered.connect(lambda _, key=key: _pass_on(key))
            menu.insertAction(paste, command)


def _pass_on(key: Qt.Key) -> None:
    """Give the key straight to whatever has the focus. If it were sent, it would come back as the shortcut."""
    if focus := QApplication.focusWidget():
        focus.event(QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.ControlModifier))


def keep_lettered(menu: QMenu) -> None:
    """Give a menu's items their letters as it opens, since some of them change their text."""
    menu.aboutToShow.connect(partial(give_letters, menu))


def give_letters(menu: QMenu) -> None:
    """Underline a letter in each item that has none: one that starts a word if it can, and none twice."""
    taken, unlettered = set(), []
    for item in menu.actions():
        _, mark, rest = item.text().replace("&&", "").partition("&")
        if mark and rest[:1].lower() not in taken:
            taken.add(rest[:1].lower())
        elif item.text():
            unlettered.append(item)
    for item in sorted(unlettered, key=lambda item: len(set(item.text().lower()))):  # those with least choice first
        text = "&&".join(part.replace("&", "") for part in item.text().split("&&"))
        free = [
            at
            for at, letter in enumerate(text)
            if letter.isascii() and letter.isalnum() and letter.lower() not in taken
        ]
        if free:
            at = min(free, key=lambda at: at > 0 and text[at - 1] != " ")
            taken.add(text[at].lower())
            text = f"{text[:at]}&{text[at:]}"
        item.setText(text)


class TextKeys(QObject):
    """This filter lets the menus' shortcuts work while text has the focus.

    On X11, Qt's one-line boxes claim keys from Emacs, such as Ctrl+E for the end of the line, before the menus see
    them. It watches only text boxes, because a filter on the application would see every event of a drag.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        on_focus_change(self._watch)

    def _watch(self, _: QWidget | None, focus: QWidget | None) -> None:
        if isinstance(focus, QLineEdit):
            focus.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Withhold the box's claim. If no command has the key, the box still gets it."""
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            and not any(map(event.matches, _EDITING))
        )
