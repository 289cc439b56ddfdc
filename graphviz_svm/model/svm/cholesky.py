"""Large positive definite systems are solved in blocks, which skips the zeros of a band and can be cancelled."""

from collections.abc import Callable
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check

STRIP = 32
"""A matrix is worked through in strips of so many rows, which stay in the processor's cache."""


def solve_band(band: Floats, right: Floats) -> Floats:
    """Return A⁻¹ @ right in one call, where `band[i, k]` is A[i, i + k]. Raises `LinAlgError` if A is not definite."""
    from scipy.linalg.lapack import dpbsv

    _, solved, failure = dpbsv(band.T, right, lower=True, overwrite_ab=True)
    if failure:
        raise np.linalg.LinAlgError
    return np.asarray(solved)


def solve_definite(
    entries: Callable[[slice, slice], Floats], ends: Indices, right: Floats, cancel: Event | None
) -> Floats:
    """Return A⁻¹ @ right, by Cholesky's method. Raises `LinAlgError` if A is not definite.

    `entries(rows, columns)` is a block of A that starts on the diagonal. Row i is 0 from column `ends[i]` on, and
    those never fall.
    """
    size = len(ends)
    upper, x, done = np.zeros((size, size)), right.copy(), []
    for start in range(0, size, STRIP):
        check(cancel)
        stop = min(start + STRIP, size)
        first, end = int(ends.searchsorted(start, "right")) // STRIP * STRIP, int(ends[stop - 1])
        rows, rest, above = slice(start, stop), slice(stop, end), upper[first:start, start:stop].T
        panel = entries(rows, slice(start, end)) - above @ upper[first:start, start:end]
        inverse = np.linalg.inv(np.linalg.cholesky(panel[:, : stop - start]))
        upper[rows, rest] = inverse @ panel[:, stop - start :]
        x[rows] = inverse @ (x[rows] - above @ x[first:start])
        done.append((rows, rest, inverse))
    for rows, rest, inverse in reversed(done):
        x[rows] = inverse.T @ (x[rows] - upper[rows, rest] @ x[rest])
    return x
