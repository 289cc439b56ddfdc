"""This job turns a request into frames that hold all that the Feature space view draws.

The made-to-order kernel's SVM is compared with yours at 10,000 places. With over 300 points, its training waits for the
end of a drag.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Event
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks.axes import BLANK
from graphviz_svm.marks.context import Context
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.feature.framing import Framing
from graphviz_svm.model.feature.induced import InducedKernel
from graphviz_svm.model.feature.lift import ParabolaLift, lifted
from graphviz_svm.model.feature.plane import WIDEST, Plane
from graphviz_svm.model.feature.sampling import Outline, Sampling
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.model.svm.kernels import RBF, Linear
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.model.svm.solve import solve_problem
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request, Viewport
from graphviz_svm.runtime.risk import Risk, RiskEstimator, risk_estimator
from graphviz_svm.runtime.separating_kernel import curved_model
from graphviz_svm.runtime.svm_picture import can_draw, samples
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.views.feature.retraining import MAX_TRAINED, Retraining, retrain
from graphviz_svm.views.feature.settings import BUMPS, PLANE_PLACE, PLANE_SEED, WEIGHTS, direction_of, hyperplane_of

_LIVE = 300  # within a gesture, training keeps up with this many points
_LARGEST = 1e70  # of a kernel's feature vectors: products of four must stay finite


@dataclass(frozen=True, eq=False)
class FeatureRequest(Request):
    input_view: Viewport | None = None
    """It serves both panes that show the input space, and is None if neither needs it."""


def request_for(request: Request, context: Context) -> FeatureRequest:
    viewports, camera = dict(request.viewports), context.camera
    if shown := viewports.get("feature-sheet"):  # only its size counts: what is in view there follows from the plane
        viewports["feature-sheet"] = Viewport(BLANK.box, shown.width, shown.height)
    views = [view for name in ("feature-input", "feature-trained") if (view := viewports.get(name))]
    view = max(views, key=lambda view: view.width, default=None)
    if request.scene.dimension == 1:
        # The planes show the number line's image even when no pane shows the line itself.
        view = (view or Viewport(camera, 600, 1))._replace(box=camera._replace(bottom=0.0, top=1.0))
    elif view:
        view = view._replace(box=views[0].box.union(views[-1].box))
    return FeatureRequest(request.scene, viewports, request.morph, request.quick, view)


class Classifiers(NamedTuple):
    """These are the classifiers over the part of the input space that is in view."""

    view: Viewport
    sampling: Sampling
    widest: Outline
    yours: Outline
    trained: Outline | None = None


class Risks(NamedTuple):
    estimator: RiskEstimator
    widest: Risk
    yours: Risk


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    request: FeatureRequest
    widest: Solution | None = None
    """This is the hard margin under the scene's kernel. Like all results here, it measures x from the origin."""
    plane: Plane | None = None
    line: Hyperplane | None = None
    """This is the user's hyperplane, in the plane."""
    sheet: RubberSheet | None = None
    """This is Ψ at the requested stage of the morph. It is None unless the hyperplane separates."""
    checks: list[Floats] | None = None
    drawn: Classifiers | None = None
    retraining: Retraining | None = None
    lift: ParabolaLift | None = None
    """This is set in 1-D, if the kernel's feature space is the lift to (x, x²)."""
    lift_line: Hyperplane | None = None
    """In 1-D without a `lift`, this is the widest line between the lifted points, if they have one."""
    remedy: Model | None = None
    remedy_sought: bool = False
    risks: Risks | None = None

    @property
    def straight(self) -> bool:
        """Say whether the kernel gives only straight boundaries."""
        kernel = self.scene.model.kernel
        return not isinstance(kernel, RBF) and kernel.degree == 1

    @property
    def too_narrow(self) -> bool:
        """Say whether the kernel is too narrow for the user's boundary to be found in the input space."""
        if self.drawn:
            return self.drawn.yours.faded
        return self.plane is not None and self.request.input_view is not None

    @property
    def untrainable(self) -> bool:
        """Say whether training from the Gram matrix was tried, and failed for want of digits."""
        return self.retraining is not None and self.retraining.svm is None

    @cached_property
    def margins(self) -> Floats:
        """Return each point's distance from the user's hyperplane, negative on the wrong side. This needs a `plane`."""
        assert self.plane is not None
        assert self.line is not None
        return self.line.margins(self.plane.points, self.plane.labels)

    @property
    def wrong(self) -> Mask:
        return self.margins <= 0

    @property
    def supporting(self) -> Mask:
        """Say which points are support vectors of the widest hyperplane, and no mistakes of the user's."""
        assert self.plane is not None
        return self.plane.widest.on_margin & ~self.wrong

    @cached_property
    def in_plane(self) -> Floats:
        """Return (s, u) of all the scene's points, with NaN for those that are set aside. This needs a `plane`."""
        assert self.plane is not None
        places = np.full((len(self.scene.points), 2), np.nan)
        places[self.scene.points.rows] = self.plane.points
        return places

    def features(self, place: Floats) -> Floats | None:
        """Return (s, u) of a place of the input space, unless the numbers are out of reach. This needs a `plane`."""
        assert self.plane is not None
        with np.errstate(all="ignore"):
            found = self.plane.coordinates(place[None, : self.scene.dimension] - self.scene.origin_place)
        return found[0] if np.abs(found).max() < 1e100 else None


def compute(request: FeatureRequest, context: JobContext) -> Iterator[Frame]:
    """Yield the pictures, and then the same with what takes longer."""
    scene, cache = request.scene, context.cache
    if not scene.count:
        yield Frame(request)
        return
    frame = _pictures(request, context)
    classifier = frame.plane, frame.line, request.morph
    if cache.has("remedy", scene.training.hard):
        frame = replace(frame, remedy=cache.last("remedy"), remedy_sought=True)
    frame = replace(frame, risks=cache.find("risks", (frame.plane, frame.line, scene.truth)))
    if frame.sheet and scene.count <= MAX_TRAINED:
        if scene.count <= _LIVE or cache.has("retraining", classifier):
            frame = _trained(frame, classifier, context)
        elif not request.quick:
            yield frame
            frame = _trained(frame, classifier, context)
    yield frame
    if request.quick or frame.widest is None or frame.widest.status == "one_class":
        return
    if not frame.remedy_sought and (frame.plane is None or frame.straight or frame.untrainable):
        remedy = cache.put("remedy", scene.training.hard, curved_model(scene, context))
        yield (frame := replace(frame, remedy=remedy, remedy_sought=True))
    if frame.risks is None and (risks := _risks(frame, context)):
        yield replace(frame, risks=cache.put("risks", (frame.plane, frame.line, scene.truth), risks))


def _pictures(request: FeatureRequest, context: JobContext) -> Frame:
    scene, cache, training = request.scene, context.cache, request.scene.training.hard
    widest = context.part("widest", training.kernel).solve("widest", training.problem())
    key = widest, scene.origin, *(each.of(scene) for each in (PLANE_SEED, PLANE_PLACE, BUMPS, WEIGHTS))
    plane = cache.get("plane", key, lambda: _plane(scene, widest))
    frame = Frame(request, widest)
    if scene.dimension == 1:
        lift = ParabolaLift.of(plane) if plane else None
        lift_line = None if lift else cache.get("lift line", widest, lambda: _lift_line(widest.problem, context))
        frame = replace(frame, lift=lift, lift_line=lift_line)
    if plane is None:
        return frame
    line = plane.line(*hyperplane_of(scene))
    sheet = full.morphed(request.morph) if (full := plane.sheet(line)) else None
    shown = request.viewports.get("feature-sheet")
    checks = Framing.of(plane, shown.width, shown.height).checks(sheet) if shown and sheet else None
    drawn = _drawn(request, plane, line, cache)
    return replace(frame, plane=plane, line=line, sheet=sheet, checks=checks, drawn=drawn)


def _plane(scene: Scene, widest: Solution) -> Plane | None:
    """Return None without a certified hard margin, or where the numbers are out of reach."""
    if widest.status != "optimal" or not 1 / _LARGEST < widest.norm < _LARGEST:
        return None
    with np.errstate(all="ignore"):
        plane = Plane.of(widest, direction_of(scene, widest.problem.X))
        return plane if np.abs(np.append(plane.points, plane.zero)).max() < _LARGEST else None


def _lift_line(problem: Problem, cancel: Event | None) -> Hyperplane | None:
    """A parabola meets a line at most twice, so the lift separates exactly when the class changes at most twice."""
    xs, y = problem.X[:, 0], problem.y
    if np.count_nonzero(np.diff(y[np.argsort(xs)])) > 2 or np.abs(xs).max() > _LARGEST**0.5:
        return None
    return boundary(solve_problem(Problem(lifted(xs), y, Linear(), 0.0, None), None, cancel))


def _drawn(request: FeatureRequest, plane: Plane, line: Hyperplane, cache: Cache) -> Classifiers | None:
    view, scene = request.input_view, request.scene
    if view is None or not can_draw(scene, view):
        return None
    shape = samples(scene, view, request.quick)
    sampling = cache.get(
        "sampling", (plane, view, shape), lambda: Sampling.of(plane, scene.origin_place, view.box, shape)
    )
    key = (plane.widest, scene.origin, view) if request.quick else sampling  # a bend changes only the plane
    widest = cache.get("widest outline", key, lambda: sampling.outline(WIDEST))
    return Classifiers(view, sampling, widest, sampling.outline(line))


def _trained(frame: Frame, key: object, context: JobContext) -> Frame:
    if frame.plane is None or frame.sheet is None or frame.line is None:
        return frame
    kernel, line, cache = InducedKernel(frame.plane, frame.sheet), frame.line, context.cache
    found = cache.get("retraining", key, lambda: retrain(frame.scene, kernel, line, cache.last("retraining"), context))
    drawn = frame.drawn
    if drawn and found.svm:
        drawn = drawn._replace(trained=drawn.sampling.induced_outline(found.svm, frame.request.quick))
    return replace(frame, retraining=found, drawn=drawn)


def _risks(frame: Frame, context: JobContext) -> Risks | None:
    plane, line, origin = frame.plane, frame.line, frame.scene.origin_place
    if plane is None or line is None:
        return None
    estimator = risk_estimator(frame.scene, context)
    if estimator is None:
        return None
    with np.errstate(all="ignore"):
        widest = estimator.risk(lambda places: plane.widest.decision_function(places - origin))
        return Risks(
            estimator, widest, estimator.risk(lambda places: line.distances(plane.coordinates(places - origin)))
        )
