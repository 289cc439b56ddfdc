"""Features known only through the kernel: the RBF kernel, and polynomials with too many monomials."""

import math
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices
from graphviz_svm.model.svm.functions import KernelExpansion
from graphviz_svm.model.svm.kernel_sums import Lattice, direct_sum
from graphviz_svm.model.svm.kernels import Kernel, Linear, feature_radius, gram
from graphviz_svm.model.svm.space import Face, Space, Sum, middle

MAX_MARGIN_POINTS = 4000  # their Gram matrix takes 128 MB
_CACHED_ENTRIES = 8_000_000
_MAX_UPDATES = 256  # of a sum, before it is computed afresh to shed the rounding that it has gathered


class KernelSpace(Space):
    """h is the n coefficients β followed by the n values Kβ. Rows of K come from a bounded cache."""

    jitters = (1e-6, 1e-8)
    relative_tolerance = 1e-13

    def __init__(self, kernel: Kernel, points: Floats, free: bool) -> None:
        self._kernel, self._count = kernel, len(points)
        self._centre = middle(points) if free and isinstance(kernel, Linear) else np.zeros(points.shape[1])
        self.points = np.asfortranarray(points - self._centre)
        self._lattice = Lattice(kernel, points)
        self._rows: dict[int, Floats] = {}
        self.capacity = min(len(points), MAX_MARGIN_POINTS)
        with self.arithmetic():
            radius = feature_radius(kernel, float(np.linalg.norm(self.points, axis=1).max()))
        self.largest = radius * radius or 1.0
        """The largest kernel value."""
        self.hard_C = 1e9 / self.largest

    def restricted(self, indices: Indices) -> "KernelSpace":
        """The same features of some of the points."""
        return KernelSpace(self._kernel, self.points[indices], free=False)

    def _cached(self, indices: Indices) -> Floats | None:
        """K[indices], or None if that is more than the cache is for."""
        room = _CACHED_ENTRIES // self._count
        if not 0 < 2 * len(indices) <= room:
            return None
        wanted, rows = indices.tolist(), self._rows
        if len(rows) + len(wanted) > room:
            # Replaced, never emptied: another thread may be reading the old one.
            rows = self._rows = {index: rows[index] for index in wanted if index in rows}
        if missing := [index for index in wanted if index not in rows]:
            block = gram(self._kernel, self.points[missing], self.points)
            rows.update((index, row.copy()) for index, row in zip(missing, block, strict=True))
        return np.array([rows[index] for index in wanted])

    def _product(self, indices: Indices, weights: Floats, cancel: Event | None) -> Floats:
        """K[:, indices] @ weights, without the cache."""
        if self._lattice.cost < 3 * len(indices) * self._count:
            spread = np.zeros(self._count)
            spread[indices] = weights
            return self._lattice.sum(spread, cancel)
        return direct_sum(self._kernel, self.points[indices], weights, self.points, cancel)

    def sum(self, coefficients: Floats, similar: Sum | None, cancel: Event | None) -> Sum:
        if similar is not None and similar.updates < _MAX_UPDATES:
            changed = np.flatnonzero(coefficients != similar.coefficients)
            if len(changed) == 0:
                return similar
            if len(changed) < np.count_nonzero(coefficients):
                change = coefficients[changed] - similar.coefficients[changed]
                rows = self._cached(changed) if len(changed) <= 16 else None
                update = self._product(changed, change, cancel) if rows is None else change @ rows
                values = self.values(similar.h) + update
                return Sum(coefficients, np.concatenate([coefficients, values]), similar.updates + 1)
        used = np.flatnonzero(coefficients)
        return Sum(coefficients, np.concatenate([coefficients, self._product(used, coefficients[used], cancel)]))

    def values(self, h: Floats) -> Floats:
        return h[self._count :]

    def square(self, h: Floats) -> float:
        return max(float(h[: self._count] @ h[self._count :]), 0.0)

    def face(
        self,
        margin: Indices,
        pull: Floats,
        targets: Floats,
        balance: float | None,
        cancel: Event | None,
        ridge: float = 0.0,
    ) -> Face:
        """`ridge` is added to the diagonal of the margin points' Gram matrix."""
        count = len(margin)
        if count == 0:
            return Face(pull, 0.0, targets)
        rows = self._cached(margin)
        size = count + (balance is not None)
        system, right = np.full((size, size), self.largest), np.empty(size)
        held = self.points[margin]
        system[:count, :count] = gram(self._kernel, held, held) if rows is None else rows[:, margin]
        right[:count] = targets - self.values(pull)[margin]
        if balance is not None:
            system[-1, -1], right[-1] = 0.0, balance * self.largest
        if ridge:
            system[range(count), range(count)] += ridge
        unknowns = np.linalg.solve(system, right)
        beta, h = unknowns[:count], pull.copy()
        h[margin] += beta
        h[self._count :] += self._product(margin, beta, cancel) if rows is None else beta @ rows
        return Face(h, 0.0 if balance is None else unknowns[-1] * self.largest, beta)

    def rounding(self, h: Floats, size: float) -> tuple[float, float]:
        beta = h[: self._count]
        likely = EPSILON * (self.largest * math.sqrt(beta @ beta) + size)
        return likely, 32 * likely

    def doubt(self, h: Floats, beta: Floats, pinned: Indices) -> tuple[float, float]:
        clipped = float(np.abs(h[: self._count] - beta).sum())
        return self.largest * clipped * clipped, self.largest * clipped

    def function(self, h: Floats, constant: float, beta: Floats, anchor: int) -> KernelExpansion:
        used = np.flatnonzero(beta)
        return KernelExpansion(self._kernel, self.points[used], beta[used], float(constant), self._centre)

    def offset(self, h: Floats, constant: float) -> float:
        return float(constant - h[: self._count] @ self.points @ self._centre if self._centre.any() else constant)
