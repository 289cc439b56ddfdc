"""Turn the end of a run into a `Solution`, and call it optimal only if that can be shown.

With r = 1 - yf, any α in [0, C] gives

    primal - dual = ½‖h - Σ αy Φ(x)‖² + Σ [C·max(0, r) - αr] - b Σ αy      (no last term when b is fixed),

a sum of terms that are each small at the optimum, so nothing cancels. A point whose r is zero up to rounding is
on the margin. It is charged α times the rounding, the change in the optimum if its margin were off by that much.
"""

import math

import numpy as np

from graphviz_svm.model.svm.active_set import ActiveSet
from graphviz_svm.model.svm.decimal_space import DecimalSpace
from graphviz_svm.model.svm.functions import PolynomialFunction
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem, Solution, Status, WarmStart
from graphviz_svm.model.svm.space import Number, peak

MAX_GAP = 1e-9
MAX_VALUE_ERROR = 1e-7
"""Of f at the points. With a large C the gap alone says little about f."""
_UNDERFLOW = 1e-280  # an objective below this may have lost terms, unless h = 0 fits every point


def certify(problem: Problem, run: ActiveSet, finished: bool) -> Solution:
    """The solution at the run's last face. Call it inside `run.space.arithmetic()`."""
    space, face, C, y, r = run.space, run.face, run.C, run.y, run.r
    warm_start = WarmStart(space, run.sets, run.bound_sum)
    margin, bound = warm_start.sets
    held = np.minimum(np.maximum(y[margin] * face.beta, 0), C)
    alpha = C * bound.astype(y.dtype)
    alpha[margin] = held
    beta = alpha * y

    rounding, ceiling = run.rounding
    distance = np.abs(r)
    misfit = peak(distance[margin])
    on_margin = (distance <= ceiling + 4 * misfit).nonzero()[0]
    beyond = r.copy()
    beyond[on_margin] = 0
    slack = np.maximum(beyond, 0)
    total_slack = slack.sum()
    if run.hard and isinstance(space, DecimalSpace) and finished and total_slack:
        return without_function(problem, "not_separable", warm_start)
    room = peak(alpha) / 10**8
    mismatch, moved = space.error_bounds(face.h, beta, margin[(held > room) & (held < C - room)])
    square = space.square(face.h)
    primal = square / 2 + C * total_slack
    gap = mismatch / 2 + (C * slack - alpha * beyond).sum() + alpha[on_margin] @ (distance[on_margin] + rounding)
    if run.free:
        gap += abs(face.b * beta.sum())
    if primal > (0 if isinstance(space, DecimalSpace) else _UNDERFLOW):
        gap = float(gap / primal)
    else:
        gap = math.inf if total_slack or np.any(face.h != 0) else 0.0

    low, high = _optimal_shifts(run, ceiling + 4 * misfit)
    constant = face.b + run.offset + (low + high) / 2
    function = space.function(face.h, constant, beta, int(margin[0]) if len(margin) else 0)
    values = np.asarray(space.values(face.h) + constant, dtype=float)
    error = float(moved + misfit + rounding) / max(1.0, float(abs(run.offset)) * 1e-6)
    if isinstance(space, DecimalSpace):
        with np.errstate(all="ignore"):
            error += (np.abs(function(problem.X) - values) / np.maximum(1, np.abs(values))).max()
    certain = gap <= MAX_GAP and error <= MAX_VALUE_ERROR and primal < math.inf and not (run.hard and total_slack)

    offset, reach = space.offset(face.h, constant), float(high - low) / 2
    offset = offset + 0.0 if problem.offset is None else problem.offset
    return Solution(
        status="optimal" if certain else "inaccurate",
        offset=offset,
        offset_interval=(offset - reach, offset + reach),
        norm=float(square ** space.number(0.5)),
        objective=float(square / 2 if run.hard else primal / C / len(y)),
        gap=gap,
        alpha=np.asarray(alpha, dtype=float),
        weights=function.gradient() if isinstance(problem.kernel, Linear) else None,
        problem=problem,
        values=values,
        function=function,
        warm_start=warm_start,
    )


def _optimal_shifts(run: ActiveSet, tolerance: Number) -> tuple[Number, Number]:
    """The optimal offsets less the run's own: from the p-th to the (p+1)-th smallest of y - f, with p positives."""
    zero = run.space.number(0.0)
    if not run.free or run.hard:
        return zero, zero
    positives = int(np.count_nonzero(run.y > 0))
    low, high = np.partition(run.y * run.r, (positives - 1, positives))[positives - 1 : positives + 1]
    return (low, high) if high - low > 2 * tolerance else (zero, zero)


def without_function(problem: Problem, status: Status, warm_start: WarmStart | None) -> Solution:
    nan, unknown = math.nan, np.full(len(problem.y), math.nan)
    b = nan if problem.offset is None else problem.offset
    return Solution(status, b, (b, b), nan, nan, nan, unknown, None, problem, unknown, None, warm_start)


def one_class(problem: Problem) -> Solution:
    """Every large enough offset is optimal. The stability paper's Remark 2.7 stipulates (b, h) = (y, 0)."""
    label, (count, dimension) = float(problem.y[0]), problem.X.shape
    function = PolynomialFunction((), np.zeros(0), label, np.zeros(dimension))
    weights = np.zeros(dimension) if isinstance(problem.kernel, Linear) else None
    return Solution(
        "one_class", label, (label, label), 0.0, 0.0, 0.0, np.zeros(count), weights, problem, problem.y, function, None
    )
