"""This job straightens the drawn curve, and compares it with a plain line."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.radius_margin import enclosing_ball, radius_margin
from graphviz_svm.model.straighten.curve import Curve, Kind, Obstacle, curve_through
from graphviz_svm.model.straighten.ground import Ground, carried_ground
from graphviz_svm.model.straighten.straightening import Straightening, straighten, wrong_sides
from graphviz_svm.model.straighten.unfold import Unfolded, unfold
from graphviz_svm.pictures.ground import ground_axes
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.fits import Lines, fit_lines
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request, Viewport
from graphviz_svm.runtime.risk import Risk, RiskEstimator, risk_estimator
from graphviz_svm.runtime.truth_picture import TruthPicture, truth_picture
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Pair, Scene
from graphviz_svm.views.draw.edits import zigzag_for
from graphviz_svm.views.draw.settings import OPENING, VERTICES

ROOM = 1.25
"""By this factor the panes show more than the shared camera: a curve needs room to go round the points."""
_ZOOM_STEP = 1.12  # the moved plane is drawn back in steps, so that it is still during most drags


class Fault(NamedTuple):
    kind: Kind
    places: Floats


@dataclass(frozen=True, eq=False)
class Boundary:
    """This holds all that follows from the drawing and the points."""

    vertices: Floats = field(default_factory=lambda: np.zeros((0, 2)))
    example: bool = False
    """Nothing is drawn, and the vertices are those of a zigzag on offer."""
    no_example: str = ""
    """This says why no zigzag can be offered."""
    curve: Curve | None = None
    side: float = 1.0
    """This is +1 if class +1 is on the curve's left hand."""
    wrong: Mask = field(default_factory=lambda: np.zeros(0, dtype=bool))
    unfolded: Unfolded | None = None
    straightening: Straightening | None = None
    fault: Fault | None = None


class Score(NamedTuple):
    """A score measures one classifier, in the space in which it is a line."""

    mistakes: int
    margin: float | None
    radius: float | None
    quantity: float | None
    """This is R²/(ρ²n). Like `margin` and `radius`, it is None unless the classifier is a separating line there."""
    risk: Risk | None


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    boundary: Boundary | None = None
    lines: Lines | None = None
    estimator: RiskEstimator | None = None
    truth: TruthPicture | None = None
    yours: Score | None = None
    plain: Score | None = None
    """This scores the widest line, or else the soft-margin one."""
    stage: Straightening | None = None
    """This is the straightening at the requested stage of the morph."""
    places: Floats | None = None
    """The scene's points are at these places at the requested stage of the morph."""
    ground: Ground | None = None
    zoom_out: Pair = 1.0, 1.0
    """By these factors the second pane's viewport has to grow, across and up, for the moved points."""

    @property
    def uses_opening(self) -> bool:
        """Say whether opening the margin can change anything. While the results are awaited it may."""
        if self.boundary is None:
            return self.scene.dimension == 2
        fault = self.boundary.fault
        return self.stage is not None or (fault is not None and fault.kind == "squeezed")


@dataclass(frozen=True, eq=False)
class DrawRequest(Request):
    each_axis_fits: bool = False
    """The second pane may zoom out further along one axis than along the other."""


def request_for(request: Request, context: Context) -> Request:
    """Give the second pane's viewport as it is before a frame zooms it out, so that no request depends on an answer."""
    if (view := request.viewports.get("draw-straightened")) is None:
        return request
    axes = ground_axes(context.scene, context)
    unzoomed = axes.mapping_for(grown(context.camera, ROOM, ROOM), view.width, view.height).viewport
    request = replace(request, viewports={**request.viewports, "draw-straightened": unzoomed})
    return DrawRequest(**vars(request), each_axis_fits=axes.equal is None)


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, cache = request.scene, context.cache
    truth = truth_picture(scene, request.viewports.get("draw-curve"), cache)
    if scene.dimension == 1:
        yield Frame(request, truth=truth)
        return
    lines, estimator = fit_lines(scene, context) if scene.count else None, risk_estimator(scene, context)
    boundary = cache.get("boundary", (scene.points, scene.settings), lambda: _boundary(scene, lines, context))
    yours = cache.get("curve's score", (boundary, estimator), lambda: _score_curve(boundary, estimator))
    plain = cache.get("line's score", (lines and lines.soft, estimator), lambda: _score_line(lines, estimator))
    frame = Frame(request, boundary, lines, estimator, truth, yours, plain)
    if boundary.straightening is not None:
        stage = boundary.straightening.morphed(request.morph)
        frame = replace(frame, stage=stage, places=stage.forward(scene.points.places))
        if view := request.viewports.get("draw-straightened"):
            view = view._replace(grid=(request.viewports.get("draw-curve") or view).grid)
            fits = isinstance(request, DrawRequest) and request.each_axis_fits
            key = boundary, request.morph, view, fits
            ground, factors = cache.get("ground", key, partial(_ground, scene, stage, view, fits))
            frame = replace(frame, ground=ground, zoom_out=factors)
    yield frame


def _ground(scene: Scene, stage: Straightening, view: Viewport, each_axis_fits: bool) -> tuple[Ground, Pair]:
    across, up = _zoom_out(Box.around(scene.points.places), stage.moved, view.box)
    factors = (across, up) if each_axis_fits else (max(across, up),) * 2
    grid = view.grid
    if each_axis_fits:  # or one axis's cells would coarsen the other's until none were left
        grid = grid._replace(across=grid.across * 2 ** int(math.log2(across)), up=grid.up * 2 ** int(math.log2(up)))
    return carried_ground(stage, grown(view.box, *factors), grid), factors


def grown(box: Box, across: float, up: float) -> Box:
    return box.padded((across - 1) * box.width / 2, (up - 1) * box.height / 2)


def _zoom_out(home: Box, moved: Floats, box: Box) -> list[float]:
    """Return each axis's factor that holds the moved points in view whenever the camera is fitted to `home`."""
    fitted = ROOM * max(home.width / box.width, home.height / box.height)
    needed = 2 * np.abs(moved - home.centre).max(axis=0) / (box.width, box.height) / fitted
    return [_ZOOM_STEP ** math.ceil(math.log(max(each, 1), _ZOOM_STEP) - 0.3) for each in needed.tolist()]


def _boundary(scene: Scene, lines: Lines | None, context: JobContext) -> Boundary:
    found, (X, y) = Boundary(VERTICES.array(scene)), scene.sample
    if not len(found.vertices):
        try:
            found = Boundary(zigzag_for(scene), example=True)
        except EditError as error:
            return Boundary(no_example=str(error))
    cache, vertices = context.cache, found.vertices
    try:
        curve = cache.get("curve", vertices, lambda: curve_through(vertices))
        side, wrong = wrong_sides(curve, X, y)
        found = replace(found, curve=curve, side=side, wrong=wrong, unfolded=cache.find("unfolded", curve))
        if wrong.any():
            raise Obstacle("wrong", X[wrong])
        if abs(y.sum()) == len(y):
            return found
        unfolded = cache.get("unfolded", curve, lambda: unfold(curve, context))
        found = replace(found, unfolded=unfolded)
        # Classes that are far apart already get room for a margin wider than the one they have.
        reach = 2 / lines.widest.norm if lines and lines.widest_line else 0.0
        return replace(found, straightening=straighten(curve, unfolded, X, y, OPENING.of(scene), reach, context))
    except Obstacle as obstacle:
        if obstacle.kind == "wrong" and not found.wrong.any():  # on the curve itself, so on neither side
            found = replace(found, wrong=(X[:, None] == obstacle.places).all(axis=-1).any(axis=1))
        return replace(found, fault=Fault(obstacle.kind, obstacle.places))


def _separating(X: Floats, margin: float, risk: Risk | None) -> Score:
    radius = enclosing_ball(X)[1]
    return Score(0, margin, radius, float(radius_margin(radius, margin, len(X))), risk)


def _score_curve(boundary: Boundary, estimator: RiskEstimator | None) -> Score | None:
    curve, whole = boundary.curve, boundary.straightening
    if curve is None or not len(boundary.wrong):
        return None
    risk = estimator.risk(lambda places: boundary.side * curve.sides(places)) if estimator else None
    if whole is None:
        return Score(int(boundary.wrong.sum()), None, None, None, risk)
    return _separating(whole.moved, whole.margin, risk)


def _score_line(lines: Lines | None, estimator: RiskEstimator | None) -> Score | None:
    if lines is None or lines.soft.status != "optimal":
        return None
    if (line := lines.reference) is None:  # w = 0: the SVM gives every place the same class
        label = 1.0 if lines.soft.offset > 0 else -1.0
        risk = estimator.risk(lambda places: np.full(len(places), label)) if estimator else None
        return Score(len(lines.soft.mistakes), None, None, None, risk)
    risk = estimator.line_risk(line) if estimator else None
    if lines.widest_line is None:
        return Score(len(lines.soft.mistakes), None, None, None, risk)
    return _separating(lines.widest.problem.X, lines.widest.margin, risk)
