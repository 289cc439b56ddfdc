"""These functions count the balls that cover U_λ under the pseudometric of Lemma 3.2. κ is K/√λ, and `clip` is γ."""

import math

import numpy as np

from graphviz_svm.model.arrays import Floats

Values = float | Floats
"""An argument of this type is one number, or many at once."""

MAX_NET = 1_000_000


def pseudometric(gap: Values, kappa: Values, clip: float) -> Floats:
    """Return d(b₁, b₂) for `gap` = b₁ − b₂: the most that the clipped loss of b + h_b can change at any point."""
    size = np.abs(gap)
    return np.asarray((kappa * np.sqrt(size) + size) / clip)


def covering_radius(epsilon: Values, kappa: Values, clip: float) -> Floats:
    """Return r, such that a ball of radius ε under d is the offsets within r of its centre."""
    reach = clip * epsilon
    # The root of s² + κs = γε, in the form that subtracts nothing.
    return np.asarray((2 * reach / (kappa + np.hypot(kappa, 2 * np.sqrt(reach)))) ** 2)


def covering_number(epsilon: Values, kappa: Values, clip: float) -> Floats:
    """Return N(U_λ, d, ε), exactly. It is a float, because it can pass every integer type."""
    with np.errstate(over="ignore", divide="ignore"):
        balls = (1 + kappa) / covering_radius(epsilon, kappa, clip)
    # Where the balls just touch, rounding must not add one.
    return np.asarray(np.maximum(np.ceil(balls * (1 - 1e-15)), 1))


def covering_bound(epsilon: Values, kappa: Values, clip: float) -> Floats:
    """Return Lemma 3.3's bound on N(U_λ, d, ε)."""
    with np.errstate(over="ignore"):
        return np.asarray(4 * np.power(kappa + math.sqrt(2), 3) / np.square(clip * epsilon) + 1)


def net(epsilon: float, kappa: float, clip: float, low: float = -math.inf, high: float = math.inf) -> Floats:
    """Return the centres from `low` to `high` of a smallest ε-net of U_λ, evenly spaced and rising."""
    count, limit = float(covering_number(epsilon, kappa, clip)), 1 + kappa
    step = 2 * limit / count
    if step * MAX_NET < min(high, limit) - max(low, -limit):
        raise ValueError(f"The net has more than {MAX_NET:,} centres there.")
    first = max(0, math.ceil((max(low, -limit) + limit) / step - 0.5))
    last = math.floor((min(high, limit) + limit) / step - 0.5)
    return (first + 0.5 + np.arange(max(0, last - first + 1))) * step - limit
