"""The solution paths are exact, for h is piecewise linear in the offset b, and in the cost C = 1/(2λn).

A path is walked from breakpoint to breakpoint (`path_walk.py`), and then checked: against the optimality conditions at
every breakpoint, and against the certified solver in its middle and at its end. Where double precision cannot carry
the walk, the path is pieced together from solves instead, and is not called `exact`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.path_walk import MAX_ENTRIES, Knot, PathLost, PathTooLong, Walk
from graphviz_svm.model.svm.feature_space import FeatureSpace
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.kernel_sums import blocks
from graphviz_svm.model.svm.kernels import RBF, gram
from graphviz_svm.model.svm.solution import Problem, Solution, WarmStart
from graphviz_svm.model.svm.solve import solve_problem

__all__ = ["CostPath", "OffsetPath", "Path", "PathTooLong", "PathUncertain", "cost_path", "offset_path"]

_TOLERANCE = 1e-6  # of the values of h, relative to 1 + their size
_CHORD_TOLERANCE = 1e-4
_FIRST_CHORDS, _MAX_SOLVES = 16, 4000


class PathUncertain(ValueError):
    """The solver cannot certify the solutions along the path."""


@dataclass(frozen=True, eq=False)
class Path:
    problem: Problem
    knots: Floats
    """The (k,) knots are the rising breakpoints, with both ends. Between two of them h and α are linear."""
    values: Floats
    """The (k, n) values are h at the points, for each knot."""
    alphas: Floats
    """Each of the (k, n) rows is α at the start of a piece. Unlike h, α need not be unique, and can jump at a knot."""
    arriving: Floats
    """Each of the (k, n) rows is α at the end of the piece before."""
    exact: bool
    """If the path is not exact, its knots are solves, between which h is straight to about four digits."""
    h_at: Callable[[Floats], Floats] = field(repr=False)
    """This function maps (m, d) places to the (k, m) values of h there, for each knot."""

    def between(self, table: Floats, at: Floats | float, ends: Floats | None = None) -> Floats:
        """Interpolate a table with a row for each knot. `ends` has the rows that the pieces end on, if they differ."""
        if len(self.knots) == 1:
            return table[np.zeros(np.shape(at), dtype=np.intp)]
        piece = (np.searchsorted(self.knots, at, side="right") - 1).clip(0, len(self.knots) - 2)
        share = (at - self.knots[piece]) / (self.knots[piece + 1] - self.knots[piece])
        share = np.reshape(share, np.shape(at) + (1,) * (table.ndim - 1))
        return (1 - share) * table[piece] + share * (table if ends is None else ends)[piece + 1]

    def values_at(self, at: Floats | float) -> Floats:
        return self.between(self.values, at)

    def alphas_at(self, at: Floats | float) -> Floats:
        return self.between(self.alphas, at, self.arriving)


class OffsetPath(Path):
    """This path is b ↦ h_b."""

    @property
    def offsets(self) -> Floats:
        return self.knots


class CostPath(Path):
    """This path is C ↦ h, with the problem's offset, free or fixed."""

    @property
    def lams(self) -> Floats:
        """Return λ at the knots, falling."""
        return 1 / (2 * len(self.problem.y) * self.knots)


def offset_path(problem: Problem, low: float, high: float, cancel: Event | None = None) -> OffsetPath:
    """Follow h_b for every b from `low` to `high`, whatever the problem's own offset.

    Raises `PathTooLong` or `PathUncertain`, whose texts are sentences for the user.
    """
    if not problem.lam > 0:
        raise ValueError("the path needs a soft margin, λ > 0")
    if not -np.inf < low <= high < np.inf:
        raise ValueError(f"the offsets must run from a finite low to a finite high, not from {low:g} to {high:g}")
    return OffsetPath(problem, *_follow(lambda b: problem._replace(offset=b), low, high, False, cancel))


def cost_path(problem: Problem, least_lam: float, most_lam: float, cancel: Event | None = None) -> CostPath:
    """Follow h for every λ in the range, whatever the problem's own. It raises as `offset_path` does."""
    if not 0 < least_lam <= most_lam < np.inf:
        raise ValueError(f"λ must run over a positive, finite range, not from {least_lam:g} to {most_lam:g}")
    count = len(problem.y)
    if problem.offset is None and abs(problem.y.sum()) == count:
        raise ValueError("with a free offset the path needs both classes")
    low, high = 1 / (2 * count * most_lam), 1 / (2 * count * least_lam)
    return CostPath(problem, *_follow(lambda C: problem._replace(lam=1 / (2 * count * C)), low, high, True, cancel))


class _Tables(NamedTuple):
    knots: Floats
    values: Floats
    alphas: Floats
    arriving: Floats
    exact: bool
    h_at: Callable[[Floats], Floats]


def _follow(at: Callable[[float], Problem], low: float, high: float, in_cost: bool, cancel: Event | None) -> _Tables:
    def solved(place: float, warm: Solution | None) -> Solution:
        solution = solve_problem(at(place), warm, cancel)
        if solution.status != "optimal":
            raise PathUncertain("Rounding is too large here to certify the solutions along the path.")
        return solution

    start = solved(low, None)
    assert start.warm_start is not None
    problem, space = start.problem, start.warm_start.space
    if not isinstance(space, FeatureSpace | KernelSpace):
        assert not isinstance(problem.kernel, RBF)
        space = FeatureSpace(problem.kernel, problem.X, problem.offset is None)
    try:
        with space.arithmetic():
            knots = Walk(start, space, in_cost, cancel).to(high)
            knots[0].place = low
            tables = _tabulate(knots, space, problem)
        for row in {len(knots) // 2, len(knots) - 1}:
            warm = replace(start, warm_start=WarmStart(start.warm_start.space, knots[row].sets, None))
            truth = solved(knots[row].place, warm)
            if not _miss(tables.values[row], truth.values - truth.offset) <= _TOLERANCE:
                raise PathLost
    except PathLost:
        places = (np.geomspace if in_cost else np.linspace)(low, high, _FIRST_CHORDS + 1)
        return _from_solves(solved, start, np.unique(places).tolist())
    return tables


def _miss(values: Floats, truth: Floats) -> float:
    return float((np.abs(values - truth) / (1 + np.abs(truth))).max())


def _tabulate(knots: list[Knot], space: FeatureSpace | KernelSpace, problem: Problem) -> _Tables:
    for knot, following in zip(knots, knots[1:] or knots, strict=False):
        # The conditions are linear along a piece, so they hold on all of it if they do at both ends.
        ends = np.array([knot.shortfall, following.shortfall])
        if not np.where(knot.side, knot.side * ends, np.abs(ends)).max() <= _TOLERANCE:
            raise PathLost
    hs, count = np.array([knot.h for knot in knots]), len(problem.y)
    if isinstance(space, FeatureSpace):
        units = [space.function(unit, -space.offset(unit, 0), unit, 0) for unit in np.eye(space.capacity)]

        def h_at(places: Floats) -> Floats:
            return hs @ np.array([unit(places) for unit in units]).reshape(len(units), len(places))

        values = hs @ space.features - np.array([[space.offset(h, 0)] for h in hs])
    else:
        used = np.flatnonzero(hs[:, :count].any(axis=0))
        weights, sources = hs[:, used], problem.X[used]

        def h_at(places: Floats) -> Floats:
            found = np.zeros((len(weights), len(places)))
            for rows in blocks(len(places), len(used)):
                found[:, rows] = weights @ gram(problem.kernel, sources, places[rows])
            return found

        values = hs[:, count:] - np.array([[space.offset(h, 0)] for h in hs])
    alphas, arriving = np.array([knot.alpha for knot in knots]), np.array([knot.arriving for knot in knots])
    return _Tables(np.array([knot.place for knot in knots]), values, alphas, arriving, True, h_at)


def _from_solves(solved: Callable[[float, Solution], Solution], start: Solution, places: list[float]) -> _Tables:
    """Halve each interval until h in its middle lies on the chord."""
    found = {places[0]: start}
    for before, place in pairwise(places):
        found[place] = solved(place, found[before])
    rough = list(pairwise(places))
    while rough:
        if len(found) > min(_MAX_SOLVES, MAX_ENTRIES // len(start.values)):
            raise PathTooLong(f"The path of these {len(start.values):,} points has too many breakpoints to follow.")
        left, right = rough.pop()
        if left < (middle := (left + right) / 2) < right:
            found[middle] = solved(middle, found[left])
            first, between, last = (found[place].values - found[place].offset for place in (left, middle, right))
            if _miss((first + last) / 2, between) > _CHORD_TOLERANCE:
                rough += [(left, middle), (middle, right)]
    solutions = [found[place] for place in sorted(found)]

    def h_at(places: Floats) -> Floats:
        return np.array([solution.decision_function(places) - solution.offset for solution in solutions])

    values, alphas = np.array([s.values - s.offset for s in solutions]), np.array([s.alpha for s in solutions])
    return _Tables(np.array(sorted(found)), values, alphas, alphas, False, h_at)
