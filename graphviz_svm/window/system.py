"""This module does what a desktop expects of an installed program. The installers register the names given here."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from graphviz_svm.window.window import Window

DESKTOP_NAME = "graphviz-svm"
"""Linux finds a window's icon and title in the desktop entry of this name."""
APP_ID = "graphviz-svm.lab"
"""Windows gives the taskbar button to the shortcut with this id, and otherwise to Python."""


class FileOpenFilter(QObject):
    """macOS names a double-clicked file in an event to the application, and not on the command line."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        # It also announces each word of Python's command line, once, as if that were a file.
        self._echoes = set(map(os.path.abspath, sys.orig_argv))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        if (path := os.path.abspath(event.file())) in self._echoes:
            self._echoes.remove(path)
        else:
            self._window.opener.open(Path(path))
        return True


def attach(app: QApplication, window: Window) -> None:
    """Call this before the window is shown and before any event is processed: a file that launched the program is
    announced in the first turn of the event loop."""
    app.setDesktopFileName(DESKTOP_NAME)
    if sys.platform == "win32":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
    if app.platformName() == "cocoa":  # A filter on the application sees every event, so the others go without.
        app.installEventFilter(FileOpenFilter(window))
