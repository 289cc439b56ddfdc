"""`TrueRisk` quickly finds the true clipped risk of many functions under one distribution."""

import math
from typing import TYPE_CHECKING

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.distributions.quadrature import Quadrature
from graphviz_svm.model.stability.losses import clipped
from graphviz_svm.model.svm.functions import Function
from graphviz_svm.model.svm.kernels import RBF, Kernel

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_STEP = 0.1  # in units of 1/√gamma. A cubic is then off by at most (3/128)·step⁴·√1680·‖h‖ < 1e-4·‖h‖ on each axis.
_MAX_STEPS = 600


def _cubic(places: Floats, step: float) -> tuple[Floats, Indices, Floats]:
    """Return an even grid, and for each place the (m, 4) grid points around it and their Lagrange cubic weights."""
    steps = (places - places.min()) / step
    cell = steps.astype(np.intp)
    t = steps - cell
    weights = np.c_[-t * (t - 1) * (t - 2), 3 * (t * t - 1) * (t - 2), -3 * t * (t + 1) * (t - 2), t * (t * t - 1)]
    return places.min() + step * np.arange(-1, cell.max() + 3), cell[:, None] + np.arange(4), weights / 6


class TrueRisk:
    """A Gaussian kernel's functions are smooth, so they are evaluated on a grid and interpolated at the quadrature's
    nodes, which are far more. Others are evaluated at the nodes themselves.
    """

    def __init__(self, quadrature: Quadrature, kernel: Kernel, origin: Floats) -> None:
        """Prepare for functions that take x − origin."""
        self.quadrature, self._nodes = quadrature, quadrature.nodes - origin
        self._grid: list[Floats] = []
        self._spread: csr_array | None = None
        if isinstance(kernel, RBF):
            step = _STEP / math.sqrt(kernel.gamma)
            if np.ptp(self._nodes, axis=0).max() <= _MAX_STEPS * step:
                self._lay_grid(step)

    def _lay_grid(self, step: float) -> None:
        from scipy.sparse import csr_array

        count = len(self._nodes)
        columns, weights, size = np.zeros((count, 1), dtype=np.intp), np.ones((count, 1)), 1
        for places in self._nodes.T:
            grid, around, shares = _cubic(places, step)
            columns = (size * around[:, :, None] + columns[:, None]).reshape(count, -1)
            weights = (shares[:, :, None] * weights[:, None]).reshape(count, -1)
            size *= len(grid)
            self._grid.append(grid)
        starts = np.arange(count + 1) * columns.shape[1]
        self._spread = csr_array((weights.ravel(), columns.ravel(), starts), shape=(count, size))

    def at_nodes(self, function: Function) -> Floats:
        if self._spread is None:
            return function(self._nodes)
        grid = self._grid
        values = function(grid[0][:, None]) if len(grid) == 1 else function.on_grid(*grid)
        return np.asarray(self._spread @ values.ravel())

    def risk(self, values: Floats, clip: float) -> float:
        """Return the true clipped risk of the function that has these values at the nodes."""
        negative, positive = self.quadrature.weights
        return float(negative @ clipped(-values, clip) + positive @ clipped(values, clip))

    def shares(self, values: Floats, edges: Floats) -> Floats:
        """Return the share of new points whose y·f(x) is between each two of the evenly spaced edges.

        The end bins take what lies beyond.
        """
        count, step = len(edges) - 1, edges[1] - edges[0]
        shares = np.zeros(count)
        for label, weights in zip((-1, 1), self.quadrature.weights, strict=True):
            bins = ((label * values - edges[0]) / step).clip(0, count - 1).astype(np.intp)
            shares += np.bincount(bins, weights, count)
        return shares

    def risk_and_error(self, values: Floats, clip: float) -> tuple[float, float]:
        """Return the `risk`, and how far off it may be."""
        return self.quadrature.mean(clipped(-values, clip), clipped(values, clip))
