"""The ranges of gamma, C and λ in which something happens move with the points' units, by whole powers of ten.

Points that spread over about 1, as the examples and standardised data do, have the usual ranges.
"""

import math

from graphviz_svm.scene.scene import STRENGTH_RANGE, Scene
from graphviz_svm.scene.units import UNEVEN, is_unitless

Decades = tuple[int, int]
"""A range runs from 10 to the first of these powers to 10 to the second."""

_LAST = round(math.log10(STRENGTH_RANGE[1]))


def gamma_decades(scene: Scene, usual: Decades = (-3, 2)) -> Decades:
    shift = _shift(float(scene.points.variances[: scene.dimension].sum()))
    return usual[0] + shift, usual[1] + shift


def cost_decades(scene: Scene, usual: Decades = (-3, 4)) -> Decades:
    low, high = _cost_shifts(scene)
    return _allowed(usual[0] + low, usual[1] + high)


def penalty_decades(scene: Scene) -> Decades:
    low, high = _cost_shifts(scene)
    return _allowed(-6 - high, 2 - low)


def _shift(variance: float) -> int:
    """Return the power of ten by which squared distances are smaller than on standardised axes."""
    return int(math.log10(2 / variance)) if variance > 1e-200 else 0


def _cost_shifts(scene: Scene) -> Decades:
    """C acts against the size of the kernel. It begins to act along the wider axis, and ends along the narrower."""
    model, variances = scene.model, scene.points.variances[: scene.dimension]
    if model.kernel_name == "rbf":
        return 0, 0
    wide = narrow = float(variances.sum())
    if not is_unitless(scene) and 0 < UNEVEN**2 * variances.min() < variances.max():
        narrow = 2 * float(variances.min())
    if model.kernel_name == "linear":
        return _shift(wide), _shift(narrow)
    low, high = (_shift(model.poly_gamma * variance) for variance in (wide, narrow))
    return min(low, model.degree * low), max(high, model.degree * high) if model.coef0 == 0 else high


def _allowed(low: int, high: int) -> Decades:
    return min(max(low, -_LAST), _LAST - 5), max(min(high, _LAST), 5 - _LAST)
