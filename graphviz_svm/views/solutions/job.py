"""The job of the Solutions view: one SVM, the fan that it belongs to, and the exact path through them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import is_flat
from graphviz_svm.model.stability.path import OffsetPath, PathUncertain, cost_path, offset_path
from graphviz_svm.model.stability.path_story import Curves, Story
from graphviz_svm.model.stability.path_walk import PathTooLong
from graphviz_svm.model.stability.rules import Trained, solved, train
from graphviz_svm.model.svm.field import Field, Paths
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Problem, Solution
from graphviz_svm.runtime.frame import BaseFrame, Request
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import OFFSET_RULE, rule_of
from graphviz_svm.views.solutions.settings import NEAR_OPTIMUM, SWEEP

MAX_PATH_POINTS = 500
MAX_LIVE_POINTS = 60
"""With more, the path waits for the end of a drag."""
_DECADES = -6, 2  # of λ, as on its slider
_FAN_SIDE, _FAN_LAMBDAS = 6, 9
_NEAR = 2.5  # how far the offsets near the optimum reach, at least
_MAX_OFFSET = 1e12  # beside a larger b, the margin's 1 is lost in rounding
_GRAPH_LIMIT = 50.0


@dataclass(frozen=True, eq=False)
class Member:
    """One SVM of the family, as it is drawn."""

    place: float
    """Its b or λ."""
    solution: Solution
    outline: Paths
    """The boundary; in 1-D, the graph of f."""
    margins: Paths
    field: Field | None


@dataclass(frozen=True, eq=False)
class Charts:
    scene: Scene
    """The one that the path was followed for."""
    story: Story
    curves: Curves
    lines: list[Floats]
    """Each point's α/C."""


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    standard: Solution | None = None
    window: tuple[float, float] | None = None
    """The b or λ that are swept. None if there is no family to show."""
    yours: Member | None = None
    fan: tuple[Member, ...] = ()
    trained: Trained | None = None
    chosen: Member | None = None
    """What the offset rule gives."""
    charts: Charts | None = None
    behind: bool = False
    """The charts are still those of an earlier scene."""
    refusal: str = ""
    """Why there is no path."""

    @property
    def by_lambda(self) -> bool:
        return SWEEP.of(self.scene) == "lambda"

    @property
    def place(self) -> float:
        """The user's b or λ. Only with a `standard`."""
        assert self.standard is not None
        offset = self.scene.model.offset
        return self.scene.lam if self.by_lambda else self.standard.offset if offset is None else offset


def compute(request: Request, earlier: Frame | None, cancel: Event | None) -> Iterator[Frame]:
    scene, frame = request.scene, Frame(request)
    if not scene.count or scene.model.hard:
        yield frame
        return
    before = earlier or frame
    X, y = scene.sample
    problem = Problem(X - scene.origin_place, y, scene.model.kernel, scene.lam, None)
    frame = replace(frame, standard=(standard := solved(problem, before.standard, cancel)))
    if (window := _window(scene, standard)) is None:
        yield frame
        return

    def member(place: float, old: Member | None, warm: Solution, full: bool = False) -> Member | None:
        wanted = problem._replace(lam=place) if frame.by_lambda else problem._replace(offset=place)
        solution = solved(wanted, old.solution if old else warm, cancel)
        if (
            old
            and old.solution is solution
            and before.request.viewports.get("solutions-fan") == request.viewports.get("solutions-fan")
        ):
            return old
        return _drawn(place, solution, request, full)

    frame = replace(frame, window=window, yours=member(frame.place, before.yours, standard, True))
    places, fan = _fan_places(frame, standard, window), list[Member]()
    for index, place in enumerate(places):
        old = before.fan[index] if len(before.fan) == len(places) else None
        if found := member(place, old, fan[-1].solution if fan else standard):
            fan.append(found)
    frame = replace(frame, fan=tuple(fan))

    charts = before.charts
    if scene.count > MAX_PATH_POINTS:
        refusal = (
            f"The exact path is followed for up to {MAX_PATH_POINTS} points, and there are {scene.count:,}. "
            "Each SVM of the fan is still solved exactly."
        )
        frame = replace(frame, refusal=refusal)
    elif charts and _family(charts.scene) == _family(scene):
        frame = replace(
            frame, charts=charts if charts.curves.window == window else _charts(scene, charts.story, window)
        )
    else:
        if not request.quick or scene.count > MAX_LIVE_POINTS:
            comparable = charts and SWEEP.of(charts.scene) == SWEEP.of(scene)
            comparable = comparable and before.scene.identity is scene.identity
            waiting = replace(frame, charts=charts if comparable else None, behind=True)
            yield waiting if _follows_path(scene) else _with_rule(waiting, before, cancel)
            if request.quick:
                return
        frame = _with_path(frame, problem, window, cancel)
    if not (_follows_path(scene) and (frame.refusal or frame.by_lambda) and request.quick):
        frame = _with_rule(frame, before, cancel)
    yield frame


def _follows_path(scene: Scene) -> bool:
    return OFFSET_RULE.of(scene) == "least-clipped"


def _whole(scene: Scene) -> tuple[float, float]:
    """All that the path covers."""
    if SWEEP.of(scene) == "offset":
        return -scene.offset_limit, scene.offset_limit
    decade = round(math.log10(scene.lam), 9)
    return 10.0 ** min(_DECADES[0], math.floor(decade)), 10.0 ** max(_DECADES[1], math.ceil(decade))


def _family(scene: Scene) -> tuple[object, ...]:
    """All that the path depends on."""
    lam = scene.lam if SWEEP.of(scene) == "offset" else None
    return scene.points, scene.dimension, scene.origin, scene.model.kernel, lam, _whole(scene)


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
    """Even in log λ. In b, closer together near the optimum, where the boundary moves most."""
    if frame.by_lambda:
        return np.geomspace(*window, _FAN_LAMBDAS).tolist()
    reach = np.arcsinh(np.array(window) - standard.offset)
    return (standard.offset + np.sinh(np.linspace(reach[0], reach[1], 2 * _FAN_SIDE + 1))).clip(*window).tolist()


def _drawn(place: float, solution: Solution, request: Request, full: bool) -> Member | None:
    scene, view = request.scene, request.viewports.get("solutions-fan")
    if solution.status not in ("optimal", "one_class") or solution.function is None:
        return None
    if view is None:
        return Member(place, solution, [], [], None)
    straight = isinstance(solution.problem.kernel, Linear)
    columns, rows = view.samples(scene.dimension)
    shape = (columns, rows) if full else (2, 2) if straight else (columns // 2 + 2, rows // 2 + 2)
    field = Field.of(solution.function, scene.origin_place, view.box, shape, straight)
    if scene.dimension == 1:
        ends = np.c_[field.xs, field.values][[0, -1]]
        return Member(place, solution, [ends if straight else field.graph(_GRAPH_LIMIT)], [], field)
    if is_flat(solution):
        return Member(place, solution, [], [], field)
    boundary, *margins = field.contours(*((0, -1, 1) if full else (0,)))
    return Member(place, solution, boundary, [path for level in margins for path in level], field)


def _with_path(frame: Frame, problem: Problem, window: tuple[float, float], cancel: Event | None) -> Frame:
    try:
        path = (cost_path if frame.by_lambda else offset_path)(problem, *_whole(frame.scene), cancel)
    except (PathTooLong, PathUncertain) as error:
        return replace(frame, refusal=f"{error} Try other kernel settings, or the origin among the points.")
    return replace(frame, charts=_charts(frame.scene, Story.of(path), window))


def _charts(scene: Scene, story: Story, window: tuple[float, float]) -> Charts:
    curves = Curves.of(story.path, window)
    return Charts(scene, story, curves, [curves.share_line(point) for point in range(scene.count)])


def _with_rule(frame: Frame, before: Frame, cancel: Event | None) -> Frame:
    scene, standard = frame.scene, frame.standard
    assert standard is not None
    rule, trained = rule_of(scene), before.trained
    if _follows_path(scene) and frame.refusal:
        return frame
    same = before.standard is standard and before.scene.offset_limit == scene.offset_limit
    if not (trained and same and trained.rule == rule):
        path = frame.charts.story.path if frame.charts and not frame.behind else None
        warm = Trained(rule, standard, standard, path if isinstance(path, OffsetPath) else None)
        try:
            trained = train(standard.problem, rule, scene.offset_limit, warm, cancel)
        except (PathTooLong, PathUncertain):
            return frame
    kept = trained is before.trained and before.request.viewports.get("solutions-fan") == frame.request.viewports.get(
        "solutions-fan"
    )
    chosen = before.chosen if kept else _drawn(trained.offset, trained.solution, frame.request, False)
    return replace(frame, trained=trained, chosen=chosen)
