"""The third pane shows the margin beside the true error, for the curve and for a plain line."""

import math
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.risk import Risk
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.draw import sentences
from graphviz_svm.views.draw.job import Frame, Score
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import symbols
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.truth import BAYES

_HEADINGS = "Margin", "Radius²/(margin² × points)", "True error"
_NAMES = 0.19  # the share of the width that the rows' names take
_BAR = 0.5  # the share of its column that a full bar takes


class Bar(NamedTuple):
    value: float | None
    text: str


def bars(score: Score) -> list[Bar]:
    """Return one bar for each heading."""
    risk = Bar(score.risk.value, score.risk.text) if score.risk else Bar(None, "unknown")
    if score.margin is None or score.quantity is None:
        why = f"none: {counted(score.mistakes, 'mistake')}" if score.mistakes else "not straightened"
        return [Bar(None, why), Bar(None, "—"), risk]
    return [Bar(score.margin, show(score.margin)), Bar(score.quantity, show(score.quantity)), risk]


def full_bars(frame: Frame) -> tuple[float, float, float]:
    """Return what a full bar stands for under each heading. Neither the curve nor its opening changes that."""
    bounds, widest = frame.scene.points.bounds, frame.plain and frame.plain.margin
    return max(math.hypot(bounds.width, bounds.height) / 2 if bounds else 0, 2 * (widest or 0)) or 1, 1, 0.5


def verdict(frame: Frame) -> str:
    """Say what these numbers show, whichever way they fall."""
    yours, plain, line = frame.yours, frame.plain, f"the {sentences.plain_name(frame)}"
    if yours is None or yours.margin is None:
        return "Does a wide margin mean a small true error? Separate the classes with a curve and compare."
    if yours.risk is None:
        return "The true error is unknown. To measure it, choose a distribution or hold some points out, under Details."
    if plain is None or plain.risk is None:
        return f"The margin is {show(yours.margin)} and the true error {yours.risk.text}: the map sets only the first."
    if plain.margin:
        margin = f"{show(yours.margin / plain.margin, 2)} times the margin of {line}"
    else:
        margin = f"A margin of {show(yours.margin)}"
    errors = f"{yours.risk.text} against {plain.risk.text}" + ("" if plain.margin else f" for {line}")
    if abs(yours.risk.value - plain.risk.value) <= max(yours.risk.error + plain.risk.error, 1e-3):
        return f"{margin}, and no clear difference in true error: {errors}."
    if yours.risk.value < plain.risk.value:
        return f"The true error is lower, {errors}. That is the curve's doing, not the margin's."
    joint = "and" if plain.margin and yours.margin <= plain.margin else "yet"
    return f"{margin}, {joint} a higher true error: {errors}."


class ScorePane(ChartPane[Frame]):
    def set_up(self) -> None:
        self.plot.label_axis("bottom", False)

    def left_axis(self) -> tuple[int, bool]:
        return 0, False

    @property
    def rows(self) -> list[tuple[str, str, list[Bar]]]:
        """Return the name, the colour and the bars of each classifier."""
        frame = self.frame
        curve = sentences.curve_name(frame) + (", straightened" if frame.stage else "")
        ink = roles.INK if frame.lines and frame.lines.widest_line else roles.ACCENT
        named = (curve, roles.YOURS, frame.yours), (sentences.plain_name(frame), ink, frame.plain)
        return [(name[0].upper() + name[1:], colour, bars(score)) for name, colour, score in named if score]

    @property
    def _bayes(self) -> float | None:
        return self.frame.estimator.bayes if self.frame.estimator and self.rows else None

    def describe(self) -> None:
        self.caption.say(verdict(self.frame))
        bayes = self._bayes
        self.plot.set_legend([] if bayes is None else [Key(BAYES, f"least possible: {Risk(bayes, 0.0, False).text}")])
        waiting = self.frame.boundary is None and self.scene.dimension == 2
        missing = "you switch to 2-D" if self.scene.dimension == 1 else "there are points of both classes"
        text = f"There is nothing to compare until {missing}."
        self.tell(None if self.rows or waiting else Message(text))

    def draw(self, easel: Easel) -> None:
        rows, width, height = self.rows, easel.mapping.width, easel.mapping.height
        if not rows:
            return
        names = max(_NAMES * width, *(symbols.width(name, theme.font(12, True)) + 16 for name, _, _ in rows))
        pitch, span = min(60.0, (height - 22) / 2), (width - names) / len(_HEADINGS)
        middles, half = 22 + pitch * (np.arange(len(rows)) + 0.5), 0.32 * pitch
        for (name, colour, _), middle in zip(rows, middles, strict=True):
            easel.label((0, middle), name, colour, (0, 0.5), bold=True)
        for column, (heading, full) in enumerate(zip(_HEADINGS, full_bars(self.frame), strict=True)):
            left, is_error = names + column * span, column == 2
            estimated = is_error and self.frame.estimator is not None and self.frame.estimator.estimate
            title = heading + ", estimated" * estimated
            ranged = f"{title}, 0 to {'50 %' if is_error else show(full, 2)}"
            title = ranged if symbols.width(ranged, theme.font(12, True)) + 12 <= span else title
            easel.label((left - 4, 2), title, roles.MUTED, (0, 0), bold=True)
            easel.path(np.array([[left, 22], [left, 22 + 2 * pitch]]), Stroke(roles.RULE))
            length = _BAR * span
            for (_, colour, found), middle in zip(rows, middles, strict=True):
                value, text = found[column]
                right, top, bottom = left + length * min(1, (value or 0) / full), middle - half, middle + half
                tip = right + half * ((value or 0) > full)  # a bar that is off the scale ends in a point
                bar = np.array([[left, top], [right, top], [tip, middle], [right, bottom], [left, bottom]])
                if value is not None:
                    easel.fill([Box(left, top, left + length, bottom).corners], theme.colour(roles.DESK))
                    easel.fill([bar], theme.colour(colour, 0.75))
                easel.label((tip + 2, middle), text, roles.MUTED if value is None else colour, (0, 0.5), bold=True)
            if is_error and self._bayes is not None:
                x = left + length * self._bayes / full
                easel.path(np.array([[x, 22], [x, 22 + 2 * pitch]]), BAYES)
