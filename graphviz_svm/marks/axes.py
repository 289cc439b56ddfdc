"""A picture's axes say which range it shows, how that is ticked, and what panning and zooming change."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

import numpy as np

from graphviz_svm.marks.actions import Action
from graphviz_svm.marks.gestures import Handle
from graphviz_svm.marks.mapping import Mapping, scaled
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.scale import AS_IT_IS, Scale, Scales
from graphviz_svm.scene.numbers import digits_for, show

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis(NamedTuple):
    name: str = ""
    """It is written inside the plot, at the axis's far end."""
    log: bool = False
    whole: bool = False
    """Only whole numbers get a tick."""
    ticked: bool = True
    scale: Scale = AS_IT_IS
    """It is ticked and read out in the units to which this converts its coordinates."""
    menu: Handle | None = None
    """A click on its name does this."""

    def text(self, coordinate: float, step: float) -> str:
        """Write a tick's value, in log₁₀ on a logarithmic axis, with the digits that tell it from one a `step` away."""
        return decade_text(coordinate) if self.log else show(coordinate, digits_for(coordinate, step, 2), step)


UNTICKED = Axis(ticked=False)
TRUE_SHAPE = 1.0, 1.0


@dataclass(frozen=True)
class Axes:
    box: Box
    """At least this is in view. Along a logarithmic axis its sides are in log₁₀: `over` converts."""
    x: Axis = Axis()  # noqa: RUF009
    y: Axis = Axis()  # noqa: RUF009
    _: KW_ONLY
    equal: tuple[float, float] | None = None
    """The first length across looks as long as the second does up. `TRUE_SHAPE` keeps angles."""
    plane: bool = False
    """It shows a space in which angles matter, so the picture says if they are not to scale."""
    note: str = ""
    """It stands in the top right corner."""
    ruled: bool = True
    """Without rules, the picture gets the axes' room too."""
    spare: tuple[float, float] = 0, 0
    """The pixels that are kept free beyond the box, to the right and above, as for a colour scale."""
    sampled: bool = False
    """The view's job is told what is in view, so that it can sample functions there."""
    navigate: Callable[[Box], Action] | None = field(default=None, compare=False)
    """It gets the box that a pan or a zoom asks for. Without it the picture can be neither panned nor zoomed."""
    framing: Callable[[float, float], Box] | None = field(default=None, compare=False)
    """If given, it chooses the box from the plotting area's width and height. `box` then only sizes the ticks' room."""

    @property
    def units(self) -> Scales:
        return Scales(self.x.scale, self.y.scale)

    def mapping_for(self, box: Box, width: float, height: float) -> Mapping:
        """Return the mapping of a plotting area of this size that shows the box in its middle, as large as it can."""
        if self.equal:
            across, up = self.equal
            pixel = max(box.width / across / width, box.height / up / height)
            box = box.padded((pixel * across * width - box.width) / 2, (pixel * up * height - box.height) / 2)
        return Mapping(box, width, height, (self.x.log, self.y.log), units=self.units)

    def box_for(self, width: float, height: float) -> Box:
        """Return what must be in view in a plotting area of this size."""
        return self.framing(width, height) if self.framing else self.box

    @staticmethod
    def over(
        xs: tuple[float, float],
        ys: tuple[float, float],
        x: Axis = Axis(),  # noqa: B008
        y: Axis = Axis(),  # noqa: B008
        **more: Any,
    ) -> "Axes":
        """Make axes from two ranges of true values. One of no length is given the length 1."""
        (left, bottom), (right, top) = scaled(np.array([xs, ys], dtype=float).T, (x.log, y.log)).tolist()
        return Axes(
            Box(left, bottom, right if right > left else left + 1, top if top > bottom else bottom + 1), x, y, **more
        )

    def place_text(self, mapping: Mapping, pixel: Floats) -> str:
        """Write a pixel's place as these axes would label it. An axis with no ticks has no part in it."""
        place, texts = self.units.own(scaled(mapping.place(pixel), mapping.logs)).tolist(), []
        box = self.units.own_box(mapping.box)
        for axis, value, extent in zip((self.x, self.y), place, (box.width, box.height), strict=True):
            if axis.ticked:
                rounded = round(value, 3 - math.floor(math.log10(extent))) + 0.0
                texts.append(axis.text(rounded, extent / 10))
        if not texts:
            return f"{pixel[0] / mapping.width:.0%} across and {pixel[1] / mapping.height:.0%} down"
        return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


BLANK = Axes(Box(0.0, 0.0, 1.0, 1.0), UNTICKED, UNTICKED)
"""The axes of a chart that has nothing to show."""
BARE = Axes(BLANK.box, UNTICKED, UNTICKED, ruled=False)
"""The axes of a picture that has none, such as a table. It runs from 0 to 1 both ways."""


def decade_text(exponent: float) -> str:
    """Write 10 to this power, as a logarithmic axis does."""
    if abs(exponent - round(exponent)) > 1e-9 or -2 <= round(exponent) <= 3:
        return show(10.0**exponent, 2)
    return "10" + str(round(exponent)).translate(_RAISED)
