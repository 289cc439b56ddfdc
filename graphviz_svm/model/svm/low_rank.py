"""In one or two dimensions, a few dozen Gaussians span nearly all the features of a wide RBF kernel.

So h is sought among the sums Σ vⱼ k(zⱼ, ·), where the z are one point from each cell of a grid. The v are then the
weights of explicit features, and ‖h‖² = vᵀK(Z, Z)v. That only gives a start: the answer is that of the true kernel.

This is the Nyström method: C. K. I. Williams and M. Seeger, "Using the Nyström method to speed up kernel machines",
Advances in Neural Information Processing Systems 13 (2001).
"""

import math
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.svm.array_cache import make_room
from graphviz_svm.model.svm.kernel_space import KernelSpace
from graphviz_svm.model.svm.kernel_sums import blocks
from graphviz_svm.model.svm.kernels import gram
from graphviz_svm.model.svm.neighbours import one_in_each_cell
from graphviz_svm.model.svm.smoothing import Features

_PER_ROOT = 4  # features for each √n, beyond which the augmented Lagrangian is the quicker; tuned for the benchmark
_MOST_FEATURES = 200  # likewise, from 2,000 points up
_MOST_ENTRIES = 12_000_000  # 96 MB
_DECAY = 7  # the error in K falls e⁷-fold with each more cell in the kernel's width
_TOLERANCE = 0.05  # of that error times n·C, within which few points are put on the wrong side
_LEAST_C = 0.1  # a smaller C needs as many features as this one
_JITTER = 1e-8  # on the diagonal of K(Z, Z), which is nearly singular


def landmarks(space: KernelSpace, C: float) -> Indices | None:
    """Return the points z that are enough for this C, or None if they would be too many. The kernel must be RBF."""
    count = len(space.points)
    cells_per_width = math.log(count * max(C, _LEAST_C) / _TOLERANCE) / _DECAY
    # A kernel that is wider than the data still needs a few cells across them.
    chosen = one_in_each_cell(space.points, 1 / (cells_per_width / space.width + 2 / space.extent))
    return chosen if len(chosen) <= min(_PER_ROOT * math.sqrt(count), _MOST_FEATURES, _MOST_ENTRIES / count) else None


def low_rank_features(space: KernelSpace, C: float, cancel: Event | None) -> Features | None:
    """Return the features of the `landmarks`, if there are any."""
    if (chosen := landmarks(space, C)) is None:
        return None
    points, count = space.points, len(space.points)
    make_room(len(chosen) * count)
    rows = np.empty((len(chosen) + 1, count))
    rows[0] = 1
    if (whole := space.matrix.small) is not None:
        rows[1:] = whole.take(chosen, 0)
    else:
        for some in blocks(count, len(chosen), cancel):
            rows[1:, some] = gram(space.kernel, points[chosen], points[some])

    def as_h(weights: Floats) -> Floats:
        beta = np.zeros(count)
        beta[chosen] = weights
        return np.concatenate([beta, weights.dot(rows[1:])])

    metric = rows[1:].take(chosen, 1)
    metric.flat[:: len(chosen) + 1] += _JITTER
    return Features(rows, metric, as_h)
