"""Large positive definite systems are solved in blocks, because one long call could not be cancelled."""

from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check

_BLOCK = 64


def solve_definite(matrix: Floats, right: Floats, cancel: Event | None) -> Floats:
    """Return matrix⁻¹ @ right, by Cholesky's method in blocks. Raises `LinAlgError` if the matrix is not definite."""
    spans = [slice(start, start + _BLOCK) for start in range(0, len(matrix), _BLOCK)]
    lower, inverses = np.empty(matrix.shape), []
    for span in spans:
        check(cancel)
        panel = matrix[span.start :, span] - lower[span.start :, : span.start] @ lower[span, : span.start].T
        inverses.append(np.linalg.inv(np.linalg.cholesky(panel[:_BLOCK])))
        lower[span.stop :, span] = panel[_BLOCK:] @ inverses[-1].T

    def substituted(x: Floats) -> Floats:
        for span, inverse in zip(spans, inverses, strict=True):
            x[span] = inverse @ (x[span] - lower[span, : span.start] @ x[: span.start])
        for span, inverse in zip(spans[::-1], inverses[::-1], strict=True):
            x[span] = inverse.T @ (x[span] - lower[span.stop :, span].T @ x[span.stop :])
        return x

    # One refinement wins back the digits that the explicit inverses lose.
    found = substituted(right.copy())
    return found + substituted(right - matrix @ found)
