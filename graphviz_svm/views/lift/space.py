"""The lifted space is a box above the flat ground. Both are scaled to stand within about 1 of the ground's middle."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.contours import placed, undecided
from graphviz_svm.model.ordinary.lifts import Lift
from graphviz_svm.model.sheet.ground import round_step
from graphviz_svm.model.svm.field import Field, Paths
from graphviz_svm.model.svm.narrowness import resolves, samples_along

TOP = 1.9
"""This is the height of the box's top. The flat ground is at 0."""
MOST_PARTS = 23, 12
"""A square's side is split into at most so many parts, in 1-D and in 2-D."""

_BOTTOMS = 0.25, 0.6  # of the box, in 1-D and in 2-D
_SQUARES = 24, 12  # about so many lie along the ground's longer side
_LONGEST = 2.0  # no side of the ground is drawn more than this many times as long as the other
_ROOM = 0.12  # the box reaches this share of the points' range beyond them, if the ground does
_SAMPLES = 96


class Phases(NamedTuple):
    """On Play the ground rises, the plane cuts it, and the cut drops back. Each phase runs from 0 to 1."""

    rise: float
    cut: float
    drop: float

    @staticmethod
    def of(morph: float) -> "Phases":
        return Phases(*(float(np.interp(morph, span, (0, 1))) for span in ((0, 0.5), (0.52, 0.72), (0.78, 1))))


@dataclass(frozen=True, eq=False)
class LiftedSpace:
    """Places on the ground are measured from `origin`, as the lift measures them."""

    lift: Lift
    origin: Floats
    camera: Box
    points: Floats
    """These are the (n, d) places of all the scene's points."""

    @cached_property
    def scale(self) -> Floats:
        """Return how much of each axis of the ground is drawn with length 1."""
        halves = np.array([self.camera.width, self.camera.height])[: len(self.origin)] / 2
        return np.minimum(halves.max(), _LONGEST * halves)

    @cached_property
    def edges(self) -> list[Floats]:
        """The ground's squares lie between these. They meet at the origin, so x and −x have the same colour."""
        cells = (round_step(2 * half / _SQUARES[len(self.origin) - 1]) for half in self.scale)
        sides = zip(self.camera[:2], self.camera[2:], self.origin, cells, strict=False)
        return [
            np.unique(np.arange(math.floor((low - at) / cell - 0.5), (high - at) / cell + 1.5, dtype=float) * cell)
            for low, high, at, cell in sides
        ]

    @cached_property
    def ground(self) -> Floats:
        """Return the ground's lowest and highest corners."""
        return np.array([edges[[0, -1]] for edges in self.edges]).T

    def grid(self, parts: int) -> Floats:
        """Return the ground's places, with each square split so many times along each side. Rows go up."""
        lines = [np.linspace(edges[0], edges[-1], (len(edges) - 1) * parts + 1) for edges in self.edges]
        return np.stack(np.meshgrid(*lines), axis=-1)

    @cached_property
    def on_ground(self) -> Mask:
        return np.asarray(((self.points >= self.ground[0]) & (self.points <= self.ground[1])).all(axis=1))

    @cached_property
    def lifted_points(self) -> Floats:
        return np.asfortranarray(self.lift(self.points))

    @cached_property
    def box(self) -> Floats:
        """Return its lowest and highest corners. It holds the points, and cuts off ground that soars beyond them."""
        sheet = self.lift(self.grid(4).reshape(-1, len(self.origin)))
        framed = self.lifted_points[self.on_ground] if self.on_ground.sum() > 2 else sheet
        whole, framed = np.concatenate([sheet, framed]).T.copy(), framed.T.copy()  # NumPy is quick along long rows
        least, most = framed.min(axis=1), framed.max(axis=1)
        low = np.maximum(whole.min(axis=1), least - _ROOM * (most - least))
        high = np.minimum(whole.max(axis=1), most + _ROOM * (most - least))
        if self.lift.name != "products":
            low[:-1], high[:-1] = self.ground
        if self.lift.name == "svm" and self.lift.cuts:
            levels = (np.array([-1.1, 1.1]) - self.lift.svm.offset) / self.lift.svm.norm
            low[-1], high[-1] = min(low[-1], levels[0]), max(high[-1], levels[1])
        return np.array([low, np.where(high > low, high, low + np.maximum(np.abs(low), 1))])

    @cached_property
    def side(self) -> float:
        """Return the longer side of a square."""
        return max(float(edges[1] - edges[0]) for edges in self.edges)

    @cached_property
    def resolved(self) -> bool:
        """Say whether the finest faces are small enough to show each bump of the kernel."""
        step = self.side / MOST_PARTS[len(self.origin) - 1]
        return not self.lift.cuts or resolves(self.lift.svm.problem.kernel, step)

    @property
    def too_narrow(self) -> bool:
        """Say whether the kernel is too narrow for the cut to be found."""
        return not self.resolved or bool(self.field and not self.boundary and self.field.has_both_signs)

    @cached_property
    def field(self) -> Field | None:
        """This is f over the whole ground."""
        if not self.lift.cuts or not self.resolved or (function := self.lift.flattened.function) is None:
            return None
        box = Box.around(np.pad(self.ground, ((0, 0), (0, 2 - len(self.origin)))))
        least, kernel = _SAMPLES * (1 if len(self.origin) == 2 else 11), self.lift.svm.problem.kernel
        shape = max(least, samples_along(kernel, box.width)), max(_SAMPLES, samples_along(kernel, box.height))
        return Field.of(function, np.zeros(len(self.origin)), box, shape, straight=False)

    @cached_property
    def boundary(self) -> Paths:
        """In 1-D each path is a single place."""
        if self.field is None:
            return []
        return self.field.contours(0)[0] if len(self.origin) == 2 else list(self.field.crossings(0)[:, None, None])

    @cached_property
    def positive(self) -> Paths:
        """In 2-D, these rings bound the ground on which f is above 0."""
        return self.field.between(-1e200, 0) if self.field else []

    @cached_property
    def undecided(self) -> Paths:
        """In 2-D, these rings bound the ground on which f is 0 to within rounding."""
        field = self.field
        return placed(undecided(field.values, field.rounding), field.box, field.values) if field else []

    def flat(self, places: Floats) -> Floats:
        """Return where (…, d) places of the flat ground are drawn, in d + 1 coordinates."""
        scaled = (places - (self.ground[0] + self.ground[1]) / 2) / self.scale
        return np.concatenate([scaled, np.zeros_like(scaled[..., :1])], axis=-1)

    @cached_property
    def drawn_box(self) -> Floats:
        corners = self.flat(self.ground) if self.lift.name != "products" else np.outer((-1, 1), (0.95, 0.95, 0))
        corners[:, -1] = _BOTTOMS[len(self.origin) - 1], TOP
        if self.lift.name == "bowl" and len(self.origin) == 1:
            corners[0, -1] = 0  # heights have an axis there, so the number line lies at the parabola's foot
        return corners

    def raised(self, lifted: Floats) -> Floats:
        """Return where lifted coordinates are drawn."""
        (low, high), (start, end) = self.box, self.drawn_box
        return start + ((lifted - low) / (high - low)).clip(-1e6, 1e6) * (end - start)

    def rising(self, places: Floats, rise: float, lifted: Floats | None = None) -> Floats:
        """Return where (m, d) places of the ground are drawn, so far into the rise."""
        raised = self.raised(self.lift(places) if lifted is None else lifted)
        return raised if rise == 1 else (1 - rise) * self.flat(places) + rise * raised
