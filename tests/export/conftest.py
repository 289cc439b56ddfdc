import pytest
from PySide6.QtCore import QEvent

from graphviz_svm.export.figure_painter import FigurePainter


@pytest.fixture
def figure_painter(app):
    figure_painter = FigurePainter()
    yield figure_painter
    figure_painter.clear()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
