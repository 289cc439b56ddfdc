"""An RBF kernel can be too narrow for the grid that samples it, or for the points that it is trained on."""

import math

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.kernels import RBF, Kernel

_SAMPLES_PER_WIDTH = 1.5  # that a grid needs, to show the kernel
_SPECK = 40  # widths across the middle half of the points. A pane that shows them all has two pixels to a width
_OUT_OF_REACH = 4  # widths, at which the kernel has fallen to 1e-7
_ENOUGH = 4000  # points, which are within reach of each other if the kernel is no speck
_PROBES = 64  # points whose nearest neighbours stand for those of all


def kernel_width(kernel: Kernel) -> float:
    """Return the distance 1/√gamma, at which an RBF kernel has fallen to 1/e. The other kernels have no limit."""
    return 1 / math.sqrt(kernel.gamma) if isinstance(kernel, RBF) else math.inf


def resolves(kernel: Kernel, step: float) -> bool:
    """Say whether a grid of this step sees every bump: a square's corners have at least 60 % of one inside it."""
    return step <= kernel_width(kernel)


def samples_along(kernel: Kernel, length: float) -> int:
    """Return how many samples along this length draw each bump round. Ask only where a grid `resolves` the kernel."""
    return math.ceil(_SAMPLES_PER_WIDTH * length / kernel_width(kernel)) + 1


def too_narrow_for(kernel: Kernel, X: Floats) -> bool:
    """Say whether the kernel is a speck among the (n, d) points, or reaches from most of them to no other."""
    if not isinstance(kernel, RBF) or len(X) < 2:
        return False
    width, X = kernel_width(kernel), X[:: 1 + len(X) // _ENOUGH]
    if np.ptp(np.quantile(X, (0.25, 0.75), axis=0), axis=0).max() > _SPECK * width:
        return True
    nearest = []
    for point in X[:: 1 + len(X) // _PROBES]:
        distances = np.linalg.norm(X - point, axis=1)
        if distances.any():
            nearest.append(distances[distances > 0].min())
    return bool(nearest and np.median(nearest) > _OUT_OF_REACH * width)


def usual_gamma(X: Floats) -> float:
    """Return scikit-learn's gamma="scale" for centred points, to one digit. They must not all be at one place."""
    return float(f"{1 / X.var(axis=0).sum():.1g}")
