"""This pane shows each line's true error as a hundred new points, with a ring on those that it gets wrong."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import BARE
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Curves, Dots, Key, Label, Mark, fitted
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.pictures.separators import obstacle
from graphviz_svm.runtime.risk import Risk
from graphviz_svm.views.margin.common import BEST_LINE, unmeasured
from graphviz_svm.views.margin.job import Frame, SeparatorErrors

_POINTS, _ROWS, _SLOTS = 100, 4, 3
_LABEL_ROOM, _INSET, _SAMPLE = 20, 6, 22  # pixels


def new_mistakes(frame: Frame, context: Context) -> Picture:
    errors, word = frame.errors, line_word(frame.scene)
    scores: list[tuple[str, Stroke, Risk]] = []
    if errors:
        scores.append((f"Widest {word}", roles.WIDEST, errors.widest))
        if errors.beaten:
            scores.append((f"Best {word}", BEST_LINE, errors.estimator.stated(errors.best.error)))
    if frame.yours:
        scores.append((f"Your {word}", roles.YOUR_LINE, frame.yours))
    first = 0 if errors else _SLOTS - 1  # yours alone stands at the bottom, clear of the notice that says why
    return Picture(
        BARE,
        [
            fitted(_hundred, slot, f"{name}: {risk.text}", stroke, round(_POINTS * risk.value))
            for slot, (name, stroke, risk) in enumerate(scores, first)
        ],
        caption=Caption(_verdict(errors, word) if errors else ""),
        notice=obstacle(frame, remedy=True) or unmeasured(frame),
    )


def _hundred(mapping: Mapping, slot: int, text: str, stroke: Stroke, mistakes: int) -> Iterator[Mark]:
    """Fill one of the pane's slots with a line's name and its hundred points."""
    room = mapping.height / _SLOTS
    step = max(2.0, min((mapping.width - 2 * _INSET) * _ROWS / _POINTS, (room - _LABEL_ROOM - 2) / _ROWS))
    top = slot * room + max(0.0, room - _LABEL_ROOM - _ROWS * step) / 2
    sample = np.array([[_INSET, top + _LABEL_ROOM / 2], [_INSET + _SAMPLE, top + _LABEL_ROOM / 2]])
    yield Curves([sample], stroke, in_pixels=True)
    yield Label(sample[1], text, stroke.colour, (0, 0.5), (2, 0), bold=True, fixed=True, in_pixels=True)
    pixels = step * (np.column_stack(np.divmod(np.arange(_POINTS), _ROWS)) + 0.5) + (_INSET, top + _LABEL_ROOM)
    dot = roles.ring(round(0.2 * step, 1), roles.MUTED, 1)
    ring = roles.ring(round(0.38 * step, 1), roles.WARNING, 2.4 if step > 14 else 1.4)
    yield Dots(pixels, dot, in_pixels=True)
    yield Dots(pixels[:mistakes], ring, in_pixels=True)
    # The legend's samples keep their size, whatever the pane's.
    yield Key(roles.ring(3.5, roles.MUTED, 1), f"one of {_POINTS} new points")
    if mistakes:
        yield Key(roles.ring(5, roles.WARNING, 2), "mistake")


def _verdict(errors: SeparatorErrors, word: str) -> str:
    """Say whether the widest line makes the fewest mistakes."""
    widest, best = errors.widest.text, errors.estimator.stated(errors.best.error).text
    if errors.estimator.estimate:
        if errors.beaten:
            return f"Another {word} does better on the held-out points, but hindsight flatters it."
        return f"On the held-out points, no separating {word} beats the widest."
    if not errors.beaten:
        return f"Here it does: no separating {word} beats the widest. That need not be so."
    if widest == best:
        return f"Not quite: another separating {word} does a little better."
    return f"The widest gets {widest} wrong, but the best separating {word} only {best}."
