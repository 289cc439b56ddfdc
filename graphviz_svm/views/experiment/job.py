"""This job measures the scene's own sample, and plans the trials on many new ones."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from threading import Event
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.distributions.mixture import Distribution
from graphviz_svm.model.distributions.quadrature import Quadrature
from graphviz_svm.model.stability.deviations import PROBES, Learner, Measured, Tally, Trial, ladder, trial
from graphviz_svm.model.stability.guarantees import guarantees
from graphviz_svm.model.stability.rules import Trained
from graphviz_svm.model.stability.true_risk import TrueRisk
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext, Steps
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture, svm_picture
from graphviz_svm.runtime.truth_picture import TruthPicture, truth_picture
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, DELTA, EPSILON, has_constants, rule_of
from graphviz_svm.views.experiment.settings import DEVIATIONS

WHOLE_NET = 300
"""This is the largest net that is evaluated whole for the scene's own sample."""
_SPREAD, _QUICK_SPREAD = 81, 15  # offsets over all of U_λ
_NEAR, _QUICK_NEAR = 41, 5  # and over the few units around the rule's b, where a wide U_λ has all its detail
_NEAR_REACH = 3.0
SCORE_EDGES = np.linspace(-0.75, 1.5, 37)
"""The scores y·f(x) of new points are counted between these multiples of the clip width."""

Obstacle = Literal["no truth", "too few", "hard margin", "no clip", "too large", "outside"]


@dataclass(frozen=True)
class DeviationPlan:
    """This is the experiment's plan."""

    PACE: ClassVar[float] = 0.3

    distribution: Distribution
    learner: Learner
    size: int
    epsilon: float
    seed: int

    @property
    def offsets(self) -> Floats:
        return self.learner.net(self.epsilon).centres(PROBES)

    def true_risk(self, cancel: Event | None) -> TrueRisk:
        return TrueRisk(Quadrature.of(self.distribution, cancel), self.learner.kernel, np.array(self.learner.origin))

    def tally(self, outcomes: tuple[Trial | None, ...]) -> Tally | None:
        return Tally.of(outcomes, self.size)

    def prepare(self, cancel: Event | None) -> Callable[[Generator], Trial | None]:
        truth, offsets = self.true_risk(cancel), self.offsets
        return lambda rng: trial(self.learner, self.distribution, truth, self.size, offsets, rng, cancel)


def _learner(scene: Scene) -> Learner:
    origin = scene.origin[: scene.dimension]
    return Learner(scene.model.kernel, scene.lam, scene.K, origin, rule_of(scene), CLIP.of(scene))


def obstacle(scene: Scene) -> Obstacle | None:
    """Say why the scene cannot have the experiment."""
    distribution = scene.truth.distribution
    if scene.count < 2:
        return "too few"
    if distribution is None:
        return "no truth"
    if scene.model.hard:
        return "hard margin"
    if not CLIP.of(scene):
        return "no clip"
    if not scene.domain.box.holds(distribution.box.corners[:, : scene.dimension]).all():
        return "outside"
    return None if _learner(scene).bounds.computable else "too large"


def plan_of(scene: Scene) -> DeviationPlan | None:
    distribution = scene.truth.seen_in(scene.dimension)
    if distribution is None or obstacle(scene):
        return None
    return DeviationPlan(distribution, _learner(scene), scene.count, EPSILON.of(scene), DEVIATIONS.seed.of(scene))


class Profile(NamedTuple):
    """A profile is true minus empirical risk against b, for the scene's own sample."""

    offsets: Floats
    deviations: Floats
    on_net: Floats
    """Rows of (b, deviation) are at the net's centres, or those that trials probe. There are none while it is rough."""

    @property
    def rough(self) -> bool:
        return not len(self.on_net)


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    plan: DeviationPlan | None = None
    picture: TruthPicture | None = None
    truth: TrueRisk | None = None
    trained: Trained | None = None
    measured: Measured | None = None
    new_scores: Floats | None = None
    """This is the share of new points between each two of `SCORE_EDGES`."""
    svm: SvmPicture[Solution] | None = None
    profile: Profile | None = None
    ghost: Profile | None = None
    """This is the profile from before an edit, until the new one is ready."""

    @property
    def solution(self) -> Solution | None:
        """Return the SVM of the scene's own sample, if it can be relied on. It needs no true distribution."""
        return self.trained.solution if self.trained and (self.measured or self.plan is None) else None

    @property
    def bound(self) -> float | None:
        """Return the bound (7), if it covers this rule and δ."""
        delta = DELTA.of(self.scene)
        proved = guarantees(self.plan.learner, delta) if self.plan else []
        return next((float(each.deviation(self.scene.count, delta)) for each in proved if each.equation == "(7)"), None)


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, plan = request.scene, plan_of(request.scene)
    frame = Frame(request, plan, truth_picture(scene, request.viewports.get("experiment-data"), context.cache))
    if plan:
        frame = _fitted(frame, plan, context)
    elif obstacle(scene) == "no truth" and has_constants(scene) and CLIP.of(scene):
        trained = _trained(scene, _learner(scene), context)
        if trained.solution.sound and trained.solution.function:
            pane = "experiment-data" if "experiment-data" in request.viewports else "experiment-histogram"
            frame = replace(frame, trained=trained, svm=svm_picture(trained.solution, request, pane, context.cache))
    if plan is None or frame.measured is None:
        yield frame
        return
    profiles, key = context.part("profiles", scene.identity).cache, (frame.trained, frame.truth, plan.epsilon)
    if not profiles.has("profile", key):
        # The profile takes many solves, and a drag must not wait for them.
        yield replace(frame, ghost=profiles.last("profile"))
        if request.quick:
            return
    profile = profiles.get("profile", key, lambda: _profile(frame, True, context))
    yield replace(frame, profile=profile)
    if profile and profile.rough and not request.quick:
        yield replace(frame, profile=profiles.put("profile", key, _profile(frame, False, context)))


def _trained(scene: Scene, learner: Learner, context: JobContext) -> Trained:
    sample, cache = scene.sample, context.cache
    return cache.get("trained", (sample, learner), lambda: learner.train(*sample, cache.last("trained"), context))


def _fitted(frame: Frame, plan: DeviationPlan, context: JobContext) -> Frame:
    learner, cache = plan.learner, context.cache
    truth = cache.get("truth", (plan.distribution, learner.kernel, learner.origin), lambda: plan.true_risk(context))
    trained = _trained(frame.scene, learner, context)
    measured, scores = cache.get("measured", (trained, truth), lambda: _measured(learner, trained.solution, truth))
    svm = svm_picture(trained.solution if measured else None, frame.request, "experiment-data", cache)
    return replace(frame, truth=truth, trained=trained, measured=measured, new_scores=scores, svm=svm)


def _measured(learner: Learner, solution: Solution, truth: TrueRisk) -> tuple[Measured | None, Floats | None]:
    """Return the SVM's risks, and the shares of new points by their scores."""
    if solution.function is None or not solution.sound:
        return None, None
    values = truth.at_nodes(solution.function)
    return learner.measure(solution, truth, values), truth.shares(values, learner.clip * SCORE_EDGES)


def _profile(frame: Frame, rough: bool, context: JobContext) -> Profile | None:
    plan, trained, truth = frame.plan, frame.trained, frame.truth
    if not (plan and trained and truth and frame.measured):
        return None
    net = plan.learner.net(plan.epsilon)
    centres = np.zeros(0) if rough else net.centres(WHOLE_NET if net.size <= WHOLE_NET else PROBES)
    spread = np.linspace(-net.limit, net.limit, _QUICK_SPREAD if rough else _SPREAD)
    near = trained.offset + np.linspace(-_NEAR_REACH, _NEAR_REACH, _QUICK_NEAR if rough else _NEAR)
    offsets = np.unique(np.r_[centres, spread, near[np.abs(near) <= net.limit]])
    solving = Steps(context, len(offsets), "Solving at each offset…")
    deviations, found = np.empty(len(offsets)), plan.learner.deviations(trained.solution, offsets, truth, solving)
    for index in range(len(offsets)):
        solving.begin(index)
        deviations[index] = next(found)
    on_net, solved = np.c_[centres, deviations[offsets.searchsorted(centres)]], np.isfinite(deviations)
    if not solved.any():
        return None
    return Profile(offsets[solved], deviations[solved], on_net[np.isfinite(on_net[:, 1])])


def trials_csv(plan: DeviationPlan, trials: tuple[Trial | None, ...]) -> bytes:
    """Write one row for each measured function, with every digit. A trial that failed has one row, with no numbers."""
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(
        ["seed", "trial", "n", "rule", "offset", "true_risk", "empirical_risk", "deviation", "true_risk_error"]
    )
    rule, offsets = plan.learner.rule.name, plan.offsets.tolist()
    for number, each in enumerate(trials, 1):
        if each is None:
            rows.writerow([plan.seed, number, plan.size, rule, *[""] * 5])
            continue
        for size, (offset, true, empirical, error) in zip(ladder(plan.size), each.measured.tolist(), strict=True):
            rows.writerow([plan.seed, number, size, rule, offset, true, empirical, true - empirical, error])
        for offset, deviation in zip(offsets, each.fixed.tolist(), strict=True):
            rows.writerow([plan.seed, number, plan.size, "net", offset, "", "", deviation, ""])
    return text.getvalue().encode()
