"""This pane shows equation (7) term by term, on a linear scale, above the other bounds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import BARE
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import explanation
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Area, Curves, Label, Mark, Pair, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.charts import NO_CHART
from graphviz_svm.scene.numbers import bound_text
from graphviz_svm.views.bounds import sentences
from graphviz_svm.views.bounds.chart import ABOVE_ONE, ONE, SAYS_NOTHING, STROKES
from graphviz_svm.views.bounds.job import BoundResults, Frame

_NAME_WIDTH, _VALUE_WIDTH = 150, 66  # pixels
_ROWS = 8
_FIXED, _FREE = Fill(roles.PENALTY), Fill(roles.role("paid-for-offset", "#f0a860", "#d9914a"))
_TERMS = (
    ("training flatters", "The base, K²/(λγn) = 2β/γ: each point was trained on, and can move the loss by β/γ."),
    (
        "+ luck of the sample",
        "M √(ln(1/δ)/(2n)): the luck of the sample. With base it is Bousquet and Elisseeff's bound.",
    ),
    (
        "+ rounding the offset",
        "Half of ε pays for moving b to the nearest centre of the net, so the sampling term doubles.",
    ),
    ("+ covering all offsets", "The bound must hold at every centre of the net at once: a logarithm under the root."),
)
_TOTALS = {
    "closed": "Equation (7): the sum of the four terms above.",
    "inverted": "Base plus the ε at which (6) equals δ. Equation (7) is a closed form just above it.",
    "exact": "Theorem 2.6: the same with the exact covering number, and the factor 2 for two sides.",
    "fixed": "For b = 0 only, and one-sided: the true risk exceeds the empirical one by at most this.",
}


class TermBar(NamedTuple):
    name: str
    hint: str
    start: float
    length: float
    free: float
    """This much of the length is the price of a free offset."""
    ink: str | None = None
    """A whole bound has this colour, and a term has None."""


def bars(results: BoundResults) -> list[TermBar]:
    made, start, fixed = [], 0.0, results.deviations["fixed"]
    for index, term in enumerate(map(float, results.terms or ())):
        made.append(TermBar(*_TERMS[index], start, term, term if index > 1 else 0))
        start += term
    for form, value in results.deviations.items():
        name = f"= {sentences.NAMES[form]}" if form == "closed" else sentences.NAMES[form]
        made.append(TermBar(name, _TOTALS[form], 0, value, value - fixed, STROKES[form].colour))
    return made


def terms(frame: Frame, context: Context) -> Picture:
    results, notice = frame.results, sentences.obstacle(frame)
    if results is None:
        return Picture(BARE, [NO_CHART], notice=notice)
    return Picture(BARE, [fitted(_marks, bars(results))], caption=Caption(sentences.price(results)), notice=notice)


def _marks(mapping: Mapping, shown: list[TermBar]) -> Iterator[Mark]:
    """The bars have the room that the names and the values leave, so everything is placed in pixels."""
    width, height = mapping.width, mapping.height
    scale = max(1, width - _NAME_WIDTH - _VALUE_WIDTH) / max(bar.start + bar.length for bar in shown)
    step, one = height / _ROWS, _NAME_WIDTH + scale
    yield _line((_NAME_WIDTH, 0), (_NAME_WIDTH, height), Stroke(roles.RULE))
    if any(bar.length >= 1 for bar in shown):
        yield Area([Box(one, 0, width, height).corners], ABOVE_ONE, name=SAYS_NOTHING, in_pixels=True)
        yield _line((one, 0), (one, height), ONE)
    if len(shown) == _ROWS:
        yield _line((4, height / 2), (width, height / 2), roles.HAIRLINE)
    for row, bar in enumerate(shown, _ROWS - len(shown)):
        middle, half = (row + 0.5) * step, min(0.33 * step, 16)
        left, right = (_NAME_WIDTH + scale * value for value in (bar.start, bar.start + bar.length))
        split = max(left, right - scale * bar.free)
        for low, high, fill, name in ((left, split, _FIXED, "paid anyway"), (split, right, _FREE, "for a free offset")):
            if high > low + 1e-9:
                part = Box(low, middle - half, max(high, low + 1), middle + half)
                yield Area([part.corners], fill, name=name, in_pixels=True)
        for x, text, anchor in ((_NAME_WIDTH - 3, bar.name, (1, 0.5)), (right + 3, bound_text(bar.length), (0, 0.5))):
            yield Label(
                (x, middle), text, bar.ink or roles.MUTED, anchor, bold=bool(bar.ink), fixed=True, in_pixels=True
            )
        strip, handle = Box(0, row * step, width, (row + 1) * step), explanation("term", bar.hint, "help")
        yield Area([strip.corners], roles.NO_FILL, handle=handle, in_pixels=True, screen_only=True)


def _line(start: Pair, end: Pair, stroke: Stroke) -> Mark:
    return Curves([np.array([start, end], dtype=float)], stroke, in_pixels=True)
