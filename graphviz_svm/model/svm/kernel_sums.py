"""These functions compute Σⱼ weightsⱼ k(sourceⱼ, x) at many x, without an n×n matrix.

A Gaussian is the convolution of two narrower ones. In units of 1/√gamma,

    exp(-(x - z)²) = (2/√π) ∫ exp(-2(x - t)²) exp(-2(z - t)²) dt,

and the trapezoid rule with step 1/4 gets this integral right to 2·exp(-4π²) = 1e-17. So in one or two dimensions
an RBF sum is two matrix products over a small lattice of nodes t: exact to rounding, and linear in the points.
A point reaches only the nodes near it, so a lattice that is much wider than the kernel is worked through in tiles.
"""

import math
from collections.abc import Iterator
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.array_cache import BUDGET, ArrayCache
from graphviz_svm.model.svm.cholesky import STRIP
from graphviz_svm.model.svm.kernels import EXPONENT_FLOOR, RBF, Kernel, gram

SPARSE = 4
"""Picking rows out of a matrix pays if it has this many times as many."""
_STEP = 0.25  # of the trapezoid rule
_PADDING = 13  # steps round points that are sources and targets both: exp(-4·(13/4)²) < 1e-18
_REACH = 18  # steps from a source, wherever the target is: exp(-2·(18/4)²) < 1e-17
_BLOCK = 60_000  # entries of a temporary matrix that stays in the processor's cache
_MAX_NODES = 4_000_000  # 32 MB
_TILE = 16  # steps along each side, or twice as many where the points are sparse; timed on moons
_KEPT = BUDGET // 2  # entries of the tables that a lattice may keep

# These costs were timed, in units of one kernel value computed directly.
_TABLE_ENTRY = 0.7
_MULTIPLY_ADD = 0.008
_PER_PIECE = 10_000


def blocks(count: int, width: int, cancel: Event | None = None) -> Iterator[slice]:
    """Yield slices of `count` rows, each small enough to be expanded to `width` columns."""
    step = max(1, _BLOCK // max(width, 1))
    for start in range(0, count, step):
        check(cancel)
        yield slice(start, start + step)


def direct_sum(kernel: Kernel, sources: Floats, weights: Floats, targets: Floats, cancel: Event | None) -> Floats:
    """Return the sum at each of `targets`, one kernel value at a time."""
    total = np.zeros(len(targets))
    # The targets go along the rows, where NumPy's loops are quick.
    for rows in blocks(len(targets), min(len(sources), STRIP)):
        for some in blocks(len(sources), len(total[rows]), cancel):
            total[rows] += weights[some] @ gram(kernel, sources[some], targets[rows])
    return total


def _table(places: Floats, nodes: slice) -> Floats:
    """Return the (nodes, places) values of the narrower Gaussian. Places are in steps from node 0."""
    table = np.arange(nodes.start, nodes.stop, dtype=float)[:, None] - places
    table *= table
    table *= -2 * _STEP * _STEP
    return np.exp(table.clip(EXPONENT_FLOOR, 0.0, out=table), out=table)


class Lattice:
    """A lattice computes RBF sums from a set of points, to those points or to a grid."""

    def __init__(self, kernel: Kernel, points: Floats, padding: int = _PADDING) -> None:
        self.cost = math.inf
        """One sum costs this much, in units of one kernel value computed directly."""
        if not isinstance(kernel, RBF) or points.shape[1] > 2 or not len(points):
            return
        axes, self._scale, self._padding = np.ascontiguousarray(points.T), math.sqrt(kernel.gamma) / _STEP, padding
        self._corner = axes.min(axis=1, keepdims=True)
        with np.errstate(over="ignore"):
            self._places = (axes - self._corner) * self._scale + padding
        extents = self._places.max(axis=1).tolist()
        if not math.prod(extent + padding + 2 for extent in extents) <= _MAX_NODES:
            return
        self._shape = [int(extent) + padding + 2 for extent in extents]
        self._cache = ArrayCache()
        self.cost, self._side = min((self._cost(side), side) for side in (_TILE, 2 * _TILE, max(self._shape)))
        self._pieces: list[tuple[Indices | slice, tuple[slice, ...]]] = []

    def _cost(self, side: int) -> float:
        count, nodes = self._places.shape[1], [min(size, side + 2 * _REACH + 1) for size in self._shape]
        tiles = min(count, math.prod(math.ceil(size / side) for size in self._shape))
        products = 2 * math.prod(nodes) * _MULTIPLY_ADD
        return count * (sum(nodes) * _TABLE_ENTRY + products) + (tiles - 1) * _PER_PIECE

    def _divide(self) -> list[tuple[Indices | slice, tuple[slice, ...]]]:
        """Return groups of points, each with the nodes that they reach."""
        count, side = self._places.shape[1], self._side
        if side >= max(self._shape):
            return [(rows, tuple(slice(0, size) for size in self._shape)) for rows in blocks(count, sum(self._shape))]
        tiles = self._places.astype(np.intp) // side
        numbers = tiles[0] * self._shape[-1] + tiles[-1]
        order, pieces = numbers.argsort(kind="stable"), []
        for group in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1):
            window = tuple(
                slice(max(0, first - _REACH), min(size, first + side + _REACH + 1))
                for first, size in zip((side * tiles[:, group[0]]).tolist(), self._shape, strict=True)
            )
            pieces += [(group[rows], window) for rows in blocks(len(group), len(window) * (side + 2 * _REACH))]
        return list(pieces)

    def _tables(
        self, keep: bool, cancel: Event | None
    ) -> Iterator[tuple[Indices | slice, tuple[slice, ...], list[Floats]]]:
        self._pieces = self._pieces or self._divide()
        kept, room = self._cache.items, _KEPT if keep else 0
        for number, (rows, window) in enumerate(self._pieces):
            check(cancel)
            tables = [kept.get((number, axis)) for axis in range(len(window))]
            made = [
                _table(self._places[axis, rows], window[axis]) if table is None else table
                for axis, table in enumerate(tables)
            ]
            room -= sum([table.size for table in made])
            if room >= 0 and tables[0] is None:
                self._cache.put({(number, axis): table for axis, table in enumerate(made)})
            yield rows, window, made

    def _core(self, weights: Floats, keep: bool, cancel: Event | None) -> Floats:
        """Return the weights, spread over the nodes."""
        core = np.zeros(self._shape)
        for rows, window, tables in self._tables(keep, cancel):
            own = weights[rows]
            if SPARSE * len(used := (own != 0).nonzero()[0]) < len(own):
                own, tables = own[used], [table.take(used, 1) for table in tables]
            core[window] += tables[0] @ (own if len(tables) == 1 else (tables[1] * own).T)
        core *= (2 * _STEP / math.sqrt(math.pi)) ** len(self._shape)
        return core

    def sum(self, weights: Floats, cancel: Event | None) -> Floats:
        """Return K @ weights. The lattice's `cost` must be finite."""
        core, total = self._core(weights, True, cancel), np.empty(len(weights))
        for rows, window, tables in self._tables(True, cancel):
            partial = core[window].T @ tables[0]
            total[rows] = partial if len(tables) == 1 else np.einsum("ij,ij->j", partial, tables[1])
        return total

    def grid_cost(self, columns: int, rows: int) -> float:
        if math.isinf(self.cost):
            return math.inf
        across, up = self._shape
        return self.cost + across * columns + up * rows + (up + rows) * across * columns * _MULTIPLY_ADD

    def on_grid(self, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """Return the (len(ys), len(xs)) sums over a grid of the plane. The padding must be `_REACH`."""
        across, up = (
            _table((places - corner) * self._scale + self._padding, slice(0, size))
            for places, corner, size in zip((xs, ys), self._corner, self._shape, strict=True)
        )
        return (self._core(weights, False, None) @ up).T @ across


def grid_sum(kernel: RBF, sources: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
    """Return the (len(ys), len(xs)) sums over a grid of the plane, by whichever way is cheaper."""
    direct_cost = len(sources) * ((len(xs) + len(ys)) * _TABLE_ENTRY + len(xs) * len(ys) * _MULTIPLY_ADD)
    if direct_cost > _BLOCK and (lattice := Lattice(kernel, sources, _REACH)).grid_cost(len(xs), len(ys)) < direct_cost:
        with np.errstate(over="ignore"):
            return lattice.on_grid(weights, xs, ys)
    # A Gaussian factors by axis, which makes the whole grid one matrix product.
    values = np.zeros((len(ys), len(xs)))
    for rows in blocks(len(sources), len(xs) + len(ys)):
        across, up = gram(kernel, sources[rows, :1], xs[:, None]), gram(kernel, sources[rows, 1:], ys[:, None])
        values += (up.T * weights[rows]) @ across
    return values


def kernel_sum(kernel: Kernel, sources: Floats, weights: Floats, targets: Floats) -> Floats:
    """Return the sum at each of `targets`, by whichever way is cheaper."""
    direct_cost = len(sources) * len(targets)
    if direct_cost > _BLOCK:
        lattice = Lattice(kernel, np.concatenate([targets, sources]))
        if lattice.cost < direct_cost:
            return lattice.sum(np.concatenate([np.zeros(len(targets)), weights]), None)[: len(targets)]
    return direct_sum(kernel, sources, weights, targets, None)
