"""This job solves the lift's SVM, and builds the lifted ground. To turn it or play it solves nothing again.

The ground is what the first pane has in view, and is cut off where it soars far beyond the points.
"""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import as_complex
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.ordinary.lifts import FURTHEST, Lift
from graphviz_svm.model.svm.narrowness import kernel_width
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.ordinary import OrdinaryFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import svm_picture
from graphviz_svm.scene import edits
from graphviz_svm.scene.ordinary import ordinary, weighted_problem
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lift.settings import LIFT, TILT, TURN
from graphviz_svm.views.lift.solid import Projection, Solid
from graphviz_svm.views.lift.space import MOST_PARTS, LiftedSpace, Phases

_QUICK_PARTS, _PARTS, _SMOOTH_PARTS = 2, 3, 8  # faces along the side of a square
_STRAIGHT = 0.025  # a curve that strays from a line by less than this share of its length is taken for one by eye
_UNIT = Box(-1, -1, 1, 1)


@dataclass(frozen=True, eq=False)
class LiftRequest(Request):
    camera: Box = _UNIT
    """This part of the ground is lifted."""


def request_for(request: Request, context: Context) -> LiftRequest:
    return LiftRequest(**vars(request), camera=context.camera)


@dataclass(frozen=True, eq=False)
class Frame(OrdinaryFrame):
    space: LiftedSpace | None = None
    projection: Projection | None = None
    """In 2-D this is the lifted ground, as it is seen."""
    profile: Floats | None = None
    """In 1-D the lifted ground is this (squares, vertices, 3) curve. A vertex has its place in the pane, and f."""
    places: Floats | None = None
    """The points are at these places of the lifted pane."""
    too_far: bool = False

    @cached_property
    def phases(self) -> Phases:
        return Phases.of(self.request.morph)

    @cached_property
    def looks_straight(self) -> bool:
        """Say whether the boundary in view could be a linear SVM's."""
        if (picture := self.picture) is None:
            return False
        if self.scene.dimension == 1:
            return len(picture.thresholds) == 1
        if not picture.outline:
            return False
        path = as_complex(np.concatenate(picture.outline) / picture.view.pixel_size)
        path -= path.mean()
        path *= cmath.rect(1, -cmath.phase(path @ path) / 2)  # which lays its principal axis level
        return bool(np.ptp(path.imag) <= _STRAIGHT * np.ptp(path.real))

    def in_pane(self, places: Floats, rise: float, lifted: Floats | None = None) -> Floats:
        """Return where the lifted pane has (m, d) places of the ground. In 1-D it keeps their own units."""
        assert self.space is not None
        return self.shown(self.space.rising(places, rise, lifted))

    def shown(self, drawn: Floats) -> Floats:
        """Turn the coordinates of `LiftedSpace.raised` into the lifted pane's."""
        assert self.space is not None
        if self.projection:
            return self.projection.seen(drawn)
        (low, high), (start, end) = self.space.box, self.space.drawn_box
        return low + (drawn - start) / (end - start) * (high - low) + (self.space.origin[0], 0)


def as_lifted(scene: Scene) -> Scene:
    """The bowl and the products are measured from the scene's origin, and their boundaries are quadratic."""
    return ordinary(scene) if LIFT.of(scene) == "svm" else edits.with_model(scene, kernel_name="poly")


def compute(request: LiftRequest, context: JobContext) -> Iterator[Frame]:
    scene, cache, name = as_lifted(request.scene), context.cache, LIFT.of(request.scene)
    origin = scene.origin_place
    places = np.subtract(scene.points.places[:, : scene.dimension], origin, order="F")  # NumPy is slow along short rows
    if not scene.count or max(np.abs(places).max(), *map(abs, request.camera)) > FURTHEST:
        yield Frame(request, too_far=bool(scene.count))
        return
    problem = weighted_problem(scene)
    lift = cache.get("lift", (name, problem), lambda: Lift.of(name, problem, cache.last("lift"), context))
    fields = lift, origin, request.camera, places
    space = cache.get("space", fields, lambda: LiftedSpace(*fields))
    drawn = lift.flattened if lift.svm.status == "optimal" else None
    picture = svm_picture(drawn, replace(request, scene=scene), "lift-input", cache, margins=True)
    frame = Frame(request, lift.svm, picture, space)
    if "lift-space" not in request.viewports or not space.resolved:
        yield frame
        return
    if scene.dimension == 1:
        risen = frame.in_pane(places, frame.phases.rise, space.lifted_points)
        yield replace(frame, profile=_profile(frame, space), places=risen)
    else:
        shape = space, frame.phases, _parts(space, request, cache.last("solid"))
        solid = cache.get("solid", shape, lambda: Solid.of(*shape))
        projection = Projection.of(solid, TURN.of(scene), TILT.of(scene))
        yield replace(frame, projection=projection, places=projection.seen(solid.points))


def _parts(space: LiftedSpace, request: Request, earlier: Solid | None) -> int:
    """A narrow RBF kernel needs faces that are smaller than its bumps. While things move, they are coarser."""
    if earlier and request.quick and space.lift.name != "svm" and (earlier.space is not space or earlier.parts == 1):
        return 1  # the ground is built anew for each move, and a quadratic one bends little within a square
    widths = space.side / kernel_width(space.lift.svm.problem.kernel) if space.lift.cuts else 0
    wanted = math.ceil(min(max(3 * widths, _PARTS), _SMOOTH_PARTS))
    if request.quick or 0 < request.morph < 1:
        wanted = max(_QUICK_PARTS, wanted // 2)
    return max(wanted, math.ceil(widths))


def _profile(frame: Frame, space: LiftedSpace) -> Floats:
    (edges,) = space.edges
    xs = np.linspace(edges[:-1], edges[1:], MOST_PARTS[0] + 1).T.reshape(-1, 1)
    lifted = space.lift(xs)
    scores = space.lift.scores(lifted) if space.lift.cuts else np.zeros(len(xs))
    return np.c_[frame.in_pane(xs, frame.phases.rise, lifted), scores].reshape(len(edges) - 1, -1, 3)
