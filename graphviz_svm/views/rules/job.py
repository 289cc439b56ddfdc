"""This job trains the SVM of every rule, and computes what each rule minimises against b."""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.losses import clipped, hinge, zero_one
from graphviz_svm.model.stability.path import OffsetPath
from graphviz_svm.model.stability.risk_curve import RiskCurve
from graphviz_svm.model.stability.rules import (
    RULES,
    RuleName,
    Trained,
    least_clipped,
    needs_search,
    standard_errors,
    train,
    whole_path,
)
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.fits import objective_curves
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE, rule_of
from graphviz_svm.views.rules.settings import WHOLE_RANGE

Window = tuple[float, float]

_PATIENCE, _PATIENCE_IF_NEEDED = 0.03, 0.12
"""A frame goes ahead of a path that takes more seconds than this: if the rule does not need it, and if it does."""
_LIVE = 0.01  # seconds. A slower path waits for the end of a drag
_ENDS = "low-end", "high-end"
_OBJECTIVE_SAMPLES = 161
_WIDEST_WINDOW = 1e100


class Graph(NamedTuple):
    """What a rule minimises, against b."""

    outline: Floats
    """The polyline, as far as it lies in the frame's window."""
    minimisers: Floats
    """The (k, 2) intervals on which it is least."""
    stale: bool = False
    """The graph is still that of an earlier scene."""

    @property
    def peak(self) -> float:
        return float(self.outline[:, 1].max(initial=0))


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    standard: Solution | None = None
    trained: dict[RuleName, Trained] = field(default_factory=dict)
    """This is empty without a sound standard SVM. "least-clipped" is missing while it is sought, or if refused."""
    chosen: SvmPicture[Solution] | None = None
    others: dict[RuleName, SvmPicture[Solution]] = field(default_factory=dict)
    """These picture the SVMs of the other rules that are shown."""
    window: Window = (-2.5, 2.5)
    errors: RiskCurve | None = None
    risks: RiskCurve | None = None
    objective: Floats | None = None
    """This is J against b, as a polyline."""
    pending: bool = False
    """The path is still being followed. Until it is done, `risks` and `objective` are those of an earlier scene,
    and so is the b of "least-clipped", if that has one.
    """
    path: OffsetPath | str | None = None

    def result(self, name: RuleName | None = None) -> Trained | None:
        """Return the result of the scene's rule or another, if it is certified."""
        trained = self.trained.get(name or OFFSET_RULE.of(self.scene))
        return trained if trained and trained.sound else None

    @property
    def shown(self) -> dict[RuleName, Trained]:
        """Return the results to draw. The ends of the standard SVM's interval count if there is one, or when chosen."""
        return {
            name: result
            for name in RULES
            if (result := self.result(name))
            and (name not in _ENDS or name == OFFSET_RULE.of(self.scene) or result.solution is not self.standard)
        }

    @cached_property
    def loss_spots(self) -> Floats | None:
        """Return each point's margin and its hinge, clipped and 0–1 loss, in the shape (3, n, 2)."""
        if (result := self.result()) is None:
            return None
        margins = result.margins
        losses = hinge(margins), clipped(margins, CLIP.of(self.scene)), zero_one(margins)
        return np.array([np.c_[margins, loss] for loss in losses])

    @cached_property
    def objective_graph(self) -> Graph | None:
        if self.objective is None or self.standard is None:
            return None
        return Graph(_cut(self.objective, self.window), np.array([self.standard.optimal_offsets]), self.pending)

    @cached_property
    def mistakes_graph(self) -> Graph | None:
        if (errors := self.errors) is None:
            return None
        return Graph(_cut(errors.outline() * (1, self.scene.count), self.window), errors.minimisers())

    @cached_property
    def clipped_graph(self) -> Graph | None:
        if (risks := self.risks) is None:
            return None
        return Graph(_cut(risks.outline(), self.window), risks.minimisers(), self.pending)


def _cut(outline: Floats, window: Window) -> Floats:
    """Return the part of a polyline that lies between two offsets."""
    inside = outline[(window[0] <= outline[:, 0]) & (outline[:, 0] <= window[1])]
    first, last = (
        [[end, np.interp(end, *outline.T)]] if len(outline) and outline[0, 0] < end < outline[-1, 0] else inside[:0]
        for end in window
    )
    return np.r_[first, inside, last]


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    """Where the path is slow, a frame without it comes first."""
    scene, cache = request.scene, context.cache
    if not scene.count:
        yield Frame(request)
        return
    standard = context.solve("standard", scene.training.problem())
    problem = standard.problem
    if not standard.sound:
        yield Frame(request, standard)
        return

    limit, rule = scene.offset_limit if problem.lam else math.inf, rule_of(scene, "least-clipped")
    search, trained = needs_search(standard, rule), {}
    for name in RULES:
        if name != "least-clipped" or not (search or rule.refusal(problem.lam)):
            each, warm = rule_of(scene, name), cache.last(name) if name == "fixed" else None
            fit = partial(train, problem, each, limit, warm or standard, context)
            trained[name] = cache.get(name, (standard, each, limit), fit)
    frame = Frame(request, standard, trained, errors=standard_errors(standard, min(limit, _WIDEST_WINDOW)))

    if problem.lam and not cache.has("path", (standard, limit)):
        seconds = cache.find("seconds of the last path", scene.identity) or math.inf
        chosen, waits = search and OFFSET_RULE.of(scene) == rule.name, request.quick and seconds > _LIVE
        if waits or seconds > (_PATIENCE_IF_NEEDED if chosen else _PATIENCE):
            yield _framed(_before_the_path(frame, chosen, context), cache)
            if waits:
                return
        started = time.perf_counter()
        cache.put("path", (standard, limit), whole_path(problem, limit, context))
        cache.put("seconds of the last path", scene.identity, time.perf_counter() - started)
    if (path := cache.find("path", (standard, limit))) is not None:
        found = cache.get("search", (standard, path, rule), lambda: least_clipped(standard, rule, path, context))
        if search or found.sound:
            trained = trained | {rule.name: found}
        frame = replace(frame, trained=trained, risks=found.risks, path=path)

    frame = _framed(frame, cache)
    if isinstance(path, OffsetPath):
        objectives: Iterable[Floats | None] = [_objective(path, frame.window, standard)]
    elif "rules-objective" in request.viewports:  # with no path, its curve takes a solve for each sample
        curves = objective_curves(standard, frame.window, request.quick, context, with_penalty=False)
        objectives = (np.c_[curve.outline()[:2]] for curve in curves)
    else:
        objectives = [None]
    for objective in objectives:
        yield cache.put("frame with a path", scene.identity, replace(frame, objective=objective))


def _before_the_path(frame: Frame, chosen: bool, context: JobContext) -> Frame:
    """Add the last curves, and if "least-clipped" is `chosen`, the SVM at its last b."""
    assert frame.standard is not None
    stale: Frame = context.cache.find("frame with a path", frame.scene.identity) or Frame(frame.request)
    trained = frame.trained
    if chosen and (last := stale.result("least-clipped")):
        solution = context.solve("at the last b", frame.standard.problem._replace(offset=last.offset), last.solution)
        trained = trained | {"least-clipped": Trained(rule_of(frame.scene), solution, frame.standard)}
    return replace(frame, trained=trained, risks=stale.risks, objective=stale.objective, pending=True)


def _framed(frame: Frame, cache: Cache) -> Frame:
    """Add the pictures and the range of b to a frame."""
    result, scene, request = frame.result(), frame.scene, frame.request
    chosen = svm_picture(result.solution if result else None, request, "rules-svm", cache, margins=True)
    others = {
        name: picture
        for name, other in frame.shown.items()
        if name != OFFSET_RULE.of(scene)
        and (picture := svm_picture(other.solution, request, "rules-svm", cache, name, coarse=True))
    }
    window = cache.put("window", scene.identity, _window(frame, cache.find("window", scene.identity)))
    return replace(frame, chosen=chosen, others=others, window=window)


def _window(frame: Frame, last: Window | None) -> Window:
    """Return a range that holds every rule's choice. In a drag it stays as it is for as long as it holds them."""
    scene = frame.scene
    if WHOLE_RANGE.of(scene) and not scene.model.hard:
        limit = min(1.04 * scene.offset_limit, _WIDEST_WINDOW)
        return -limit, limit
    # A far b that nobody chose, and that no chart on show is about, would squeeze the others into a few pixels.
    ignored = {"fixed"} if "rules-clipped" in frame.request.viewports else {"fixed", "least-clipped"}
    shown = [frame.result(name) for name in RULES if name not in ignored or OFFSET_RULE.of(scene) == name]
    offsets = [trained.offset for trained in shown if trained]
    low, high = min(offsets), max(offsets)
    if (frame.request.quick or frame.pending) and last and last[0] <= low and high <= last[1]:
        return last
    half = 2.0 * 2 ** (math.ceil(2 * math.log2(max(1.0, 0.45 * (high - low), 1e-3 * abs(high)))) / 2)
    centre = round((low + high) / 2 / (half / 4)) * (half / 4)
    return centre - half, centre + half


def _objective(path: OffsetPath, window: Window, standard: Solution) -> Floats:
    """Sample J over the part of the window that is in U_λ, since it is curved between breakpoints."""
    low, high = np.clip(window, path.offsets[0], path.offsets[-1])
    offsets = np.unique(np.r_[np.linspace(low, high, _OBJECTIVE_SAMPLES), standard.offset_interval].clip(low, high))
    h, y = path.values_at(offsets), path.problem.y
    squares = (path.alphas_at(offsets) * y * h).sum(axis=1)
    return np.c_[offsets, path.problem.lam * squares + hinge(y * (h + offsets[:, None])).mean(axis=1)]
