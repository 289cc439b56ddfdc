"""This job solves one SVM, the fan that it belongs to, and the exact path through them.

The fan has nine SVMs, closer together near U_T. A sweep of λ spans at least 1e-6 to 100, with b midway in U_T. With
over 60 points, the charts follow after a drag.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.stability.path import OffsetPath, PathUncertain, cost_path, offset_path
from graphviz_svm.model.stability.path_events import PathCurves, PathEvents
from graphviz_svm.model.stability.path_walk import PathTooLong
from graphviz_svm.model.stability.rules import Trained, train
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext, Steps
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import OFFSET_RULE, rule_of
from graphviz_svm.views.solutions.settings import NEAR_OPTIMUM, SWEEP

MAX_PATH_POINTS = 500
MAX_LIVE_POINTS = 60
"""With more, the path waits for the end of a drag."""
_DECADES = -6, 2  # of λ, as on its slider
_FAN_SIDE, _FAN_LAMBDAS = 4, 9
_NEAR = 2.5  # how far the offsets near the optimum reach, at least
_MAX_OFFSET = 1e12  # beside a larger b, the margin's 1 is lost in rounding


class Member(NamedTuple):
    """A member is one SVM of the family, with its b or λ."""

    place: float
    solution: Solution
    picture: SvmPicture[Solution] | None

    @property
    def outline(self) -> Paths:
        return self.picture.outline if self.picture else []


@dataclass(frozen=True, eq=False)
class Charts:
    scene: Scene
    """The path was followed for this scene."""
    story: PathEvents
    curves: PathCurves
    lines: list[Floats]
    """Each point has a line of its α/C."""

    @property
    def by_lambda(self) -> bool:
        return SWEEP.of(self.scene) == "lambda"

    @cached_property
    def ranks(self) -> Indices:
        """Rank the points by class, and then by how long each stays clear, so that alike ones come together."""
        (point, start, end, standing), y = self.story.stretches, self.story.path.problem.y
        lengths = np.log10(end) - np.log10(start) if self.by_lambda else end - start
        return np.argsort(np.lexsort((y * np.bincount(point, standing * lengths, len(y)), y)))


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    standard: Solution | None = None
    window: tuple[float, float] | None = None
    """This range of b or λ is swept. It is None if there is no family to show."""
    yours: Member | None = None
    fan: tuple[Member, ...] = ()
    trained: Trained | None = None
    chosen: Member | None = None
    """The offset rule gives this SVM."""
    charts: Charts | None = None
    behind: bool = False
    """The charts are still those of an earlier scene."""
    refusal: str = ""
    """This says why there is no path."""

    @property
    def by_lambda(self) -> bool:
        return SWEEP.of(self.scene) == "lambda"

    @property
    def place(self) -> float:
        """Return the user's b or λ. This needs a `standard`."""
        assert self.standard is not None
        offset = self.scene.model.offset
        return self.scene.lam if self.by_lambda else self.standard.offset if offset is None else offset


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, frame = request.scene, Frame(request)
    if not scene.count or scene.model.hard:
        yield frame
        return
    standard, cache = context.solve("standard", scene.training.problem()), context.cache
    frame = replace(frame, standard=standard)
    problem = standard.problem
    if (window := _window(scene, standard)) is None:
        yield frame
        return

    yours = _member("yours", frame.place, context.solve("yours", _at(frame, frame.place), standard), request, cache)
    frame = replace(frame, window=window, yours=yours)
    if scene.count > MAX_PATH_POINTS:
        refusal = f"This chart is drawn for up to {MAX_PATH_POINTS} points, and there are {scene.count:,}."
        frame = replace(frame, refusal=refusal)
    frame = yield from _with_fan(frame, window, context)

    if not frame.refusal:
        if not cache.has("path", _family(scene)) and (not request.quick or scene.count > MAX_LIVE_POINTS):
            last: Charts | None = cache.last("charts")
            comparable = last and last.scene.identity is scene.identity and SWEEP.of(last.scene) == SWEEP.of(scene)
            waiting = replace(frame, charts=last if comparable else None, behind=True)
            yield waiting if _follows_path(scene) else _with_rule(waiting, context)
            if request.quick:
                return
        frame = _with_path(frame, problem, window, context)
    if not (_follows_path(scene) and (frame.refusal or frame.by_lambda) and request.quick):
        frame = _with_rule(frame, context)
    yield frame


def _at(frame: Frame, place: float) -> Problem:
    """Return the problem at this b or λ."""
    assert frame.standard is not None
    problem = frame.standard.problem
    return problem._replace(lam=place) if frame.by_lambda else problem._replace(offset=place)


def _with_fan(frame: Frame, window: tuple[float, float], context: JobContext) -> Generator[Frame, None, Frame]:
    """Solve the fan outwards from the standard SVM, each from its neighbour. For many points, yield it as it grows."""
    standard, request = frame.standard, frame.request
    assert standard is not None
    places, found = _fan_places(frame, standard, window), dict[int, Member]()
    gaps = np.log(np.array(places) / frame.scene.lam) if frame.by_lambda else np.array(places) - standard.offset
    centre, steps = int(np.abs(gaps).argmin()), Steps(context, len(places), "Solving for each line…")
    steps.on_iterate = None  # these are not the user's SVM

    def so_far() -> Frame:
        return replace(frame, fan=tuple(found[each] for each in sorted(found)))

    for done, index in enumerate(sorted(range(len(places)), key=lambda each: abs(each - centre))):
        name, problem = f"fan {index}", _at(frame, places[index])
        if frame.scene.count > MAX_PATH_POINTS and not (request.quick or context.cache.has(name, problem)):
            yield so_far()
        steps.begin(done)
        inner = found.get(index - 1 if index > centre else index + 1)
        solution = steps.solve(name, problem, inner.solution if inner else standard)
        if member := _member(name, places[index], solution, request, context.cache):
            found[index] = member
    context.report(None)
    return so_far()


def _follows_path(scene: Scene) -> bool:
    return OFFSET_RULE.of(scene) == "least-clipped"


def _whole(scene: Scene) -> tuple[float, float]:
    """Return all that the path covers."""
    if SWEEP.of(scene) == "offset":
        return -scene.offset_limit, scene.offset_limit
    decade = round(math.log10(scene.lam), 9)
    return 10.0 ** min(_DECADES[0], math.floor(decade)), 10.0 ** max(_DECADES[1], math.ceil(decade))


def _family(scene: Scene) -> tuple[object, ...]:
    """Return all that the path depends on."""
    return scene.training if SWEEP.of(scene) == "offset" else scene.training.hard, _whole(scene)


def _window(scene: Scene, standard: Solution) -> tuple[float, float] | None:
    low, high = _whole(scene)
    if SWEEP.of(scene) == "lambda":
        return (low, high) if standard.status == "optimal" else None
    if standard.status == "inaccurate" or not high < _MAX_OFFSET:
        return None
    if NEAR_OPTIMUM.of(scene) and low <= standard.offset <= high:
        reach = max(_NEAR, 2 * abs(standard.offset))
        return max(low, standard.offset - reach), min(high, standard.offset + reach)
    return low, high


def _fan_places(frame: Frame, standard: Solution, window: tuple[float, float]) -> list[float]:
    """Space the fan evenly in log λ, or in b more closely near the optimum, where the boundary moves most."""
    if frame.by_lambda:
        return np.geomspace(*window, _FAN_LAMBDAS).tolist()
    reach = np.arcsinh(np.array(window) - standard.offset)
    return (standard.offset + np.sinh(np.linspace(reach[0], reach[1], 2 * _FAN_SIDE + 1))).clip(*window).tolist()


def _member(name: str, place: float, solution: Solution, request: Request, cache: Cache) -> Member | None:
    """Only the user's own SVM is drawn finely, and with its margins."""
    if not solution.sound:
        return None
    yours = name == "yours"
    picture = svm_picture(solution, request, "solutions-fan", cache, name, margins=yours, coarse=not yours)
    return Member(place, solution, picture)


def _with_path(frame: Frame, problem: Problem, window: tuple[float, float], context: JobContext) -> Frame:
    def followed() -> PathEvents | str:
        try:
            return PathEvents.of((cost_path if frame.by_lambda else offset_path)(problem, *_whole(scene), context))
        except (PathTooLong, PathUncertain) as error:
            return f"{error} Try other kernel settings, or the origin among the points."

    scene, cache = frame.scene, context.cache
    if isinstance(story := cache.get("path", _family(scene), followed), str):
        return replace(frame, refusal=story)
    return replace(frame, charts=cache.get("charts", (story, window), lambda: _charts(scene, story, window)))


def _charts(scene: Scene, story: PathEvents, window: tuple[float, float]) -> Charts:
    curves = PathCurves.of(story.path, window)
    return Charts(scene, story, curves, [curves.share_line(point) for point in range(scene.count)])


def _with_rule(frame: Frame, context: JobContext) -> Frame:
    scene, standard, cache = frame.scene, frame.standard, context.cache
    assert standard is not None
    if _follows_path(scene) and frame.refusal:
        return frame
    rule, limit = rule_of(scene), scene.offset_limit
    path = frame.charts.story.path if frame.charts and not frame.behind else None
    warm = Trained(rule, standard, standard, path if isinstance(path, OffsetPath) else None)
    try:
        trained = cache.get(
            "trained", (standard, rule, limit), lambda: train(standard.problem, rule, limit, warm, context)
        )
    except (PathTooLong, PathUncertain):
        return frame
    chosen = _member("chosen", trained.offset, trained.solution, frame.request, cache)
    return replace(frame, trained=trained, chosen=chosen)
