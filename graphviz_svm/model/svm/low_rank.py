"""In one or two dimensions, the matrix K of a wide Gaussian is nearly FᵀF, where F has a few dozen rows.

Cholesky's method finds F from as many rows of K, if each pivot is the point that is as yet represented worst. The rows
of F then serve as explicit features. They only give a start, so the answer is still that of the true kernel.

S. Fine and K. Scheinberg, "Efficient SVM training using low-rank kernel representations", Journal of Machine Learning
Research 2 (2001).
"""

import math
from functools import partial
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.array_cache import ArrayCache
from graphviz_svm.model.svm.gram_matrix import GramMatrix, MovedMatrix
from graphviz_svm.model.svm.kernels import RBF, gram
from graphviz_svm.model.svm.smoothing import Features

_TRACE = 0.2  # of C(K - FᵀF), with which only a point or two are put in the wrong set
_MOST_ROWS, _MOST_ENTRIES = 160, 12_000_000


class LowRank:
    """This factorises one Gaussian matrix as far as a C needs, and goes on from there for a larger C."""

    def __init__(self, kernel: RBF, matrix: GramMatrix | MovedMatrix) -> None:
        self._kernel, self._matrix, self._cache, count = kernel, matrix, ArrayCache(), len(matrix.points)
        # With more rows than this, the augmented Lagrangian method is the quicker.
        self._most = min(_MOST_ROWS, _MOST_ENTRIES // count, 30 + count // 4)
        self._out_of_reach = 0.0

    def features(self, C: float, cancel: Event | None) -> Features | None:
        """Return features that are good enough for this C, or None if they would be too many."""
        if (tolerance := _TRACE / max(C, 1)) <= self._out_of_reach:
            return None
        if (factor := self._factorise(tolerance, cancel)) is None:
            self._out_of_reach = tolerance
            return None
        rows, pivots = factor
        return Features(rows, partial(_as_h, rows[1:], pivots))

    def _factorise(self, tolerance: float, cancel: Event | None) -> tuple[Floats, Indices] | None:
        """Return a row of ones followed by F, and the pivots, once the trace of K - FᵀF is within the tolerance."""
        points, whole, most = self._matrix.points, self._matrix.small, self._most
        count, kept = len(points), dict(self._cache.items)
        rows, pivots, left = np.empty((most + 1, count)), [], np.ones(count)
        if not kept:
            rows[0] = 1
        elif kept["left"].sum() <= tolerance:
            return kept["rows"], kept["pivots"].astype(np.intp)
        else:
            rows[: len(kept["rows"])], pivots, left = kept["rows"], kept["pivots"].tolist(), kept["left"].copy()
        ones, F = rows[0], rows[1:]
        while (trace := left.dot(ones)) > tolerance:
            rank = len(pivots)
            # The trace falls about geometrically, so it soon shows if it will not get there.
            if rank == most or (rank > most / 5 and trace > count * (tolerance / count) ** (0.6 * rank / most)):
                return None
            check(cancel)
            pivots.append(pivot := int(left.argmax()))
            row = gram(self._kernel, points[pivot : pivot + 1], points)[0] if whole is None else whole[pivot]
            row = np.multiply(row - F[:rank, pivot] @ F[:rank], 1 / math.sqrt(left[pivot]), out=F[rank])
            left -= row * row
        rows = rows[: len(pivots) + 1]
        self._cache.put({"rows": rows, "pivots": np.array(pivots, dtype=float), "left": left}, most=0)
        return rows, np.array(pivots, dtype=np.intp)


def _as_h(F: Floats, pivots: Indices, weights: Floats) -> Floats:
    """Return the h of a kernel space that has these weights on F's rows. It is a sum over the pivots alone."""
    beta = np.zeros(F.shape[1])
    beta[pivots] = np.linalg.solve(F.take(pivots, 1), weights)
    return np.concatenate([beta, weights.dot(F)])
