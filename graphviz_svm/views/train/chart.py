"""This chart has the objectives against the steps. Its curves grow as the run is played."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor, Text, Widget
from graphviz_svm.marks.mapping import pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Mark, upright
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.training.run import Run
from graphviz_svm.model.training.smo import SmoRun
from graphviz_svm.pictures.charts import curve, growing
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.train import sentences
from graphviz_svm.views.train.job import Frame
from graphviz_svm.views.train.settings import DECAY, METHOD, RATE

_WIDE_RANGE = 8  # objectives that rise to this many times the least are plotted on a log scale
_CROWDED = 150  # steps, whose zigzag needs a thin pen


def objectives(frame: Frame, context: Context) -> Picture:
    if (run := frame.run) is None:
        waiting = Caption("Training runs again when you let go.", roles.MUTED)
        return Picture(caption=waiting) if frame.waiting else Picture(controls=_rate(context))
    axes, steps, objective = _axes(frame, run), frame.timeline.places(frame.step), run.objective[: frame.step + 1]
    cost = Stroke(roles.INK, 2.2 if run.length < _CROWDED else 1.0)
    least = curve(np.array([-np.inf, np.inf]), frame.least, roles.EXACT, "the least cost")
    marks: list[Mark] = [least, upright(steps[-1], roles.GUIDE)]
    if isinstance(run, SmoRun):
        dual = run.dual[: frame.step + 1].clip(min=frame.least * 1e-30)  # 0 is far below a log scale
        outline = np.r_[pairs(steps, objective), pairs(steps, dual)[::-1]]
        marks.append(Area([outline], Fill(roles.MUTED, 0.13), name="gap"))
        marks += growing(steps, objective, cost, "its cost (primal)")
        marks += growing(steps, dual, Stroke(roles.SECOND, 2.2), "a floor (dual)")
    else:
        rate = show(RATE.of(frame.scene)) + ("/√step" if DECAY.of(frame.scene) else "")
        marks += growing(steps, objective, cost, f"its cost, at the rate {rate}")
    caption = Caption(sentences.progress(frame))
    return Picture(axes, [*marks, frame.timeline.scrubber], caption=caption, controls=_rate(context))


def _rate(context: Context) -> list[Widget]:
    if METHOD.of(context.scene) == "smo" or RATE.control in context.restriction.hidden:
        return []
    return [Text(RATE.label), Editor(RATE), Editor(DECAY)]


def _axes(frame: Frame, run: Run) -> Axes:
    """They hold the whole run, so that they stay still while it is played."""
    highest = float(run.objective[np.isfinite(run.objective)].max(initial=1.2 * frame.least))
    lowest = float(run.dual[run.dual > 0].min(initial=frame.least)) if isinstance(run, SmoRun) else frame.least
    wide = highest > _WIDE_RANGE * frame.least
    up = (lowest / 2, highest * min(highest / lowest, 1e20) ** 0.15) if wide else (-0.03 * highest, 1.15 * highest)
    return Axes.over(frame.timeline.ends, up, frame.timeline.axis, Axis("cost", log=wide))
