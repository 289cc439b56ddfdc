"""A kernel is linear, polynomial or Gaussian (RBF)."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from graphviz_svm.model.arrays import Floats, as_number

MAX_DEGREE = 50
# Below this exponent a Gaussian is zero for every purpose here, and exp() would give slow subnormal numbers.
EXPONENT_FLOOR = -120.0


def _positive(value: float, name: str) -> float:
    number = as_number(value, name)
    if number <= 0:
        raise ValueError(f"{name} must be greater than 0, not {number:g}")
    return number


@dataclass(frozen=True)
class Linear:
    """The linear kernel is k(x, z) = x·z."""

    # The linear kernel is the polynomial one with these parameters.
    degree: ClassVar[int] = 1
    gamma: ClassVar[float] = 1.0
    coef0: ClassVar[float] = 0.0


@dataclass(frozen=True)
class Polynomial:
    """The polynomial kernel is k(x, z) = (gamma x·z + coef0) ** degree."""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 1.0

    def __post_init__(self) -> None:
        degree, coef0 = as_number(self.degree, "degree"), as_number(self.coef0, "coef0")
        if not degree.is_integer() or not 1 <= degree <= MAX_DEGREE:
            raise ValueError(f"degree must be a whole number from 1 to {MAX_DEGREE}, not {degree:g}")
        if coef0 < 0:
            raise ValueError(f"coef0 must be 0 or more, not {coef0:g}: below 0 the formula is not a kernel")
        object.__setattr__(self, "degree", int(degree))
        object.__setattr__(self, "gamma", _positive(self.gamma, "gamma"))
        object.__setattr__(self, "coef0", coef0)


@dataclass(frozen=True)
class RBF:
    """The Gaussian kernel is k(x, z) = exp(-gamma |x - z|²)."""

    gamma: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", _positive(self.gamma, "gamma"))


Kernel = Linear | Polynomial | RBF


def as_kernel(value: object, name: str) -> Kernel:
    if not isinstance(value, Kernel):
        raise ValueError(f"{name} must be Linear(), Polynomial(...) or RBF(...), not {value!r}")
    return value


def gram(kernel: Kernel, A: Floats, B: Floats) -> Floats:
    """Return k(A[i], B[j]) as a (len(A), len(B)) matrix. For RBF, B may have a (k, d) set for each A[i]."""
    if not isinstance(kernel, RBF):
        base = power = kernel.gamma * (A @ B.T) + kernel.coef0
        for _ in range(kernel.degree - 1):  # `**` takes ten times as long, from the cube up
            power = power * base
        return power
    # Differences come first: |a|² - 2a·b + |b|² loses every digit far from the origin.
    with np.errstate(over="ignore"):
        exponent = _squared_distances(A, B)
        exponent *= -kernel.gamma
    return np.exp(exponent.clip(EXPONENT_FLOOR, 0.0, out=exponent), out=exponent)


def _squared_distances(A: Floats, B: Floats) -> Floats:
    if A.shape[1] > 2 and B.ndim == 2:  # the pictures' one or two dimensions do not repay loading SciPy
        from scipy.spatial.distance import cdist

        return np.asarray(cdist(A, B, "sqeuclidean"), dtype=float)
    # NumPy is quicker along a copy of a column than along the column itself.
    total = A[:, 0, None] - np.ascontiguousarray(B[..., 0])
    total *= total
    for axis in range(1, A.shape[1]):
        difference = A[:, axis, None] - np.ascontiguousarray(B[..., axis])
        difference *= difference
        total += difference
    return total


def feature_radius(kernel: Kernel, reach: float) -> float:
    """Return K = sup √k(x, x) over the points within `reach` of the origin."""
    if isinstance(kernel, RBF):
        return 1.0
    try:
        return math.hypot(math.sqrt(kernel.gamma) * reach, math.sqrt(kernel.coef0)) ** kernel.degree
    except OverflowError:
        return math.inf
