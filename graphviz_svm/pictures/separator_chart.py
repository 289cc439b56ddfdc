"""This chart shows a quantity over all separating lines: bands over angle and offset, or a curve over the threshold."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.gestures import explanation
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Area, Curves, Dots, Group, Label, Mark, Wash, fitted, level, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.separators.contour_map import ContourMap
from graphviz_svm.model.separators.family import Separators, Spot
from graphviz_svm.pictures.charts import NO_CHART, curve, span
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.scene import Scene

WIDEST_MARKER = Marker("square", 4.5, roles.PAPER, roles.INK)
OUTSIDE = Fill(roles.DESK)
"""The lines that do not separate lie on this."""

_YOURS = Marker("circle", 6, roles.YOURS, roles.PAPER, 2.6)
_ON_LIGHT = "#fffdf5", "#e9edf9", "#d2dbf2", "#bbc8ea", "#a3b3df", "#8b9cd1", "#7585bd", "#5f6d9e"
_ON_DARK = "#222c44", "#273a5c", "#2d4974", "#35598a", "#436a9e", "#587caf", "#748fbe", "#94a3cc"
_SHADES = [Fill(roles.role(f"band-{at}", *pair)) for at, pair in enumerate(zip(_ON_LIGHT, _ON_DARK, strict=True))]
"""The shades run from low values to high."""
_EDGE = Stroke(roles.MUTED, 1.0)
_LEAST_SCALE_WIDTH, _BAR_ROOM, _DIGIT_WIDTH, _INSET = 66, 29, 7, 3  # pixels
_PADDING = 0.12


class Pin(NamedTuple):
    """A line that the chart points out."""

    name: str
    spot: Spot
    value: float
    marker: Marker
    text: str = ""
    """A pin that has a label also draws a dragged line to itself."""
    below: bool = False
    """The label goes below the marker, and not above it."""


def empty_chart(caption: str, notice: Notice | None, title: str = "") -> Picture:
    """Return the picture of a chart that has no separating lines to show."""
    return Picture(marks=[NO_CHART], title=title, caption=Caption(caption, roles.MUTED), notice=notice)


def place_of(family: Separators, spot: Spot, value: float = 0.0) -> Floats:
    """Return where a line lies in the chart. Its value counts only in 1-D."""
    if family.dimension == 1:
        return np.array([family.line(spot).place[0], value])
    return np.array([math.degrees(spot.angle), spot.offset])


@dataclass(frozen=True, eq=False)
class SeparatorChart(Group):
    """The chart for a frame's `scene`, to be shown on its own `axes`. A click or a drag puts the user's line there."""

    scene: Scene
    context: Context
    family: Separators
    contours: ContourMap
    _: KW_ONLY
    quantity: str
    """The name of what is charted."""
    unit: str = ""
    yours: float
    """The value of the user's line."""
    top: float
    """In 1-D the curve is shown up to this value."""
    pins: Sequence[Pin]
    under: Sequence[Mark] = ()
    """These lie on the bands, under the markers."""

    @cached_property
    def axes(self) -> Axes:
        family = self.family
        if family.dimension == 1:
            middle = float(family.widest.place[0])
            half = max(family.margin * (1 + 2 * _PADDING), 1e-12 * abs(middle))
            box = Box(middle - half, -0.14 * self.top, middle + half, 1.12 * self.top)
            return Axes(box, Axis("threshold", scale=self.scene.units.x), Axis(self.quantity))
        box = Box.around(self.contours.outline)
        box = box.padded(_PADDING / 2 * box.width, _PADDING * box.height)
        room = _scale_width(_scale_labels(self.contours, self.unit))
        return Axes(box, Axis("turn from the widest (°)"), Axis("shift"), spare=(room, 0))

    def parts(self, mapping: Mapping) -> Iterator[Mark]:
        yield Wash(OUTSIDE)
        if self.family.dimension == 1:
            yield from self._curve()
        else:
            yield fitted(_bands, self.contours)
            yield fitted(_scale, self.contours, self.quantity, self.unit)
        yield from self.under
        yield from self._your_marker(mapping)
        for pin in self.pins:
            place = place_of(self.family, pin.spot, pin.value)
            yield Dots(place, pin.marker, name=pin.name)
            yield Label(place, pin.text, pin.marker.fill or roles.INK, offset=(0, 18 if pin.below else -18), bold=True)
        if self.context.scene.dimension == self.family.dimension:
            yield self._draggable()

    def _curve(self) -> Iterator[Mark]:
        widest, contours = self.family.widest, self.contours
        xs = widest.place[0] + widest.normal[0] * contours.grid.offsets[0]
        yield span(xs.min(), xs.max(), _SHADES[0])
        yield level(0, roles.HAIRLINE)
        yield upright(self.scene.line.threshold, roles.YOUR_MARGIN)
        yield curve(xs, np.minimum(contours.values[0], 20 * self.top), roles.OBJECTIVE)

    def _your_marker(self, mapping: Mapping) -> Iterator[Mark]:
        box, name = self.axes.box, f"your {line_word(self.scene)}"
        place = place_of(self.family, self.family.spot(self.scene.hyperplane), self.yours)
        inside = place.clip(box[:2], box[2:])
        pixel = mapping.pixels(inside).clip(7, mapping.size - 7)
        yield Dots(pixel, _YOURS, name=f"{name}: drag it" if self.context.on_screen else name, in_pixels=True)
        if (inside != place).any():
            yield Label(pixel, "yours is off the chart", roles.YOURS, offset=(0, -16), in_pixels=True)

    def _draggable(self) -> Draggable:
        family, box, dimension = self.family, self.axes.box, self.family.dimension
        word = line_word(self.scene)

        def put(scene: Scene, place: float | Floats) -> Scene:
            x, y = np.resize(place, 2).clip(box[:2], box[2:]).tolist()
            if dimension == 1:
                return edits.with_line(scene, family.widest._replace(place=np.array([x])))
            return edits.with_line(scene, family.line(Spot(math.radians(x), y)))

        yours = place_of(family, family.spot(self.context.scene.hyperplane))[:dimension]
        magnets = [place_of(family, pin.spot)[:dimension] for pin in self.pins if pin.text]
        hint = f"Each coloured place is a {word} that separates the points. Click or drag to put your {word} there."
        return Draggable("marker", word, yours, put, (controls.LINE,), hint, (0, 1)[:dimension], magnets=magnets)


def _bands(mapping: Mapping, contours: ContourMap) -> Iterator[Mark]:
    """Each band is painted over all the higher ones, so no seam shows between them."""
    yield Area([contours.outline], _SHADES[len(contours.levels)])
    for region, shade in reversed(list(zip(contours.regions, _SHADES, strict=False))):
        yield Area(region, shade)
    yield Curves([contours.outline], _EDGE)


def _scale_labels(contours: ContourMap, unit: str) -> list[str]:
    """Return a label for each level, or for the single value of a quantity that is the same everywhere."""
    finest = float(np.diff(contours.levels).min(initial=math.inf))
    numbers = [show(value, digits_for(value, finest, 2)) for value in contours.levels]
    return [number + unit for number in numbers or [show(contours.values.min(), scale=1e5)]]


def _scale_width(labels: Sequence[str]) -> float:
    return max(_LEAST_SCALE_WIDTH, _BAR_ROOM + _DIGIT_WIDTH * max(map(len, labels)))


def _scale(mapping: Mapping, contours: ContourMap, quantity: str, unit: str) -> Iterator[Mark]:
    """The colour scale is on a plate that floats over the chart, whose ground and axis run on beneath it."""
    labels, bottom = _scale_labels(contours, unit), mapping.height - 22
    left, edges = mapping.width - _scale_width(labels), np.linspace(bottom - 6, 24, len(contours.levels) + 2)
    plate = Box(left, _INSET, mapping.width - _INSET, bottom).corners
    bar = Box(left + 6, edges[-1], left + 16, edges[0])
    # Its handle keeps a press on the scale from moving the line.
    yield Area([plate], Fill(roles.PAPER), handle=explanation("scale", ""), in_pixels=True)
    yield Curves([plate[[0, 1, 2, 3, 0]]], Stroke(roles.RULE), in_pixels=True)
    yield Label((left, _INSET + 1), quantity, roles.INK, (0, 0), fixed=True, plate=False, in_pixels=True)
    for shade, lower, upper in zip(_SHADES, edges, edges[1:], strict=False):
        yield Area([bar._replace(bottom=upper, top=lower).corners], shade, in_pixels=True)
    yield Curves([bar.corners[[0, 1, 2, 3, 0]]], _EDGE, in_pixels=True)
    for text, height in zip(labels, edges[1:-1] if contours.levels else [edges.mean()], strict=True):
        yield Label((left + 17, height), text, anchor=(0, 0.5), fixed=True, plate=False, in_pixels=True)
