"""Principal components are the directions in which points vary most."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats


class Components(NamedTuple):
    """These are the first k principal components of some points in d dimensions."""

    mean: Floats
    directions: Floats
    """Each of these (k, d) rows has length 1, or is 0 if the points vary in no further direction."""
    shares: Floats
    """Each direction has this share of the points' total variance."""

    def project(self, X: Floats) -> Floats:
        """Return the (n, k) coordinates of (n, d) points."""
        return (X - self.mean) @ self.directions.T

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"PC{k} ({100 * share:.0f} % of the variance)" for k, share in enumerate(self.shares, 1))


def principal_components(X: Floats, count: int = 2) -> Components:
    """Return `count` components of the (n, d) points, or d if that is fewer.

    As in scikit-learn's `PCA`, the largest entry of each direction is positive.
    """
    mean, count = X.mean(axis=0), min(count, X.shape[1])
    _, sizes, rows = np.linalg.svd(X - mean, full_matrices=False)
    directions, shares = np.zeros((count, X.shape[1])), np.zeros(count)
    rounding = EPSILON * max(X.shape) * max(sizes[0], np.abs(mean).max())
    for k in np.flatnonzero(sizes[:count] > rounding):
        directions[k] = rows[k] * np.sign(rows[k, np.abs(rows[k]).argmax()])
        shares[k] = (sizes[k] / sizes[0]) ** 2 / np.sum((sizes / sizes[0]) ** 2)
    return Components(mean, directions, shares)
