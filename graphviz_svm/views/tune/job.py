"""This job solves and tests the scene's SVM at once, and then cross-validates for as long as it is left to.

The map has 11 values of C from 0.01 to 1,000, against 9 of gamma from 0.01 to 100 or the degrees from 1 to 6. On data
that is not standardised, both ranges move with its units.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.state import State
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.ordinary.verdicts import Verdicts
from graphviz_svm.model.svm.cross_validation import can_deal
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext, Steps
from graphviz_svm.runtime.ordinary import OrdinaryFrame, ordinary_svm
from graphviz_svm.runtime.request import Request, Viewport
from graphviz_svm.runtime.risk import Risk, RiskEstimator, risk_estimator
from graphviz_svm.runtime.svm_picture import SvmPicture, sample_svm, svm_picture
from graphviz_svm.scene import units
from graphviz_svm.scene.ordinary import ordinary
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune.classified import Classified, classify, tested_on_all_classes
from graphviz_svm.views.tune.grid import Grid, Scores, cost_of, costs_of, kernels_of, setting_of, with_cost, with_kernel
from graphviz_svm.views.tune.settings import ALONG, MOST_LEFT_OUT, SCORE, SEED, SHOWN_FOLD, TEST_SIZE, folds_of

_RARE = 0.25  # a class with less than this share of the points


@dataclass(frozen=True)
class TuneState(State):
    stopped: bool = False
    """The user has stopped the cross-validation. The SVM still follows every change."""

    def paused(self, frame: "Frame") -> Self | None:
        return None if frame.svm is None else replace(self, stopped=True)


@dataclass(frozen=True, eq=False)
class TuneRequest(Request):
    paused: bool = False
    """The cross-validation is left out."""

    @property
    def subject(self) -> object:
        return self.scene, self.paused


def request_for(request: Request, context: Context) -> TuneRequest:
    return TuneRequest(**vars(request), paused=context.state.stopped)


class FoldSvm(NamedTuple):
    """This SVM was trained without the fold's points."""

    left_out: Mask
    svm: Solution
    verdicts: Verdicts
    scale: tuple[Floats, Floats]
    """These are `zero` and `one`: the SVM sees the scene's x as (x − zero) / one."""


class ErrorCurves(NamedTuple):
    along: str
    settings: Floats
    errors: Floats
    """The rows are the training, cross-validated, test and true errors, at so many of `settings` as are done."""


@dataclass(frozen=True, eq=False)
class Frame(OrdinaryFrame):
    training: Verdicts | None = None
    test: Verdicts | None = None
    classified: Classified | None = None
    wrong_of_all: Mask | None = None
    """With more than two classes, `test` has only the two sides. This marks the mistakes among all the test points."""
    fold: FoldSvm | None = None
    scores: Scores | None = None
    """Only the job may look into these. `grid` and `validated` are the frame's own copies."""
    grid: Grid | None = None
    validated: float | None = None
    curves: ErrorCurves | None = None
    old_grid: bool = False
    old_curves: bool = False
    """During a drag these are still those of the scene before it."""
    estimator: RiskEstimator | None = None
    risk: Risk | None = None

    @property
    def training_error(self) -> float | None:
        """Return the error on the training points, by the scene's score."""
        return self.training.rate(SCORE.of(self.scene)) if self.training else None

    @property
    def test_error(self) -> float | None:
        """Return the error on the test points, by the scene's score."""
        return self.test.rate(SCORE.of(self.scene)) if self.test else None


@lru_cache(maxsize=2)
def _drawn(distribution: Distribution, size: int, seeds: tuple[int, int]) -> tuple[Floats, Floats]:
    return distribution.sample(size, np.random.default_rng([*seeds, 1]))


def new_points(scene: Scene) -> tuple[Floats, Floats] | None:
    """Return X and y of the test points, if the scene has any."""
    if distribution := scene.truth.seen_in(scene.dimension):
        return _drawn(distribution, TEST_SIZE.of(scene), (scene.truth.seed, SEED.of(scene)))
    test = scene.truth.held_out
    return (test.places[:, : scene.dimension], test.labels) if test else None


def smallest_class(scene: Scene) -> tuple[int, int]:
    """Return the size and the label of the class with fewer points."""
    return min((int(np.count_nonzero(scene.sample[1] == label)), label) for label in (1, -1))


def is_rare(scene: Scene) -> bool:
    """Say whether one class has so few of the points that the plain error hides its mistakes."""
    return 0 < smallest_class(scene)[0] < _RARE * scene.count


def can_validate(scene: Scene) -> bool:
    """Say whether the points can be dealt into the scene's folds, and those are not too many."""
    folds = folds_of(scene)
    return smallest_class(scene)[0] > 0 and folds <= MOST_LEFT_OUT and can_deal(scene.sample[1], folds)


def compute(request: TuneRequest, context: JobContext) -> Iterator[Frame]:
    scene, cache = ordinary(request.scene), context.cache
    frame = Frame(
        request, ordinary_svm(scene, context), estimator=cache.find("estimator", (scene.truth, scene.dimension))
    )
    if svm := frame.solved:
        tested = new_points(scene)
        frame = replace(frame, training=Verdicts.at_own_points(svm), test=tested and Verdicts.of(svm, *tested))
        frame = replace(
            frame, classified=classify(scene, svm, context), wrong_of_all=tested_on_all_classes(scene, context)
        )
    if can_validate(scene):
        frame = _with_what_is_known(frame, scene, context)
    view = request.viewports.get("tune-data")
    if frame.fold and view:
        picture = _fold_picture(frame.fold, scene, view, request.quick)
    else:
        picture = svm_picture(svm, replace(request, scene=scene), "tune-data", cache)
    yield (frame := replace(frame, picture=picture, risk=cache.find("risk", (svm, frame.estimator))))
    if request.quick:
        return
    if scene.truth.distribution and frame.risk is None:
        estimator = cache.put("estimator", (scene.truth, scene.dimension), risk_estimator(scene, context))
        risk = cache.put("risk", (svm, estimator), _true_risk(svm, estimator))
        yield (frame := replace(frame, estimator=estimator, risk=risk))
    if frame.scores and not request.paused:
        yield from _validated(frame, frame.scores, scene, context)


def _true_risk(svm: Solution | None, estimator: RiskEstimator | None) -> Risk | None:
    if svm is None or estimator is None:
        return None
    return estimator.risk(lambda places: Verdicts.of(svm, places, np.ones(len(places))).scores)


def _with_what_is_known(frame: Frame, scene: Scene, context: JobContext) -> Frame:
    cache, quick = context.cache, frame.request.quick
    scores = cache.get("scores", Scores.key_of(scene), lambda: Scores(scene))
    grid = scores.grid(kernels_of(scene), costs_of(scene))
    contents = grid.kernels, grid.costs, grid.errors.tobytes(), grid.done.tobytes()  # so that a drag of C keeps one map
    old_grid = quick and not grid.done.any() and cache.last("grid") is not None
    old_curves = quick and not cache.has("curves", _curves_key(scene)) and cache.last("curves") is not None
    frame = replace(
        frame,
        scores=scores,
        grid=cache.last("grid") if old_grid else cache.get("grid", contents, lambda: grid),
        validated=scores.known.get((scene.model.kernel, cost_of(scene))),
        curves=cache.last("curves") if old_curves else cache.find("curves", _curves_key(scene)),
        old_grid=old_grid,
        old_curves=old_curves,
    )
    if SHOWN_FOLD.of(scene) and frame.solved:
        frame = replace(frame, fold=_shown_fold(scene, scores, context))
    return frame


def _shown_fold(scene: Scene, scores: Scores, context: JobContext) -> FoldSvm | None:
    split = scores.validation.split(scene.model.kernel, SHOWN_FOLD.of(scene) - 1)
    svm = context.solve("fold", split.problem(cost_of(scene)))
    if not svm.sound:
        return None
    (zero, one), (scene_zero, scene_one) = split.scale, units.own_units(scene)
    verdicts = Verdicts(split.X, split.y, split.scores(svm))
    return FoldSvm(split.left_out, svm, verdicts, ((zero - scene_zero) / scene_one, one / scene_one))


def _fold_picture(fold: FoldSvm, scene: Scene, view: Viewport, coarse: bool) -> SvmPicture[Solution] | None:
    """Sample a fold's SVM on its own scale, and bring the picture back to the scene's. In 1-D, up is f."""
    zero, one = np.zeros(2), np.ones(2)
    zero[: scene.dimension], one[: scene.dimension] = fold.scale
    seen = view._replace(box=Box.around((view.box.corners - zero) / one))
    if (picture := sample_svm(fold.svm, scene, seen, coarse=coarse)) is None:
        return None
    return replace(
        picture,
        view=view,
        field=replace(picture.field, box=view.box, xs=zero[0] + one[0] * picture.field.xs),
        outline=[zero + one * path for path in picture.outline],
        thresholds=[float(zero[0] + one[0] * x) for x in picture.thresholds],
    )


def _validated(frame: Frame, scores: Scores, scene: Scene, context: JobContext) -> Iterator[Frame]:
    kernel, cost, shown = scene.model.kernel, cost_of(scene), frame.request.viewports

    def grid() -> Grid:
        return context.cache.put("grid", None, scores.grid(kernels_of(scene), costs_of(scene)))

    cells = {(kernel, cost)}
    if "tune-curve" in shown:
        along_cost = ALONG.of(scene) == "C"
        cells.update(product([kernel], costs_of(scene)) if along_cost else product(kernels_of(scene), [cost]))
    if "tune-grid" in shown:
        cells.update(product(kernels_of(scene), costs_of(scene)))
    solves = Steps(context, len(cells) * folds_of(scene), "Cross-validating…")
    solves.begin(len(cells & scores.known.keys()) * folds_of(scene))
    if scores.work_out(kernel, [cost], solves):
        yield (frame := replace(frame, validated=scores.known[kernel, cost], grid=grid()))
    for curves in _curves(frame, scores, scene, solves) if "tune-curve" in shown else ():
        yield (frame := replace(frame, curves=curves, grid=grid()))
    for filled in scores.fill(kernels_of(scene), costs_of(scene), solves) if "tune-grid" in shown else ():
        yield replace(frame, grid=context.cache.put("grid", None, filled))
    context.report(None)


def _curves_key(scene: Scene) -> object:
    fixed = scene.model.kernel if ALONG.of(scene) == "C" else (kernels_of(scene), cost_of(scene))
    return Scores.key_of(scene), fixed, scene.truth, TEST_SIZE.of(scene)


def _curves(frame: Frame, scores: Scores, scene: Scene, context: Steps) -> Iterator[ErrorCurves]:
    if (along := ALONG.of(scene)) == "C":
        steps = {cost: with_cost(scene, cost) for cost in costs_of(scene)}
    else:
        steps = {setting_of(kernel): with_kernel(scene, kernel) for kernel in kernels_of(scene)}
    curves = frame.curves or ErrorCurves(along, np.array(list(steps), dtype=float), np.zeros((4, 0)))
    tested, part = new_points(scene), context.part("steps", _curves_key(scene))
    for step in list(steps.values())[curves.errors.shape[1] :]:
        cell, svm = (step.model.kernel, cost_of(step)), ordinary_svm(step, part)
        scores.work_out(cell[0], cell[1:], context)
        errors = [math.nan, scores.known[cell], math.nan, math.nan]
        if svm and svm.status == "optimal":
            score = SCORE.of(scene)
            risk = _true_risk(svm, frame.estimator) if score == "error" else None
            errors[0] = Verdicts.at_own_points(svm).rate(score)
            errors[2:] = Verdicts.of(svm, *tested).rate(score) if tested else math.nan, risk.value if risk else math.nan
        curves = curves._replace(errors=np.c_[curves.errors, errors])
        yield context.cache.put("curves", _curves_key(scene), curves)
