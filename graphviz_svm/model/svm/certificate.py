"""Turn the end of a run into a `Solution`, and call it optimal only if that can be shown.

With r = 1 - yf, any α in [0, Cs] gives

    primal - dual = ½‖h - Σ αy Φ(x)‖² + Σ [Cs·max(0, r) - αr] - b Σ αy      (no last term when b is fixed),

a sum of terms that are each small at the optimum, so nothing cancels. A point whose r is zero up to rounding is
on the margin. It is charged α times the rounding, the change in the optimum if its margin were off by that much.

Where the rounding could be near its limit, the function that `decision_function` evaluates is checked at every point.
"""

import math

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.svm.active_set import ActiveSet, best_shifts
from graphviz_svm.model.svm.decimal_space import DecimalSpace
from graphviz_svm.model.svm.functions import Function, PolynomialFunction
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR, MISFIT, SAFETY, ErrorEstimates, allowance, largest_error
from graphviz_svm.model.svm.solution import Problem, Solution, Status, WarmStart
from graphviz_svm.model.svm.space import Number, Numbers, clip, peak

MAX_GAP = 1e-9  # the largest relative duality gap of an optimal answer
_WELL_INSIDE = 10**8  # an α is so if its distance from both bounds is over the largest α divided by this
_UNDERFLOW = 1e-280  # an objective below this may have lost terms, unless h = 0 fits every point


def certify(problem: Problem, run: ActiveSet, finished: bool) -> Solution:
    """Return the solution at the run's last face. Call it inside `run.space.arithmetic()`."""
    space, face, C, y, r = run.space, run.face, run.C, run.y, run.r
    margin, bound = sets = run.sets
    caps, held_caps = run.caps(), run.caps(margin)
    held = clip(y[margin] * face.beta, 0, held_caps)
    alpha = caps * bound.astype(y.dtype)
    alpha[margin] = held
    beta = alpha * y

    rounding, ceiling = run.rounding
    distance = np.abs(r)
    misfit = peak(distance[margin])
    tolerance = ceiling + MISFIT * misfit
    on_margin = (distance <= tolerance).nonzero()[0]
    beyond = r.copy()
    beyond[on_margin] = 0
    slack = np.maximum(beyond, 0)
    total_slack = np.add.reduce(slack) if run.weights is None else slack @ run.weights
    if run.hard and isinstance(space, DecimalSpace) and finished and total_slack:
        return without_function(problem, "not_separable", WarmStart(space, sets, run.bound_sum, face, problem.C))
    room = peak(alpha) / _WELL_INSIDE
    pinned = margin[(held > room) & (held < held_caps - room)]
    mismatch, moved = space.error_bounds(face.h, beta, pinned)
    square = space.square(face.h)
    primal = square / 2 + C * total_slack
    gap = (
        mismatch / 2
        + np.add.reduce(caps * slack - alpha * beyond)
        + alpha[on_margin].dot(distance[on_margin] + rounding)
    )
    if run.free:
        gap += abs(face.b * np.add.reduce(beta))
    if primal > (0 if isinstance(space, DecimalSpace) else _UNDERFLOW):
        gap = float(gap / primal)
    else:
        gap = math.inf if total_slack or np.any(face.h != 0) else 0.0

    h = run.face_values
    # A point whose α is inside its box is on the margin in every solution, which leaves b no room.
    constant, reach = (face.b + run.offset, 0.0) if finished and len(pinned) else _optimal_offsets(run, h, tolerance)
    function = space.function(face.h, constant, beta, int(margin[0]) if len(margin) else 0)
    values = np.asarray(h + constant, dtype=float)
    error, most = float(moved + misfit + rounding), largest_error(problem.offset or 0)
    if isinstance(space, DecimalSpace):
        error += _discrepancy(function, problem.X, values) * most / MAX_VALUE_ERROR
        # The terms cancel in decimals. What is left has the rounding of the doubles that go in and come out.
        evaluation = EPSILON * float(np.ptp(h) if run.free else peak(np.abs(h)))
        tolerance = float(tolerance) + allowance(1)
    else:
        evaluation = float(space.rounding(face.h, 0)[0])
        if error <= most < rounding * max(SAFETY, len(y)) and gap <= MAX_GAP:
            # The likely rounding is no bound, and this near to the limit it is measured.
            error += max(_discrepancy(function, problem.X, values) - rounding, 0)
    certain = gap <= MAX_GAP and error <= most and primal < math.inf and not (run.hard and total_slack)

    # The misfit is that of margins of size 1, so a smaller h has a share of it.
    expansion = float(moved) + float(misfit) * min(1.0, evaluation / EPSILON)
    errors = ErrorEstimates(evaluation, expansion, min(most, float(tolerance)))
    h_values = np.asarray(h, dtype=float)
    if problem.offset is None:
        at_centre = -space.offset(face.h, space.number(0.0))
        h_values, noise = h_values + at_centre, min(most, errors.of_h + 8 * EPSILON * abs(at_centre))
        offset = _tidied(space.offset(face.h, constant), noise)
        low, high = (_tidied(offset + end, noise + EPSILON) for end in (-reach, reach)) if reach else (offset, offset)
    else:
        offset = low = high = problem.offset + 0.0
    return Solution(
        problem=problem,
        status="optimal" if certain else "inaccurate",
        offset=offset,
        offset_interval=(low, high),
        objective=float(square / 2 if run.hard else primal / C / len(y)),
        gap=gap,
        alpha=np.asarray(alpha, dtype=float),
        raw_norm=float(square ** space.number(0.5)),
        values=values,
        h_values=h_values,
        function=function,
        warm_start=WarmStart(space, sets, run.bound_sum, face, problem.C, values),
        errors=errors,
    )


def _discrepancy(function: Function, X: Floats, values: Floats) -> float:
    """Return how far the function that users get is from the solver's values, as a share of those that exceed 1."""
    with np.errstate(all="ignore"):
        return float((np.abs(function(X) - values) / np.maximum(1, np.abs(values))).max())


def _optimal_offsets(run: ActiveSet, h: Numbers, tolerance: Number) -> tuple[Number, float]:
    """Return the middle of the optimal offsets, in the space's own frame, and how far they reach on either side.

    With p positive points they run from the p-th to the (p+1)-th smallest of y - h. Weights that balance but for their
    rounding, as those of balanced classes do, are taken to balance.
    """
    if run.free and not run.hard:
        shifts = run.y * run.r
        order, start, end = best_shifts(shifts, run.y, run.weights, run.space.number(EPSILON * len(shifts)))
        low, high = shifts[order[start]], shifts[order[end]]
        if high - low > 2 * tolerance:
            # A tiny h is lost in y - h. So h itself breaks the ties, and the labels cancel before it is added.
            below, above = np.flatnonzero(shifts == low), np.flatnonzero(shifts == high)
            first, last = below[h[below].argmin()], above[h[above].argmax()]
            return ((run.y[first] + run.y[last]) - (h[first] + h[last])) / 2, float(high - low) / 2
    return run.face.b + run.offset, 0.0


def _tidied(offset: float, noise: float) -> float:
    """Return 0 or ±1 for an offset that only noise keeps from it. An h of 0 has no other offsets."""
    exact = 1.0 if offset > 0.5 else -1.0 if offset < -0.5 else 0.0
    return exact if abs(offset - exact) <= noise else offset


def without_function(problem: Problem, status: Status, warm_start: WarmStart | None) -> Solution:
    nan, unknown = math.nan, np.full(len(problem.y), math.nan)
    b = nan if problem.offset is None else problem.offset
    return Solution(problem, status, b, (b, b), nan, nan, unknown, nan, unknown, unknown, warm_start=warm_start)


def one_class(problem: Problem) -> Solution:
    """Return (b, h) = (y, 0), which the stability paper's Remark 2.7 stipulates. Any large enough offset is optimal."""
    label, (count, dimension) = float(problem.y[0]), problem.X.shape
    function = PolynomialFunction((), np.zeros(0), label, np.zeros(dimension))
    zeros = np.zeros(count)
    return Solution(problem, "one_class", label, (label, label), 0.0, 0.0, zeros, 0.0, problem.y, zeros, function)
