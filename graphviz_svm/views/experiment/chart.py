"""The styles and marks that the charts of many samples share. Each idea of the experiment has one colour."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Area, Mark
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.tails import exceeding, shares
from graphviz_svm.pictures.charts import NO_CHART, curve, span
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.experiment.findings import Findings, Limit
from graphviz_svm.views.experiment.job import Frame, obstacle
from graphviz_svm.views.experiment.sentences import BOUND_NAMES, NEEDS, UNCERTAIN
from graphviz_svm.views.experiment.settings import DEVIATIONS

MEASURED = Stroke(roles.ACCENT, 2.2)
WHISKER = Stroke(roles.INK, 1.0, opacity=0.7)
DOT = Marker("circle", 4.0, roles.PAPER, roles.ACCENT, 1.0)
BOUNDS = {
    "(7)": Stroke(roles.WARNING, 2.0),
    "(6)": Stroke(roles.WARNING, 1.4, (6, 3)),
    "(8)": Stroke(roles.role("fixed-offset-bound", "#8a5a00", "#dda861"), 1.8, (2, 2)),
}
_INTERVAL, _SAYS_NOTHING = Fill(roles.ACCENT, 0.3), Fill(roles.MUTED, 0.13)
_LEVELS = 240


def empty_chart(scene: Scene, notice: Notice | None = None, otherwise: str = NEEDS["no truth"]) -> Picture:
    """Return a grey chart, whose caption says what the experiment needs, if anything stands in its way."""
    why = obstacle(scene)
    caption = Caption(NEEDS[why] if why else otherwise, roles.MUTED)
    return Picture(marks=[NO_CHART], caption=caption, notice=notice)


def no_svm(frame: Frame) -> Picture:
    """Return a grey chart that says why the scene's own sample has not been measured."""
    if frame.trained and frame.solution is None:
        return empty_chart(frame.scene, Notice(UNCERTAIN), "")
    return empty_chart(frame.scene, otherwise="Solving was stopped." if frame.stopped else "Solving…")


def drawn_limits(findings: Findings, context: Context) -> list[Limit]:
    """Return the guarantee, and with Details the others too."""
    return findings.limits if context.details else findings.limits[:1]


def named_limits(limits: list[Limit]) -> Iterator[tuple[Limit, Stroke, str]]:
    """Yield each bound with its stroke and its name. The first is simply the guarantee."""
    for index, limit in enumerate(limits):
        yield limit, BOUNDS[limit.equation], BOUND_NAMES[limit.equation] if index else "guarantee"


def says_nothing(left: float = 0.0, bottom: float = 0.0) -> Mark:
    """Shade where a bound says nothing: right of `left` and above `bottom`."""
    return span(left, np.inf, _SAYS_NOTHING, bottom=bottom)


# For charts of a chance against a level of deviation


def tail_axes(findings: Findings, scene: Scene, right: float, top: float, name: str) -> Axes:
    """Start the axes at the least deviation that is told from 0, and below the least chance that samples can show."""
    left, bottom = 0.01 / math.sqrt(findings.plan.size), min(0.3 / DEVIATIONS.count.of(scene), findings.delta / 3)
    return Axes.over((left, right), (bottom, top), Axis("difference", log=True), Axis(name, log=True))


def levels_in(mapping: Mapping) -> Floats:
    """Return levels of deviation that are evenly spread across the chart."""
    return np.logspace(mapping.box.left, mapping.box.right, _LEVELS)


def staircase(levels: Floats, values: Floats, name: str, with_interval: bool) -> Iterator[Mark]:
    """Draw the share of `values` above each level."""
    edges = np.unique(np.r_[levels[[0, -1]], values[values > levels[0]]]) if len(values) < len(levels) else levels
    tail, xs = shares(exceeding(values, edges[:-1]), len(values)), edges.repeat(2)[1:-1]
    if with_interval:
        outline = pairs(np.r_[xs, xs[::-1]], np.r_[tail.high.repeat(2), tail.low.repeat(2)[::-1]])
        yield Area([outline], _INTERVAL, name="95 % interval")
    yield curve(xs, tail.value.repeat(2), MEASURED, name)
