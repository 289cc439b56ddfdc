"""The third pane shows the margin beside the true error, for the curve and for a plain line."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import BARE
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Area, Curves, Label, Mark, Pair, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.truth import BAYES
from graphviz_svm.runtime.risk import Risk
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.draw import sentences
from graphviz_svm.views.draw.job import Frame, Score

_HEADINGS = "Margin", "Radius²/(margin² × points)", "True error"
_NAMES = 0.19  # the share of the width that the rows' names take
_BAR = 0.5  # the share of its column that a full bar takes
_TOP, _LETTER = 22, 7  # pixels: the height of the headings, and about the width of a bold letter


class ScoreBar(NamedTuple):
    value: float | None
    text: str


def bars(score: Score) -> list[ScoreBar]:
    """Return one bar for each heading."""
    risk = ScoreBar(score.risk.value, score.risk.text) if score.risk else ScoreBar(None, "unknown")
    if score.margin is None or score.quantity is None:
        why = f"none: {counted(score.mistakes, 'mistake')}" if score.mistakes else "not straightened"
        return [ScoreBar(None, why), ScoreBar(None, "—"), risk]
    return [ScoreBar(score.margin, show(score.margin)), ScoreBar(score.quantity, show(score.quantity)), risk]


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


def rows(frame: Frame) -> list[tuple[str, str, list[ScoreBar]]]:
    """Return the name, the colour and the bars of each classifier."""
    curve = sentences.curve_name(frame) + (", straightened" if frame.stage else "")
    ink = roles.INK if frame.lines and frame.lines.widest_line else roles.ACCENT
    named = (curve, roles.YOURS, frame.yours), (sentences.plain_name(frame), ink, frame.plain)
    return [(name[0].upper() + name[1:], colour, bars(score)) for name, colour, score in named if score]


def scores(frame: Frame, context: Context) -> Picture:
    caption, in_plane = Caption(verdict(frame)), frame.scene.dimension == 2
    if frame.yours or frame.plain:
        return Picture(BARE, [fitted(_table, frame)], caption=caption)
    if in_plane and frame.boundary is None:  # the results are on their way
        return Picture(BARE, caption=caption)
    missing = "there are points of both classes" if in_plane else "you switch to 2-D"
    return Picture(BARE, caption=caption, notice=Notice(f"There is nothing to compare until {missing}."))


def _table(mapping: Mapping, frame: Frame) -> Iterator[Mark]:
    table, estimator = rows(frame), frame.estimator
    names = max(_NAMES * mapping.width, *(_LETTER * len(name) + 8 for name, _, _ in table))
    pitch, span = min(60.0, (mapping.height - _TOP) / 2), (mapping.width - names) / len(_HEADINGS)
    middles, heights = _TOP + pitch * (np.arange(len(table)) + 0.5), np.array([_TOP, _TOP + 2 * pitch])
    for (name, colour, _), middle in zip(table, middles, strict=True):
        yield _text((0, middle), name, colour)
    for column, (heading, full) in enumerate(zip(_HEADINGS, full_bars(frame), strict=True)):
        left, length, is_error = names + column * span, _BAR * span, column == 2
        title = f"{heading}, estimated" if is_error and estimator and estimator.estimate else heading
        ranged = f"{title}, 0 to {'50 %' if is_error else show(full, 2)}"
        yield _text((left - 4, 10), ranged if _LETTER * len(ranged) <= span else title, roles.MUTED)
        yield Curves([pairs(left, heights)], Stroke(roles.RULE), in_pixels=True)
        for (_, colour, found), middle in zip(table, middles, strict=True):
            track = Box(left, middle - 0.32 * pitch, left + length, middle + 0.32 * pitch)
            yield from _bar(found[column], full, track, colour)
        if is_error and estimator and estimator.bayes is not None:
            name = f"least possible: {Risk(estimator.bayes, 0.0, False).text}"
            yield Curves([pairs(left + length * estimator.bayes / full, heights)], BAYES, name=name, in_pixels=True)


def _bar(bar: ScoreBar, full: float, track: Box, colour: str) -> Iterator[Mark]:
    """`track` is the pixels of a full bar. One that is off the scale ends in a point."""
    left, middle = track.left, float(track.centre[1])
    if bar.value is None:
        yield _text((left + 2, middle), bar.text, roles.MUTED)
        return
    right = left + track.width * min(1, bar.value / full)
    tip = right + track.height / 2 if bar.value > full else right
    outline = [(left, track.bottom), (right, track.bottom), (tip, middle), (right, track.top), (left, track.top)]
    yield Area([track.corners], Fill(roles.DESK), in_pixels=True)
    yield Area([np.array(outline)], Fill(colour, 0.75), in_pixels=True)
    yield _text((tip + 2, middle), bar.text, colour)


def _text(start: Pair, text: str, colour: str) -> Label:
    return Label(start, text, colour, (0, 0.5), bold=True, fixed=True, in_pixels=True)
