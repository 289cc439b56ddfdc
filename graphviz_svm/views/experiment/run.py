"""The state of the experiment as the panes see it, and the commands that start and stop it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.deviations import Learner, Net, Tally, Trial, ladder
from graphviz_svm.model.stability.guarantees import Guarantee, guarantees
from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.trials import Experiment, Order, part_for
from graphviz_svm.scene import deviations_edits
from graphviz_svm.views.experiment.job import Frame, Samples, order_of, plan_of

_PACE = 0.3  # seconds between updates of the four charts


class Limit(NamedTuple):
    """A bound that covers the rule, at the scene's δ."""

    guarantee: Guarantee
    value: float
    """At the scene's n."""
    first_useful: int
    sizes: Floats
    """Rising, over a little more than the ladder of sample sizes."""
    values: Floats

    @property
    def equation(self) -> str:
        return self.guarantee.equation


@lru_cache(maxsize=4)
def _limits(learner: Learner, size: int, delta: float) -> list[Limit]:
    rungs, limits = ladder(size), []
    sizes = np.geomspace(rungs[0] / 1.4, rungs[-1] * 1.6, 30)
    for each in guarantees(learner, delta):
        values = each.deviation(np.r_[size, sizes], delta)
        limits.append(Limit(each, float(values[0]), each.first_useful(delta), sizes, values[1:]))
    return limits


@dataclass(frozen=True, eq=False)
class Findings:
    """A plan, its trials so far, and the bounds that cover it."""

    plan: Samples
    delta: float
    trials: tuple[Trial | None, ...]

    @cached_property
    def tally(self) -> Tally | None:
        return Tally.of(self.trials, self.plan.size)

    @cached_property
    def net(self) -> Net:
        return self.plan.learner.net(self.plan.epsilon)

    @property
    def limits(self) -> list[Limit]:
        """Sharpest first."""
        return _limits(self.plan.learner, self.plan.size, self.delta)


class Run(QObject):
    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.experiment = Experiment(document, order_of, self, _PACE)
        self.findings: Findings | None = None
        """The same object for as long as nothing in it changes."""

    def follow(self, frame: Frame) -> None:
        """Bring `findings` up to date with the frame's scene and the trials."""
        scene, before = frame.scene, self.findings
        if (plan := plan_of(scene)) is None:
            self.findings = None
            return
        trials = part_for(Order(plan, scene.deviations.asked), frame.results or self.experiment.latest).outcomes
        if not before or (before.plan, before.delta, len(before.trials)) != (plan, scene.bounds.delta, len(trials)):
            self.findings = Findings(plan, scene.bounds.delta, trials)

    def start(self) -> None:
        self._document.edit("Run experiment", deviations_edits.run)

    def stop(self) -> None:
        self._document.edit("Stop experiment", lambda scene: deviations_edits.stop(scene, self.experiment.done))
