"""A move measures in both norms what leaving a point out does to an SVM, at a fixed offset or under a rule."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.stability.distance import distance
from graphviz_svm.model.stability.leave_one_out import refits, without
from graphviz_svm.model.stability.probes import Probes
from graphviz_svm.model.stability.rules import Trained, train
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.solution import Problem, Solution

_STANDARD = "midpoint", "low-end", "high-end"


class Move(NamedTuple):
    """A move describes the SVM without one point. If that is not certified it has no function, and NaN for numbers."""

    function: Function | None = None
    norm: float = math.nan
    """The move in the kernel's norm is ‖h - h′‖."""
    sup: float = math.nan
    """The move in the sup norm is sup |f - f′| over the domain."""
    offset: float = math.nan
    interval: tuple[float, float] = math.nan, math.nan
    """The optimal offsets lie between these ends, and `offset` is one of them."""
    sups: tuple[float, float] = math.nan, math.nan
    """Over the optimal offsets, `sup` ranges between these two."""


def _change_from(whole: Solution, probes: Probes) -> Callable[[Function], Floats]:
    """Return a map from f′ to f′ - f at the probes. Constants are kept apart, or a large b would round a move away."""
    own = _function(whole)
    before = probes.values(replace(own, constant=0.0))
    return lambda other: probes.values(replace(other, constant=0.0)) - before + (other.constant - own.constant)


def _move(function: Function, norm: float, change: Floats, offset: float, interval: tuple[float, float]) -> Move:
    """Build a `Move` from `change`, which is f′ - f at the probes."""
    middle, reach = float(change.max() + change.min()) / 2, float(np.ptp(change)) / 2
    low, high = (middle + (end - offset) for end in interval)
    sups = reach + max(low, -high, 0), reach + max(-low, high)
    return Move(function, norm, reach + abs(middle), offset, interval, sups)


def fixed_moves(
    whole: Solution, base: Solution, rows: Indices, probes: Probes, cancel: Event | None
) -> Iterator[tuple[int, Move]]:
    """Yield each of `rows` with its move at a fixed offset. The arguments other than `probes` are those of `refits`."""
    change, move, offset = _change_from(whole, probes), Move(), whole.offset
    for row, function, norm, short in refits(whole, base, rows, cancel):
        if function is None:
            move = Move()
        elif function is not move.function:
            move = _move(function, norm, probes.values(short) if short else change(function), offset, (offset, offset))
        yield row, move


def rule_moves(
    problem: Problem, whole: Trained, base: Trained, limit: float, rows: Indices, probes: Probes, cancel: Event | None
) -> Iterator[tuple[int, Move]]:
    """Apply the rule again without each of `rows`, and measure from `whole`.

    `problem` has all the points, at the weight that the rest are to have. `base` is the rule's answer to it.
    """
    change = _change_from(whole.solution, probes)

    def measured(part: Solution, missing: int | None) -> Move:
        if not part.sound or not (norm := distance(whole.solution, part, missing)).holds_for(whole.solution):
            return Move()
        function = _function(part)
        return _move(function, norm.value, change(function), part.offset, part.offset_interval)

    idle, shared = _idle(base)[rows], measured(base.solution, None)
    yield from ((row, shared) for row in rows[idle].tolist())
    for row in rows[~idle].tolist():
        yield row, measured(train(without(problem, row), base.rule, limit, base, cancel).solution, row)


def _idle(trained: Trained) -> Mask:
    """Say which points can be removed at the same C without changing anything.

    α = 0 is not enough with a free b: such a point can still be what ends the interval of optimal offsets.
    """
    solution = trained.solution
    if trained.rule.name not in (*_STANDARD, "fixed"):
        return np.zeros(len(solution.alpha), dtype=bool)
    ends = solution.values + (np.array(solution.offset_interval)[:, None] - solution.offset)
    return np.asarray((solution.problem.y * ends > 1 + 1e-6).all(axis=0))


def _function(solution: Solution) -> Function:
    assert solution.function is not None
    return solution.function
