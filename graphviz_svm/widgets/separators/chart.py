"""This chart shows a quantity over all separating lines: bands over angle and offset, or a curve over the threshold."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QFontMetricsF

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.separators.family import Separators, Spot
from graphviz_svm.model.separators.relief import Relief
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.separators.pane import S

YOURS = Marker("circle", 6, roles.YOURS, roles.PAPER, 2.6)
WIDEST = Marker("square", 4.5, roles.PAPER, roles.INK)

_ON_LIGHT = "#fffdf5", "#e9edf9", "#d2dbf2", "#bbc8ea", "#a3b3df", "#8b9cd1", "#7585bd", "#5f6d9e"
_ON_DARK = "#222c44", "#273a5c", "#2d4974", "#35598a", "#436a9e", "#587caf", "#748fbe", "#94a3cc"
_SHADES = [roles.role(f"band-{index}", *pair) for index, pair in enumerate(zip(_ON_LIGHT, _ON_DARK, strict=True))]
"""The shades run from low values to high."""
OUTSIDE = theme.tint(roles.DESK)
_EDGE = Stroke(roles.MUTED, 1.0)
_LEAST_SCALE_WIDTH, _BAR_ROOM, _INSET = 66, 29, 3  # pixels
_PADDING = 0.12


class Mark(NamedTuple):
    spot: Spot
    value: float
    marker: Marker
    text: str = ""
    below: bool = False
    """The text goes below the mark, and not above it."""


class SeparatorChart(ChartPane[S]):
    """Subclasses call `chart` from `describe`. A click or a drag puts the user's line there."""

    def set_up(self) -> None:
        self.relief: Relief | None = None
        self.marks: Sequence[Mark] = ()
        self._yours = math.nan
        self._name = self._unit = ""

    @property
    def family(self) -> Separators | None:
        return self.frame.separating.family if self.frame.separating and self.relief else None

    def clear(self, caption: str) -> None:
        self.relief, self.marks = None, ()
        self.show_nothing(self.notice.message, caption)

    def chart(
        self, relief: Relief, name: str, yours: float, marks: Sequence[Mark], top: float, unit: str = ""
    ) -> list[Key]:
        """Chart a relief and return the usual keys. `yours` is the user's value, `top` the most a curve shows."""
        self.relief, self.marks, self._name, self._yours, self._unit = relief, marks, name, yours, unit
        family, word = self.family, line_word(self.frame.scene)
        assert family is not None
        if family.dimension == 1:
            middle, half = float(family.widest.place[0]), family.margin * (1 + 2 * _PADDING)
            half = max(half, 1e-12 * abs(middle))
            self.show_box(Box(middle - half, -0.14 * top, middle + half, 1.12 * top))
        else:
            box = Box.around(relief.outline)
            self.show_box(box.padded(_PADDING / 2 * box.width, _PADDING * box.height))
        handle = Key(YOURS._replace(radius=4.5, width=2), f"your {word}: drag it", in_figure=f"your {word}")
        return [handle, Key(WIDEST, "widest")]

    def place_of(self, spot: Spot, value: float = 0.0) -> Floats:
        """Return where a line lies in this chart's coordinates."""
        assert self.family is not None
        if self.family.dimension == 1:
            return np.array([self.family.line(spot).place[0], value])
        return np.array([math.degrees(spot.angle), spot.offset])

    def choose_mapping(self, width: float, height: float) -> Mapping:
        box = self.box
        if self.family and self.family.dimension == 2:
            room = self._scale_width()
            box = box._replace(right=box.right + box.width * room / max(width - room, room))
        return Mapping(box, width, height)

    def _scale_labels(self) -> list[str]:
        """Return a label for each level, or for the single value of a flat relief."""
        assert self.relief is not None
        levels = self.relief.levels
        finest = float(np.diff(levels).min(initial=math.inf))
        numbers = [show(level, digits_for(level, finest, 2)) for level in levels]
        return [number + self._unit for number in numbers or [show(self.relief.values.min(), scale=1e5)]]

    def _scale_width(self) -> float:
        widest = max(map(QFontMetricsF(theme.font(12)).horizontalAdvance, self._scale_labels()))
        return max(_LEAST_SCALE_WIDTH, _BAR_ROOM + math.ceil(widest))

    # Drawing

    def draw(self, easel: Easel) -> None:
        relief, family = self.relief, self.family
        easel.wash(OUTSIDE)
        if relief is None or family is None:
            return
        if family.dimension == 1:
            self._draw_curve(easel, relief, family)
            easel.label((easel.mapping.width, easel.mapping.height), "threshold")
            easel.label((0, 0), self._name)
        else:
            self._draw_bands(easel, relief)
            easel.label((easel.mapping.width, easel.mapping.height), "turn from the widest (°)")
            easel.label((0, 0), "shift")
        self.draw_trail(easel)
        yours = self.place_of(family.spot(self.frame.scene.hyperplane), self._yours)
        held = yours.clip(self.box[:2], self.box[2:])
        pixel = easel.mapping.pixels(held).clip(7, (easel.mapping.width - 7, easel.mapping.height - 7))
        for mark in self.marks:
            if mark.text:
                x, y = easel.mapping.pixels(self.place_of(mark.spot, mark.value))
                step = 18 if mark.below else -18
                covered = len(self.marks) == 1 and abs(pixel[0] - x) < 45 and abs(pixel[1] - y - step) < 14
                easel.label((x, y - step if covered else y + step), mark.text, mark.marker.fill or roles.INK, bold=True)
        easel.markers(pixel, YOURS)
        for mark in self.marks:
            easel.markers(easel.mapping.pixels(self.place_of(mark.spot, mark.value)), mark.marker)
        if (held != yours).any():
            easel.label((pixel[0], pixel[1] + (16 if pixel[1] < 40 else -16)), "yours is off the chart", roles.YOURS)

    def draw_trail(self, easel: Easel) -> None:
        """Draw anything that belongs under the marks."""

    def _draw_curve(self, easel: Easel, relief: Relief, family: Separators) -> None:
        xs = family.widest.place[0] + family.widest.normal[0] * relief.grid.offsets[0]
        gap = Box(xs.min(), self.box.bottom, xs.max(), self.box.top)
        easel.fill([easel.mapping.pixels(gap.corners)], theme.colour(_SHADES[0]))
        easel.level(0, roles.HAIRLINE)
        easel.upright(self.frame.scene.line.threshold, roles.YOUR_MARGIN)
        easel.curves([np.c_[xs, np.minimum(relief.values[0], 20 * self.box.top)]], roles.OBJECTIVE)

    def _draw_bands(self, easel: Easel, relief: Relief) -> None:
        mapping, shades = easel.mapping, [theme.colour(shade) for shade in _SHADES[: len(relief.levels) + 1]]
        # Each band is painted over all the higher ones, so no seam shows between them.
        easel.fill([mapping.pixels(relief.outline)], shades[-1])
        for region, shade in reversed(list(zip(relief.regions, shades, strict=False))):
            easel.fill([mapping.pixels(ring) for ring in region], shade)
        easel.curves([relief.outline], _EDGE)
        self._draw_scale(easel, relief, shades)

    def _draw_scale(self, easel: Easel, relief: Relief, shades: list[QColor]) -> None:
        """Draw the scale on a plate that floats over the chart, whose ground and axis run on beneath it."""
        right, bottom = easel.mapping.width - _INSET, easel.mapping.height - 22
        left, edges = right + _INSET - self._scale_width(), np.linspace(bottom - 6, 24, len(shades) + 1)
        plate = Box(left, _INSET, right, bottom).corners
        easel.fill([plate], theme.colour(roles.PAPER))
        easel.label((left, _INSET + 1), self._name, roles.INK, (0, 0))
        easel.path(plate[[0, 1, 2, 3, 0]], Stroke(roles.RULE))
        for shade, bottom, top in zip(shades, edges, edges[1:], strict=False):
            easel.fill([Box(left + 6, top, left + 16, bottom).corners], shade)
        easel.path(Box(left + 6, edges[-1], left + 16, edges[0]).corners[[0, 1, 2, 3, 0]], _EDGE)
        for text, height in zip(self._scale_labels(), edges[1:-1] if relief.levels else [edges.mean()], strict=False):
            easel.label((left + 17, height), text, anchor=(0, 0.5))

    # The mouse

    def handle_at(self, pointer: Pointer) -> Handle | None:
        return None if pointer.place[0] > self.box.right else super().handle_at(pointer)  # the scale stands there

    def draggables(self) -> list[Draggable]:
        family, scene = self.family, self.workspace.scene
        if family is None or family.dimension != scene.dimension:
            return []
        word, axes = line_word(scene), (0, 1)[: family.dimension]

        def put(scene: Scene, place: float | Floats) -> Scene:
            x, y = np.resize(place, 2).tolist()
            line = (
                family.line(Spot(math.radians(x), y)) if len(axes) == 2 else family.widest._replace(place=np.array([x]))
            )
            return edits.with_line(scene, line)

        yours, *magnets = (
            self.place_of(spot)[: len(axes)]
            for spot in (family.spot(scene.hyperplane), *(mark.spot for mark in self.marks if mark.text))
        )
        hint = f"Each coloured place is a {word} that separates the points. Click or drag to put your {word} there."
        return [Draggable("marker", word, yours, put, (controls.LINE,), hint, axes, magnets=magnets)]
