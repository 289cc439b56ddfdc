"""The charts of many samples follow the findings, and are painted again only when those change."""

import math

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.tails import exceeding, shares
from graphviz_svm.views.experiment import style
from graphviz_svm.views.experiment.findings import Findings, Limit
from graphviz_svm.views.experiment.job import Frame, obstacle
from graphviz_svm.views.experiment.sentences import NEEDS
from graphviz_svm.views.experiment.settings import DEVIATIONS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key

_FARTHEST = 1e5  # a bound beyond this would leave the measurements no room, and is named at the edge
_LEVELS = 240


def smallest(findings: Findings) -> float:
    """Return the least deviation that is told from 0."""
    return 0.01 / math.sqrt(findings.plan.size)


def deviation_range(findings: Findings) -> tuple[float, float]:
    return smallest(findings), 2.5 * min(_FARTHEST, max([1.0, *(each.value for each in findings.limits)]))


class FindingsChart(ChartPane[Frame]):
    logs = True, True

    def set_up(self) -> None:
        self.findings: Findings | None = None
        self._shown: object = ()

    def show_frame(self, frame: Frame, stopped: bool) -> None:
        self.frame, self.findings = frame, Findings.of(frame)
        shown = (
            self.findings,
            obstacle(frame.scene),
            frame.scene.settings,
            self.document.in_gesture,
            self.workspace.details,
        )
        if shown != self._shown:
            self._shown = shown
            super().show_frame(frame, stopped)

    def describe(self) -> None:
        if self.findings is None:
            self.show_nothing(caption=NEEDS[obstacle(self.scene) or "no truth"])
        else:
            self.plot.set_legend(self.describe_findings(self.findings))

    def describe_findings(self, findings: Findings) -> list[Key]:
        """Set the range and the caption, and return the legend."""
        raise NotImplementedError

    def draw(self, easel: Easel) -> None:
        if self.findings is None:
            easel.wash(theme.colour(roles.DESK))
        else:
            self.draw_findings(easel, self.findings)

    def draw_findings(self, easel: Easel, findings: Findings) -> None:
        raise NotImplementedError

    def limits(self, findings: Findings) -> list[Limit]:
        """Return the bounds that are drawn: the sharpest, and with Details the others too."""
        return findings.limits if self.workspace.details else findings.limits[:1]

    def bound_keys(self, limits: list[Limit]) -> list[Key]:
        names = ["guarantee", *(style.NAMES[each.equation] for each in limits[1:])]
        return [Key(style.BOUNDS[each.equation], name) for each, name in zip(limits, names, strict=False)]

    def shade(self, easel: Easel, left: float = 0.0, bottom: float = 0.0) -> None:
        """Shade where a bound says nothing: right of `left` and above `bottom`."""
        xs, ys = np.array([left, np.inf, np.inf, left]), np.array([bottom, bottom, np.inf, np.inf])
        easel.fill([self.pixels(xs, ys)], style.SAYS_NOTHING)

    def name_axes(self, easel: Easel, across: str, up: str) -> None:
        easel.label((easel.mapping.width, easel.mapping.height), across, anchor=(1, 1))
        easel.label((0, 0), up)

    # For charts of a probability against a level of deviation

    @property
    def levels(self) -> Floats:
        return np.logspace(self.box.left, self.box.right, _LEVELS)

    def least_chance(self, findings: Findings) -> float:
        return min(0.3 / DEVIATIONS.count.of(self.scene), findings.delta / 3)

    def draw_tail(self, easel: Easel, values: Floats, with_interval: bool) -> None:
        """Draw the share of `values` above each level, as a staircase."""
        levels = self.levels
        edges = np.unique(np.r_[levels[[0, -1]], values[values > levels[0]]]) if len(values) < _LEVELS else levels
        tail = shares(exceeding(values, edges[:-1]), len(values))
        xs = edges.repeat(2)[1:-1]
        if with_interval:
            outline = self.pixels(np.r_[xs, xs[::-1]], np.r_[tail.high.repeat(2), tail.low.repeat(2)[::-1]])
            easel.fill([outline], style.INTERVAL)
        self.draw_curve(easel, xs, tail.value.repeat(2), style.MEASURED)
