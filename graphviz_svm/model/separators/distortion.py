"""The rubber sheet distorts the space to make a line the widest. `choose` trades that against the line wanted.

Ψ keeps lengths along the rays of its wedge, and multiplies those across them by φ′. The distortion is

    D = the mean over the wedge of (φ′ − 1) ln φ′.

It is finite for every separating line, 0 only where φ′ = 1 throughout, and the same for Ψ⁻¹ as for Ψ. With the wedge
running from t = −1/a to t = 1/b, the piecewise-linear φ has the slopes 1/(1 + a) and 1/(1 − b), so

    D = ab/(a + b) · ln((1 + a)/(1 − b)).

The measure and the penalty are this program's illustration. The rubber-sheet paper only suggests regularising the map.
"""

import math
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.separators.family import LineGrid, Separators
from graphviz_svm.model.sheet.sheet import RubberSheet

_HALVINGS = 60


class Compromise(NamedTuple):
    share: float
    """The share t says how far the chosen line lies from the widest (0) towards the wanted one (1)."""
    distortion: float


def _measure(a: Floats | float, b: Floats | float) -> Floats:
    return np.multiply(a, b) / np.maximum(a + b, 1e-300) * (np.log1p(a) - np.log1p(-np.minimum(b, 1 - EPSILON)))


def distortion(sheet: RubberSheet) -> float:
    """Return D of the whole piecewise-linear Ψ."""
    return choose(sheet, 0.0).distortion


def distortions(family: Separators, grid: LineGrid, cancel: Event | None) -> Floats:
    """Return D for each line of a grid of separators, without building their sheets."""
    s, u = np.concatenate([family.below, family.above]).T
    found = np.empty(grid.offsets.shape)
    for row, angle in enumerate(grid.angles.tolist()):
        check(cancel)
        # q/u, as in `RubberSheet.coordinates`. Its two extremes belong to the points that bound the wedge.
        ratios = (s * math.sin(angle) + grid.offsets[row][:, None]) / u
        ends = np.abs([ratios.min(axis=1, initial=0), ratios.max(axis=1, initial=0)])
        found[row] = _measure(*(abs(angle) / np.arctan2(abs(math.sin(angle)), ends) if angle else ends))
    return found


def choose(wanted: RubberSheet, penalty: float) -> Compromise:
    """Return the line with the least (1 − t)² + penalty · D, from the widest (0) to the one `wanted` is for (1).

    They all share one wedge, and the cost is convex in t.
    """
    if not wanted.angle and not wanted.shift:
        return Compromise(1.0, 0.0)
    a, b = -1 / wanted.low, min(1 / wanted.high, 1 - EPSILON)
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS if penalty else 0):
        t = (low + high) / 2
        slope = math.log1p(a * t) - math.log1p(-b * t) + t * (a / (1 + a * t) + b / (1 - b * t))
        low, high = (t, high) if penalty * a * b / (a + b) * slope < 2 * (1 - t) else (low, t)
    return Compromise(high, float(_measure(a * high, b * high)))
