"""A contest compares the widest line with the other separators by their true error.

The best line comes from a grid that is refined three times, and ties go to the wider margin. A random separator is
uniform in turn and shift.
"""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.separators.family import WIDEST, LineGrid, Separators, Spot, only

LineRisks = Callable[[Floats, Floats], Floats]
"""Such a function maps (k, d) normals and (k, m) offsets to the (k, m) errors of sign(normal·x − offset)."""

TIE = 1e-4
"""One line beats another only if its error is less by more than this: 0.01 percentage points."""

_SAME = 1e-9  # errors that differ by rounding alone
_ZOOMS = 3
_ZOOM = np.linspace(-1, 1, 7)
_TRIAL_GRID = 4


class Best(NamedTuple):
    spot: Spot
    error: float


class ContestOutcome(NamedTuple):
    """An outcome holds the true errors of three separators of one sample."""

    widest: float
    best: float
    random: float


def errors_over(family: Separators, grid: LineGrid, risks: LineRisks) -> Floats:
    normals = family.normals(grid.angles)
    return risks(normals, grid.offsets + (normals @ family.widest.place)[:, None])


def least_error(
    family: Separators, axes: tuple[Floats, Floats], errors: Floats, risks: LineRisks, cancel: Event | None
) -> Best:
    """Return the best line of `family.at(*axes)`, whose `errors` are given, improved on ever finer grids around it.

    Of equally good lines it is the one with the most margin, so the widest whenever no other is better.
    """
    best = Best(WIDEST, float(errors[len(axes[0]) // 2, len(axes[1]) // 2]))
    steps = np.array([2 / max(1, len(axis) - 1) for axis in axes])
    grid = family.at(*axes)
    for zooms_left in range(_ZOOMS, -1, -1):
        check(cancel)
        room = np.where(errors <= errors.min() + _SAME, family.margins(grid), -np.inf)
        row, column = np.unravel_index(room.argmax(), room.shape)
        if errors[row, column] < best.error - _SAME:
            best = Best(Spot(float(grid.angles[row]), float(grid.offsets[row, column])), float(errors[row, column]))
        if not zooms_left or best.error <= _SAME:
            break
        turned = (axes[0][row] + steps[0] * _ZOOM).clip(-1, 1) if family.dimension == 2 else axes[0]
        axes, steps = (turned, (axes[1][column] + steps[1] * _ZOOM).clip(-1, 1)), steps / 3
        grid = family.at(*axes)
        errors = errors_over(family, grid, risks)
    return best


def contest(family: Separators, risks: LineRisks, rng: Generator, cancel: Event | None) -> ContestOutcome:
    axes = family.axes(_TRIAL_GRID)
    errors = errors_over(family, family.at(*axes), risks)
    random = errors_over(family, only(family.random(rng)), risks).item()
    best = least_error(family, axes, errors, risks, cancel).error
    return ContestOutcome(float(errors[len(axes[0]) // 2, len(axes[1]) // 2]), min(best, random), random)


class RivalRecord(NamedTuple):
    """A record says how one kind of rival has done against the widest line."""

    excess: Floats
    """The excess is the rival's error less the widest line's, in each sample."""

    @property
    def wins(self) -> int:
        return int(np.count_nonzero(self.excess < -TIE))

    @property
    def losses(self) -> int:
        return int(np.count_nonzero(self.excess > TIE))

    @property
    def lead(self) -> float:
        """Return by how much the rival wins, on average over the samples in which it does."""
        return -float(self.excess[self.excess < -TIE].mean()) if self.wins else 0.0

    @property
    def mean(self) -> float:
        return float(self.excess.mean())

    @property
    def standard_error(self) -> float:
        """Return the standard error of `mean`, or NaN for a single sample."""
        count = len(self.excess)
        return float(self.excess.std(ddof=1) / np.sqrt(count)) if count > 1 else float("nan")


class ContestTally(NamedTuple):
    """A tally holds the errors of the samples that have a widest line. The others are only counted."""

    left_out: int
    errors: Floats
    """The shape is (samples, 3), with the columns in the order of `ContestOutcome`."""

    @staticmethod
    def of(outcomes: tuple[ContestOutcome | None, ...]) -> "ContestTally":
        errors = np.array([outcome for outcome in outcomes if outcome is not None]).reshape(-1, 3)
        return ContestTally(len(outcomes) - len(errors), errors)

    @property
    def best(self) -> RivalRecord:
        return RivalRecord(self.errors[:, 1] - self.errors[:, 0])

    @property
    def random(self) -> RivalRecord:
        return RivalRecord(self.errors[:, 2] - self.errors[:, 0])
