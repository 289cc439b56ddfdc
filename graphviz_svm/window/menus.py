"""This module gives the menu bar what each system expects: its words, its roles, and a letter for every item."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from graphviz_svm.window.commands import action

_Keys, _Role = QKeySequence.StandardKey, QAction.MenuRole


def _with_role(command: QAction, role: QAction.MenuRole) -> QAction:
    """macOS moves it to the menu that has the program's name."""
    command.setMenuRole(role)
    return command


def leaving_actions(window: QMainWindow) -> list[QAction]:
    text = "E&xit" if sys.platform == "win32" else "&Quit"
    leave = _with_role(action(window, text, window.close, "Ctrl+Q"), _Role.QuitRole)
    return [action(window, "&Close Window", window.close, _Keys.Close), leave]


def preferences_action(window: QMainWindow, show: Callable[[], None]) -> QAction:
    text = "&Options…" if sys.platform == "win32" else "Prefere&nces…"
    return _with_role(action(window, text, show, "Ctrl+,"), _Role.PreferencesRole)


def about_action(window: QMainWindow, show: Callable[[], None]) -> QAction:
    return _with_role(action(window, "&About graphviz-svm", show), _Role.AboutRole)


def add_window_menu(window: QMainWindow) -> None:
    if sys.platform == "darwin":
        menu = window.menuBar().addMenu("Window")
        menu.addAction(action(window, "Minimise", window.showMinimized, "Ctrl+M"))
        menu.addAction(
            action(window, "Zoom", lambda: (window.showNormal if window.isMaximized() else window.showMaximized)())
        )


def keep_lettered(menu: QMenu) -> None:
    """Its items get their letters as it opens, since some of them change their text."""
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
