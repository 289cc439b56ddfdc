"""Cross-validation tests each point on the SVM that was trained without the point's fold.

Whatever is fitted belongs to the fold: all that the `Preparation` names, as well as the SVM.

Every fold at every C is one certified solve. A fold keeps its kernel matrix, and starts each C from the last solution's
h. In leave-one-out it starts from the fold before. An axis that does not vary among a fold's training points is only
centred.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import Floats, Indices, Mask, as_cancel, as_floats, as_number, as_sample
from graphviz_svm.model.svm.kernels import RBF, Kernel, as_kernel, gram
from graphviz_svm.model.svm.preparation import ClassWeight, Preparation, sample_weights
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import WEIGHT_RANGE, as_weights, solve_or_reuse, solve_problem
from graphviz_svm.model.svm.space import peak

_COST_RANGE = 1e-200, 1e200  # whose λ is in range for any number of points
_SHARED_ENTRIES = 1_000_000  # of the kernel between a fold and the rest, which then serve every cost
_KEPT_POINTS = 600_000  # in all the solutions that are kept: about 50 MB
_SOLUTION_OVERHEAD = 100  # points, which take as much memory as the rest of a solution
_AS_GIVEN = Preparation()


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    kernels: Iterable[Kernel],
    C: Iterable[float],
    folds: int | ArrayLike = 5,
    *,
    seed: int = 0,
    standardise: bool = False,
    class_weight: ClassWeight = None,
    sample_weight: ArrayLike | None = None,
    cancel: Event | None = None,
) -> Floats:
    """Return the share of the points that are mistakes when held out, for each of `kernels` and each value of `C`.

    `folds` is a count, for stratified folds drawn with `seed`, or each point's fold number. As many folds as points is
    leave-one-out. `standardise` and `class_weight="balanced"` are fitted to each fold's training points, and any other
    `class_weight` is that of class +1. The weights are for training only. A share is NaN if one of its folds has no
    hard margin, or no certified solution.

    Give the points in their own units. C is the same for every fold, `math.inf` is the hard margin, and b is the
    midpoint. `class_weight` multiplies `sample_weight`, and every held-out point counts once.
    """
    points, labels = as_sample(X, y)
    checked = [as_kernel(kernel, "each of kernels") for kernel in _as_list(kernels, "kernels", "[RBF(1.0)]")]
    costs = [_as_cost(cost) for cost in _as_list(C, "C", "[0.1, 1, 10]")]
    if not isinstance(standardise, bool | np.bool_):
        raise ValueError(f"standardise must be True or False, not {standardise!r}")
    preparation = Preparation(bool(standardise), _as_class_weight(class_weight))
    weights = as_weights(sample_weight, len(labels))
    validation = CrossValidation(points, labels, _as_folds(folds, labels, seed), weights, preparation)
    shares = [validation.mistakes(kernel, costs, as_cancel(cancel)).mean(axis=1) for kernel in checked]
    return np.array(shares).reshape(len(checked), len(costs))


def can_deal(y: Floats, count: int) -> bool:
    """Say whether each of so many folds can have a point of each class, or else be one point (leave-one-out)."""
    return count == len(y) or count <= int(min(np.count_nonzero(y > 0), np.count_nonzero(y < 0)))


def stratified_folds(y: Floats, count: int, seed: int = 0) -> Indices:
    """Return each point's fold, from 0. The folds' sizes differ by at most one, and so do their shares of a class."""
    if count >= 2 and not can_deal(y, count):
        size, label = min((np.count_nonzero(y == label), label) for label in (-1, 1))
        raise ValueError(
            f"{count} folds need at least {count} points of each class, but class {label:+} has {size}; "
            f"for leave-one-out, give {len(y)} folds"
        )
    return dealt(y, count, seed)


def dealt(y: Floats | Indices, count: int, seed: int = 0) -> Indices:
    """Return stratified folds for any number of classes, however small these are."""
    if count < 2:
        raise ValueError(f"cross-validation needs at least 2 folds, not {count}")
    if count == len(y):
        return np.arange(count)
    order = np.random.default_rng(seed).permutation(len(y))
    folds = np.empty(len(y), dtype=np.intp)
    folds[order[y[order].argsort(kind="stable")]] = np.arange(len(y)) % count
    return folds


class Split(NamedTuple):
    """A split is one fold's points and the rest, both on the scale that was fitted to the rest."""

    left_out: Mask
    X: Floats
    y: Floats
    """`X` and `y` are the points that are left out."""
    training: Problem
    scale: tuple[Floats, Floats]
    """These are `zero` and `one`: the SVM sees the sample's x as (x − zero) / one, or the components of that."""

    def problem(self, cost: float) -> Problem:
        """Return the problem of the training points at this C."""
        return self.training._replace(lam=1 / (2 * cost * len(self.training.y)))

    def scores(self, svm: Solution, kernel_values: Floats | None = None) -> Floats:
        """Return f at the points that are left out, made exactly 0 where it is that to within rounding.

        `kernel_values` are those between these points and the training points, if they are known.
        """
        assert svm.function is not None
        if kernel_values is None:
            with np.errstate(all="ignore"):
                f = svm.function(self.X)
        else:
            f = kernel_values.dot(svm.alpha * self.training.y) + svm.offset
        return f if peak(-np.abs(f)) < -MAX_VALUE_ERROR else np.where(np.abs(f) <= svm.h_rounding, 0.0, f)


class CrossValidation:
    """This cross-validates one sample with one set of folds. The arrays are checked, and nobody will change them."""

    def __init__(
        self,
        X: Floats,
        y: Floats,
        folds: Indices,
        sample_weight: Floats | None = None,
        preparation: Preparation = _AS_GIVEN,
    ) -> None:
        self._X, self._y, self._folds, self._weights, self._preparation = X, y, folds, sample_weight, preparation
        self._has_weight = np.full(len(y), True) if sample_weight is None else sample_weight > 0
        if not np.ptp(folds[self._has_weight]):
            raise ValueError("all the sample_weight is in one fold, which leaves nothing to train on without it")
        self._solved: dict[tuple[Kernel, int], dict[float, Solution]] = {}
        """The solutions are kept by kernel and fold, with the last used at the end, and then by cost."""

    def split(self, kernel: Kernel, fold: int) -> Split:
        """Leave one fold out, and fit the preparation to the other points."""
        out = self._folds == fold
        used = self._has_weight & ~out
        X, y = self._X[used], self._y[used]
        weights = sample_weights(y, self._preparation.class_weight)
        if self._weights is not None:
            weights = self._weights[used] if weights is None else self._weights[used] * weights
        transform = self._preparation.transform(X)
        seen = transform(X)
        training = Problem(seen, y, self._preparation.kernel(kernel, seen), 0.0, None, weights)
        return Split(out, transform(self._X[out]), self._y[out], training, (transform.zero, transform.one))

    def mistakes(
        self,
        kernel: Kernel,
        costs: Sequence[float],
        cancel: Event | None = None,
        on_solved: Callable[[], None] = lambda: None,
    ) -> Floats:
        """Return, in shape (costs, points), 1 for a point with y·f ≤ 0 when it is held out, and 0 for any other.

        A fold's points are NaN if its solve is "not_separable" or "inaccurate", so that any mean of them is too.
        A cost is C, the same for every fold, or infinity for the hard margin. `on_solved` is called after each solve.
        """
        wrong = np.full((len(costs), len(self._y)), math.nan)
        wholes = self._wholes(kernel, costs, cancel)
        for row, whole in wholes.items():
            wrong[row] = _foregone(whole)
        for fold in np.unique(self._folds[np.isnan(wrong).any(axis=0)]).tolist():
            split = self.split(kernel, fold)
            entries = len(split.y) * len(split.training.y)
            shared = isinstance(kernel, RBF) and len(costs) > 2 and entries <= _SHARED_ENTRIES
            kernel_values = gram(split.training.kernel, split.X, split.training.X) if shared else None
            for cost, row in sorted((float(cost), row) for row, cost in enumerate(costs)):
                if row not in wholes:
                    found = self._solve(split, fold, cost, cancel)
                elif np.isnan(wrong[row, split.left_out]).any():
                    found = solve_problem(split.problem(cost), wholes[row], cancel)
                else:
                    continue
                on_solved()
                split = split._replace(training=found.problem)  # whose arrays are known again at a glance
                if found.sound and found.function:
                    wrong[row, split.left_out] = np.heaviside(-split.y * split.scores(found, kernel_values), 1)
        return wrong

    def _wholes(self, kernel: Kernel, costs: Sequence[float], cancel: Event | None) -> dict[int, Solution]:
        """Return the SVMs of all the points, by the cost's index, if a fold differs from them in just one point."""
        if self._folds.max() + 1 < len(self._y) or self._preparation.is_fitted or not self._has_weight.all():
            return {}
        every, wholes, found = self.split(kernel, -1), {}, None
        for cost, row in sorted((float(cost), row) for row, cost in enumerate(costs)):
            found = solve_or_reuse(every.problem(cost), found, cancel)
            if found.status == "optimal":
                wholes[row] = found
        return wholes

    def _solve(self, split: Split, fold: int, cost: float, cancel: Event | None) -> Solution:
        """Start from this fold's solution at the nearest cost, with this kernel or else with the last one used.

        In leave-one-out the fold before has the same training points but one, so that is the better start.
        """
        kernel = split.training.kernel
        known = self._solved[kernel, fold] = self._solved.pop((kernel, fold), {})
        starts = self._solved.get((kernel, fold - 1)) if len(split.y) == 1 and cost not in known else None
        if not starts:
            own = (each for (_, same), each in reversed(self._solved.items()) if same == fold and each)
            starts = next(own, known)
        nearest = min(starts, key=lambda other: _ratio(other, cost), default=math.nan)
        found = known[cost] = solve_or_reuse(split.problem(cost), starts.get(nearest), cancel)
        self._forget_oldest()
        return found

    def _forget_oldest(self) -> None:
        most = max(1, _KEPT_POINTS // (len(self._y) + _SOLUTION_OVERHEAD))
        while sum(map(len, self._solved.values())) > most:
            key, known = next(iter(self._solved.items()))
            if known:
                del known[next(iter(known))]
            else:
                del self._solved[key]


def _foregone(whole: Solution) -> Floats:
    """Return 1 or 0 for each point that is surely a mistake, or surely none, when it alone is left out. Else NaN.

    Leaving a point out never lowers its loss. One that is beyond the margin at every optimal b changes nothing.
    """
    low, high = whole.offset_interval
    beyond = whole.margins - max(high - whole.offset, whole.offset - low) > 1
    return np.select([whole.margins <= 0, beyond], [1.0, 0.0], math.nan)


def _ratio(first: float, second: float) -> float:
    return 1.0 if first == second else max(first, second) / min(first, second)


def _as_list(values: Iterable[object], name: str, example: str) -> list[object]:
    try:
        if not isinstance(values, str | bytes):
            return list(values)
    except TypeError:
        pass
    raise ValueError(f"{name} must be a sequence, such as {example}, not {values!r}")


def _as_cost(value: object) -> float:
    if isinstance(value, float | np.floating) and value == math.inf:
        return math.inf
    if not _COST_RANGE[0] <= (cost := as_number(value, "each C")) <= _COST_RANGE[1]:
        raise ValueError(f"each C must be infinity (the hard margin) or from 1e-200 to 1e200, not {cost:g}")
    return cost


def _as_class_weight(value: object) -> ClassWeight:
    if value is None:
        return None
    if isinstance(value, str) and value == "balanced":
        return "balanced"
    if isinstance(value, Real) and WEIGHT_RANGE[0] <= float(value) <= WEIGHT_RANGE[1]:
        return float(value)
    raise ValueError(f'class_weight must be "balanced", or the weight of class +1 from 1e-30 to 1e30, not {value!r}')


def _as_folds(folds: int | ArrayLike, y: Floats, seed: object) -> Indices:
    numbers = as_floats(folds, "folds")
    if (numbers % 1).any():
        raise ValueError(f"folds must be whole numbers, not {numbers[numbers % 1 != 0][0]:g}")
    if numbers.ndim == 0:
        if not isinstance(seed, Integral) or int(seed) < 0:
            raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}")
        return stratified_folds(y, int(numbers), int(seed))
    if numbers.shape != y.shape:
        raise ValueError(f"folds must be a count, or have shape {y.shape}, one for each row of X, not {numbers.shape}")
    if numbers.min() == numbers.max():
        raise ValueError("cross-validation needs at least 2 folds, but every point has the same fold number")
    return np.unique(numbers, return_inverse=True)[1]
