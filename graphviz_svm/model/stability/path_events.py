"""This module describes a solution path in the terms of a chart: against b, or against a rising λ."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.stability.losses import hinge
from graphviz_svm.model.stability.path import CostPath, Path
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Solution

INSIDE, ON, CLEAR = -1, 0, 1
"""A point's standing says whether yf < 1, yf = 1 or yf > 1."""

_ON_MARGIN = 1e-8
_SAMPLES = 240  # across a chart, for what is curved between breakpoints


def _standings(margins: Floats, alpha: Floats, C: Floats | float) -> Indices:
    """Read a path's standings from (..., n) yf and α. An α strictly inside [0, C] proves yf = 1, whatever f says."""
    room = _ON_MARGIN * alpha.max(axis=-1, keepdims=True)
    on = (np.abs(margins - 1) <= _ON_MARGIN) | ((alpha > room) & (alpha < C - room))
    return np.where(on, ON, np.where(margins < 1, INSIDE, CLEAR))


def standings_of(solution: Solution) -> Indices:
    return np.where(solution.on_margin, ON, np.where(solution.margins < 1, INSIDE, CLEAR))


def optimal_interval(values: Floats, y: Floats) -> Floats:
    """Return the (..., 2) ends of the best offsets for h with these (..., n) values. Both classes must be there."""
    positives = int(np.count_nonzero(y > 0))
    return np.partition(y - values, (positives - 1, positives), axis=-1)[..., positives - 1 : positives + 1]


class Stretches(NamedTuple):
    """A stretch lasts as long as a point keeps its standing. They are in order of point and then of place."""

    point: Indices
    start: Floats
    end: Floats
    standing: Indices


@dataclass(frozen=True, eq=False)
class PathEvents:
    path: Path
    breakpoints: Floats
    """At each of these rising b, or λ, some point changes its standing."""
    stretches: Stretches

    @staticmethod
    def of(path: Path) -> "PathEvents":
        y, middles, edges = path.problem.y, (path.knots[1:] + path.knots[:-1]) / 2, path.knots
        values, alphas = path.values_at(middles), path.alphas_at(middles)
        if isinstance(path, CostPath):
            margins = y * (values + _offsets(path, values).mean(axis=1)[:, None])
            table, edges = _standings(margins, alphas, middles[:, None])[::-1], path.lams[::-1]
        else:
            table = _standings(y * (values + middles[:, None]), alphas, path.problem.C)
        changes = np.r_[np.ones((1, len(y)), dtype=bool), table[1:] != table[:-1]]
        point, first = np.nonzero(changes.T)
        following = np.roll(first, -1)
        stretches = Stretches(point, edges[first], edges[np.where(following, following, -1)], table[first, point])
        return PathEvents(path, edges[1:-1][changes[1:].any(axis=1)], stretches)

    def changes_at(self, place: float) -> list[tuple[int, int, int]]:
        """List each point that changes at this breakpoint, with its standing below it and above it."""
        point, start, _, standing = self.stretches
        found = np.flatnonzero((start[1:] == place) & (point[1:] == point[:-1])) + 1
        return [(int(point[index]), int(standing[index - 1]), int(standing[index])) for index in found]

    def neighbours(self, place: float) -> tuple[float | None, float | None, float | None]:
        """Return the breakpoint below this place, the one at it and the one above, with None where there is none."""
        slack = 1e-11 * (abs(place) + (not isinstance(self.path, CostPath)))
        first, last = np.searchsorted(self.breakpoints, [place - slack, place + slack])
        below, at, above = self.breakpoints[:first][-1:], self.breakpoints[first:last], self.breakpoints[last:]
        return _first(below), _first(at), _first(above)


def _first(places: Floats) -> float | None:
    return float(places[0]) if len(places) else None


def _offsets(path: CostPath, values: Floats) -> Floats:
    fixed = path.problem.offset
    return optimal_interval(values, path.problem.y) if fixed is None else np.full((len(values), 2), fixed)


@dataclass(frozen=True, eq=False)
class PathCurves:
    """The curves show the path within a window. Each breakpoint has two rows, for α can jump there."""

    window: tuple[float, float]
    places: Floats
    """The (m,) places are rising b or λ."""
    shares: Floats
    """The (m, n) shares are α/C."""
    weights: Floats | None
    """The (m, d) weights are w. Only the linear kernel has them."""
    objective: Floats
    offsets: Floats
    """Against λ the (m, 2) offsets are the ends of U_T. Against b they are that b twice."""
    regular: Indices
    """These rows are evenly spread over the window, whatever the breakpoints."""

    @staticmethod
    def of(path: Path, window: tuple[float, float]) -> "PathCurves":
        X, y, kernel, lam = path.problem[:4]
        if isinstance(path, CostPath):
            even = 1 / (2 * len(y) * np.geomspace(window[1], window[0], _SAMPLES))
        else:
            even = np.linspace(*window, _SAMPLES)
        inner = np.flatnonzero((path.knots > even[0]) & (path.knots < even[-1]))
        at = np.r_[path.knots[inner], path.knots[inner], even]
        order = np.argsort(at, kind="stable")[:: -1 if isinstance(path, CostPath) else 1]
        at, alphas = at[order], np.r_[path.arriving[inner], path.alphas[inner], path.alphas_at(even)][order]
        values = path.values_at(at)
        if isinstance(path, CostPath):
            places = lams = 1 / (2 * len(y) * at)
            offsets = _offsets(path, values)
        else:
            places, lams, offsets = at, np.full(len(at), lam), np.c_[at, at]
        objective = lams * ((alphas * values) @ y) + hinge(y * (values + offsets[:, :1])).mean(axis=1)
        weights = path.between(path.h_at(np.eye(X.shape[1])), at) if isinstance(kernel, Linear) else None
        shares = alphas * (2 * len(y) * lams[:, None])
        return PathCurves(window, places, shares, weights, objective, offsets, np.flatnonzero(order >= 2 * len(inner)))

    def share_line(self, point: int) -> Floats:
        """Return a point's α/C as a (k, 2) polyline, without the vertices that a chart could not show."""
        share = self.shares[:, point]
        state = (share > 1e-9).astype(int) + (share > 1 - 1e-9)
        turns = np.flatnonzero((state[1:] != state[:-1]) | (np.abs(np.diff(share)) > 0.01))
        rows = np.unique(np.r_[0, turns, turns + 1, self.regular[state[self.regular] == 1], len(share) - 1])
        return np.c_[self.places[rows], share[rows]]
