"""This chart has the objectives against the steps. Its curves grow as the run is played."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor, Text, Widget
from graphviz_svm.marks.mapping import pairs
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Curves, Dots, Mark, anywhere, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.training.smo import SmoRun
from graphviz_svm.pictures.charts import curve
from graphviz_svm.views.train import sentences
from graphviz_svm.views.train.job import Frame
from graphviz_svm.views.train.settings import DECAY, METHOD, RATE
from graphviz_svm.views.train.stepping import scrub

_FEW_STEPS = 40  # more are plotted on a log scale, since most happens in the first
_WIDE_RANGE = 8  # so are objectives that rise to this many times the least
_START = 0.6  # on a log scale step 0 stands here, at the edge


def objectives(frame: Frame, context: Context) -> Picture:
    run, controls = frame.run, _rate(context)
    if run is None:
        return Picture(controls=controls)
    axes, steps = _axes(frame), np.arange(frame.step + 1.0)
    bottom, top = np.power(10.0, (axes.box.bottom, axes.box.top)) if axes.y.log else (axes.box.bottom, axes.box.top)
    steps[0] = _START if axes.x.log else 0
    objective, width = run.objective[: frame.step + 1], 2.2 if run.length <= _FEW_STEPS else 1.0
    marks: list[Mark] = [curve(np.array([-np.inf, np.inf]), frame.least, roles.EXACT, "the least cost")]
    marks.append(upright(steps[-1], roles.GUIDE))
    if isinstance(run, SmoRun):
        dual = run.dual[: frame.step + 1].clip(bottom, top)
        outline = np.r_[pairs(steps, objective.clip(bottom, top)), pairs(steps, dual)[::-1]]
        marks.append(Area([outline], Fill(roles.MUTED, 0.13), name="gap"))
        marks += _growing(steps, objective, Stroke(roles.INK, width), "its cost (primal)")
        marks += _growing(steps, dual, Stroke(roles.SECOND, width), "a floor (dual)")
    else:
        marks += _growing(steps, objective, Stroke(roles.INK, width), "its cost, J")
    return Picture(axes, [*marks, anywhere(scrub(run))], caption=Caption(sentences.progress(frame)), controls=controls)


def _rate(context: Context) -> list[Widget]:
    if METHOD.of(context.scene) == "smo" or RATE.control in context.restriction.hidden:
        return []
    return [Text(RATE.label), Editor(RATE), Editor(DECAY)]


def _axes(frame: Frame) -> Axes:
    """They hold the whole run, so that they stay still while it is played."""
    run, least = frame.run, frame.least
    assert run is not None
    highest = float(run.objective[np.isfinite(run.objective)].max(initial=1.2 * least))
    many, wide = run.length > _FEW_STEPS, highest > _WIDE_RANGE * least
    lowest = float(run.dual[run.dual > 0].min(initial=least)) if isinstance(run, SmoRun) else least
    across = (_START, 1.15 * run.length) if many else (-0.03 * run.length, 1.04 * max(run.length, 1))
    up = (lowest / 2, highest * min(highest / lowest, 1e20) ** 0.15) if wide else (-0.03 * highest, 1.15 * highest)
    return Axes.over(across, up, Axis("step", log=many, whole=True), Axis("cost", log=wide))


def _growing(steps: Floats, values: Floats, stroke: Stroke, name: str) -> Iterator[Mark]:
    """Draw a curve with a dot at its tip. It is broken where it is infinite, and a lone value there has a dot too."""
    places, finite = pairs(steps, values), np.flatnonzero(np.isfinite(values))
    pieces = [places[rows] for rows in np.split(finite, np.flatnonzero(np.diff(finite) > 1) + 1) if len(rows)]
    yield Curves(pieces, stroke, name=name)
    if lone := [piece[0] for piece in pieces if len(piece) == 1]:
        yield Dots(np.array(lone), Marker("circle", stroke.width, None, stroke.colour))
    if np.isfinite(values[-1]):
        yield Dots(places[-1], Marker("circle", 4.5, roles.PAPER, stroke.colour))
