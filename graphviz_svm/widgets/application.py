"""The window and a figure made from the command line both need the one QApplication."""

import os
import sys
from collections.abc import Callable
from typing import cast

from PySide6.QtWidgets import QApplication, QWidget

from graphviz_svm import __version__
from graphviz_svm.widgets import theme


def application() -> QApplication:
    # Qt would share each fill among threads, and waking those takes longer than a plot's pixels do.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName("graphviz-svm")
    app.setApplicationVersion(__version__)
    theme.apply(app)
    return app


def on_focus_change(slot: Callable[[QWidget | None, QWidget | None], object]) -> None:
    """Call `slot` with the widget that loses the keyboard's focus, and the one that gets it."""
    cast(QApplication, QApplication.instance()).focusChanged.connect(slot)
