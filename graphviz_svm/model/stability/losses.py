"""The stability paper has three losses, each a function of the margins y·f(x)."""

import numpy as np

from graphviz_svm.model.arrays import Floats


def hinge(margins: Floats) -> Floats:
    """Return max(0, 1 - yf), the loss that the SVM is trained with."""
    return np.maximum(1.0 - margins, 0.0)


def zero_one(margins: Floats) -> Floats:
    """Return 1 for a mistake. A point on the boundary counts as one."""
    return np.less_equal(margins, 0).astype(float)


def clipped(margins: Floats, clip: float) -> Floats:
    """Return L_γ, with γ = `clip`: 1 up to a margin of 0, then falling to 0 at a margin of γ. L_0 is the 0-1 loss."""
    return 1.0 - np.clip(margins, 0.0, clip) / clip if clip else zero_one(margins)
