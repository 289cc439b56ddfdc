"""The stability paper bounds |true − empirical clipped risk|. This module has the corrected forms of its bounds.

The loss is at most 1, so a bound of 1 or more says nothing. None is clipped: how far above 1 it lies is the lesson.

All four match 50-digit arithmetic to a relative 1e-13, for n up to 1e12. There is none at λ = 0, where β is infinite,
nor at γ = 0, where the loss jumps.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Literal, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.covering import (
    Values,
    covering_bound,
    covering_number,
    covering_radius,
    net,
    pseudometric,
)

__all__ = [
    "FORMS",
    "MAX_DELTA",
    "Bounds",
    "Form",
    "Terms",
    "beta",
    "covering_bound",
    "covering_number",
    "covering_radius",
    "deviation_bound",
    "net",
    "pseudometric",
]

Form = Literal["closed", "inverted", "exact", "fixed"]
"""They are (7), (6) solved for ε, Theorem 2.6 with the exact N and the factor 2, and Bousquet–Elisseeff at b = 0."""
FORMS: tuple[Form, ...] = "closed", "inverted", "exact", "fixed"

MAX_DELTA = 1 / math.e
"""Equation (7) is proved for δ up to this."""
_LARGEST_SPREAD = 1e60  # of M and κ². Their powers must stay finite.
_HALVINGS, _PRECISION = 60, 1e-14


def beta(n: Values, lam: Values, K: float) -> Floats:
    """Return β of (13): the most that leaving a point out moves the fixed-b f, if the rest keep the weight 1/n."""
    return np.asarray(K * K / (2 * lam * n))


class Terms(NamedTuple):
    """The terms add up to (7). The first two are Bousquet and Elisseeff's bound, the last two the price of a free b."""

    base: Floats
    """The base term is K²/(λγn)."""
    sampling: Floats
    """The sampling term is M √(ln(1/δ)/(2n))."""
    doubling: Floats
    """The sampling term is paid twice, because half of ε is spent on the step from b to the net's nearest centre."""
    union: Floats
    """The logarithm of the size of the net, under the root, adds this much."""


@dataclass(frozen=True)
class Bounds:
    """This gives every bound for one λ > 0, K and γ > 0. Any of λ, n and ε may be an array, and they broadcast."""

    lam: Values
    K: float
    clip: float

    @cached_property
    def kappa(self) -> Floats:
        """Return κ = K/√λ."""
        return np.asarray(self.K / np.sqrt(self.lam))

    @cached_property
    def spread(self) -> Floats:
        """Return M = 2K²/(λγ) + 1."""
        return 2 * self.kappa**2 / self.clip + 1

    @property
    def computable(self) -> bool:
        """Say whether K is small enough for double precision to hold the steps of the bounds."""
        with np.errstate(over="ignore"):
            return bool(np.all(np.maximum(self.spread, self.kappa**2) <= _LARGEST_SPREAD))

    def base(self, n: Values) -> Floats:
        """Return K²/(λγn) = 2β/γ."""
        return self.kappa**2 / self.clip / n

    # Probabilities

    def log_tail(self, form: Form, n: Values, epsilon: Values) -> Floats:
        """Return ln of the bound on P(deviation > ε + base), which itself soon underflows. (7) gets (6), its source."""
        rate = 2 if form == "fixed" else 0.5
        return self._log_count(form, epsilon) - rate * (epsilon / self.spread) ** 2 * n

    def tail(self, form: Form, n: Values, epsilon: Values) -> Floats:
        """Return the bound on P(deviation > ε + base). For "inverted" it is (6) as printed."""
        with np.errstate(over="ignore", under="ignore"):
            return np.exp(self.log_tail(form, n, epsilon))

    def _log_count(self, form: Form, epsilon: Values) -> Floats:
        """Return ln of the factor before the exponential."""
        if form == "fixed":
            return np.zeros(())
        if form == "exact":
            return np.log(2 * covering_number(epsilon / 4, self.kappa, self.clip))
        return np.log(covering_bound(epsilon / 4, self.kappa, self.clip))

    # Deviations

    def deviation(self, form: Form, n: Values, delta: float) -> Floats:
        """Return the bound that holds with probability at least 1 − δ. "closed" is proved for δ ≤ `MAX_DELTA`."""
        if form == "closed":
            return np.asarray(sum(self.terms(n, delta)))
        return self.base(n) + self.accuracy(form, n, delta)

    def terms(self, n: Values, delta: float) -> Terms:
        """Return the terms of (7)."""
        surprise, scale = -math.log(delta), self.spread * np.sqrt(2 / n)
        log_ratio = np.log(32.0) + np.log(n) + 3 * np.log(self.kappa + math.sqrt(2))
        log_net = np.logaddexp(0, log_ratio - 2 * np.log(2 * self.kappa**2 + self.clip))
        half = scale * math.sqrt(surprise) / 2
        return Terms(self.base(n), half, half, scale * log_net / (np.sqrt(log_net + surprise) + math.sqrt(surprise)))

    def accuracy(self, form: Form, n: Values, delta: float) -> Floats:
        """Return the least ε at which `tail` is at most δ."""
        surprise, scale = -math.log(delta), self.spread * np.sqrt(2 / n)
        low = scale * math.sqrt(surprise)
        if form == "fixed":
            return low / 2
        # The count never rises with ε, so the answer lies between any ε and the one that its count would need.
        middle, high = low, np.full_like(low, np.inf)
        for _ in range(_HALVINGS):
            needed = scale * np.sqrt(self._log_count(form, middle) + surprise)
            low, high = np.maximum(low, np.minimum(middle, needed)), np.minimum(high, np.maximum(middle, needed))
            if (high <= low * (1 + _PRECISION)).all():
                break
            middle = np.sqrt(low * high)
        return np.asarray(high * (1 + _PRECISION))

    # Where a bound begins to say something, for a single λ

    def useful(self, form: Form, n: float, delta: float) -> bool:
        """Say whether `deviation` is below 1."""
        if form == "closed":
            return bool(self.deviation(form, n, delta) < 1)
        room = 1 - float(self.base(n))
        return room > 0 and bool(self.log_tail(form, n, room) < math.log(delta))

    def first_useful(self, form: Form, delta: float) -> int:
        """Return the first n at which `deviation` is below 1. It stays below from there on."""
        return _first(lambda n: self.useful(form, n, delta))

    def useful_lam(self, form: Form, n: float, delta: float, low: float, high: float) -> float | None:
        """Return the λ from `low` to `high` above which `deviation` is below 1, with this K and γ, or None."""
        if not replace(self, lam=high).useful(form, n, delta):
            return None
        while high > low * (1 + 1e-9):
            middle = math.sqrt(low * high)
            low, high = (low, middle) if replace(self, lam=middle).useful(form, n, delta) else (middle, high)
        return high

    def first_below(self, form: Form, epsilon: float, chance: float = 1.0) -> int:
        """Return the first n at which `tail` is below this chance."""
        at_zero = float(self._log_count(form, epsilon)) - math.log(chance)
        return math.floor(at_zero * float(self.spread / epsilon) ** 2 / (2 if form == "fixed" else 0.5)) + 1


def _first(holds: Callable[[float], bool]) -> int:
    """Return the least whole number at which a condition holds that then holds for good."""
    low, high = 0, 1
    while not holds(float(high)):
        low, high = high, high * 1024
    while high - low > max(1, high >> 52):
        middle = (low + high) // 2
        low, high = (low, middle) if holds(float(middle)) else (middle, high)
    return high


def _positive(name: str, value: object, why: str = "") -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise ValueError(f"{name} must be a number, not {type(value).__name__}.")
    try:
        number = float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for double precision.") from None
    if not 0 < number < math.inf:
        raise ValueError(f"{name} must be positive and finite, not {value}.{why if number == 0 else ''}")
    return number


def deviation_bound(n: float, lam: float = 1.0, K: float = 1.0, clip: float = 1.0, delta: float = 0.05) -> float:
    """Return equation (7) of the stability paper: how far the true clipped risk can be from the empirical one.

    It holds with probability above 1 − `delta` over samples of `n` points, for the SVM with penalty `lam` and any
    way of choosing its offset in U_λ. `K` is sup √k(x, x) over the input space, and `clip` is the width γ of the
    clipped loss. That loss is at most 1, so a result of 1 or more says nothing; it is returned as it is.

    Raises ValueError unless `n` is a whole number, all five are positive and finite, and `delta` is at most 1/e.
    """
    size = _positive("n", n)
    if not size.is_integer():
        raise ValueError(f"n must be a whole number, not {n}.")
    bounds = Bounds(
        _positive("lam", lam, " The hard margin has no bound of this kind."),
        _positive("K", K),
        _positive("clip", clip, " The bound needs a continuous loss, and clip=0 is the 0–1 loss."),
    )
    if _positive("delta", delta) > MAX_DELTA:
        raise ValueError(f"delta must be at most 1/e = 0.3678…, where equation (7) is proved, not {delta}.")
    with np.errstate(over="ignore", invalid="ignore"):
        bound = float(bounds.deviation("closed", size, float(delta)))
    if not math.isfinite(bound):
        raise ValueError("K²/(lam · clip) is too large for double precision.")
    return bound
