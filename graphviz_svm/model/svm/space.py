"""What the active-set method needs to know about the feature space that h lives in.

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

Number = Any
"""A float, or a Decimal in a `DecimalSpace`."""

Numbers = NDArray[Any]
"""An array of `Number`. An h is one too: each space lays it out so that sums and multiples are elementwise."""


class Face(NamedTuple):
    """The minimiser when the margin points are held on the margin and all other multipliers at 0 or C."""

    h: Numbers
    b: Number
    """The free offset, in the space's own frame; 0 if the offset is fixed."""
    beta: Numbers
    """The multipliers of the margin points. They may lie outside the box."""


class Sum(NamedTuple):
    """h = Σ coefficientsᵢ Φ(xᵢ), kept so that a similar sum can be had by an update."""

    coefficients: Numbers
    h: Numbers
    updates: int = 0


class Space(ABC):
    """The training points, mapped into the feature space of a kernel."""

    source: Floats
    """The array by whose `id` a shared space is found. While it is held here, no other can have that `id`."""
    capacity: int
    """The most points that can be held on the margin, not counting the one that a free offset adds."""
    hard_C: Number
    """A C so large that the soft margin is the hard one wherever this space can resolve it."""
    perturbations: tuple[float, ...]
    """How far to move the margins apart to break ties, first choice first."""
    relative_tolerance: Number
    """Multipliers count as equal when they differ by this share of the largest."""

    def arithmetic(self) -> AbstractContextManager[Any]:
        """The context in which this space's numbers are used. An overflow is left for the certificate to find."""
        return np.errstate(all="ignore")

    def number(self, value: float) -> Number:
        return value

    def numbers(self, values: Floats) -> Numbers:
        return values

    def taken_over(self, total: Sum, older: "Space") -> Sum | None:
        """A sum that was made in an older space, as one in this. None if it is best made afresh."""
        return total if older is self else None

    @abstractmethod
    def sum(self, coefficients: Numbers, similar: Sum | None, cancel: Event | None) -> Sum: ...

    @abstractmethod
    def values(self, h: Numbers) -> Numbers:
        """h at the training points."""

    def square(self, h: Numbers) -> Number:
        """‖h‖²"""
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
        """The likely rounding error in `values(h)` plus a term of this size, and a safe ceiling for it."""

    @abstractmethod
    def error_bounds(self, h: Numbers, beta: Numbers, pinned: Indices) -> tuple[Number, Number]:
        """Bounds on ‖h - Σ β Φ(x)‖², and on how far rounding may have moved h's values at the points.

        `pinned` are margin points whose multipliers are well inside the box, and so absorb errors.
        """

    def cancels(self, beta: Numbers) -> bool:
        """Whether Σ β Φ(x) is known to be zero, up to the rounding of the coordinates themselves."""
        return False

    @abstractmethod
    def function(self, h: Numbers, constant: Number, beta: Numbers, anchor: int) -> Function:
        """h + constant as a function of x, most precise near the training point `anchor`."""

    @abstractmethod
    def offset(self, h: Numbers, constant: Number) -> float:
        """The true b of the function h + constant; a space may measure its features from a centre."""


def peak(values: Numbers) -> Number:
    """The largest value, NaN if there is one, or 0 if there are none. On short arrays, `max` is far slower."""
    return values[values.argmax()] if len(values) else 0


def middle(points: Floats) -> Floats:
    """A place in the bulk of the points, whatever the outliers. Each coordinate is one of theirs, and so exact."""
    sample = points[:: max(1, len(points) // 32)]
    return np.sort(sample, axis=0)[len(sample) // 2]
