"""Solve the SVM:

    minimise  J(b, h) = λ‖h‖² + (1/n) Σ sᵢ max(0, 1 - yᵢ(h(xᵢ) + b))    over h, and over b unless it is fixed.

This is the usual soft margin with C = 1/(2λn). λ = 0 is the hard margin: minimise ½‖h‖² with every yᵢf(xᵢ) ≥ 1.
The problem is solved (`strategies.py`) in the quickest space that suits the kernel. If the answer cannot be certified
(`certificate.py`), the work goes on in a more precise one.

Points of weight 0 are taken out before the solve, so they add no rounding. Classes whose weights balance but for
rounding are taken to balance, and so can have an interval of offsets. Progress measures the sharpening or the gap, so
it is uneven and may end before 100 %.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from threading import Event
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import Floats, Indices, as_cancel, as_floats, as_number, as_sample
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.active_set import Sets
from graphviz_svm.model.svm.certificate import one_class, without_function
from graphviz_svm.model.svm.decimal_space import DecimalSpace, digits_needed
from graphviz_svm.model.svm.feature_space import FeatureSpace
from graphviz_svm.model.svm.iterates import Iterates
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.kernels import RBF, Kernel, Linear, as_kernel
from graphviz_svm.model.svm.monomials import monomial_count
from graphviz_svm.model.svm.solution import Problem, Solution, WarmStart
from graphviz_svm.model.svm.space import Space
from graphviz_svm.model.svm.strategies import solve_in

_FEW_FEATURES = 100  # up to here explicit features are quicker than the kernel
_MAX_FEATURES = 2000  # beyond which the kernel has to do: a face costs their cube
_MAX_FEATURE_ENTRIES = 20_000_000  # 160 MB
_MAX_DECIMAL_FEATURES = 130  # beyond which an "inaccurate" is better than the wait for decimals
_MAX_DECIMAL_ENTRIES = 1_000_000  # likewise
_MAX_DIGITS = 3000  # likewise
LAM_RANGE = 1e-250, 1e250  # so that C times a weight is a double
WEIGHT_RANGE = 1e-30, 1e30  # of the largest weight, likewise
_LINEAR = Linear()

_in_use: WeakValueDictionary[tuple[object, ...], Space] = WeakValueDictionary()


def solve(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = _LINEAR,
    lam: float = 0.01,
    offset: float | None = None,
    warm_start: Solution | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    cancel: Event | None = None,
) -> Solution:
    """Solve the SVM on the (n, d) points `X` with labels `y` of ±1.

    `lam=0` is the hard margin. `offset=None` leaves b free, and a number fixes it. `warm_start` is an earlier
    solution of any problem: it changes the time taken, never f. `sample_weight` multiplies each point's loss, and so
    its bound on α. Setting `cancel` raises `Cancelled` here.

    A point of weight 0 takes no part, though it counts in n. It can be in `mistakes` but never in `support`. If all the
    weight is in one class, the status is "one_class" and `support` is empty. Positive weights do not change a hard
    margin.
    """
    points, labels = as_sample(X, y)
    kernel, lam = as_kernel(kernel, "kernel"), as_number(lam, "lam")
    if lam and not LAM_RANGE[0] <= lam <= LAM_RANGE[1]:
        raise ValueError(f"lam must be 0 (the hard margin) or a positive number from 1e-250 to 1e250, not {lam:g}")
    if warm_start is not None and not isinstance(warm_start, Solution):
        raise ValueError(f"warm_start must be a solution from solve(), not {type(warm_start).__name__}")
    offset = None if offset is None else as_number(offset, "offset")
    problem = Problem(points, labels, kernel, lam, offset, as_weights(sample_weight, len(labels)))
    return solve_problem(problem, warm_start, as_cancel(cancel))


def as_weights(values: ArrayLike | None, count: int) -> Floats | None:
    """Return a private copy of the weights of this many points."""
    if values is None:
        return None
    weights = as_floats(values, "sample_weight")
    if weights.shape != (count,):
        raise ValueError(f"sample_weight must have shape ({count},), one weight for each row of X, not {weights.shape}")
    if weights[row := int(weights.argmin())] < 0:
        raise ValueError(f"sample_weight must not be negative, but has {weights[row]:g} at index {row}")
    if not (largest := weights.max()):
        raise ValueError("sample_weight is 0 for every point, which leaves nothing to train on")
    if not WEIGHT_RANGE[0] <= largest <= WEIGHT_RANGE[1]:
        raise ValueError(f"the largest sample_weight must be from 1e-30 to 1e30, not {largest:g}")
    return weights


def solve_problem(
    problem: Problem, warm_start: Solution | None, cancel: Event | None, preferred: WarmStart | None = None
) -> Solution:
    """Do what `solve` does, for arguments that are already checked and that nobody will change.

    `preferred` comes from a problem with as many points, and is a better start than that of `warm_start`.
    """
    check(cancel)
    warm_start = warm_start and (warm_start.part or warm_start)
    if problem.sample_weight is not None and not problem.sample_weight.all():
        return _without_weightless(problem, problem.sample_weight, warm_start, cancel)
    if problem.offset is None and abs(problem.y.sum()) == len(problem.y):
        return one_class(problem)
    if not problem.lam and isinstance(problem.kernel, RBF) and _has_place_with_both_labels(problem):
        # The only obstacle there can be: a Gaussian Gram matrix of distinct points is invertible.
        return without_function(problem, "not_separable", None)
    warm, kept, moved = _adapt_warm_start(problem, warm_start)
    warm = preferred or warm
    attempts: list[Solution] = []
    iterates = Iterates(problem, cancel)
    for space in _spaces(problem, kept, moved, cancel):
        # Steps are cheapest in the coarser space, so a finer one starts from where that got to.
        start = (attempts[-1].warm_start if attempts else None) or warm
        with space.arithmetic():
            attempts.append(solve_in(space, problem, start, iterates, cancel))
        if attempts[-1].status != "inaccurate":
            return attempts[-1]
        if not problem.lam and _has_place_with_both_labels(problem):  # which finer spaces would be slow to prove
            return without_function(problem, "not_separable", None)
    return next((found for found in reversed(attempts) if found.function), attempts[-1])


def _without_weightless(problem: Problem, weights: Floats, earlier: Solution | None, cancel: Event | None) -> Solution:
    """Solve for the points that have weight, at the same C, so that the others cannot even add rounding."""
    X, y, kernel, lam, offset, _ = problem
    used = weights > 0
    share = np.count_nonzero(used) / len(y)
    part = solve_problem(Problem(X[used], y[used], kernel, lam / share, offset, weights[used]), earlier, cancel)
    if part.function is None:
        return replace(without_function(problem, part.status, None), part=part)
    alpha, values, h_values, caps = np.zeros(len(y)), np.empty(len(y)), np.empty(len(y)), problem.caps[used]
    alpha[used] = np.where(part.alpha < part.problem.caps, np.minimum(part.alpha, caps), caps)
    with np.errstate(all="ignore"):
        values[used], values[~used] = part.values, part.function(X[~used])
    h_values[used], h_values[~used] = part.h_values, values[~used] - part.offset
    whole = replace(part, problem=problem, alpha=alpha, values=values, h_values=h_values, warm_start=None, part=part)
    return replace(whole, objective=part.objective * share) if lam else whole


def solve_or_reuse(problem: Problem, earlier: Solution | None, cancel: Event | None) -> Solution:
    """Return `earlier` if it is the solver's own answer to this problem, and otherwise solve, starting from it."""
    if earlier is not None and _same(earlier.problem.X, problem.X):
        problem = problem._replace(X=earlier.problem.X)  # a shared space is found by the identity of its array
        if _same(earlier.problem.y, problem.y):
            same_weights = _same(earlier.problem.sample_weight, problem.sample_weight)
            if earlier.problem[2:5] == problem[2:5] and same_weights and not earlier.derived:
                return earlier
            problem = problem._replace(y=earlier.problem.y)
    check(cancel)
    return solve_problem(problem, earlier, cancel)


def _same(first: Floats | None, second: Floats | None) -> bool:
    return first is second or (first is not None and second is not None and np.array_equal(first, second))


def _spaces(problem: Problem, kept: Space | None, moved: Space | None, cancel: Event | None) -> Iterator[Space]:
    """Yield the spaces to try, quickest first. `kept` has the same points and kernel, and `moved` as many points."""
    X, kernel, free = problem.X, problem.kernel, problem.offset is None
    if isinstance(kernel, RBF):
        build = partial(moved.moved_to, X) if isinstance(moved, KernelSpace) else partial(KernelSpace, kernel, X, False)
        yield kept or _shared(X, (kernel,), build)
        return
    features = monomial_count(kernel, X.shape[1])
    if features > _FEW_FEATURES:
        yield kept if isinstance(kept, KernelSpace) else KernelSpace(kernel, X, free)
    entries = features * len(X)
    if features <= _FEW_FEATURES or (features <= _MAX_FEATURES and entries <= _MAX_FEATURE_ENTRIES):
        yield (
            kept
            if isinstance(kept, FeatureSpace)
            else _shared(X, (kernel, free), partial(FeatureSpace, kernel, X, free))
        )
    if features <= _MAX_DECIMAL_FEATURES and entries <= _MAX_DECIMAL_ENTRIES:
        digits = digits_needed(kernel, X, float(problem.caps.max()))
        if isinstance(kept, DecimalSpace) and kept.digits >= digits:
            yield kept
        elif digits <= _MAX_DIGITS:
            yield DecimalSpace(kernel, X, digits, cancel)


def _shared(X: Floats, settings: tuple[object, ...], build: Callable[[], Space]) -> Space:
    """One space serves all the problems on one array, for as long as any of their solutions is alive."""
    key = id(X), *settings
    if (space := _in_use.get(key)) is None:
        space = _in_use[key] = build()
        space.source = X
    return space


def _adapt_warm_start(
    problem: Problem, earlier: Solution | None
) -> tuple[WarmStart | None, Space | None, Space | None]:
    """Return the earlier warm start in terms of this problem's points, and its space as `_spaces` takes it."""
    if earlier is None or earlier.warm_start is None or earlier.problem.X.shape[1] != problem.X.shape[1]:
        return None, None, None
    before, start = earlier.problem, earlier.warm_start
    if len(before.y) == len(problem.y):
        same_frame = isinstance(problem.kernel, RBF) or (before.offset is None) == (problem.offset is None)
        if not (same_frame and before.kernel == problem.kernel):
            return start, None, None
        return (start, start.space, None) if _same(before.X, problem.X) else (start, None, start.space)
    old, new = _fingerprints(before), _fingerprints(problem)
    margin, origins = _find(old[start.sets.margin], new), _find(new, old)
    sets = Sets(np.unique(margin[margin >= 0]), start.sets.bound[origins] & (origins >= 0))
    return WarmStart(start.space, sets, None), None, None


def _fingerprints(problem: Problem) -> Floats:
    """Return one number for each labelled point. A collision only makes a warm start a little worse."""
    with np.errstate(all="ignore"):
        return (problem.X * np.cos(np.arange(problem.X.shape[1]) + 0.5)).sum(axis=1) * (problem.y + np.pi)


def _find(needles: Floats, haystack: Floats) -> Indices:
    """Return where each needle is in the haystack, or -1."""
    order = np.argsort(haystack)
    found = order[np.searchsorted(haystack[order], needles).clip(max=len(order) - 1)]
    return np.where(haystack[found] == needles, found, -1)


def _has_place_with_both_labels(problem: Problem) -> bool:
    order = np.lexsort(problem.X.T)
    X, y = problem.X[order], problem.y[order]
    return bool(((X[1:] == X[:-1]).all(axis=1) & (y[1:] != y[:-1])).any())
