"""This pane shows equation (7) term by term, on a linear scale, above the other bounds."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.scene.numbers import bound_text
from graphviz_svm.views.bounds import sentences, style
from graphviz_svm.views.bounds.chart import trouble
from graphviz_svm.views.bounds.job import Frame, Results
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import BareChart
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle, explanation
from graphviz_svm.widgets.canvas.mapping import Pointer

_NAME_WIDTH, _VALUE_WIDTH = 150, 66  # pixels
_ROWS = 8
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


class Bar(NamedTuple):
    name: str
    hint: str
    start: float
    length: float
    free: float
    """This much of the length is the price of a free offset."""
    ink: str | None = None
    """A whole bound has this colour, and a term has None."""


def bars(results: Results) -> list[Bar]:
    made, start, fixed = [], 0.0, results.deviations["fixed"]
    for index, term in enumerate(map(float, results.terms or ())):
        made.append(Bar(*_TERMS[index], start, term, term if index > 1 else 0))
        start += term
    for form, value in results.deviations.items():
        name = f"= {style.NAMES[form]}" if form == "closed" else style.NAMES[form]
        made.append(Bar(name, _TOTALS[form], 0, value, value - fixed, style.STROKES[form].colour))
    return made


class TermsPane(BareChart[Frame]):
    def set_up(self) -> None:
        self.bars: list[Bar] = []
        super().set_up()

    def describe(self) -> None:
        results = self.frame.results
        self.bars = bars(results) if results else []
        self.tell(trouble(self.frame, self.stopped))
        self.caption.say(sentences.price(results) if results else "")
        keys = [
            Key(theme.colour(style.FIXED_PART), "paid anyway"),
            Key(theme.colour(style.PRICE), "for a free offset"),
        ]
        keys += [Key(style.SAYS_NOTHING, "1 or more says nothing")] * any(bar.length >= 1 for bar in self.bars)
        self.plot.set_legend(keys if results else [])

    def draw(self, easel: Easel) -> None:
        if not self.bars:
            easel.wash(theme.colour(roles.DESK))
            return
        width, height = easel.mapping.width, easel.mapping.height
        scale = max(1, width - _NAME_WIDTH - _VALUE_WIDTH) / max(bar.start + bar.length for bar in self.bars)
        step, one = height / _ROWS, _NAME_WIDTH + scale
        easel.path(np.array([[_NAME_WIDTH, 0], [_NAME_WIDTH, height]]), Stroke(roles.RULE))
        if any(bar.length >= 1 for bar in self.bars):
            easel.fill([Box(one, 0, width, height).corners], style.SAYS_NOTHING)
            easel.path(np.array([[one, 0], [one, height]]), style.ONE)
        for row, bar in enumerate(self.bars, _ROWS - len(self.bars)):
            middle, half = (row + 0.5) * step, min(0.33 * step, 16)
            left, right = (_NAME_WIDTH + scale * value for value in (bar.start, bar.start + bar.length))
            split = max(left, right - scale * bar.free)
            for low, high, colour in ((left, split, style.FIXED_PART), (split, right, style.PRICE)):
                if high > low + 1e-9:
                    easel.fill(
                        [Box(low, middle - half, max(high, low + 1), middle + half).corners], theme.colour(colour)
                    )
            ink, whole = bar.ink or roles.MUTED, bar.ink is not None
            easel.label((_NAME_WIDTH - 3, middle), bar.name, ink, (1, 0.5), whole)
            easel.label((right + 3, middle), bound_text(bar.length), ink, (0, 0.5), whole)
        if len(self.bars) == _ROWS:
            easel.path(np.array([[4, height / 2], [width, height / 2]]), roles.HAIRLINE)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        row = int(pointer.pixel[1] / self.mapping.height * _ROWS) - (_ROWS - len(self.bars))
        if not 0 <= row < len(self.bars):
            return None
        return explanation("term", self.bars[row].hint, Qt.CursorShape.WhatsThisCursor)
