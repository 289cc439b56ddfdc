"""A point's multiplier α is drawn as a push on the boundary."""

from collections.abc import Callable

import numpy as np

from graphviz_svm.model.arrays import Floats


def pushes(function: Callable[[Floats], Floats], X: Floats, signed_alpha: Floats, step: float) -> Floats:
    """Return an (n, 2) vector of length α for each point, given its y·α. Slopes are measured over ± `step`.

    In 1-D a point pushes the graph of f up or down. In 2-D it pushes the boundary away, along the slope of f.
    """
    if X.shape[1] == 1:
        return np.c_[np.zeros(len(X)), signed_alpha]
    rows, vectors = np.flatnonzero(signed_alpha), np.zeros(X.shape)
    if len(rows):
        slopes = np.transpose([function(X[rows] + way) - function(X[rows] - way) for way in step * np.eye(2)])
        vectors[rows] = slopes / (np.hypot(*slopes.T)[:, None] + 1e-300) * -signed_alpha[rows, None]
    return vectors
