"""A problem is solved in one space by the methods that `solve_in` chooses. The same certificate judges them all."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.active_set import ActiveSet, Outcome, Sets
from graphviz_svm.model.svm.augmented_lagrangian import Answer, minimise
from graphviz_svm.model.svm.certificate import certify, without_function
from graphviz_svm.model.svm.feature_space import FeatureSpace
from graphviz_svm.model.svm.interior_point import start_inside
from graphviz_svm.model.svm.iterates import Iterates
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.low_rank import low_rank_features
from graphviz_svm.model.svm.pivoting import pivot_near
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR
from graphviz_svm.model.svm.smoothing import Features, start_smoothly
from graphviz_svm.model.svm.solution import Problem, Solution, WarmStart
from graphviz_svm.model.svm.space import Space

_FEW_POINTS, _MANY_POINTS = 20, 1000
_FEW_FEATURES, _MANY_FEATURES = 8, 32  # fewer need no interior-point method, and more are too many for a smooth hinge
_NEARLY_HARD = 1e5  # a C from which a few points may decide all
_CROWDED_MARGIN = 48  # with more points held, an active-set step costs as much as one that moves them all
_STEPS = 32  # of the active-set method, which cost about as much as another method's whole run
_PIVOTS, _FEW_WRONG, _MOST_WRONG = 3, 3, 300  # rounds of block pivoting, and the points on the wrong side that it suits
_LEAP = 2  # a larger factor in C changes too many sets to mend
_SLOW_IN_DECIMALS = 10_000  # feature values, with which an uncertified answer is worth showing at once
_OPEN = Outcome.UNFINISHED, Outcome.STUCK


def solve_in(
    space: Space, problem: Problem, start: WarmStart | None, iterates: Iterates, cancel: Event | None
) -> Solution:
    """Return the best answer that this space can give. Call it inside `space.arithmetic()`."""
    run = ActiveSet(space, problem.y, problem.C, problem.sample_weight, problem.offset, cancel)
    run.offer = partial(iterates.offer, space)

    # 1. In a drag the last solution's sets are nearly right, and a few steps mend them.
    outcome = Outcome.STUCK if start is None else _resume(run, start)

    # 2. With explicit features, or an RBF kernel of low rank, a smooth hinge finds the sets in a dozen cheap steps.
    if outcome in _OPEN and (features := _features(run)) and start_smoothly(run, features):
        outcome = _from_near(run, lambda run: run.run(2 * _STEPS))

    # 3. That needs a soft margin, and gets lost among nearly dependent monomials. The interior-point method does not.
    if isinstance(space, FeatureSpace) and space.capacity >= _FEW_FEATURES:
        is_lost = outcome in _OPEN or (outcome is Outcome.OPTIMAL and run.rounding[0] > MAX_VALUE_ERROR)
        if is_lost and start_inside(run, space):
            # Where no answer in doubles can be certified, steps in them would only spoil the sets for the decimals.
            is_hopeless = _is_soft(run) and space.rounding(run.h, 0)[0] > MAX_VALUE_ERROR
            return _conclude(problem, run, Outcome.UNFINISHED if is_hopeless else _from_near(run, _finish))

    # 4. The active-set method, which holds one more point with each step, suits few points, hard margins and decimals.
    if outcome in _OPEN and not _is_soft_rbf(run):
        if outcome is Outcome.STUCK:
            run.restart()
            run.start_cold()
        outcome = _finish(run, _CROWDED_MARGIN if isinstance(space, KernelSpace) else math.inf)

    # 5. A narrow kernel puts hundreds of points on the margin. The augmented Lagrangian method moves them all at once.
    if outcome in _OPEN and isinstance(space, KernelSpace):
        is_near = outcome is Outcome.UNFINISHED and (start is not None or _is_soft_rbf(run))
        return _augmented_lagrangian(problem, run, space, is_near)
    return _conclude(problem, run, outcome)


def _is_soft(run: ActiveSet) -> bool:
    """Say whether the margin is soft, with enough points for it to pay to move many at once."""
    return not run.hard and len(run.y) >= _FEW_POINTS


def _is_soft_rbf(run: ActiveSet) -> bool:
    return isinstance(run.space, KernelSpace) and run.space.width > 0 and _is_soft(run) and run.C <= _NEARLY_HARD


def _features(run: ActiveSet) -> Features | None:
    """Return the features for a smooth hinge, or None if that does not suit the problem."""
    space = run.space
    if isinstance(space, FeatureSpace) and 0 < space.capacity <= _MANY_FEATURES and _is_soft(run):
        rows = np.concatenate([np.ones((1, len(run.y))), space.features])
        return Features(rows, np.eye(space.capacity), lambda h: h)
    if isinstance(space, KernelSpace) and _is_soft_rbf(run):
        return low_rank_features(space, run.C, run.cancel)
    return None


def _resume(run: ActiveSet, start: WarmStart) -> Outcome:
    """Go to the face of an earlier solution's sets, and mend them for about as long as a cold solve would take."""
    space = run.space
    run.bound_sum = start.bound_sum and space.taken_over(start.bound_sum, start.space)
    outcome = run.start_from(start.sets, start.face if start.space is space else None)
    if outcome is not Outcome.UNFINISHED:
        return outcome
    if not isinstance(space, KernelSpace):
        return run.run(_STEPS)
    if _is_soft_rbf(run):
        if run.wrong and (run.C > _LEAP * start.C or start.C > _LEAP * run.C):
            return outcome
        for _ in range(_PIVOTS):
            if run.wrong < _FEW_WRONG or (sets := pivot_near(run, space)) is None:
                break
            run.continued = None
            if (outcome := run.start_from(sets)) is not Outcome.UNFINISHED:
                return outcome
    # On a crowded margin each step costs more, so there are fewer.
    return run.run(math.ceil(_STEPS * _CROWDED_MARGIN / max(len(run.margin), _CROWDED_MARGIN)), _MOST_WRONG)


def _from_near(run: ActiveSet, go_on: Callable[[ActiveSet], Outcome]) -> Outcome:
    """Go on from a start that only nearly fits its sets."""
    sets = run.sets
    if (outcome := go_on(run)) is not Outcome.STUCK:
        return outcome
    # Points that are held only roughly can let one too many join them. At their face they are held exactly.
    run.restart()
    return go_on(run) if (outcome := run.start_from(sets)) is Outcome.UNFINISHED else outcome


def _augmented_lagrangian(problem: Problem, run: ActiveSet, space: KernelSpace, warm: bool) -> Solution:
    """Minimise from the run's h if `warm`, then from 0. The active-set method finishes an uncertified answer."""
    for from_run in (True, False) if warm else (False,):
        if (answer := minimise(run, space, from_run)) and (found := _crossover(problem, run, space, answer)):
            return found
    if answer is None:
        return without_function(problem, "inaccurate", None)
    outcome = run.start_from(_vertex_sets(answer.alpha, run.caps(), space))
    return _conclude(problem, run, _finish(run) if outcome is Outcome.UNFINISHED else outcome)


def _crossover(problem: Problem, run: ActiveSet, space: KernelSpace, answer: Answer) -> Solution | None:
    """Certify a vertex near α, or else α itself. Return None if more work might yet certify an answer."""
    alpha, b, is_face = answer
    sets = _vertex_sets(alpha, run.caps(), space)
    run.adopt(alpha, b)
    is_vertex = is_face and len(sets.margin) == len(run.margin) >= run.free
    if is_vertex and (found := certify(problem, run, finished=True)).status == "optimal":
        return found
    if len(sets.margin) <= _CROWDED_MARGIN:
        run.restart()
        outcome = run.start_from(sets)
        outcome = run.run(_STEPS) if outcome is Outcome.UNFINISHED else outcome
        if outcome is Outcome.OPTIMAL and (found := certify(problem, run, finished=True)).status == "optimal":
            return found
        run.adopt(alpha, b)
    found = certify(problem, run, finished=False)
    # With few points even a hopeless run goes on to its vertex, from which the next step of a drag is quick.
    final = found.status == "optimal" or (run.rounding[0] > MAX_VALUE_ERROR and len(alpha) >= _MANY_POINTS)
    return replace(found, warm_start=WarmStart(space, sets, run.bound_sum)) if final else None


def _vertex_sets(alpha: Floats, caps: Floats | float, space: KernelSpace) -> Sets:
    """Return the sets for α. Only one point at a place can be held, so as many as their α add up to become bound."""
    held, bound = ((alpha > 0) & (alpha < caps)).nonzero()[0], alpha >= caps
    if len(set(space.points[held, 0].tolist())) == len(held):
        return Sets(held, bound)
    place_of = np.unique(space.points[held], axis=0, return_inverse=True)[1].ravel()
    order = place_of.argsort(kind="stable")
    held, place_of = held[order], place_of[order]
    filled = np.broadcast_to(caps, alpha.shape)[held].cumsum()
    filled -= np.concatenate([[0], filled])[place_of.searchsorted(place_of)]
    is_last = np.diff(place_of, append=-1) != 0
    bound[held] = full = ~is_last & (filled <= np.bincount(place_of, alpha[held])[place_of])
    return Sets(held[~full][np.diff(place_of[~full], prepend=-1) != 0], bound)


def _finish(run: ActiveSet, most_held: float = math.inf) -> Outcome:
    """Go on until the run ends, or holds too many points."""
    # Far more steps than a sound run takes: the cap is what makes every run end.
    for _ in range(40 + 2 * min(run.space.capacity, len(run.y))):
        if (outcome := run.run(_STEPS)) is not Outcome.UNFINISHED or len(run.margin) > most_held:
            break
    return outcome


def _conclude(problem: Problem, run: ActiveSet, outcome: Outcome) -> Solution:
    """Turn the end of an active-set run into a solution, whether or not the run finished."""
    if outcome is Outcome.NOT_SEPARABLE:
        return without_function(problem, "not_separable", WarmStart(run.space, run.sets, run.bound_sum))
    if outcome is Outcome.OPTIMAL or run.settle():
        found = certify(problem, run, outcome is Outcome.OPTIMAL)
        if found.status == "inaccurate":
            run.offer(run.iterate, len(run.y) * run.space.capacity > _SLOW_IN_DECIMALS)
        return found
    return without_function(problem, "inaccurate", None)
