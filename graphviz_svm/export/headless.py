"""This module makes figures with no window, for the command line."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, qInstallMessageHandler

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.widgets.application import application


def run_headless(work: Callable[[FigureMaker], bytes]) -> bytes:
    """Return the file that the work makes. The caller has chosen a platform on which Qt can start."""
    # Qt remarks on what a machine without a desktop lacks. None of that matters to a figure.
    handler = qInstallMessageHandler(lambda *_: None)
    app, painter = application(), FigurePainter()
    try:
        return work(FigureMaker(painter))
    finally:
        painter.clear()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        qInstallMessageHandler(handler)
