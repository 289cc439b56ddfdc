"""A straightening is composed of these homeomorphisms. They work in the curve's own frame.

Each has a morph: `share` runs from 0, the identity, to 1, and every stage between is a homeomorphism too.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.model.sheet.stretch import displacement
from graphviz_svm.model.straighten.paths import cross, cut_at_levels, cut_at_segments, cut_at_zeros

_FAN = 8  # lines across each of Ψ's two wedges, between which it is drawn as if it were affine


class Deformation(Protocol):
    def forward(self, points: Floats, share: float) -> Floats: ...
    def inverse(self, points: Floats, share: float) -> Floats: ...
    def cut(self, path: Floats) -> Floats:
        """Return the same path with a vertex on every fold, so that mapping its vertices maps the path."""


def kite_coordinates(relative: Floats, chord: Floats, rise: Floats, split: Floats | float) -> tuple[Floats, ...]:
    """Return p, q and w of the places foot + p·chord + q·rise. w falls from 1 at the foot to 0 at the chord's ends."""
    area = cross(chord, rise)
    p, q = cross(relative, rise) / area, cross(chord, relative) / area
    return p, q, np.minimum(1 + p / split, 1 - p / (1 - split))


@dataclass(frozen=True, eq=False)
class Tuck:
    """A tuck pushes one vertex onto the chord between its neighbours. Only a kite about the two moves.

    The bent lines q = t·w all join the chord's ends: t = 0 is the chord and t = 1 the curve. t becomes φ(t).
    """

    foot: Floats
    """The vertex lands on the chord at this place."""
    chord: Floats
    rise: Floats
    """The rise is the vector from the foot to the vertex."""
    split: float
    """This share of the chord lies before the foot."""
    low: float
    high: float
    """The kite is low < t < high."""

    def forward(self, points: Floats, share: float) -> Floats:
        return self._move(points, 1.0, 1 - share)

    def inverse(self, points: Floats, share: float) -> Floats:
        return self._move(points, 1 - share, 1.0)

    def cut(self, path: Floats) -> Floats:
        ends = self.foot + np.outer([-self.split, 1 - self.split], self.chord)
        tips = self.foot + np.outer([self.low, 1, self.high], self.rise)
        return cut_at_segments(path, np.vstack([ends.repeat(3, axis=0), tips[0]]), np.vstack([tips, tips, tips[2]]))

    def _move(self, points: Floats, start: float, end: float) -> Floats:
        _, q, w = kite_coordinates(points - self.foot, self.chord, self.rise, self.split)
        inside = np.flatnonzero((q > self.low * w) & (q < self.high * w))
        q, w, moved = q[inside], w[inside], points.copy()
        moved[inside] += np.outer(w * displacement(q / w, self.low, start, end, self.high), self.rise)
        return moved


@dataclass(frozen=True, eq=False)
class Shear:
    """A shear slides each upright line along itself, until the graph of a function is the line y = level."""

    graph: Floats
    """Its first and last segments go on for ever."""
    level: float

    def forward(self, points: Floats, share: float) -> Floats:
        xs, ys = self.graph.T
        x = points[:, 0]
        first, last = ((ys[i + 1] - ys[i]) / (xs[i + 1] - xs[i]) for i in (0, -2))
        heights = np.interp(x, xs, ys) + first * np.minimum(x - xs[0], 0) + last * np.maximum(x - xs[-1], 0)
        return np.column_stack([x, points[:, 1] - share * (heights - self.level)])

    def inverse(self, points: Floats, share: float) -> Floats:
        return self.forward(points, -share)

    def cut(self, path: Floats) -> Floats:
        return cut_at_levels(path, 0, self.graph[:, 0])


@dataclass(frozen=True, eq=False)
class Opening:
    """An opening takes the level lines at the ascending `heights` to `goals`, evenly between and rigidly beyond."""

    heights: Floats
    goals: Floats

    def forward(self, points: Floats, share: float) -> Floats:
        return self._move(points, self.heights, self._stage(share))

    def inverse(self, points: Floats, share: float) -> Floats:
        return self._move(points, self._stage(share), self.heights)

    def cut(self, path: Floats) -> Floats:
        return cut_at_levels(path, 1, self.heights)

    def _stage(self, share: float) -> Floats:
        return (1 - share) * self.heights + share * self.goals

    @staticmethod
    def _move(points: Floats, before: Floats, after: Floats) -> Floats:
        y = points[:, 1]
        return np.column_stack([points[:, 0], np.interp(y, before, after) + (y - y.clip(before[0], before[-1]))])


@dataclass(frozen=True, eq=False)
class Turn:
    """The turn is Ψ, which takes the flat line to the maximal-margin one, and moves no training point."""

    sheet: RubberSheet

    def forward(self, points: Floats, share: float) -> Floats:
        return self.sheet.morphed(share).forward(points)

    def inverse(self, points: Floats, share: float) -> Floats:
        return self.sheet.morphed(share).inverse(points)

    def cut(self, path: Floats) -> Floats:
        sheet = self.sheet
        below = np.linspace(max(sheet.low, -1e100), 1, _FAN, endpoint=False)
        normals, heights = sheet.level(np.concatenate([below, np.linspace(1, min(sheet.high, 1e100), _FAN + 1)]))
        return cut_at_zeros(path, (path - sheet.anchor) @ normals.T - heights)
