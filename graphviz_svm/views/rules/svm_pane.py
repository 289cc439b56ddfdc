"""This pane shows the SVM that the chosen rule gives, beside the standard one."""

import numpy as np

from graphviz_svm.model.stability.losses import clipped, hinge, zero_one
from graphviz_svm.model.stability.rules import Trained
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE
from graphviz_svm.views.rules import sentences, style
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.sentences import counted_mistakes


class RuleSvmPane(SvmPane[Frame]):
    @property
    def _strokes(self) -> tuple[theme.Stroke, theme.Stroke]:
        ink = style.INK[OFFSET_RULE.of(self.scene)]
        return theme.YOUR_SVM._replace(colour=ink), theme.SVM_MARGIN._replace(colour=ink)

    def describe(self) -> None:
        frame, name, result = self.frame, OFFSET_RULE.of(self.scene), self.frame.result()
        keys, message = self.class_keys(), None
        self.caption.say("")
        if result is None:
            message = sentences.with_remedy(sentences.no_result(frame, self.stopped), self.scene)
        else:
            self.caption.say(self._verdict(result), style.INK[name])
            keys += [Key(self._strokes[0], style.SHORT[name]), Key(self._strokes[1], "±1")]
            keys += [Key(theme.STANDARD, "standard SVM")] * (name != "midpoint")
            keys += [Key(markers.ring(5, theme.WARNING), "mistake")] * (not self.crowded)
            if result.status == "one_class":
                label = show(result.offset)
                message = Message(f"With one class, Remark 2.7 stipulates (b, h) = ({label}, 0). There is no boundary.")
            elif result.solution.flat:
                message = Message("h is 0 here, so f is the constant b and has no boundary. Try another kernel or b.")
        self.plot.set_legend(keys)
        self.tell(message)

    def _verdict(self, result: Trained) -> str:
        standard = self.frame.result("midpoint")
        assert standard is not None
        own, usual = (len(each.solution.mistakes) for each in (result, standard))
        offset = sentences.offset_text(self.frame, result.offset)
        text = f"b = {offset} makes {counted_mistakes(result.solution, 'mistake')}."
        if result.status == "one_class":
            return f"{text} Add a point of the other class to get a boundary."
        if result.rule.name == "midpoint" and not own:
            return f"{text} Drag points across, and watch the charts."
        if result.rule.name == "midpoint":
            return f"{text} Choose another rule, or drag b in a chart below."
        if result.offset == standard.offset:
            return f"{text} Here the rule agrees with the standard SVM."
        return f"{text} The standard SVM, at b = {sentences.offset_text(self.frame, standard.offset)}, makes {usual:,}."

    def facts(self, row: int) -> list[tuple[str, str]]:
        if self.concealed:
            return []
        result, rows = self.frame.result(), self.scene.points.rows
        if result is None or self.scene.points.aside[row]:
            return []
        margin = result.margins[np.searchsorted(rows, [row])]
        return [
            (name, show(float(value[0])))
            for name, value in (
                ("margin y·f(x)", margin),
                ("hinge loss", hinge(margin)),
                ("clipped loss", clipped(margin, CLIP.of(self.scene))),
                ("0–1 loss", zero_one(margin)),
            )
        ]

    def draw(self, easel: Easel) -> None:
        if self.concealed:
            self.draw_question(easel)
            return
        chosen = self.frame.chosen
        if chosen:
            easel.field(chosen.field)
        self.draw_levels(easel, self._strokes[1])
        self.draw_with_points(easel, self._draw_lines)
        if (result := self.frame.result()) and not self.crowded:
            easel.markers(self.active_pixels()[result.solution.mistakes], markers.ring(self.radius + 3, theme.WARNING))

    def _draw_lines(self, easel: Easel) -> None:
        chosen, ghost, (boundary, margin) = self.frame.chosen, self.frame.ghost, self._strokes
        if ghost and ghost is not chosen:
            self.draw_svm(easel, ghost, theme.STANDARD)
        if chosen:
            easel.curves(chosen.margins, margin)
            self.draw_svm(easel, chosen, boundary)
