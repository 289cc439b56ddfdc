"""Σⱼ weightsⱼ k(sourceⱼ, x) at many x, without an n×n matrix.

A Gaussian is the convolution of two narrower ones. In units of 1/√gamma,

    exp(-(x - z)²) = (2/√π) ∫ exp(-2(x - t)²) exp(-2(z - t)²) dt,

and the trapezoid rule with step 1/4 gets this integral right to 2·exp(-4π²) = 1e-17. So in one or two dimensions
an RBF sum is two matrix products over a small lattice of nodes t: exact to rounding, and linear in the points.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.kernels import EXPONENT_FLOOR, RBF, Kernel, gram

_STEP = 0.25
_PADDING = 3.125  # exp(-4·padding²) = 1e-17
_BLOCK = 250_000  # entries of a temporary matrix
_MAX_NODES = 1_500_000
_KEPT = 16_000_000  # entries of the tables that a lattice may keep

# Rough costs, in units of one kernel value computed directly.
_TABLE_ENTRY = 0.7
_MULTIPLY_ADD = 0.008


def blocks(count: int, width: int, cancel: Event | None = None) -> Iterator[slice]:
    """Slices of `count` rows, each small enough to be expanded to `width` columns."""
    step = max(1, _BLOCK // max(width, 1))
    for start in range(0, count, step):
        check(cancel)
        yield slice(start, start + step)


def direct_sum(kernel: Kernel, sources: Floats, weights: Floats, targets: Floats, cancel: Event | None) -> Floats:
    """The sum at each of `targets`, one kernel value at a time."""
    total = np.zeros(len(targets))
    for rows in blocks(len(targets), len(sources), cancel):
        total[rows] = gram(kernel, targets[rows], sources) @ weights
    return total


class Lattice:
    """RBF sums from a set of points to itself."""

    def __init__(self, kernel: Kernel, points: Floats) -> None:
        self.cost = math.inf
        """Of one sum, in units of one kernel value computed directly."""
        if isinstance(kernel, RBF) and points.shape[1] <= 2:
            axes = np.ascontiguousarray(points.T)
            with np.errstate(over="ignore"):
                self._places = (axes - axes.min(axis=1, keepdims=True)) * math.sqrt(kernel.gamma)
            nodes = [(extent + 2 * _PADDING) / _STEP + 1 for extent in self._places.max(axis=1).tolist()]
            if math.prod(nodes) <= _MAX_NODES:
                self._nodes = [np.arange(math.ceil(count)) * _STEP - _PADDING for count in nodes]
                self._width = math.ceil(sum(nodes))
                self.cost = len(points) * (sum(nodes) * _TABLE_ENTRY + 2 * math.prod(nodes) * _MULTIPLY_ADD)

    def _tables(self, rows: slice) -> list[Floats]:
        tables = []
        for places, nodes in zip(self._places, self._nodes, strict=True):
            table = places[rows, None] - nodes
            table *= table
            table *= -2
            tables.append(np.exp(np.maximum(table, EXPONENT_FLOOR, out=table), out=table))
        return tables

    @cached_property
    def _kept(self) -> list[Floats] | None:
        return self._tables(slice(None)) if self._places.shape[1] * self._width <= _KEPT else None

    def _blocks(self, cancel: Event | None) -> Iterator[tuple[slice, list[Floats]]]:
        for rows in blocks(self._places.shape[1], self._width, cancel):
            yield rows, self._tables(rows) if self._kept is None else [table[rows] for table in self._kept]

    def sum(self, weights: Floats, cancel: Event | None) -> Floats:
        """K @ weights. Only for a lattice whose `cost` is finite."""
        flat = len(self._nodes) == 1
        core = np.zeros([len(nodes) for nodes in self._nodes])
        for rows, tables in self._blocks(cancel):
            used = np.flatnonzero(weights[rows])
            weight = weights[rows][used]
            core += tables[0][used].T @ (weight if flat else weight[:, None] * tables[1][used])
        core *= (2 * _STEP / math.sqrt(math.pi)) ** len(self._nodes)
        total = np.empty(len(weights))
        for rows, tables in self._blocks(cancel):
            total[rows] = tables[0] @ core if flat else np.einsum("ij,ij->i", tables[0] @ core, tables[1])
        return total


def kernel_sum(kernel: Kernel, sources: Floats, weights: Floats, targets: Floats) -> Floats:
    """The sum at each of `targets`, by whichever way is cheaper."""
    direct_cost = len(sources) * len(targets)
    if direct_cost > _BLOCK:
        lattice = Lattice(kernel, np.concatenate([targets, sources]))
        if lattice.cost < direct_cost:
            return lattice.sum(np.concatenate([np.zeros(len(targets)), weights]), None)[: len(targets)]
    return direct_sum(kernel, sources, weights, targets, None)
