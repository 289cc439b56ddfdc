"""The window and a figure made from the command line both need the one QApplication."""

import sys

from PySide6.QtWidgets import QApplication

from graphviz_svm import __version__
from graphviz_svm.widgets import theme


def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName("graphviz-svm")
    app.setApplicationVersion(__version__)
    theme.apply(app)
    return app
