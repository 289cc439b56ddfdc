"""A space tells the active-set method what it needs to know about the feature space that h lives in.

Multipliers are signed here: βᵢ = αᵢyᵢ, so that h = Σ βᵢ Φ(xᵢ).
"""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.svm.functions import Function

RESIDUAL = 1e-12
"""A method in doubles may stop when the KKT conditions hold to this, in units of f."""

Number = Any
"""A number is a float, or a Decimal in a `DecimalSpace`."""

Numbers = NDArray[Any]
"""The array holds `Number`s. So does an h: each space lays it out so that sums and multiples are elementwise."""


class Face(NamedTuple):
    """A face is the minimiser when the margin points are held on the margin and all other multipliers at 0 or C."""

    h: Numbers
    b: Number
    """The free offset is in the space's own frame. It is 0 if the offset is fixed."""
    beta: Numbers
    """The multipliers of the margin points may lie outside the box."""


class Sum(NamedTuple):
    """The sum h = Σ coefficientsᵢ Φ(xᵢ) is kept so that a similar sum can be had by an update."""

    coefficients: Numbers
    h: Numbers
    updates: int = 0
    heaviest: float = 0.0
    """This is the largest Σ|coefficients| since the sum was made afresh. It still has the rounding of that size."""


class Space(ABC):
    """A space holds the training points, mapped into the feature space of a kernel."""

    source: Floats
    """A shared space is found by the `id` of this array. While it is held here, no other can have that `id`."""
    capacity: int
    """At most this many points can be held on the margin, not counting the one that a free offset adds."""
    hard_C: Number
    """This C is so large that the soft margin is the hard one wherever this space can resolve it."""
    perturbations: tuple[float, ...]
    """Ties are broken by moving the margins apart by these amounts, which are tried in order."""
    relative_tolerance: Number
    """Multipliers count as equal when they differ by this share of the largest."""

    def arithmetic(self) -> AbstractContextManager[Any]:
        """Return the context for using this space's numbers. An overflow is left for the certificate to find."""
        return np.errstate(all="ignore")

    def number(self, value: float) -> Number:
        return value

    def numbers(self, values: Floats) -> Numbers:
        return values

    def taken_over(self, total: Sum, older: "Space") -> Sum | None:
        """Return a sum that was made in an older space as one in this, or None if it is best made afresh."""
        return total if older is self else None

    @abstractmethod
    def sum(self, coefficients: Numbers, similar: Sum | None, cancel: Event | None) -> Sum: ...

    @abstractmethod
    def values(self, h: Numbers) -> Numbers:
        """Return h at the training points."""

    def square(self, h: Numbers) -> Number:
        """Return ‖h‖²."""
        return h @ h

    @abstractmethod
    def face(
        self, margin: Indices, bound_sum: Numbers, targets: Numbers, balance: Number | None, cancel: Event | None
    ) -> Face:
        """Solve h = bound_sum + Σ β Φ(x) and h(x) + b = targets over the margin points x.

        With a free offset Σβ = `balance`; with `None`, b = 0. Raises `LinAlgError` if the points are dependent.
        """

    @abstractmethod
    def rounding(self, h: Numbers, size: Number) -> tuple[Number, Number]:
        """Return the likely rounding error in `values(h)` plus a term of this size, and a safe ceiling for it."""

    @abstractmethod
    def error_bounds(self, h: Numbers, beta: Numbers, pinned: Indices) -> tuple[Number, Number]:
        """Return bounds on ‖h - Σ β Φ(x)‖², and on how far rounding may have moved h's values at the points.

        `pinned` are margin points whose multipliers are well inside the box, and so absorb errors.
        """

    def cancels(self, beta: Numbers) -> bool:
        """Say whether Σ β Φ(x) is known to be zero, up to the rounding of the coordinates themselves."""
        return False

    @abstractmethod
    def function(self, h: Numbers, constant: Number, beta: Numbers, anchor: int) -> Function:
        """Return h + constant as a function of x, most precise near the training point `anchor`."""

    @abstractmethod
    def offset(self, h: Numbers, constant: Number) -> float:
        """Return the true b of the function h + constant; a space may measure its features from a centre."""


def peak(values: Numbers) -> Number:
    """Return the largest value, NaN if there is one, or 0 if there are none. On short arrays, `max` is far slower."""
    return values[values.argmax()] if len(values) else 0


def clip(values: Numbers, low: Numbers | float, high: Numbers | float) -> Numbers:
    """Return the values held between their limits. On short arrays, `np.clip` is far slower."""
    return np.minimum(np.maximum(values, low), high)


def kkt_violation(beta: Floats, g: Floats, low: Floats, high: Floats) -> Floats:
    """Return how far each multiplier in its box is from the KKT conditions, where g is the dual's gradient."""
    return np.maximum(g * (beta < high), -g * (beta > low))


def middle(points: Floats) -> Floats:
    """Return a place in the bulk of the points, whatever the outliers. Each coordinate is one of theirs, so exact."""
    sample = points[:: max(1, len(points) // 32)]
    return np.sort(sample, axis=0)[len(sample) // 2]
