"""This module writes the user's line as an equation, and reads one that is typed."""

import math
import re
from collections.abc import Callable

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.numbers import NUMBER, as_typed, digits_for, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.units import UNEVEN, is_unitless

COORDINATES = "x₁", "x₂"
_TOKEN = re.compile(rf"{NUMBER}|x_?[12](?![0-9.,])|\S")
_VARIABLES = {"x": 0, "x1": 0, "x_1": 0, "y": 1, "x2": 1, "x_2": 1}
_SPELLINGS = str.maketrans({"·": "*", "×": "*", "₁": "1", "₂": "2"})
_MAX_LENGTH = 200  # which also bounds the depth of brackets


def format_equation(line: Hyperplane, extent: float | Floats) -> str:
    """Solve for x₂, or for x₁ where the line is steep, with the digits to place it among data of this extent.

    Axes in different units each have their own extent.
    """
    extents = np.broadcast_to(extent, len(line.place)).tolist()
    digits = max(map(digits_for, line.place.tolist(), extents))
    if len(line.place) == 1:
        return f"x = {show(line.place[0], digits, extents[0])}"
    across, up = line.normal * extents
    solved = 1 if abs(up) > 0.05 * math.hypot(across, up) else 0
    slope = -line.normal[1 - solved] / line.normal[solved]
    intercept = line.place[solved] - slope * line.place[1 - solved]
    terms = [(slope, COORDINATES[1 - solved], extents[solved] / extents[1 - solved]), (intercept, "", extents[solved])]
    return f"{COORDINATES[solved]} = {affine(terms, digits)}"


def affine(
    terms: list[tuple[float, str, float]], digits: int = 3, write: Callable[[float, int, float], str] = show
) -> str:
    """Write a sum of (coefficient, name, scale) terms as one would by hand. See `show` for the scale."""
    text = ""
    for coefficient, name, scale in terms:
        size = write(abs(coefficient), digits, scale)
        if size != "0":
            sign = (" − " if coefficient < 0 else " + ") if text else "−" if coefficient < 0 else ""
            size = f"({size})" if name and ("/" in size or "√" in size) else size  # not 1/(2x), nor √(2x)
            text += sign + (name if name and size == "1" else f"{size} {name}".rstrip())
    return text or "0"


def parse_equation(text: str, near: Floats) -> Hyperplane:
    """Read any linear equation in x and y (or x1 and x2). The line's place is put nearest to `near`."""
    example = "x = 1.5" if len(near) == 1 else "x2 = 2 x1 + 1, or 3x − y = 4"
    sides = as_typed(text).lower().translate(_SPELLINGS).split("=")
    if len(sides) == 1 and len(near) == 1 and "x" not in sides[0]:
        sides.insert(0, "x")
    try:
        if len(sides) != 2 or len(text) > _MAX_LENGTH:
            raise EditError("It needs one “=”" if len(sides) != 2 else "It is too long")
        with np.errstate(all="ignore"):
            form = _Reader(sides[0]).whole() - _Reader(sides[1]).whole()
        if not np.isfinite(form).all():
            raise EditError("It divides by zero, or has a number that is too large")
        if len(near) == 1 and form[1]:
            raise EditError("In 1-D there is no y")
        length = math.hypot(*form[:2])
        if length == 0:
            raise EditError("No variable is left in it")
    except EditError as error:
        raise EditError(f"That is not the equation of a line. {error}. Try {example}.") from None
    normal = form[: len(near)] / length
    return Hyperplane(-normal * (float(form[2]) / length), normal).nearest_to(near)


class _Reader:
    """This parser works by recursive descent. Each part is a form (a, b, c) that stands for ax + by + c."""

    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text))]

    def whole(self) -> Floats:
        form = self._sum()
        if self._tokens[-1]:
            raise EditError(f"“{self._tokens[-1]}” is out of place")
        return form

    def _sum(self) -> Floats:
        form = self._product()
        while self._tokens[-1] in ("+", "-"):
            form = form + self._product()
        return form

    def _product(self) -> Floats:
        form = self._factor()
        while (token := self._tokens[-1]) in ("*", "/", "(", *_VARIABLES):
            if token in "*/":
                self._tokens.pop()
            other = self._factor()
            if other[:2].any() and (token == "/" or form[:2].any()):
                raise EditError("It multiplies or divides by a variable")
            form = form / other[2] if token == "/" else other * form[2] if other[:2].any() else form * other[2]
        return form

    def _factor(self) -> Floats:
        token = self._tokens.pop()
        if token in ("+", "-"):
            return self._factor() * (1 if token == "+" else -1)
        if token in _VARIABLES:
            return np.eye(3)[_VARIABLES[token]]
        if re.fullmatch(NUMBER, token):
            return np.array([0, 0, float(token.replace(",", "."))])
        if token != "(":
            raise EditError(f"“{token}” is not a number, x or y" if token else "Something is missing on one side")
        form = self._sum()
        if self._tokens.pop() != ")":
            raise EditError("A bracket is not closed")
        return form


def line_equation(scene: Scene) -> str:
    """Write the user's line in the data's own units, with the digits that place it within the scene's domain."""
    box, line = scene.units.own_box(scene.domain.box), scene.units.own_line(scene.hyperplane)
    sides = np.array([box.width, box.height])[: scene.dimension]
    mixed = sides.max() > UNEVEN * sides.min() and not is_unitless(scene)
    return format_equation(line, sides if mixed else float(sides.min()))


def typed_line(scene: Scene, text: str, near: Floats) -> Hyperplane:
    """Read an equation in the data's own units. The line's place is put nearest to `near`, a place of the scene."""
    return scene.units.line(parse_equation(text, scene.units.own(near)))
