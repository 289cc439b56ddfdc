"""This module makes a figure with no window, for the command line."""

from PySide6.QtCore import QEvent, qInstallMessageHandler

from graphviz_svm.export.order import Figure, Subject
from graphviz_svm.export.production import Production
from graphviz_svm.export.stage import Stage
from graphviz_svm.widgets.application import application


def figure_file(subject: Subject, figure: Figure) -> bytes:
    """The caller has chosen a platform on which Qt can start."""
    # Qt remarks on what a machine without a desktop lacks. None of that matters to a figure.
    handler = qInstallMessageHandler(lambda *_: None)
    app, stage = application(), Stage()
    try:
        return Production(stage).file(subject, figure)
    finally:
        stage.clear()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        qInstallMessageHandler(handler)
