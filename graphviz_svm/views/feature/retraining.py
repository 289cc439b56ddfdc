"""This module trains the SVM with the induced kernel, and compares it with the user's hyperplane."""

from dataclasses import dataclass
from functools import cached_property
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.induced import InducedKernel, InducedSvm, train
from graphviz_svm.model.feature.sampling import Sampling
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.svm.kernels import gram
from graphviz_svm.model.svm.rounding import allowance
from graphviz_svm.scene.edits import padded_bounds
from graphviz_svm.scene.scene import Scene

MAX_TRAINED = 1000
"""The whole Gram matrix is made and factored for at most this many points."""

_PROBES = {1: (10_000, 2), 2: (100, 100)}
_TIE = 1e-9  # of the margin: a place this near to the user's hyperplane has no class to agree with


@dataclass(frozen=True, eq=False)
class Retraining:
    kernel: InducedKernel
    plain_matrix: Floats
    matrix: Floats
    """`plain_matrix` is the Gram matrix of k, and this is that of K̃."""
    difference: float
    """This is the largest difference between the two matrices' entries."""
    probes: Sampling
    """This is an even grid over the data, whatever is in view."""
    svm: InducedSvm | None
    """This is None if it cannot be trained reliably. The counts are then 0."""
    compared: int
    agreeing: int
    widest_agreeing: int
    """These count the probes at which `svm`, and the SVM with k, give the same class as the user's hyperplane."""

    @cached_property
    def elsewhere(self) -> float:
        """Return the largest |K̃(x, xᵢ) - k(x, xᵢ)| at the probe x that Ψ moves furthest."""
        return _elsewhere(self.kernel, self.probes)


def retrain(
    scene: Scene, kernel: InducedKernel, line: Hyperplane, earlier: Retraining | None, cancel: Event | None
) -> Retraining:
    plane = kernel.plane
    X, y = plane.widest.problem[:2]
    same_points = earlier is not None and earlier.kernel.plane.widest is plane.widest  # as when the boundary is bent
    plain = earlier.plain_matrix if earlier and same_points else gram(plane.kernel, X, X)
    if earlier and earlier.kernel.plane is plane:
        probes = earlier.probes
    else:
        probes = Sampling.of(plane, scene.origin_place, padded_bounds(scene.points), _PROBES[scene.dimension])
    matrix = kernel.gram(X, X, plain)
    # Training sees only the matrix and the labels, so where neither has changed by a bit, its result stands.
    if earlier and np.array_equal(earlier.matrix, matrix) and np.array_equal(earlier.kernel.plane.labels, y):
        dual = earlier.svm.dual if earlier.svm else None
    else:
        dual = train(matrix, y, cancel)
    svm = InducedSvm(kernel, dual) if dual else None
    counts = _agreement(svm, line, probes) if svm else (0, 0, 0)
    difference = float(np.abs(matrix - plain).max())
    if difference <= allowance(float(plain.diagonal().max())):
        difference = 0.0
    return Retraining(kernel, plain, matrix, difference, probes, svm, *counts)


def _agreement(svm: InducedSvm, line: Hyperplane, probes: Sampling) -> tuple[int, int, int]:
    rows = slice(None) if len(probes.origin) == 2 else slice(1)
    coordinates = probes.coordinates[rows]
    yours, trained = line.distances(coordinates), svm.completed(probes.sampled(svm.plain)[rows], coordinates)
    clear = np.abs(yours) > _TIE * probes.plane.margin
    agreeing = clear & ((trained > 0) == (yours > 0))
    widest = clear & (np.sign(yours) * coordinates[..., 1] >= -probes.plane.rounding)  # a faded f contradicts nothing
    return int(clear.sum()), int(agreeing.sum()), int(widest.sum())


def _elsewhere(kernel: InducedKernel, probes: Sampling) -> float:
    flat, moved = kernel.parts(probes.coordinates.reshape(-1, 2))
    row, column = divmod(int(np.abs(moved - flat).sum(axis=1).argmax()), len(probes.xs))
    place = np.array([[probes.xs[column], probes.ys[row]]])[:, : len(probes.origin)] - probes.origin
    X = kernel.plane.widest.problem.X
    return float(np.abs(kernel.gram(place, X) - gram(kernel.plane.kernel, place, X)).max())
