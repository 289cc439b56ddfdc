"""`--self-test`: drag the line in the real window, in both modes, and check that every pane followed."""

import sys
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene import examples
from graphviz_svm.ui.canvas.pane import Pane
from graphviz_svm.ui.views import VIEWS
from graphviz_svm.ui.window import Window

_TIMEOUT = 60.0
_LEFT, _NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


class SelfTestError(Exception):
    pass


def _require(condition: object, failure: str) -> None:
    if not condition:
        raise SelfTestError(failure)


def settle(window: Window) -> None:
    """Let the window run until it has nothing left to compute."""
    deadline = time.monotonic() + _TIMEOUT
    while True:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if window.settled:
            return
        _require(time.monotonic() < deadline, "the panes did not finish")
        time.sleep(0.001)


def _send(pane: Pane, kind: QEvent.Type, pixel: Floats) -> None:
    viewport, spot = pane.plot.viewport(), pane.plot.area.topLeft() + QPointF(*pixel)
    button = _NONE if kind == QEvent.Type.MouseMove else _LEFT
    held = _NONE if kind == QEvent.Type.MouseButtonRelease else _LEFT
    QApplication.sendEvent(
        viewport, QMouseEvent(kind, spot, viewport.mapToGlobal(spot), button, held, Qt.KeyboardModifier.NoModifier)
    )


def _drag_line(window: Window) -> None:
    view, pane = window.explore, window.explore.line_pane
    settle(window)
    before, pictures = view.frame, [each.plot.grab().toImage() for each in view.panes.values()]
    ends = pane.mapping.segment(window.document.scene.hyperplane)
    assert ends is not None
    start = 0.7 * ends[0] + 0.3 * ends[1]
    _send(pane, QEvent.Type.MouseButtonPress, start)
    for step in range(4, 13, 4):
        _send(pane, QEvent.Type.MouseMove, start - (step, 0))
        settle(window)
    _send(pane, QEvent.Type.MouseButtonRelease, start - (12, 0))
    settle(window)

    after = view.frame
    _require(after.scene is window.document.scene and after.scene.line != before.scene.line, "the line did not move")
    _require(after.sheet and after.fixed and after.curve and before.fixed, "a pane has no result")
    assert after.sheet
    assert after.fixed
    assert before.fixed
    X = after.scene.sample[0]
    _require(np.allclose(after.sheet.forward(X), X), "the rubber sheet moved a point")
    _require(after.fixed.solution.offset != before.fixed.solution.offset, "the offset did not follow the line")
    for each, picture in zip(view.panes.values(), pictures, strict=True):
        _require(each.plot.grab().toImage() != picture, f"“{each.title.text}” did not follow")
    window.document.undo()
    _require(window.document.scene is before.scene, "undo did not restore the scene")


def self_test(window: Window) -> int:
    try:
        for dimension in (2, 1):
            window.show_example(examples.generated("separable", dimension))
            _drag_line(window)
            for name in reversed(VIEWS):
                view = window.show_view(name)
                settle(window)
                _require(view.frame.scene is window.document.scene, f"the view “{name}” did not show the scene")
        window.show_manual()
        _require(window.manual and window.manual.page.toPlainText(), "the manual is missing")
        _require(not window.windowIcon().pixmap(16).isNull(), "the icons cannot be drawn")
        _require(not window.errors.count, f"an exception was raised; see {window.errors.log_path}")
    except SelfTestError as failure:
        print(f"Self-test failed: {failure}.", file=sys.stderr)
        return 1
    print("Self-test passed: all four panes followed the line, in 2-D and in 1-D, and every view opened.")
    return 0
