"""This job computes two quantities over all separating lines, and plans the experiment on many samples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from threading import Event
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.radius_margin import radius_margin
from graphviz_svm.model.separators.contest import (
    TIE,
    Best,
    ContestOutcome,
    ContestTally,
    contest,
    errors_over,
    least_error,
)
from graphviz_svm.model.separators.contour_map import ContourMap, round_levels
from graphviz_svm.model.separators.family import Separators
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem
from graphviz_svm.model.svm.solve import solve_problem
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.risk import Risk, RiskEstimator, risk_estimator
from graphviz_svm.runtime.separating_lines import SeparatingLines, SeparatorsFrame, separating_lines
from graphviz_svm.runtime.truth_picture import TruthPicture, truth_picture
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.margin.settings import CONTESTS

_GRID, _QUICK_GRID = 16, 7
_QUANTITY_RISES = np.array([0.15, 0.4, 1, 2.2, 5, 14, 50])  # in units of the least
_ERROR_RISES = np.array([0.01, 0.04, 0.1, 0.2, 0.35, 0.55, 0.75])  # in units of the range


@dataclass(frozen=True)
class ContestPlan:
    """This is the experiment's plan. In each trial, the widest line of a new sample meets its rivals."""

    PACE: ClassVar[float] = 0.1

    distribution: Distribution
    size: int
    seed: int

    def tally(self, outcomes: tuple[ContestOutcome | None, ...]) -> ContestTally:
        return ContestTally.of(outcomes)

    def prepare(self, cancel: Event | None) -> Callable[[Generator], ContestOutcome | None]:
        def trial(rng: Generator) -> ContestOutcome | None:
            """Return None for a sample that has no widest line."""
            X, y = self.distribution.sample(self.size, rng)
            family = Separators.of(solve_problem(Problem(X, y, Linear(), 0.0, None), None, cancel))
            return contest(family, self.distribution.line_risks, rng, cancel) if family else None

        return trial


def plan_of(scene: Scene) -> ContestPlan | None:
    """Return None for a scene that cannot have the experiment."""
    distribution = scene.truth.seen_in(scene.dimension)
    return ContestPlan(distribution, scene.count, CONTESTS.seed.of(scene)) if distribution and scene.count > 1 else None


class SeparatorErrors(NamedTuple):
    """This holds the true error of every separating line."""

    family: Separators
    estimator: RiskEstimator
    rough: bool
    contours: ContourMap
    """Its values are in per cent."""
    best: Best
    widest: Risk

    @property
    def beaten(self) -> bool:
        """Say whether another separator is better than the widest."""
        return self.widest.value - self.best.error > TIE


@dataclass(frozen=True, eq=False)
class Frame(SeparatorsFrame):
    picture: TruthPicture | None = None
    estimator: RiskEstimator | None = None
    quantities: ContourMap | None = None
    errors: SeparatorErrors | None = None
    yours: Risk | None = None

    @property
    def tally(self) -> ContestTally | None:
        """Return the experiment's results, once it has any."""
        return self.trials.tally if self.trials else None


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, quick, cache = request.scene, request.quick, context.cache
    picture = truth_picture(scene, request.viewports.get("margin-data"), cache)
    estimator = risk_estimator(scene, context)
    found = separating_lines(scene, quick, context) if scene.count else None
    frame = Frame(
        request,
        found,
        picture,
        estimator,
        yours=estimator.line_risk(found.lines.yours) if estimator and found else None,
    )
    if found and (family := found.family):
        frame = replace(frame, quantities=cache.get("quantities", family, lambda: _quantities(found, family)))
        if estimator:
            rough = quick and not cache.has("errors", (family, estimator, False))
            errors = cache.get("errors", (family, estimator, rough), lambda: _errors(family, estimator, rough, context))
            frame = replace(frame, errors=errors)
    yield frame


def _quantities(found: SeparatingLines, family: Separators) -> ContourMap:
    grid, least = family.at(*family.axes(_GRID)), found.quantity(family.margin)
    # Rounding can put a line at the very tip of the family on a point.
    margins = np.maximum(family.margins(grid), 1e-12 * family.margin)
    values = radius_margin(found.radius, margins, found.lines.scene.count)
    return ContourMap.of(grid, values, round_levels(least, (least * _QUANTITY_RISES).tolist()), pole=True)


def _errors(family: Separators, estimator: RiskEstimator, quick: bool, cancel: Event | None) -> SeparatorErrors:
    axes = family.axes(_QUICK_GRID if quick else _GRID)
    grid = family.at(*axes)
    errors = errors_over(family, grid, estimator.line_risks)
    best = least_error(family, axes, errors, estimator.line_risks, cancel)
    spread = float(errors.max()) - best.error
    levels = round_levels(100 * best.error, (100 * spread * _ERROR_RISES).tolist()) if spread > TIE else []
    return SeparatorErrors(
        family, estimator, quick, ContourMap.of(grid, 100 * errors, levels), best, estimator.line_risk(family.widest)
    )
