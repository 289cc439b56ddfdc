"""Rounding decides when a computed number counts as exactly 0 or 1.

Every allowance is a multiple of the sizes of the terms that were added up, so it is the same in any units.

It covers f's terms, their cancellation and the coordinates, and also decides whether h, a weight or an offset is 0. An
offset is optimal only within rounding of the optimal interval, however small J is.
"""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats

MAX_VALUE_ERROR = 1e-7
"""A certified f is off by at most this at the points. With a large C the gap alone says little about f."""
SAFETY = 1024
"""An allowance is this many times the likely rounding, because solving for the margin points magnifies it."""
MISFIT = 4
"""An error that was measured at some points may be this many times as large at others."""


class ErrorEstimates(NamedTuple):
    """The certificate knows these errors in the values of f at the points."""

    evaluation: float = 0.0
    """Adding up the terms of h(x) is likely to round by this much."""
    expansion: float = 0.0
    """Cancellation in h = Σ αy Φ(x) may have moved h(x) by this much."""
    margin: float = 0.0
    """The solver took a point this near to the margin to be on it."""
    shift: float = 0.0
    """A b that was put in after the solve brings this rounding of its own."""

    @property
    def of_h(self) -> float:
        """This allowance for h(x) takes the coordinates to be exact."""
        return SAFETY * self.evaluation + MISFIT * self.expansion


def largest_error(offset: float) -> float:
    """Return the most that a certified f can be off. A huge fixed b leaves fewer digits after the point."""
    return MAX_VALUE_ERROR * max(1.0, 1e-6 * abs(offset))


def remoteness(X: Floats) -> float:
    """Return how many times its own spread the (n, d) sample lies from 0. Its coordinates are that much coarser."""
    columns = np.ascontiguousarray(X.T) / 2
    lows, highs = columns.min(axis=1), columns.max(axis=1)
    varies = highs > lows
    return float((np.maximum(highs, -lows)[varies] / (highs - lows)[varies]).max(initial=0))


def snapped(margins: Floats, near_zero: Floats | float, near_one: Floats | float = 0.0) -> Floats:
    """Make the margins that are this near to 0 or to 1 exactly so. None of the result is -0.0."""
    nearest = margins > 0.5
    return np.where(np.abs(margins - nearest) <= np.where(nearest, near_one, near_zero), nearest, margins)


def allowance(size: Floats | float) -> Floats | float:
    """Return the allowance for a sum whose terms have this size."""
    return SAFETY * EPSILON * size
