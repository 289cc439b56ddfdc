"""φ is the increasing map of the line that takes `start` to `end` and moves nothing outside (low, high).

Swapping `start` and `end` gives the inverse.
"""

import numpy as np

from graphviz_svm.model.arrays import Floats


def displacement(x: Floats, low: float, start: float, end: float, high: float, smooth: bool = False) -> Floats:
    """Return φ(x) - x. φ is piecewise linear (equation 10 of the rubber-sheet paper), or C¹ if `smooth`."""
    if not smooth:
        return np.asarray(np.interp(x, (low, start, high), (0, end - start, 0)))
    moved, inside = np.zeros(x.shape), (x > low) & (x < high)
    moved[inside] = _smooth(x[inside], low, start, end, high) - x[inside]
    return moved


def _smooth(x: Floats, low: float, start: float, end: float, high: float) -> Floats:
    """Open the interval out to the whole line, shift that, and close it up again."""

    def opened(z: Floats | float) -> Floats | float:
        return (high - low) * (1 / (high - z) - 1 / (z - low)) / 4

    g = opened(x) + opened(end) - opened(start)
    return (low + high) / 2 + (high - low) * g / (1 + np.hypot(1, 2 * g))
