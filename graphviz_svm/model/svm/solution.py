"""The solver returns a `Solution`, which alone decides what a mistake or a support vector is."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import EPSILON, Floats, Indices, Mask, as_points
from graphviz_svm.model.svm.active_set import Sets
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.kernels import RBF, Kernel, Linear
from graphviz_svm.model.svm.rounding import SAFETY, ErrorEstimates, allowance, largest_error, remoteness, snapped
from graphviz_svm.model.svm.space import Face, Space, Sum, peak

Status = Literal["optimal", "not_separable", "one_class", "inaccurate"]


class Problem(NamedTuple):
    """A problem holds the checked arguments of `solve`."""

    X: Floats
    y: Floats
    kernel: Kernel
    lam: float
    offset: float | None
    sample_weight: Floats | None = None
    """Each point's loss counts this many times. A point of weight 0 takes no part."""

    @property
    def C(self) -> float:
        return 1 / (2 * self.lam * len(self.y)) if self.lam else float("inf")

    @property
    def caps(self) -> Floats:
        """Each point's α is at most C times its weight."""
        weights = np.ones(len(self.y)) if self.sample_weight is None else self.sample_weight
        return np.multiply(self.C, weights, out=np.zeros(len(weights)), where=weights > 0)


class WarmStart(NamedTuple):
    """A later run can start from where this one ended."""

    space: Space
    sets: Sets
    bound_sum: Sum | None
    face: Face | None = None
    C: float = math.nan
    """The face is that of this C."""
    values: Floats | None = None
    """These are its f at the points."""


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A solution is the SVM f = h + offset. Where there is no f, the numbers are NaN and the indices are empty.

    The manual lists the public attributes, and the rest serve the package. What follows from f is worked out on
    first use, because most of the solves of a drag need none of it.
    """

    problem: Problem
    status: Status
    offset: float
    """This is b, or the midpoint where several are optimal."""
    offset_interval: tuple[float, float]
    objective: float
    """This is J = λ‖h‖² + mean weighted hinge loss, or ½‖h‖² at the hard margin."""
    gap: float
    """The relative duality gap is (primal - dual) / primal."""
    alpha: Floats
    """The multipliers lie between 0 and `problem.caps`, and h = Σ αᵢyᵢk(xᵢ, ·)."""
    raw_norm: float
    """This is ‖h‖ as it was computed, even if it is all rounding."""
    values: Floats
    """These are f at the training points, as computed."""
    h_values: Floats
    """These are h at the training points. Taking b from `values` would lose the digits of a tiny h."""
    function: Function | None = None
    warm_start: WarmStart | None = None
    errors: ErrorEstimates = field(default_factory=ErrorEstimates)
    derived: bool = False
    """A derived solution, such as a shifted one, is not the solver's own answer to `problem`."""
    part: "Solution | None" = None
    """If some weights are 0, this solves the problem of the other points, and holds the warm start."""

    def __repr__(self) -> str:
        names = "status", "offset", "offset_interval", "norm", "objective", "gap", "weights"
        return f"Solution({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def decision_function(self, P: ArrayLike) -> Floats:
        """Return f at each of the (m, d) points, offset included."""
        if self.function is None:
            raise ValueError(f"this solution has no decision function: its status is {self.status!r}")
        return self.function(as_points(P, "P", self.problem.X.shape[1]))

    @property
    def sound(self) -> bool:
        """A sound solution has an f that can be relied on."""
        return self.status in ("optimal", "one_class")

    @cached_property
    def margins(self) -> Floats:
        """These are y·f at the points, made exactly 0 or 1 where they are that to within rounding."""
        X, y, kernel, _, offset, _ = self.problem
        rounding: Floats | float = self.h_rounding
        if offset == 0 and not isinstance(kernel, RBF) and not kernel.coef0:
            # Every term of f shrinks towards the origin, and so does the rounding.
            columns = np.abs(X.T, order="C")
            sizes = columns.max(axis=1, keepdims=True)
            rounding = rounding * (columns / np.where(sizes, sizes, 1)).max(axis=0) ** kernel.degree
        rounding = rounding + self.errors.shift
        return snapped(y * self.values, rounding, rounding + self.errors.margin)

    @cached_property
    def mistakes(self) -> Indices:
        """These ascending indices have y·f ≤ 0."""
        return np.flatnonzero(self.margins <= 0)

    @cached_property
    def support(self) -> Indices:
        """These ascending indices have y·f ≤ 1. There are none for "one_class", whose f is stipulated.

        A point of weight 0 supports nothing, though it can be a mistake.
        """
        within = (self.margins <= 1) & (self.status != "one_class")
        return np.flatnonzero(within if self.part is None else within & (self.problem.caps > 0))

    @cached_property
    def slack(self) -> Floats:
        return np.maximum(1 - self.margins, 0)

    @cached_property
    def on_margin(self) -> Mask:
        return np.equal(self.margins, 1)

    @cached_property
    def on_boundary(self) -> Mask:
        return np.equal(self.margins, 0)

    @cached_property
    def flat(self) -> bool:
        """A flat solution has h = 0, up to rounding."""
        if self.part is not None:
            return self.part.flat
        if abs(self.values.item(0) - self.values.item(-1)) > 2 * largest_error(self.offset):
            return False  # two points nearly always settle it
        # With a free offset Σαy = 0, so an h that is the same at all the points is 0.
        size = _spread(self.values, self.h_values) if self.problem.offset is None else peak(np.abs(self.h_values))
        return bool(size <= largest_error(self.offset) and size <= self.h_rounding)

    @property
    def norm(self) -> float:
        """This is ‖h‖."""
        return 0.0 if self.flat else self.raw_norm

    @property
    def margin(self) -> float:
        """The geometric margin is 1/‖h‖."""
        return 1 / self.norm if self.norm else math.inf

    @cached_property
    def weights(self) -> Floats | None:
        """This is w, for the linear kernel. A component that is only rounding is exactly 0."""
        if self.part is not None:
            return self.part.weights
        if self.function is None or not isinstance(self.problem.kernel, Linear):
            return None
        w, columns = self.function.gradient(), np.ascontiguousarray(self.problem.X.T)
        with np.errstate(all="ignore"):
            # A column in small units has no effect on f either, but its weight is not lost in the sum Σ αy x.
            if (lost := np.abs(w) <= allowance(np.abs(columns) @ self.alpha)).any():
                sizes = np.abs(columns - columns[:, :1] if self.problem.offset is None else columns).max(axis=1)
                lost &= np.abs(w) * sizes <= self.h_rounding
        return np.where(lost | self.flat, 0.0, w) + 0.0

    @property
    def optimal_offsets(self) -> tuple[float, float]:
        """J is least between these. With one class that is a half-line, of which the standard SVM takes the end."""
        if self.status == "one_class":
            return (1.0, math.inf) if self.offset_interval[0] > 0 else (-math.inf, -1.0)
        return self.offset_interval

    def is_optimal_offset(self, b: float) -> bool:
        """Say whether b is among the optimal offsets of this standard SVM, up to the rounding of b."""
        low, high = self.optimal_offsets
        room = allowance(1 + abs(b)) + min(SAFETY * self.errors.evaluation, largest_error(0))
        return self.sound and bool(low - room <= b <= high + room)

    @cached_property
    def h_rounding(self) -> float:
        """Rounding may have moved h at the points by this much: the solver's, and that of the coordinates."""
        if self.part is not None:
            return self.part.h_rounding
        X, _, kernel, _, offset, _ = self.problem
        # Only the linear kernel with a free offset is solved about the middle of the data, where its terms are small.
        if isinstance(kernel, Linear) and offset is None:
            change = self.errors.evaluation + self.errors.expansion
        else:
            change = EPSILON * _spread(self.values, self.h_values)
        return min(largest_error(offset or 0), self.errors.of_h + 8 * remoteness(X) * change)


def _spread(values: Floats, h_values: Floats) -> float:
    """Return how much f varies. Either array may have lost that to a large constant, but not both."""
    return max(float(each[each.argmax()]) - float(each[each.argmin()]) for each in (values, h_values))


def shifted(solution: Solution, offset: float) -> Solution:
    """Return the same h with another b. That solves no problem, so it is no warm start."""
    assert solution.function is not None
    if not (shift := offset - solution.offset):
        return solution
    values, constant = solution.values + shift, solution.function.constant + shift
    if peak(np.abs(solution.h_values)) < abs(solution.offset) / 2:  # the old b has swamped the digits of h
        values = solution.h_values + offset
        constant = values[0] - replace(solution.function, constant=0.0)(solution.problem.X[:1])[0]
    function = replace(solution.function, constant=float(constant))
    errors = solution.errors._replace(shift=solution.errors.shift + 4 * EPSILON * abs(offset))
    return replace(
        solution, offset=offset, values=values, function=function, warm_start=None, errors=errors, derived=True
    )
