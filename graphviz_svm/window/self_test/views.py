"""Drag the line, in both modes, and check that every pane followed. Then open every view, and the manual."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QFontInfo, QMouseEvent
from PySide6.QtWidgets import QApplication

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene import examples
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.window.self_test.driving import require, settle, step
from graphviz_svm.window.window import Window

_LEFT, _NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


def _send(pane: Pane, kind: QEvent.Type, pixel: Floats) -> None:
    viewport, spot = pane.plot.viewport(), pane.plot.area.topLeft() + QPointF(*pixel)
    button = _NONE if kind == QEvent.Type.MouseMove else _LEFT
    buttons = _NONE if kind == QEvent.Type.MouseButtonRelease else _LEFT
    QApplication.sendEvent(
        viewport, QMouseEvent(kind, spot, viewport.mapToGlobal(spot), button, buttons, Qt.KeyboardModifier.NoModifier)
    )


def _drag_line(window: Window) -> None:
    view, pane = window.explore, window.explore.panes["line"]
    settle(window)
    before, pictures = view.frame, [each.plot.grab().toImage() for each in view.panes.values()]
    ends = pane.mapping.segment(window.document.scene.hyperplane)
    assert ends is not None
    start = 0.7 * ends[0] + 0.3 * ends[1]
    _send(pane, QEvent.Type.MouseButtonPress, start)
    for shift in range(4, 13, 4):
        _send(pane, QEvent.Type.MouseMove, start - (shift, 0))
        settle(window)
    _send(pane, QEvent.Type.MouseButtonRelease, start - (12, 0))
    settle(window)

    after = view.frame
    require(after.scene is window.document.scene and after.scene.line != before.scene.line, "the line did not move")
    require(after.sheet and after.fixed and after.curve and before.fixed, "a pane has no result")
    assert after.sheet
    assert after.fixed
    assert before.fixed
    X = after.scene.sample[0]
    require(np.allclose(after.sheet.forward(X), X), "the rubber sheet moved a point")
    require(after.fixed.solution.offset != before.fixed.solution.offset, "the offset did not follow the line")
    for each, picture in zip(view.panes.values(), pictures, strict=True):
        require(each.plot.grab().toImage() != picture, f"“{each.title.text}” did not follow")
    window.document.undo()
    require(window.document.scene is before.scene, "undo did not restore the scene")


def check(window: Window, folder: Path) -> str:
    require(QFontInfo(window.font()).family() == theme.FAMILIES[0], "the fonts cannot be loaded")
    require(not window.windowIcon().pixmap(16).isNull(), "the icons cannot be drawn")
    for switch in (window.tabs.more, window.tabs.details):
        switch.setChecked(True)
    for dimension in (2, 1):
        window.show_example(examples.generated("separable", dimension))
        _drag_line(window)
        for name in reversed(VIEWS):
            with step(window, f"opening the view “{name}”"):
                view = window.show_view(name)
            require(view.frame.scene is window.document.scene, f"the view “{name}” did not show the scene")
            if VIEWS[name].ordinary:  # Each pane of these has a picture of any points that can be separated.
                for pane in view.panes.values():
                    require(
                        not pane.picture.notice,
                        f"“{pane.title.text}” has no picture, but says “{pane.picture.sentence}”",
                    )
    window.show_manual()
    assert window.manual is not None
    require(window.manual.page.toPlainText(), "the manual is missing")
    window.manual.close()
    return f"the panes followed the line; {len(VIEWS)} views in 2-D and in 1-D"
