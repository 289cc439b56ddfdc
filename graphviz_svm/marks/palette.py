"""A pane draws its sides − and + in the two usual looks. Its palette gives them those of the classes that they are."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

from graphviz_svm.marks import roles
from graphviz_svm.marks.shapes import Mark
from graphviz_svm.marks.styles import Marker, Stroke, Style
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.scene.scene import BOTH_CLASSES

_M = TypeVar("_M", bound=Mark)
_USUAL_SHAPES = {-1: "square", 1: "circle"}


@cache
def _own_colours(sides: Pairing) -> dict[str, str]:
    """Map the roles of the two sides to those of their classes. “The rest” is grey."""
    colours = {}
    for label, number in zip((-1, 1), sides, strict=True):
        colours[roles.CLASS_INK[label]] = roles.MUTED if number is None else roles.OWN_INK[number]
        colours[roles.CLASS_GROUND[label]] = roles.NO_GROUND if number is None else roles.OWN_GROUND[number]
    return {} if sides == BOTH_CLASSES else colours


class Palette(NamedTuple):
    dark: bool = False
    sides: Pairing = BOTH_CLASSES

    def role(self, colour: str) -> str:
        """Return the role that is painted for this one."""
        return _own_colours(self.sides).get(colour, colour)

    def rgb(self, colour: str) -> Floats:
        """Return the red, green and blue that are painted for a role, for a mark that mixes its own colours."""
        return roles.rgb(self.role(colour), self.dark)

    def dressed(self, mark: _M) -> _M:
        """Return a shape or a key in the colours and the markers of the sides' classes."""
        if self.sides == BOTH_CLASSES or (style := getattr(mark, "style", None)) is None:
            return mark
        own = self._style(style)
        return mark if own == style else replace(mark, style=own)  # type: ignore[call-arg]

    def _style(self, style: Style) -> Style:
        if isinstance(style, Marker):
            return self._marker(style)
        if isinstance(style, Stroke):
            return Stroke(self.role(style.colour), *style[1:])
        return style._replace(colour=self.role(style.colour))

    def _marker(self, marker: Marker) -> Marker:
        for label, number in zip((-1, 1), self.sides, strict=True):
            if roles.CLASS_INK[label] in (marker.edge, marker.fill) and marker.shape == _USUAL_SHAPES[label]:
                rest = 1 if self.sides.positive == 0 else 0  # it borrows a shape that the other side does not have
                marker = roles.in_own_shape(marker, rest if number is None else number)
                break
        return marker._replace(edge=marker.edge and self.role(marker.edge), fill=marker.fill and self.role(marker.fill))
