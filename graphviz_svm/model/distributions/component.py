"""A component is one cloud of a mixture: a standard shape, moved and stretched into place."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Self

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box

Shape = Literal["gaussian", "band", "moon", "ring"]
Pair = tuple[float, float]

BLUR_RANGE = 0.01, 1000.0
WEIGHT_RANGE = 0.001, 1000.0
REACH = 4.0
"""A cloud's own box holds this many of its standard deviations."""
ARCS: dict[Shape, float] = {"moon": math.pi, "ring": 2 * math.pi}
SQUARE = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])


@dataclass(frozen=True)
class Component:
    """A component is the distribution of centre + u₁·axes[0] + u₂·axes[1], where u depends on the shape.

    For a Gaussian u is standard normal, and for a band it is uniform on [−1, 1]². For a moon it is uniform on the upper
    half of the unit circle, and for a ring on all of it, plus `blur` times a standard normal.
    """

    shape: Shape
    label: int
    centre: Pair
    axes: tuple[Pair, Pair]
    weight: float = 1.0
    """The weight is relative to the other components of its class."""
    blur: float = 0.15

    def __post_init__(self) -> None:
        if not (np.abs([self.centre, *self.axes]) <= 1e100).all():
            raise ValueError("a cloud's centre and spread can be at most 1e100 in size")
        extents = np.abs(self.axes).max(axis=0)
        if not self.stretch > max(1e-200, 1e-9 * float(extents.prod())):
            raise ValueError("a cloud must have some spread in both of its directions")
        if (extents < 1e-13 * np.abs(self.centre)).any():
            raise ValueError("a cloud so narrow and so far from 0 would be lost in rounding")
        for name, value, (low, high) in (("weight", self.weight, WEIGHT_RANGE), ("blur", self.blur, BLUR_RANGE)):
            if not low <= value <= high:
                raise ValueError(f"a cloud's {name} must be from {low:g} to {high:g}")

    @property
    def stretch(self) -> float:
        """Return the area that a unit square of u covers."""
        (a, b), (c, d) = self.axes
        return abs(a * d - b * c)

    def placed(self, units: Floats) -> Floats:
        """Map (m, 2) values of u to places."""
        return np.asarray(self.centre + units @ np.array(self.axes))

    def units(self, places: Floats) -> Floats:
        (a, b), (c, d) = self.axes
        return np.asarray((places - self.centre) @ (np.array([[d, -b], [-c, a]]) / (a * d - b * c)))

    @property
    def beads(self) -> tuple[Floats, Floats, float]:
        """Split any shape but a band into round Gaussians in u: (b, 2) centres, (b,) weights and their deviation."""
        if self.shape == "gaussian":
            return np.zeros((1, 2)), np.ones(1), 1.0
        return *_arc(self.shape, math.ceil(ARCS[self.shape] / self.blur) + 8), self.blur

    @property
    def box(self) -> Box:
        """Return a box that holds all of a band, and all but about 0.01 % of any other shape."""
        if self.shape == "band":
            return Box.around(self.placed(SQUARE))
        centres, _, deviation = self.beads
        across, up = (REACH * deviation * np.hypot(*self.axes)).tolist()
        return Box.around(self.placed(centres)).padded(across, up)

    @property
    def spreads(self) -> Pair:
        """Return the lengths of the axes: standard deviations, half a band's sides, or an arc's radii."""
        return math.hypot(*self.axes[0]), math.hypot(*self.axes[1])

    @property
    def angle(self) -> float:
        """Return the angle of the first axis, anticlockwise from the x axis."""
        return math.atan2(self.axes[0][1], self.axes[0][0])

    @property
    def width(self) -> float:
        """Return the spread of the first coordinate alone."""
        (a, _), (c, _) = self.axes
        return abs(a) + abs(c) if self.shape == "band" else math.hypot(a, c)

    def stretched(self, axis: int, spread: float, turn: float = 0.0) -> Self:
        """Return a copy with this length for one axis, and both axes turned anticlockwise by `turn`."""
        first, second = (
            complex(*vector) * cmath.rect(spread / self.spreads[axis] if index == axis else 1, turn)
            for index, vector in enumerate(self.axes)
        )
        return replace(self, axes=((first.real, first.imag), (second.real, second.imag)))

    def widened(self, width: float) -> Self:
        (a, b), (c, d), factor = *self.axes, width / self.width
        return replace(self, axes=((a * factor, b), (c * factor, d)))

    def rescaled(self, shift: Floats, factor: Floats) -> Self:
        (x, y), (a, b), (c, d) = (np.array([self.centre - shift, *self.axes]) * factor).tolist()
        return replace(self, centre=(x, y), axes=((a, b), (c, d)))


@lru_cache(maxsize=32)
def _arc(shape: Shape, count: int) -> tuple[Floats, Floats]:
    """Return nodes and weights for integrating along the arc. One node per standard deviation errs by under 1e-6."""
    if shape == "ring":
        nodes, weights = np.linspace(-1, 1, count, endpoint=False), np.full(count, 2 / count)
    else:
        nodes, weights = np.polynomial.legendre.leggauss(math.ceil(1.3 * count))
    angles = (nodes + 1) / 2 * ARCS[shape]
    return np.c_[np.cos(angles), np.sin(angles)], weights / 2


def draw_units(shape: Shape, blurs: Floats, rng: Generator) -> Floats:
    """Draw an independent u for each of the blurs."""
    count = len(blurs)
    if shape == "band":
        return 2 * rng.random((2, count)).T - 1
    if shape == "gaussian":
        return rng.normal(size=(2, count)).T
    angles = rng.uniform(0, ARCS[shape], count)
    return np.asarray(np.c_[np.cos(angles), np.sin(angles)] + blurs[:, None] * rng.normal(size=(count, 2)))


def even_units(component: Component, uniform: Floats) -> Floats:
    """Carry (m, 3) places in the open unit cube to values of u, smoothly, so that an even set stays even."""
    from scipy.special import ndtri

    if component.shape == "band":
        return 2 * uniform[:, :2] - 1
    if component.shape == "gaussian":
        return np.asarray(ndtri(uniform[:, :2]))
    outward, sideways = component.blur * ndtri(uniform[:, 1:]).T
    turned = (1 + outward + 1j * sideways) * np.exp(1j * ARCS[component.shape] * uniform[:, 0])
    return np.asarray(np.c_[turned.real, turned.imag])
