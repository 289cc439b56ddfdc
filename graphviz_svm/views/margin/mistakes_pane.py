"""This pane shows each line's true error as a hundred new points, with a ring on those that it gets wrong."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.runtime.risk import Risk
from graphviz_svm.views.margin.job import Frame
from graphviz_svm.views.margin.sentences import unmeasured, verdict
from graphviz_svm.views.margin.style import BEST_LINE
from graphviz_svm.widgets.canvas.chart import BareChart
from graphviz_svm.widgets.canvas.easel import MISTAKE, Easel, Key
from graphviz_svm.widgets.separators.pane import obstacle

_POINTS, _ROWS, _SLOTS = 100, 4, 3
_LABEL_ROOM, _INSET, _SAMPLE = 20, 6, 22  # pixels


class Score(NamedTuple):
    name: str
    stroke: Stroke
    risk: Risk

    @property
    def mistakes(self) -> int:
        """Return how many of a hundred new points it gets wrong on average, to the nearest one."""
        return round(_POINTS * self.risk.value)


class MistakesPane(BareChart[Frame]):
    def set_up(self) -> None:
        self.scores: list[Score] = []
        super().set_up()

    def describe(self) -> None:
        frame, errors, word = self.frame, self.frame.errors, line_word(self.scene)
        self.scores = []
        if errors:
            self.scores.append(Score(f"Widest {word}", roles.WIDEST, errors.widest))
            if errors.beaten:
                self.scores.append(Score(f"Best {word}", BEST_LINE, errors.estimator.stated(errors.best.error)))
        if frame.yours:
            self.scores.append(Score(f"Your {word}", roles.YOUR_LINE, frame.yours))
        self.tell(obstacle(frame, self.stopped, remedy=True) or unmeasured(frame))
        self.caption.say(verdict(errors, word) if errors else "")
        keys = [Key(roles.ring(3.5, roles.MUTED, 1), f"one of {_POINTS} new points")] * bool(self.scores)
        wrong = any(score.mistakes for score in self.scores)
        self.plot.set_legend(keys + [MISTAKE] * wrong)

    def draw(self, easel: Easel) -> None:
        width, room = easel.mapping.width, easel.mapping.height / _SLOTS
        step = max(2.0, min((width - 2 * _INSET) * _ROWS / _POINTS, (room - _LABEL_ROOM - 2) / _ROWS))
        grid = step * (np.column_stack(np.divmod(np.arange(_POINTS), _ROWS)) + 0.5)
        spare = max(0.0, room - _LABEL_ROOM - _ROWS * step)
        # Yours alone stands at the bottom, clear of the notice that says why it is alone.
        for slot, score in enumerate(self.scores, 0 if self.frame.errors else _SLOTS - 1):
            top = slot * room + spare / 2
            middle = top + _LABEL_ROOM / 2
            easel.path(np.array([[_INSET, middle], [_INSET + _SAMPLE, middle]]), score.stroke)
            text = f"{score.name}: {score.risk.text}"
            easel.label((_INSET + _SAMPLE + 2, middle), text, score.stroke.colour, (0, 0.5), bold=True)
            pixels = grid + np.array([_INSET, top + _LABEL_ROOM])
            easel.markers(pixels, roles.ring(round(0.2 * step, 1), roles.MUTED, 1))
            ring = roles.ring(round(0.38 * step, 1), roles.WARNING, 2.4 if step > 14 else 1.4)
            easel.markers(pixels[: score.mistakes], ring)
