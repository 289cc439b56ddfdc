"""A chart whose axes are logarithmic and labelled in decades."""

import math
from typing import ClassVar

import numpy as np
from PySide6.QtGui import QFontMetricsF

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.frame import F
from graphviz_svm.scene.numbers import show
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.frame_panes import ChartPane
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.plot import AXIS_HEIGHT, TICK_FONT, Axis
from graphviz_svm.widgets.workspace import Workspace

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_GRID = theme.Stroke(theme.RULE, 1.0, opacity=0.55)
_FAR = 20  # times the chart's size: what lies further out is drawn as if it lay here


def decade_text(exponent: float) -> str:
    """10 to this power, as an axis writes it."""
    if abs(exponent - round(exponent)) > 1e-9 or -2 <= round(exponent) <= 3:
        return show(10.0**exponent, 2)
    return "10" + str(round(exponent)).translate(_RAISED)


def decades(low: float, high: float, size: float, room: float) -> list[float]:
    """The exponents to mark from `low` to `high` on `size` pixels, at least `room` pixels apart."""
    rough = (high - low) * room / size
    if rough <= math.log10(2) and high - low < 2.5:
        wholes = range(math.floor(low), math.floor(high) + 1)
        return [at for whole in wholes for part in (1, 2, 5) if low <= (at := whole + math.log10(part)) <= high]
    power = 10 ** max(0, math.floor(math.log10(rough)))
    step = next(factor * power for factor in (1, 2, 3, 5, 10) if factor * power >= rough)
    return [float(index * step) for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


class LogAxis(Axis):
    def ticks(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((low, high))
        if not self.labelled or high <= low or size < 1:
            return []
        room, clear = (22, 6) if self.orientation == "left" else (40, 10)
        last = high - (high - low) * clear / size  # a label at the very end would be cut off
        return [(1.0, [exponent for exponent in decades(low, high, size, room) if exponent <= last])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [decade_text(value) for value in values]


class LogChart(ChartPane[F]):
    """Along a logarithmic axis, `box`, the mapping and a pointer's place are in log₁₀. The methods here convert."""

    LOG_X: ClassVar[bool] = True
    LOG_Y: ClassVar[bool] = True

    def __init__(self, workspace: Workspace, title: str, first: F) -> None:
        self.numbered = True
        super().__init__(workspace, title, first)
        sides = [side for side, log in (("bottom", self.LOG_X), ("left", self.LOG_Y)) if log]
        self.plot.plotItem.setAxisItems({side: LogAxis(side) for side in sides})
        self.plot.plotItem.getAxis("bottom").setHeight(AXIS_HEIGHT)

    def show_range(self, xs: tuple[float, float], ys: tuple[float, float]) -> None:
        """Set `box` from true values, each pair rising, and positive on a logarithmic axis."""
        (left, bottom), (right, top) = self._scaled(np.array(xs), np.array(ys)).tolist()
        self.show_box(Box(left, bottom, right if right > left else left + 1, top if top > bottom else bottom + 1))

    def show_box(self, box: Box) -> None:
        self.box, self.numbered = box, True
        self.plot.label_bottom_axis(True)

    def show_nothing(self) -> None:
        """An empty chart has no scale."""
        self.box, self.numbered = Box(0.0, 0.0, 1.0, 1.0), False
        self.plot.label_bottom_axis(False)

    def _scaled(self, xs: float | Floats, ys: float | Floats) -> Floats:
        pairs = (xs, self.LOG_X), (ys, self.LOG_Y)
        scaled = [np.log10(np.maximum(values, 1e-308)) if log else np.asarray(values, float) for values, log in pairs]
        return np.stack(np.broadcast_arrays(*scaled), axis=-1)

    def places(self, xs: float | Floats, ys: float | Floats) -> Floats:
        """(…, 2) in the coordinates of `box`, from true values. Zero and infinity land far outside it."""
        return self.within_reach(self._scaled(xs, ys))

    def within_reach(self, places: Floats) -> Floats:
        far = self.box.padded(_FAR * self.box.width, _FAR * self.box.height)
        return places.clip(far[:2], far[2:])

    def values_at(self, pointer: Pointer) -> tuple[float, float]:
        """The true x and y under the mouse, or at the nearest place on the chart."""
        x, y = pointer.place.clip(self.box[:2], self.box[2:]).tolist()
        return 10.0**x if self.LOG_X else x, 10.0**y if self.LOG_Y else y

    def left_axis(self) -> tuple[int, bool]:
        if not self.LOG_Y:
            return super().left_axis()[0], self.numbered
        metrics = QFontMetricsF(theme.font(TICK_FONT))
        texts = map(decade_text, decades(self.box.bottom, self.box.top, 600, 22))
        return math.ceil(max([30.0, *map(metrics.horizontalAdvance, texts)])), self.numbered

    def draw_grid(self, easel: Easel) -> None:
        """A faint line at each label."""
        box, width, height = easel.mapping.box, easel.mapping.width, easel.mapping.height
        for x, _ in self.plot.plotItem.getAxis("bottom").marks(box.left, box.right, width):
            easel.path(np.array([[x, 0], [x, height]]), _GRID)
        for y, _ in self.plot.plotItem.getAxis("left").marks(box.bottom, box.top, height):
            easel.path(np.array([[0, height - y], [width, height - y]]), _GRID)

    def draw_curve(self, easel: Easel, xs: float | Floats, ys: float | Floats, stroke: theme.Stroke) -> None:
        """Through true values."""
        easel.curves([self.places(xs, ys)], stroke)
