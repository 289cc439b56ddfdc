"""Findings are the trials so far, together with the bounds that cover them."""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.deviations import Learner, Net, Tally, Trial, ladder
from graphviz_svm.model.stability.guarantees import Guarantee, guarantees
from graphviz_svm.model.stability.tails import quantile
from graphviz_svm.runtime.trials import Results
from graphviz_svm.scene.shared_settings import DELTA
from graphviz_svm.views.experiment.job import DeviationPlan, Frame


class Limit(NamedTuple):
    """A limit is a bound that covers the rule, at the scene's δ."""

    guarantee: Guarantee
    value: float
    """This is the bound at the scene's n."""
    first_useful: int
    sizes: Floats
    """These rise over a little more than the ladder of sample sizes."""
    values: Floats

    @property
    def equation(self) -> str:
        return self.guarantee.equation


@lru_cache(maxsize=4)
def _limits(learner: Learner, size: int, delta: float) -> list[Limit]:
    rungs, limits = ladder(size), []
    sizes = np.geomspace(rungs[0] / 1.4, rungs[-1] * 1.6, 30)
    # (6) is a little sharper than (7), but it is (7) that the view Bounds and the lessons quote.
    for each in sorted(guarantees(learner, delta), key=lambda each: each.equation == "(6)"):
        values = each.deviation(np.r_[size, sizes], delta)
        limits.append(Limit(each, float(values[0]), each.first_useful(delta), sizes, values[1:]))
    return limits


@lru_cache(maxsize=2)
def _quantiles(results: Results[Trial | None], delta: float) -> Floats:
    columns = results.tally.by_size.T if results.tally else ()
    return np.array([quantile(column, delta) for column in columns]).reshape(-1, 3)


class Findings(NamedTuple):
    """The experiment's findings, which compare equal for as long as nothing in them changes."""

    plan: DeviationPlan
    delta: float
    results: Results[Trial | None]

    @staticmethod
    def of(frame: Frame) -> "Findings | None":
        trials = frame.trials
        return Findings(cast(DeviationPlan, trials.plan), DELTA.of(frame.scene), trials) if trials else None

    @property
    def trials(self) -> tuple[Trial | None, ...]:
        return self.results.outcomes

    @property
    def tally(self) -> Tally | None:
        return self.results.tally

    @property
    def net(self) -> Net:
        return self.plan.learner.net(self.plan.epsilon)

    @property
    def limits(self) -> list[Limit]:
        """The first is the one that is called the guarantee."""
        return _limits(self.plan.learner, self.plan.size, self.delta)

    @property
    def quantiles(self) -> Floats:
        """Return the 1 − δ quantile and the ends of its interval at each size of the ladder, once there is a tally."""
        return _quantiles(self.results, self.delta)
