"""A problem is solved in one space by the methods that `solve_in` chooses. The same certificate judges them all."""

import math
from dataclasses import replace
from functools import partial
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import report
from graphviz_svm.model.svm.active_set import FEW_WRONG, STEPS, ActiveSet, Outcome, Sets
from graphviz_svm.model.svm.augmented_lagrangian import minimise
from graphviz_svm.model.svm.certificate import certify, without_function
from graphviz_svm.model.svm.feature_space import FeatureSpace
from graphviz_svm.model.svm.interior_point import start_inside
from graphviz_svm.model.svm.iterates import Iterates
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.low_rank import landmarks, low_rank_features
from graphviz_svm.model.svm.pivoting import pivot_from, pivot_near
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR
from graphviz_svm.model.svm.smoothing import Features, smooth_sets
from graphviz_svm.model.svm.solution import Problem, Solution, WarmStart
from graphviz_svm.model.svm.space import Space

_FEW_POINTS = 20  # which the active-set method solves as soon as any start could be found
_MANY_POINTS = 1000  # among which a vertex that cannot be certified is not worth waiting for
_FEW_FEATURES = 8  # below this they are too few to be nearly dependent: a cubic in the plane has 9
_MANY_FEATURES = 32  # beyond this the smooth hinge gets lost among monomials: degree 6 in the plane has 27
_NEARLY_HARD = 1e5  # a C from which a few points may decide all
_LAST_STEPS = 8  # of the active-set method, which cost less than the last rounds of an augmented Lagrangian
_LEAP = 2  # a larger factor in C or gamma changes too many sets for their face to be near
_FAR_OFF = 3  # wrong points for each √n, beyond which a smooth hinge is quicker than pivoting; tuned on drags of b
_SLOW_IN_DECIMALS = 10_000  # feature values, with which an uncertified answer is worth showing at once
_OPEN = Outcome.UNFINISHED, Outcome.STUCK


def solve_in(
    space: Space, problem: Problem, start: WarmStart | None, iterates: Iterates, cancel: Event | None
) -> Solution:
    """Return the best answer that this space can give. Call it inside `space.arithmetic()`."""
    run = ActiveSet(space, problem.y, problem.C, problem.sample_weight, problem.offset, cancel)
    run.offer = partial(iterates.offer, space)

    # 1. In a drag the last solution's sets are nearly right, and block pivoting or a few active-set steps mend them.
    outcome = Outcome.STUCK if start is None else _resume(run, start)

    # 2. With explicit features, or an RBF kernel of low rank, a smooth hinge finds the sets in a dozen cheap steps.
    if outcome in _OPEN and (features := _features(run)) and (sets := smooth_sets(run, features, _last_f(run, start))):
        run.restart()
        outcome = _mend(run, run.start_from(sets))

    # 3. That needs a soft margin, and gets lost among nearly dependent monomials. The interior-point method does not.
    if isinstance(space, FeatureSpace) and space.capacity >= _FEW_FEATURES:
        is_lost = outcome in _OPEN or (outcome is Outcome.OPTIMAL and run.rounding[0] > MAX_VALUE_ERROR)
        if is_lost and start_inside(run, space):
            # Where no answer in doubles can be certified, steps in them would only spoil the sets for the decimals.
            is_hopeless = _is_soft(run) and space.rounding(run.h, 0)[0] > MAX_VALUE_ERROR
            return _conclude(problem, run, Outcome.UNFINISHED if is_hopeless else _finish(run))

    # 4. The active-set method, which holds one more point with each step, suits few points, hard margins and decimals.
    if outcome in _OPEN and not _is_soft_rbf(run):
        if outcome is Outcome.STUCK:
            run.restart()
            run.start_cold()
        outcome = _finish(run, STEPS if isinstance(space, KernelSpace) else math.inf)

    # 5. A narrow kernel puts hundreds of points on the margin, which must move all at once. After a leap in C, block
    # pivoting does that from the last solution. The augmented Lagrangian method does it from nothing.
    if outcome in _OPEN and isinstance(space, KernelSpace):
        if start and start.face and start.space is space and _is_leap(run, start):
            sets = pivot_from(run, space, start.face)
            outcome = _mend(run, run.start_from(sets)) if sets else outcome
        if outcome in _OPEN:
            return _augmented_lagrangian(problem, run, space)
    return _conclude(problem, run, outcome)


def _is_soft(run: ActiveSet) -> bool:
    """Say whether the margin is soft, with enough points for it to pay to move many at once."""
    return not run.hard and len(run.y) >= _FEW_POINTS


def _is_soft_rbf(run: ActiveSet) -> bool:
    return isinstance(run.space, KernelSpace) and run.space.width > 0 and _is_soft(run) and run.C <= _NEARLY_HARD


def _is_leap(run: ActiveSet, start: WarmStart) -> bool:
    """Say whether an RBF problem is so far from the last that the face of its sets would be wild."""
    now, before = run.space, start.space
    if not (isinstance(now, KernelSpace) and isinstance(before, KernelSpace) and _is_soft_rbf(run)):
        return False
    in_C, in_gamma = start.C / run.C, (before.width / now.width) ** 2
    return max(in_gamma, in_C) > _LEAP or min(in_gamma, in_C) < 1 / _LEAP


def _features(run: ActiveSet) -> Features | None:
    """Return the features for a smooth hinge, or None if that does not suit the problem."""
    space = run.space
    if isinstance(space, FeatureSpace) and 0 < space.capacity <= _MANY_FEATURES and _is_soft(run):
        rows = np.concatenate([np.ones((1, len(run.y))), space.features])
        return Features(rows, np.eye(space.capacity), lambda h: h)
    if isinstance(space, KernelSpace) and _is_soft_rbf(run):
        return low_rank_features(space, run.C, run.cancel)
    return None


def _last_f(run: ActiveSet, start: WarmStart | None) -> Floats | None:
    """Return the last f at the points, if both problems are RBF. A polynomial's can be too wild to start from."""
    is_rbf = start is not None and isinstance(start.space, KernelSpace) and start.space.width > 0
    return start.values if start and is_rbf and _is_soft_rbf(run) else None


def _resume(run: ActiveSet, start: WarmStart) -> Outcome:
    """Go on from an earlier solution's sets. After a leap they either still hold, or are not worth mending."""
    space = run.space
    run.bound_sum = start.bound_sum and space.taken_over(start.bound_sum, start.space)
    if not _is_leap(run, start):
        outcome = run.start_from(start.sets, start.face if start.space is space else None)
        is_far = run.wrong > _FAR_OFF * math.sqrt(len(run.y)) and _is_soft_rbf(run)
        if is_far and isinstance(space, KernelSpace) and landmarks(space, run.C) is not None:
            return outcome  # the smooth hinge will be quicker
        return _mend(run, outcome)
    # Bound points pull with C, so the held ones must change, unless they are the same points over again.
    assert isinstance(space, KernelSpace)
    may_hold = len(start.sets.margin) <= FEW_WRONG or not start.sets.bound.any() or space.may_repeat
    return run.start_from(start.sets) if may_hold else Outcome.STUCK


def _mend(run: ActiveSet, outcome: Outcome) -> Outcome:
    """Mend the sets of a run that has just gone to a face, for about as long as a cold solve would take."""
    space = run.space
    if isinstance(space, KernelSpace) and _is_soft_rbf(run):
        # Pivoting may leave out points that turn out to matter, so it is repeated for as long as it gains.
        wrong = math.inf
        while outcome is Outcome.UNFINISHED and FEW_WRONG <= run.wrong < wrong:
            wrong = run.wrong
            if better := pivot_near(run, space):
                outcome = run.start_from(better)
        if run.wrong > STEPS:
            return outcome
    return run.run(STEPS) if outcome is Outcome.UNFINISHED else outcome


def _augmented_lagrangian(problem: Problem, run: ActiveSet, space: KernelSpace) -> Solution:
    """Certify the face of the first α whose sets are nearly right, or else the last α, or else go on from that."""
    try:
        for answer in minimise(run, space):
            sets = _vertex_sets(answer[0], run.caps(), space)
            run.restart()
            outcome = run.start_from(sets)
            if outcome is Outcome.UNFINISHED and run.wrong <= _LAST_STEPS:
                outcome = run.run(_LAST_STEPS)
            if outcome is Outcome.OPTIMAL and (found := certify(problem, run, finished=True)).status == "optimal":
                return found
    except np.linalg.LinAlgError:
        return without_function(problem, "inaccurate", None)
    finally:
        report(run.cancel, None)
    run.adopt(*answer)
    found = certify(problem, run, finished=False)
    # With few points even a hopeless run goes on to its vertex, from which the next step of a drag is quick.
    if found.status == "optimal" or (run.rounding[0] > MAX_VALUE_ERROR and len(run.y) >= _MANY_POINTS):
        return replace(found, warm_start=WarmStart(space, sets, run.bound_sum))
    outcome = run.start_from(sets)
    return _conclude(problem, run, _finish(run) if outcome is Outcome.UNFINISHED else outcome)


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
    for _ in range(STEPS + 2 * min(run.space.capacity, len(run.y))):
        if (outcome := run.run(STEPS)) is not Outcome.UNFINISHED or len(run.margin) > most_held:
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
