"""The kernel matrix K of a set of points is never stored whole, unless it is small.

Small is up to 1,414 points, or 4,000 in three or more dimensions. Beyond that its rows are cached. A drag of up to
eight points recomputes only their rows and columns.
"""

import math
from functools import cached_property
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.svm.array_cache import ArrayCache
from graphviz_svm.model.svm.cholesky import STRIP
from graphviz_svm.model.svm.kernel_sums import SPARSE, Lattice, direct_sum
from graphviz_svm.model.svm.kernels import Kernel, gram

_CACHED_ENTRIES = 8_000_000  # 64 MB
_FEW_MOVED = 8  # points, whose rows are made again in each frame of a drag
_FEW_ROWS = 32  # which cost less than finding out what a lattice would
_SMALL = 300  # points, whose matrix is quicker to make and to multiply by than to pick rows from
_OVERHEAD = 5000  # of a product, timed in units of one kernel value
_WHOLE = "whole"


class GramMatrix:
    """Rows come from a bounded cache, and products with many rows go round it."""

    def __init__(self, kernel: Kernel, points: Floats) -> None:
        self.kernel, self.points, self._cache, self._spent = kernel, np.asfortranarray(points), ArrayCache(), 0.0

    def _whole(self, cost: float) -> Floats | None:
        """Return all of K if it fits, once products without it have cost about what it does. This one has `cost`."""
        if (whole := self._cache.items.get(_WHOLE)) is not None:
            return whole
        self._spent, count = self._spent + cost, len(self.points)
        # Where there is no lattice to make products quick, the whole is worth more room.
        if not count * count <= min(_CACHED_ENTRIES * (2 if self.points.shape[1] > 2 else 1 / 4), self._spent):
            return None
        whole, self._spent = np.empty((count, count)), 0.0
        for start in range(0, count, STRIP):
            rows = slice(start, start + STRIP)
            whole[rows, start:] = strip = gram(self.kernel, self.points[rows], self.points[start:])
            whole[start:, rows] = strip.T
        self._cache.put({_WHOLE: whole}, most=0)
        return whole

    def block(self, rows: Indices, columns: Indices) -> Floats:
        """Return a new copy of K at these rows and columns. For RBF, each row may have columns of its own."""
        if (whole := self._cache.items.get(_WHOLE)) is None:
            return _block(self.kernel, self.points, rows, columns)
        return whole.take(len(whole) * rows[:, None] + columns)

    @property
    def small(self) -> Floats | None:
        """Return all of K if the points are few."""
        return self._whole(math.inf) if len(self.points) <= _SMALL else None

    def times(self, vector: Floats, cancel: Event | None) -> Floats:
        """Return K @ vector."""
        if (whole := self.small) is not None:
            return whole.dot(vector)
        used = (vector != 0).nonzero()[0]
        return self.product(used, vector[used], cancel)

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice(self.kernel, self.points)

    def rows(self, indices: Indices) -> Floats | None:
        """Return a new copy of K[indices], or None if they are too many: `product` is then the better way."""
        if (whole := self._cache.items.get(_WHOLE)) is not None:
            return whole.take(indices, 0) if SPARSE * len(indices) < max(len(whole), _SMALL) else None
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

    def product(self, indices: Indices, weights: Floats, cancel: Event | None, keep: bool = False) -> Floats:
        """Return K[:, indices] @ weights. `keep` says that these rows are likely to be wanted again."""
        count, whole = len(self.points), self._cache.items.get(_WHOLE)
        if whole is None:
            direct = len(indices) * count
            by_lattice = self._lattice.cost / 2 if len(indices) > _FEW_ROWS and count > _SMALL else math.inf
            if (whole := self._whole(min(direct, by_lattice) + _OVERHEAD)) is None:
                if keep and (rows := self.rows(indices)) is not None:
                    return weights @ rows
                if direct <= by_lattice:
                    return direct_sum(self.kernel, self.points[indices], weights, self.points, cancel)
        if whole is not None and SPARSE * len(indices) < count:
            return weights.dot(whole.take(indices, 0))
        spread = np.zeros(count)
        spread[indices] = weights
        return self._lattice.sum(spread, cancel) if whole is None else whole.dot(spread)


class MovedMatrix:
    """This is K after a few points have moved. All through a drag, the cache of the other points still serves."""

    small = None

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

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return _block(self.before.kernel, self.points, rows, columns)

    def times(self, vector: Floats, cancel: Event | None) -> Floats:
        used = (vector != 0).nonzero()[0]
        return self.product(used, vector[used], cancel)

    def product(self, indices: Indices, weights: Floats, cancel: Event | None, keep: bool = False) -> Floats:
        spread = np.zeros(len(self.points))
        spread[indices] = weights
        own, at_moved = spread[self.moved], self.patch @ spread
        spread[self.moved] = 0
        total = self.before.product(indices, spread[indices], cancel, keep) + own @ self.patch
        total[self.moved] = at_moved
        return total

    def revised(self, weights: Floats, product: Floats, older: "GramMatrix | MovedMatrix") -> Floats | None:
        """Return K @ weights from the same `product` with an older matrix, or None unless only moved points differ."""
        if older is self.before:
            patch = older.rows(self.moved)
        elif isinstance(older, MovedMatrix) and older.before is self.before:
            patch = older.patch if older._patch_rows.keys() == self._patch_rows.keys() else None
            if older._patch_rows.keys() < self._patch_rows.keys():
                patch = older.rows(self.moved)
        else:
            patch = None
        if patch is None:
            return None
        total = product + weights[self.moved] @ (self.patch - patch)
        total[self.moved] = self.patch @ weights
        return total


def _block(kernel: Kernel, points: Floats, rows: Indices, columns: Indices) -> Floats:
    return gram(kernel, points.T.take(rows, 1).T, points.T.take(columns, 1).transpose(*range(1, columns.ndim + 1), 0))


def after_move(matrix: GramMatrix | MovedMatrix, points: Floats) -> GramMatrix | MovedMatrix:
    """Return the matrix of as many points, of which most may be where they were."""
    before = matrix.before if isinstance(matrix, MovedMatrix) else matrix
    points = np.asfortranarray(points)
    moved = (points != before.points).any(axis=1).nonzero()[0]
    if len(moved) > _FEW_MOVED:
        return GramMatrix(before.kernel, points)
    return MovedMatrix(before, points, moved) if len(moved) else before
