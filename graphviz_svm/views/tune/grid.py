"""The map has a cell for each value of C and each setting of the kernel, and is filled in from coarse to fine."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.scores import error_rate
from graphviz_svm.model.svm.cross_validation import CrossValidation, stratified_folds
from graphviz_svm.model.svm.kernels import RBF, Kernel, Polynomial
from graphviz_svm.model.svm.preparation import Preparation
from graphviz_svm.runtime.context import Steps
from graphviz_svm.scene import edits, ranges, units
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune.settings import SCORE, SEED, folds_of

_DEGREES = 6


def _half_decades(first: int, count: int) -> tuple[float, ...]:
    """Return values half a decade apart, with two digits, as a slider's have."""
    return tuple(float(f"{10.0 ** (first + step / 2):.2g}") for step in range(count))


COSTS = _half_decades(-2, 11)


def costs_of(scene: Scene) -> tuple[float, ...]:
    """C runs through `COSTS` for points that spread over about 1. In other units it moves, or takes longer steps."""
    low, high = ranges.cost_decades(scene, (-2, 3))
    stride = math.ceil((high - low) / 5)
    return _half_decades(max(high - 5 * stride, -15), 10 * stride + 1)[::stride]


def kernels_of(scene: Scene) -> tuple[Kernel, ...]:
    """Gamma runs from 0.01 to 100 for points that spread over about 1, and moves by whole decades with their units."""
    kernel = scene.model.kernel
    if isinstance(kernel, RBF):
        return tuple(map(RBF, _half_decades(ranges.gamma_decades(scene, (-2, 2))[0], 9)))
    if isinstance(kernel, Polynomial):
        return tuple(replace(kernel, degree=degree) for degree in range(1, max(_DEGREES, kernel.degree) + 1))
    return (kernel,)


def setting_of(kernel: Kernel) -> float:
    """Return the kernel's place up the map."""
    return kernel.gamma if isinstance(kernel, RBF) else kernel.degree


def cost_of(scene: Scene) -> float:
    """Return C, without the rounding of a trip through λ."""
    return math.inf if scene.model.hard else float(f"{scene.C:.14g}")


def with_kernel(scene: Scene, kernel: Kernel) -> Scene:
    if isinstance(kernel, RBF):
        return edits.with_model(scene, rbf_gamma=kernel.gamma)
    return edits.with_model(scene, degree=kernel.degree) if isinstance(kernel, Polynomial) else scene


def with_cost(scene: Scene, cost: float) -> Scene:
    return edits.with_strength(edits.soften(scene), "C", cost)


class Scores:
    """These are the cross-validated errors of one sample, as far as they are known. Only the job's thread uses them."""

    def __init__(self, scene: Scene) -> None:
        """Raise `ValueError` if the points cannot be dealt into the scene's folds."""
        (X, y), self.key = scene.sample, Scores.key_of(scene)
        self.folds = stratified_folds(y, folds_of(scene), SEED.of(scene))
        self._y, self._score = y, SCORE.of(scene)
        zero, one = units.own_units(scene)
        preparation = Preparation(units.standardised_axes(scene), scene.model.class_weight)
        self.validation = CrossValidation(zero + one * X, y, self.folds, preparation=preparation)
        """It has the points in the data's own units, from which each fold fits its scale."""
        self.known: dict[tuple[Kernel, float], float] = {}

    @staticmethod
    def key_of(scene: Scene) -> object:
        method = folds_of(scene), SEED.of(scene), SCORE.of(scene)
        return scene.points, scene.dimension, scene.scales, scene.model.class_weight, method

    def work_out(self, kernel: Kernel, costs: Sequence[float], steps: Steps) -> bool:
        """Find those of these errors that are not known, and say whether there were any. Each solve is a step."""
        if missing := [cost for cost in costs if (kernel, cost) not in self.known]:
            done = steps.done + len(missing) * (int(self.folds.max()) + 1)
            wrong = self.validation.mistakes(kernel, missing, steps, steps.advance)
            steps.begin(done)  # leave-one-out needs no solve for most folds
            errors = error_rate(wrong, self._y, self._score).tolist()
            self.known |= {(kernel, cost): error for cost, error in zip(missing, errors, strict=True)}
        return bool(missing)

    def grid(self, kernels: tuple[Kernel, ...], costs: tuple[float, ...]) -> "Grid":
        errors = np.array([[self.known.get((kernel, cost), -1.0) for cost in costs] for kernel in kernels])
        return Grid(kernels, np.where(errors < 0, np.nan, errors), errors != -1, costs)

    def fill(self, kernels: tuple[Kernel, ...], costs: tuple[float, ...], steps: Steps) -> Iterator["Grid"]:
        """The first pass keeps clear of the corners, which are the slowest to solve."""
        for rows, columns in ((kernels[1::3], costs[1::4]), (kernels[::2], costs[::2]), (kernels, costs)):
            for kernel in rows:
                if self.work_out(kernel, columns, steps):
                    yield self.grid(kernels, costs)


@dataclass(frozen=True, eq=False)
class Grid:
    kernels: tuple[Kernel, ...]
    errors: Floats
    """The shape is (kernels, costs). A cell is NaN until it is `done`, and stays so if a fold has no answer."""
    done: Mask
    costs: tuple[float, ...] = COSTS

    @cached_property
    def best(self) -> tuple[int, int] | None:
        """Return its row and column, once the map is whole. Ties go to the least C, then the smoothest kernel."""
        if not self.done.all() or np.isnan(self.errors).all():
            return None
        column, row = divmod(int(np.nanargmin(self.errors.T)), len(self.kernels))
        return row, column

    @property
    def least(self) -> float | None:
        return None if self.best is None else float(self.errors[self.best])

    @property
    def flat(self) -> bool:
        """Say whether the map is whole, and every cell has the same error."""
        return self.best is not None and bool((self.errors == self.least).all())

    @cached_property
    def spread(self) -> Floats:
        """Return the errors, where a cell that is still to come has that of the nearest one that is done."""
        cells, known = np.argwhere(np.ones_like(self.done)), np.argwhere(self.done)
        if not len(known):
            return self.errors
        nearest = ((cells[:, None] - known) ** 2).sum(axis=2).argmin(axis=1)
        return self.errors[self.done][nearest].reshape(self.errors.shape)
