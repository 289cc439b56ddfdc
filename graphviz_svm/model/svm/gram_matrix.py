"""The kernel matrix K of a set of points is never stored whole, unless it is small."""

from functools import cached_property
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.svm.array_cache import ArrayCache
from graphviz_svm.model.svm.kernel_sums import Lattice, direct_sum
from graphviz_svm.model.svm.kernels import Kernel, gram

_CACHED_ENTRIES = 8_000_000
_FEW_MOVED = 8
_FEW_ROWS = 32


class GramMatrix:
    """Rows come from a bounded cache, and products with many rows go round it."""

    def __init__(self, kernel: Kernel, points: Floats) -> None:
        self.kernel, self.points, self._cache = kernel, np.asfortranarray(points), ArrayCache()

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice(self.kernel, self.points)

    def rows(self, indices: Indices) -> Floats | None:
        """Return a new copy of K[indices], or None if they are too many: `product` is then the better way."""
        if not 0 < 2 * len(indices) * len(self.points) <= _CACHED_ENTRIES:
            return None
        if len(indices) > _FEW_ROWS and self._lattice.cost < len(indices) * len(self.points):
            return None
        wanted, kept = indices.tolist(), self._cache.items
        if missing := [index for index in wanted if index not in kept]:
            block = gram(self.kernel, self.points[missing], self.points)
            self._cache.put(made := dict(zip(missing, block, strict=True)), _CACHED_ENTRIES)
            return np.array([made[index] if index in made else kept[index] for index in wanted])
        return np.array([kept[index] for index in wanted])

    def product(self, indices: Indices, weights: Floats, cancel: Event | None) -> Floats:
        """Return K[:, indices] @ weights."""
        count = len(self.points)
        if len(indices) > _FEW_ROWS and self._lattice.cost < 2 * len(indices) * count:
            spread = np.zeros(count)
            spread[indices] = weights
            return self._lattice.sum(spread, cancel)
        return direct_sum(self.kernel, self.points[indices], weights, self.points, cancel)


class MovedMatrix:
    """This is K after a few points have moved. All through a drag, the cache of the other points still serves."""

    def __init__(self, before: GramMatrix, points: Floats, moved: Indices) -> None:
        self.before, self.points, self.moved = before, points, moved
        self.patch = gram(before.kernel, points[moved], points)
        """The patch is K[moved]."""
        self._patch_rows = dict(zip(moved.tolist(), self.patch, strict=True))

    def rows(self, indices: Indices) -> Floats | None:
        if (rows := self.before.rows(indices)) is not None:
            for index, row in self._patch_rows.items():
                rows[:, index] = row[indices]
            for place, index in enumerate(indices.tolist()):
                if index in self._patch_rows:
                    rows[place] = self._patch_rows[index]
        return rows

    def product(self, indices: Indices, weights: Floats, cancel: Event | None) -> Floats:
        spread = np.zeros(len(self.points))
        spread[indices] = weights
        own, at_moved = spread[self.moved], self.patch @ spread
        spread[self.moved] = 0
        total = self.before.product(indices, spread[indices], cancel) + own @ self.patch
        total[self.moved] = at_moved
        return total

    def revised(self, weights: Floats, product: Floats, older: "GramMatrix | MovedMatrix") -> Floats | None:
        """Return K @ weights from the same `product` with an older matrix, or None unless only moved points differ."""
        if older is self.before:
            patch = older.rows(self.moved)
        elif isinstance(older, MovedMatrix) and older.before is self.before:
            patch = older.patch if older._patch_rows.keys() == self._patch_rows.keys() else None
        else:
            patch = None
        if patch is None:
            return None
        total = product + weights[self.moved] @ (self.patch - patch)
        total[self.moved] = self.patch @ weights
        return total


def after_move(matrix: GramMatrix | MovedMatrix, points: Floats) -> GramMatrix | MovedMatrix:
    """Return the matrix of as many points, of which most may be where they were."""
    before = matrix.before if isinstance(matrix, MovedMatrix) else matrix
    points = np.asfortranarray(points)
    moved = (points != before.points).any(axis=1).nonzero()[0]
    if len(moved) > _FEW_MOVED:
        return GramMatrix(before.kernel, points)
    return MovedMatrix(before, points, moved) if len(moved) else before
