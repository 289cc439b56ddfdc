"""This pane shows each line's true error as a hundred new points, with a ring on those that it gets wrong.

With no widest line and no new points to test on, it shows the error on the training points instead.
"""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import BARE
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Curves, Dots, Key, Label, Mark, fitted
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.empty_states import above
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.pictures.separators import inseparable, obstacle
from graphviz_svm.views.margin.common import BEST_LINE, unmeasured
from graphviz_svm.views.margin.job import Frame, SeparatorErrors

_POINTS, _SLOTS = 100, 3
_LABEL_ROOM, _INSET, _SAMPLE = 20, 6, 22  # pixels


def new_mistakes(frame: Frame, context: Context) -> Picture:
    errors, notice = frame.errors, obstacle(frame, remedy=True) or unmeasured(frame)
    in_training = inseparable(frame.separating) and frame.estimator is None
    dot = "1 % of your points" if in_training else f"one of {_POINTS} new points"
    return Picture(
        BARE,
        [
            fitted(_hundred, slot, _SLOTS if errors else 1, text, stroke, round(_POINTS * error), dot)
            for slot, (text, stroke, error) in enumerate(_scores(frame))
        ],
        title="Mistakes on your points" if in_training else "",
        caption=Caption(_verdict(errors, line_word(frame.scene)) if errors else ""),
        notice=above(notice),
    )


def _scores(frame: Frame) -> Iterator[tuple[str, Stroke, float]]:
    """Yield each line's name and error in words, its stroke, and its error."""
    errors, word = frame.errors, line_word(frame.scene)
    if errors:
        yield f"Widest {word}: {errors.widest.text}", roles.WIDEST, errors.widest.value
        if errors.beaten:
            yield f"Best {word}: {errors.estimator.stated(errors.best.error).text}", BEST_LINE, errors.best.error
    if frame.yours:
        yield f"Your {word}: {frame.yours.text}", roles.YOUR_LINE, frame.yours.value
    elif frame.separating and inseparable(frame.separating):
        wrong = frame.separating.lines.wrong
        yield f"Your {word}: {wrong.sum():,} of {len(wrong):,} wrong", roles.YOUR_LINE, float(wrong.mean())


def _hundred(
    mapping: Mapping, slot: int, slots: int, text: str, stroke: Stroke, mistakes: int, dot_name: str
) -> Iterator[Mark]:
    """Fill one of the pane's slots with a line's name and its hundred points."""
    room, rows = mapping.height / slots, 4 if slots > 1 else 10
    step = max(2.0, min((mapping.width - 2 * _INSET) * rows / _POINTS, (room - _LABEL_ROOM - 2) / rows))
    top = slot * room + max(0.0, room - _LABEL_ROOM - rows * step) / 2
    sample = np.array([[_INSET, top + _LABEL_ROOM / 2], [_INSET + _SAMPLE, top + _LABEL_ROOM / 2]])
    yield Curves([sample], stroke, in_pixels=True)
    yield Label(sample[1], text, stroke.colour, (0, 0.5), (2, 0), bold=True, fixed=True, in_pixels=True)
    pixels = step * (np.column_stack(np.divmod(np.arange(_POINTS), rows)) + 0.5) + (_INSET, top + _LABEL_ROOM)
    dot = roles.ring(round(0.2 * step, 1), roles.MUTED, 1)
    ring = roles.ring(round(0.38 * step, 1), roles.WARNING, 2.4 if step > 14 else 1.4)
    yield Dots(pixels, dot, in_pixels=True)
    yield Dots(pixels[:mistakes], ring, in_pixels=True)
    # The legend's samples keep their size, whatever the pane's.
    yield Key(roles.ring(3.5, roles.MUTED, 1), dot_name)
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
