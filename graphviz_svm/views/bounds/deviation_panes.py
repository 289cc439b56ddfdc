"""These panes plot the bounds on the deviation, against n and against λ."""

import math
from dataclasses import replace

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Label
from graphviz_svm.pictures.charts import NO_CHART
from graphviz_svm.scene.numbers import bound_text
from graphviz_svm.views.bounds import sentences
from graphviz_svm.views.bounds.chart import SAYS_NOTHING, Chart
from graphviz_svm.views.bounds.job import Frame
from graphviz_svm.views.bounds.settings import WHAT_IF, Across

_NO_POINTS = "There are no points, so their number is only a what-if. Open an example, or add points in Explore."


def against_size(frame: Frame, context: Context) -> Picture:
    picture = replace(_deviations(frame, context, "n"), controls=_buttons(frame))
    if frame.results is None:
        return picture
    return replace(picture, notice=sentences.about_units(frame.scene) if frame.scene.count else Notice(_NO_POINTS))


def against_lambda(frame: Frame, context: Context) -> Picture:
    return _deviations(frame, context, "lambda")


def _deviations(frame: Frame, context: Context, across: Across) -> Picture:
    if (results := frame.results) is None:
        return Picture(marks=[NO_CHART], notice=sentences.obstacle(frame))
    sweep = results.sweeps[across]
    chart = Chart(
        across,
        sweep,
        {form: np.log10(values) for form, values in sweep.deviations.items()},
        {form: math.log10(value) for form, value in results.deviations.items()},
        lambda exponent: bound_text(10**exponent),
        results.first_useful[results.leading] if across == "n" else results.useful_lam,
    )
    heights = np.array([*chart.curves.values()])
    low, high = float(heights.min(initial=-0.5)), float(heights.max(initial=0.5))
    verdict = sentences.against_size(results) if across == "n" else sentences.against_lambda(results)
    return Picture(
        chart.axes(low - 0.2 * (high - low), high + 0.15 * (high - low), "difference, at most"),
        chart.marks(frame.scene, context, [Label((np.inf, 1), SAYS_NOTHING, roles.WARNING, (1, 1), (0, -2))]),
        caption=Caption(verdict, roles.WARNING if chart.says_nothing else roles.INK),
    )


def _buttons(frame: Frame) -> list[Button]:
    results, scene, to_useful, to_own = frame.results, frame.scene, None, None
    if results and results.size != (useful := results.first_useful[results.leading]) <= WHAT_IF.limits[1]:
        to_useful = Edit.of(WHAT_IF, useful)
    if WHAT_IF.stored(scene) is not None and scene.count:
        to_own = Edit.of(WHAT_IF, None)
    tip = "Go to the first number of points at which the bound says something."
    return [
        Button("useful", "Fewest needed", tip, to_useful, rare=True),
        Button("own", "Your points", "Go back to the number of your points.", to_own, rare=True),
    ]
