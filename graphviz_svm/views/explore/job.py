"""This job turns a request into frames that hold all that the four panes of Explore draw."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.state import State
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.separation import Conflict
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.model.svm.field import slack_segments
from graphviz_svm.model.svm.offset_curve import OffsetCurve
from graphviz_svm.model.svm.solution import Solution, shifted
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.fits import Lines, SceneSvms, conflict_of, fit_lines, fit_svms, objective_curves
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.separating_kernel import separating_model
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.views.explore.rain import Drops, new_points
from graphviz_svm.views.explore.settings import RAIN, SWAPPED

_SLIGHT = 0.025  # of the way to the furthest point, which is about 200 pixels
_PATIENCE = 0.15  # seconds of solving, after which the panes that are ready do not wait for the curve


@dataclass(frozen=True, eq=False)
class ExploreRequest(Request):
    offsets: tuple[float, float] | None = None
    """The curve runs over this range. With None one is chosen."""
    frozen: Solution | None = None
    """While the SVM's boundary is dragged, this is the solution at the press."""
    details: bool = True
    """Only the details show the slack, and the SVM that the user's is compared with."""
    margins: bool = True
    """The third pane draws the curves f = ±1."""
    on_screen: bool = True
    """A figure has no buttons, so it needs no search for what they offer."""


def request_for(request: Request, context: Context) -> ExploreRequest:
    offsets = context.state.offsets or context.display.offsets
    return ExploreRequest(
        **vars(request),
        offsets=offsets,
        frozen=context.state.frozen,
        details=context.details,
        margins=not context.plain or context.scene.model.best_offset,
        on_screen=context.on_screen,
    )


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    request: ExploreRequest
    lines: Lines | None = None
    svms: SceneSvms | None = None
    conflict: Conflict | None = None
    pinned: Lines | None = None
    """The sheet is made for these: `lines` itself, or the same for only the points that the user's line gets right."""
    sheet: RubberSheet | None = None
    """This is Ψ at the requested stage of the morph, or Ψ⁻¹ if the spaces are swapped."""
    carried: Floats | None = None
    """The sheet has carried the points that are not pinned to these places."""
    rain: tuple[Drops, Drops] | None = None
    """These are the new points on the flat ground, and on the sheet."""
    fixed: SvmPicture[Solution] | None = None
    standard: SvmPicture[Solution] | None = None
    frozen: SvmPicture[Solution] | None = None
    slack: Floats | None = None
    """These (k, 2, 2) segments run from each point that has slack to where it would have none."""
    curve: OffsetCurve | None = None
    curved: Model | None = None
    """Where no line separates the points, this model's kernel does."""

    @property
    def old_widest(self) -> float:
        """Return the t of the original space's widest line, before `sheet` moves it. There must be a sheet."""
        assert self.pinned is not None
        assert self.pinned.sheet is not None
        return float(self.pinned.sheet.phi(np.zeros(1))[0]) if self.swapped else 0.0

    @cached_property
    def too_slight(self) -> bool:
        """Say whether the user's line is so near the widest that the whole pull is only a few pixels."""
        assert self.pinned is not None
        assert self.pinned.widest_line is not None
        return self.pinned.yours.coincides(self.pinned.widest_line, self.pinned.widest.problem.X, _SLIGHT)

    @property
    def swapped(self) -> bool:
        """Say whether the first pane shows the new space, and the second the way back to the old one."""
        return SWAPPED.of(self.scene) and self.lines is not None and self.lines.sheet is not None


def compute(request: ExploreRequest, context: JobContext) -> Iterator[Frame]:
    """Yield a frame, and then the same with ever finer curves."""
    scene, started = request.scene, time.perf_counter()
    if not scene.count:
        yield Frame(request)
        return
    solved = _with_svms(context.early(lambda: _linear_frame(request, context)), context)
    for frame in _with_curves(solved, started, context):
        yield frame
    # Last, because it can take a second and is only for a link.
    inseparable = frame.lines is not None and frame.lines.widest.status == "not_separable"
    is_flat = solved.svms is not None and solved.svms.solved is not None and solved.svms.solved.flat
    is_wanted = request.on_screen or is_flat  # a flat SVM's notice depends on it
    if inseparable and is_wanted and not (request.quick or context.cache.has("curved", scene.training.hard)):
        yield replace(frame, curved=context.cache.put("curved", scene.training.hard, separating_model(scene, context)))


def _linear_frame(request: ExploreRequest, context: JobContext) -> Frame:
    """The first two panes use no kernel, so they need not wait for the SVM."""
    scene, cache, view = request.scene, context.cache, request.viewports.get("sheet")
    lines = fit_lines(scene, context)
    conflict = None
    if lines.widest.status in ("not_separable", "inaccurate"):
        conflict = conflict_of(lines, request.quick, context)
    frame = Frame(request, lines, conflict=conflict, curved=cache.find("curved", scene.training.hard))
    pinned = _pinned(lines, context) if view else lines
    sheet = pinned.sheet and (pinned.sheet.reversed() if frame.swapped else pinned.sheet).morphed(request.morph)
    if sheet and (last := cache.last("sheet")) and sheet.equals(last):
        sheet = last  # most points do not bear on it, so their drags leave it alone
    cache.put("sheet", None, sheet)
    rain = None
    if seed := RAIN.of(scene):
        flat = Drops.judged(*new_points(scene, seed), lines.yours, lines.reference)
        flat = flat.carried(lines.sheet) if lines.sheet and frame.swapped else flat
        rain = flat, flat.carried(sheet) if sheet else flat
    loose = scene.points.places[pinned.scene.points.aside, : scene.dimension]
    carried = sheet.forward(loose) if sheet and len(loose) else None
    return replace(frame, pinned=pinned, sheet=sheet, carried=carried, rain=rain)


def _pinned(lines: Lines, context: JobContext) -> Lines:
    """No stretch can carry the line past a point, so those on its wrong side are left loose."""
    scene, labels = lines.scene, lines.widest.problem.y[~lines.wrong]
    if not lines.wrong.any() or abs(labels.sum()) == len(labels):
        return lines
    return fit_lines(edits.set_aside(scene, scene.points.rows[lines.wrong]), context, separable=True)


def _with_svms(frame: Frame, context: JobContext) -> Frame:
    """Add the third pane to a frame that has the first two."""
    assert frame.lines is not None
    request, cache, svms = frame.request, context.cache, fit_svms(frame.lines, context)
    fixed = svm_picture(svms.solved, request, "svm", cache, "fixed", margins=request.margins)
    frame = replace(frame, svms=svms, fixed=fixed, frozen=_frozen(request, cache))
    if not request.details:
        return frame
    slack = cache.get("slack", fixed, lambda: _slack(fixed, request.scene)) if fixed else None
    return replace(frame, slack=slack, standard=svm_picture(svms.ghost, request, "svm", cache, "standard"))


def _with_curves(frame: Frame, started: float, context: JobContext) -> Iterator[Frame]:
    """Add the last pane to a frame that has the others."""
    assert frame.svms is not None
    request, standard, last = frame.request, frame.svms.standard, context.cache.last("curve")
    if "objective" not in request.viewports or not standard.sound:
        yield frame
        return
    window = request.offsets or _offsets_of_interest(frame.svms)
    if last and last.standard is standard:  # it is still true, even if over another range
        frame = replace(frame, curve=last)
        yield frame
    elif time.perf_counter() - started > _PATIENCE:
        yield frame
    for curve in objective_curves(standard, window, request.quick, context):
        if curve is not frame.curve:
            yield replace(frame, curve=curve)


def _slack(picture: SvmPicture[Solution], scene: Scene) -> Floats:
    return slack_segments(picture.solution, scene.origin_place, picture.below, picture.above)


def _frozen(request: ExploreRequest, cache: Cache) -> SvmPicture[Solution] | None:
    """Picture the h of the press with the present b: where the boundary would be if h were not solved again."""
    before, offset = request.frozen, request.scene.model.offset
    if before is None or before.function is None or offset is None:
        return None
    return svm_picture(shifted(before, offset), request, "svm", cache, "frozen", coarse=True)


def _offsets_of_interest(svms: SceneSvms) -> tuple[float, float]:
    """Return a range about the optimum that holds the user's b. It moves in steps, so it is still in most drags."""
    standard = svms.standard
    low, high = standard.offset_interval
    yours = svms.fixed.offset if svms.fixed else standard.offset
    reach = max(high - low, 1.3 * abs(yours - standard.offset), abs(standard.offset) / 2)
    if not standard.problem.lam:
        reach = max(reach, 1.2 * abs(standard.offset))  # the offsets with no hard margin lie towards 0
    half = 2.5 * 2 ** max(0, math.ceil(math.log2(max(reach, 1) / 2.5)))
    centre = round(standard.offset / (half / 5)) * (half / 5)
    return centre - half, centre + half


@dataclass(frozen=True)
class ExploreState(State):
    """What Explore keeps outside the scene."""

    frozen: Solution | None = None
    """While the SVM's boundary is dragged, this is the solution at the press."""
    offsets: tuple[float, float] | None = None
    """While b is dragged in the objective's chart, that keeps this range."""
    showers: int = 0
    """It has rained so many times, and each shower has a seed of its own."""
