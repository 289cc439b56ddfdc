"""This pane shows the sample over its distribution, with the user's line, the widest, and the one of least error."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.pictures.sentences import line_word, percent
from graphviz_svm.runtime.separating_lines import SeparatingLines
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.margin import style
from graphviz_svm.views.margin.job import Frame
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.separators.pane import (
    SeparatorsPane,
    add_bring_back_button,
    no_separator,
    obstacle,
)
from graphviz_svm.widgets.truth import TruthLayer

_TURN = np.linspace(0, 2 * np.pi, 181)
_BRACKET = np.array([[-1, -0.74], [-1, -0.8], [1, -0.8], [1, -0.74]])


class DataPane(SeparatorsPane[Frame]):
    def set_up(self) -> None:
        super().set_up()
        self.truth = TruthLayer(self)
        self.bring_back_button = add_bring_back_button(self)

    def describe(self) -> None:
        frame, found, word = self.frame, self.frame.separating, line_word(self.scene)
        keys = [*self.class_keys(), Key(roles.YOUR_LINE, "yours")]
        if found is None or found.family is None:
            self.caption.say(no_separator(found))
        else:
            keys += [Key(roles.WIDEST, "widest"), Key(roles.WIDEST_MARGIN, "its margin")]
            keys += [Key(style.BEST_LINE, "best in hindsight")] * bool(frame.errors and frame.errors.beaten)
            if found.lines.margin > 0:
                kept = percent(found.lines.kept)
                self.caption.say(f"The SVM picks the {word} with the widest gap, or margin. Yours has {kept} of that.")
            else:
                wrong = counted(max(1, int(found.lines.wrong.sum())), "mistake")
                self.caption.say(f"Your {word} makes {wrong} here. Drag it into the gap.", roles.WARNING)
        self.plot.set_legend([*keys, *self.ring_keys(), *self.truth.keys(frame.picture, self.workspace.details)])
        self.bring_back_button.setVisible(bool(self.scene.points.aside.any()))
        self.tell(None if found else obstacle(frame, self.stopped))

    def draw(self, easel: Easel) -> None:
        self.truth.draw(easel, self.frame.picture, bayes=self.workspace.details and not self.concealed)
        if self.scene.dimension == 1:
            easel.level(0, roles.HAIRLINE)
        self.draw_with_points(easel, self._draw_lines)

    def _draw_lines(self, easel: Easel) -> None:
        frame, found = self.frame, self.frame.separating
        easel.line(self.scene.hyperplane, roles.YOUR_LINE)
        if found and (family := found.family) and not self.concealed:
            if self.workspace.details:
                self._draw_ball(easel, found)
            for side in (-1, 1):
                easel.line(family.widest.shifted(side * family.margin), roles.WIDEST_MARGIN)
            easel.line(family.widest, roles.WIDEST)
            if frame.errors and frame.errors.beaten:
                easel.line(family.line(frame.errors.best.spot), style.BEST_LINE)

    def _draw_ball(self, easel: Easel, found: SeparatingLines) -> None:
        if self.scene.dimension == 2:
            ball = found.centre + found.radius * np.c_[np.cos(_TURN), np.sin(_TURN)]
            place, name = ball[len(ball) // 2] - (3 * self.mapping.unit, 0), "radius R"
        else:
            ball = _BRACKET * (found.radius, 1) + (found.centre[0], 0)
            place, name = 0.85 * ball[1] + 0.15 * ball[2], "width 2R"
        easel.curves([ball], style.BALL)
        if self.mapping.box.holds(place[None])[0]:
            easel.label(self.mapping.pixels(place), name, anchor=(1, 0.5))

    def draw_over(self, easel: Easel) -> None:
        self.truth.draw_over(easel)
        super().draw_over(easel)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        return super().own_handle(pointer, above_points) or (self.truth.handle_at(pointer) if above_points else None)
