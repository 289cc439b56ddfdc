"""This pane plots equation (6), the bound on the chance of a deviation above ε + K²/(λγn), against n, λ or ε."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Label, Mark, level
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.charts import NO_CHART
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import DELTA
from graphviz_svm.views.bounds import sentences
from graphviz_svm.views.bounds.chart import Chart
from graphviz_svm.views.bounds.job import Frame
from graphviz_svm.views.bounds.settings import ACROSS, Across

_DELTA_LINE = Stroke(roles.ACCENT, 1.4, (5, 3))
_TOP = 0.95  # in log₁₀: room for labels above a chance of 1, but for no tick
_DELTA_REACH = 5  # pixels
_WORDS: dict[Across, str] = {"n": "points", "lambda": "penalty", "epsilon": "tolerance"}


def chance(frame: Frame, context: Context) -> Picture:
    scene, across = frame.scene, ACROSS.of(frame.scene)
    buttons = [
        Button(each, word, f"Plot the chance against the {word}.", Edit.of(ACROSS, each), checked=each == across)
        for each, word in _WORDS.items()
    ]
    if (results := frame.results) is None:
        return Picture(marks=[NO_CHART], notice=sentences.obstacle(frame), controls=buttons)
    sweep, crossing = results.sweeps[across], results.first_chance if across == "n" else None
    # Where the formula gives more than 1, all that it says of a chance is "at most 1".
    curves = {form: np.minimum(exponents, 0) for form, exponents in sweep.log_tails.items()}
    heights = {form: min(exponent, 0) for form, exponent in results.log_tails.items()}
    chart = Chart(across, sweep, curves, heights, sentences.chance_text, crossing)
    bottom = min(-6, math.log10(results.delta) - 3)
    says_nothing = chart.says_nothing or results.threshold >= 1
    return Picture(
        chart.axes(bottom, _TOP, "chance, at most"),
        chart.marks(scene, context, _allowed_chance(scene)),
        caption=Caption(sentences.chance(results), roles.WARNING if says_nothing else roles.INK),
        controls=buttons,
    )


def _allowed_chance(scene: Scene) -> Iterator[Mark]:
    delta = DELTA.of(scene)
    yield level(delta, _DELTA_LINE)
    yield Label((-np.inf, delta), f"↕ allowed: {show(delta)}", roles.ACCENT, (0, 0), (0, 2))
    hint = "Drag to set δ, the chance with which a bound on the difference is allowed to fail."
    yield Draggable.of(DELTA, scene, "δ", name="delta", hint=hint, axes=(1,), digits=2, reach=_DELTA_REACH)
