"""A kernel space knows its features only through the kernel. It serves RBF, and polynomials with too many monomials."""

import math
from functools import cached_property
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices
from graphviz_svm.model.svm.cholesky import STRIP, solve_band, solve_definite
from graphviz_svm.model.svm.functions import KernelExpansion
from graphviz_svm.model.svm.gram_matrix import GramMatrix, MovedMatrix, after_move
from graphviz_svm.model.svm.kernels import RBF, Kernel, Linear, feature_radius
from graphviz_svm.model.svm.space import Face, Space, Sum, middle, peak

MAX_MARGIN_POINTS = 4000  # their Gram matrix takes 128 MB
_LARGE_SYSTEM = 96  # rows, from which Cholesky in a band is quicker than LU, and worth loading SciPy for
_ONE_CALL = 60_000_000  # rows times the band's width squared: a few milliseconds, for which SciPy holds up all threads
_NEGLIGIBLE = 1e-17  # a kernel value that any system can do without
_BESIDE_RIDGE = 1e-4  # likewise for a step, as a share of its ridge: the next step corrects the error
_MAX_UPDATES = 256  # of a sum, before it is computed afresh to shed the rounding that it has gathered
_MAX_SHRINKAGE = 16  # of its Σ|coefficients|, likewise: terms that have left a sum leave their rounding behind


class KernelSpace(Space):
    """h is the n coefficients β followed by the n values Kβ. Rows of K come from a bounded cache."""

    perturbations = (1e-6, 1e-8)
    relative_tolerance = 1e-13

    def __init__(
        self, kernel: Kernel, points: Floats, free: bool, matrix: GramMatrix | MovedMatrix | None = None
    ) -> None:
        self.kernel, self._count = kernel, len(points)
        centred = free and isinstance(kernel, Linear)
        self._centre = middle(points) if centred else np.zeros(points.shape[1])
        self._centred = centred and bool(self._centre.any())
        self.matrix = matrix or GramMatrix(kernel, points - self._centre if centred else points)
        self.points = self.matrix.points
        self.capacity = min(len(points), MAX_MARGIN_POINTS)
        self.largest = 1.0
        """No kernel value is larger than this."""
        if not isinstance(kernel, RBF):
            with self.arithmetic():
                radius = feature_radius(kernel, float(np.linalg.norm(self.points, axis=1).max()))
            self.largest = radius * radius or 1.0
        self.width = 1 / math.sqrt(kernel.gamma) if isinstance(kernel, RBF) else 0.0
        """Points that are much nearer to each other than this have nearly the same features."""
        self.hard_C = 1e9 / self.largest

    def restricted(self, indices: Indices) -> "KernelSpace":
        """Return the space of the same features at some of the points."""
        return KernelSpace(self.kernel, self.points[indices], False)

    def moved_to(self, points: Floats) -> "KernelSpace":
        """Return the space of as many points, keeping what it can of this one's cache. The kernel must be RBF."""
        return KernelSpace(self.kernel, points, False, after_move(self.matrix, points))

    def taken_over(self, total: Sum, older: Space) -> Sum | None:
        if older is self:
            return total
        if not (isinstance(older, KernelSpace) and isinstance(self.matrix, MovedMatrix)):
            return None
        values = self.matrix.revised(total.coefficients, self.values(total.h), older.matrix)
        if values is None:
            return None
        return total._replace(h=np.concatenate([total.coefficients, values]), updates=total.updates + 1)

    def sum(self, coefficients: Floats, similar: Sum | None, cancel: Event | None) -> Sum:
        if similar is not None and similar.updates < _MAX_UPDATES:
            changed = (coefficients != similar.coefficients).nonzero()[0]
            if len(changed) == 0:
                return similar
            heaviest = max(similar.heaviest, size := float(np.add.reduce(np.abs(coefficients))))
            if len(changed) < np.count_nonzero(coefficients) and heaviest <= _MAX_SHRINKAGE * size:
                change = coefficients[changed] - similar.coefficients[changed]
                values = self.values(similar.h) + self.matrix.product(changed, change, cancel, len(changed) <= STRIP)
                return Sum(coefficients, np.concatenate([coefficients, values]), similar.updates + 1, heaviest)
        used = (coefficients != 0).nonzero()[0]
        values = self.matrix.product(used, coefficients[used], cancel)
        return Sum(coefficients, np.concatenate([coefficients, values]), 0, float(np.add.reduce(np.abs(coefficients))))

    def values(self, h: Floats) -> Floats:
        return h[self._count :]

    def square(self, h: Floats) -> float:
        return max(float(h[: self._count].dot(h[self._count :])), 0.0)

    def face(
        self, margin: Indices, bound_sum: Floats, targets: Floats, balance: float | None, cancel: Event | None
    ) -> Face:
        if len(margin) == 0:
            return Face(bound_sum, 0.0, targets)
        # A free offset takes up one target first, so that tiny multipliers are not lost in the rounding of a b near ±1.
        level = 0.0 if balance is None else targets[0]
        right = (targets - level) - self.values(bound_sum)[margin]
        beta, b, values = self._solve(margin, 0.0, right, balance, cancel)
        h = bound_sum.copy()
        h[margin] += beta
        h[self._count :] += values
        return Face(h, b + level, beta)

    def step(
        self, beta: Floats, g: Floats, held: Indices, ridge: Floats | float, total: float | None, cancel: Event | None
    ) -> tuple[float, Floats]:
        """Add to `beta` the δ at these points that leaves them g = ridge·δ, and makes Σβ = `total` unless that is None.

        Return the change in b, and the new g, which is levels - Kβ - b.
        """
        balance = None if total is None else total - np.add.reduce(beta)
        change, shift, values = self._solve(held, ridge, g[held], balance, cancel)
        beta[held] += change
        return shift, g - shift - values

    def _solve(
        self, held: Indices, ridge: Floats | float, right: Floats, balance: float | None, cancel: Event | None
    ) -> tuple[Floats, float, Floats]:
        """Return β and b with (K + ridge)β + b = `right` over these points, and Σβ = `balance` or else b = 0.

        Also return Kβ at every point.
        """
        if len(held) > _LARGE_SYSTEM:
            rows, (beta, b) = None, self._solve_large(held, ridge, right, balance, cancel)
        else:
            rows = self.matrix.rows(held)
            block = self.matrix.block(held, held) if rows is None else rows.take(held, 1)
            beta, b = self._solve_small(block, ridge, right, balance)
        return beta, b, self.matrix.product(held, beta, cancel, keep=True) if rows is None else beta.dot(rows)

    def _solve_small(
        self, block: Floats, ridge: Floats | float, right: Floats, balance: float | None
    ) -> tuple[Floats, float]:
        """Solve by LU, with b as one more unknown. The block alone may then be singular."""
        count = len(block)
        if isinstance(ridge, np.ndarray) or ridge:  # a face has none
            block.ravel()[:: count + 1] += ridge
        if balance is None:
            return np.asarray(np.linalg.solve(block, right), dtype=float), 0.0
        system = np.empty((count + 2, count + 1))  # the last row is the right side
        system.fill(self.largest)
        system[:count, :count], system[count, count] = block, 0.0
        system[-1, :count], system[-1, count] = right, balance * self.largest
        unknowns = np.linalg.solve(system[:-1], system[-1])
        return unknowns[:-1], unknowns[-1] * self.largest

    def _solve_large(
        self, held: Indices, ridge: Floats | float, right: Floats, balance: float | None, cancel: Event | None
    ) -> tuple[Floats, float]:
        """Solve by Cholesky, in a band. With a ridge this is only a step, so it may be off by a small share."""
        count = len(held)
        places = self._longest_axis[held]
        order = places.argsort()
        places, held, ridges = places[order], held[order], (np.zeros(count) + ridge)[order]
        reach = self.width * math.sqrt(-math.log(max(_NEGLIGIBLE, _BESIDE_RIDGE * min(ridges.min(), 1)))) or math.inf
        ends = places.searchsorted(places + reach, "right")
        width, sides = int(peak(ends - np.arange(count))), np.ones((count, 2), order="F")
        sides[:, 0] = right[order]

        def entries(rows: slice, columns: slice) -> Floats:
            block = self.matrix.block(held[rows], held[columns])
            block.flat[:: block.shape[1] + 1] += ridges[rows]
            return block

        if self.width and count * width * width <= _ONE_CALL:
            padded = np.concatenate([held, held[:width]])
            band = self.matrix.block(held, np.ndarray((count, width), np.intp, padded, strides=2 * padded.strides))
            band[:, 0] += ridges
            sides[order] = solve_band(band, sides)
        else:
            sides[order] = solve_definite(entries, ends, sides, cancel)
        beta, unit = sides.T
        b = 0.0 if balance is None else (beta.sum() - balance) / unit.sum()
        return beta - b * unit, b

    @cached_property
    def may_repeat(self) -> bool:
        """Say whether any two points share their first coordinate."""
        ordered = np.sort(self.points[:, 0])
        return bool((ordered[1:] == ordered[:-1]).any())

    @cached_property
    def extent(self) -> np.float64:
        """Return the longest side of the points' box, which may be 0."""
        return np.float64(np.ptp(self.points, axis=0).max())

    @cached_property
    def _longest_axis(self) -> Floats:
        """In the order of this coordinate, the points of a narrow Gaussian have a banded matrix."""
        return self.points[:, self.points.std(axis=0).argmax()]

    def rounding(self, h: Floats, size: float) -> tuple[float, float]:
        beta = h[: self._count]
        likely = EPSILON * (self.largest * math.sqrt(beta.dot(beta)) + size)
        return likely, 32 * likely

    def error_bounds(self, h: Floats, beta: Floats, pinned: Indices) -> tuple[float, float]:
        clipped = float(np.add.reduce(np.abs(h[: self._count] - beta)))
        return self.largest * clipped * clipped, self.largest * clipped

    def function(self, h: Floats, constant: float, beta: Floats, anchor: int) -> KernelExpansion:
        used = (beta != 0).nonzero()[0]
        return KernelExpansion(self.kernel, self.points.T.take(used, 1).T, beta[used], float(constant), self._centre)

    def offset(self, h: Floats, constant: float) -> float:
        return float(constant - h[: self._count] @ self.points @ self._centre if self._centred else constant)
