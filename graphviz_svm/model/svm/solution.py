"""What the solver returns."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import Floats, as_points
from graphviz_svm.model.svm.active_set import Sets
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.kernels import Kernel
from graphviz_svm.model.svm.space import Space, Sum

Status = Literal["optimal", "not_separable", "one_class", "inaccurate"]


class Problem(NamedTuple):
    """The checked arguments of `solve`."""

    X: Floats
    y: Floats
    kernel: Kernel
    lam: float
    offset: float | None

    @property
    def C(self) -> float:
        return 1 / (2 * self.lam * len(self.y)) if self.lam else float("inf")


class WarmStart(NamedTuple):
    """Where a run ended: what a later one takes up as its warm start."""

    space: Space
    sets: Sets
    bound_sum: Sum | None


@dataclass(frozen=True, eq=False)
class Solution:
    """A solved SVM, f = h + offset. Where there is no f, as for "not_separable", the numbers are NaN.

    The attributes from `status` to `weights`, and `decision_function`, are public. The rest serve the package.
    """

    status: Status
    offset: float
    """b; the midpoint where several are optimal."""
    offset_interval: tuple[float, float]
    norm: float
    """‖h‖"""
    objective: float
    """J = λ‖h‖² + mean hinge loss; ½‖h‖² at the hard margin."""
    gap: float
    """(primal - dual) / primal"""
    alpha: Floats = field(repr=False)
    """In [0, C], with h = Σ αᵢyᵢk(xᵢ, ·)."""
    weights: Floats | None
    """w, for the linear kernel."""

    problem: Problem = field(repr=False)
    values: Floats = field(repr=False)
    """f at the training points."""
    function: Function | None = field(repr=False)
    warm_start: WarmStart | None = field(repr=False)

    def decision_function(self, P: ArrayLike) -> Floats:
        """f at each of the (m, d) points, offset included."""
        if self.function is None:
            raise ValueError(f"this solution has no decision function: its status is {self.status!r}")
        return self.function(as_points(P, "P", self.problem.X.shape[1]))


def shifted(solution: Solution, offset: float) -> Solution:
    """The same h with another b. It solves no problem, so it keeps no trail to start from."""
    assert solution.function is not None
    if not (shift := offset - solution.offset):
        return solution
    function = replace(solution.function, constant=solution.function.constant + shift)
    return replace(solution, offset=offset, values=solution.values + shift, function=function, warm_start=None)
