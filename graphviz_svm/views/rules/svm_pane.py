"""The SVM that the chosen rule gives, beside the standard one."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import is_flat
from graphviz_svm.model.stability.losses import clipped, hinge
from graphviz_svm.model.stability.risk_curve import ROUNDING
from graphviz_svm.model.stability.rules import Trained
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE
from graphviz_svm.views.rules import sentences, style
from graphviz_svm.views.rules.job import Frame, Picture
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.frame_panes import ScenePane
from graphviz_svm.widgets.canvas.words import Message


class RuleSvmPane(ScenePane[Frame]):
    HEIGHTS_1D = -2.8, 2.8

    @property
    def _strokes(self) -> tuple[theme.Stroke, theme.Stroke]:
        ink = style.INK[OFFSET_RULE.of(self.scene)]
        return theme.YOUR_SVM._replace(colour=ink), theme.SVM_MARGIN._replace(colour=ink)

    def describe(self) -> None:
        frame, name, result = self.frame, OFFSET_RULE.of(self.scene), self.frame.result()
        keys, message = self.class_keys(), None
        self.caption.say("")
        if result is None:
            message = sentences.with_remedy(sentences.no_result(frame, self.stopped), frame, self.document)
        else:
            self.caption.say(self._verdict(result), style.INK[name])
            keys += [Key(self._strokes[0], style.SHORT[name]), Key(self._strokes[1], "±1")]
            keys += [Key(theme.STANDARD, "standard SVM")] * (name != "midpoint")
            keys += [Key(markers.ring(5, theme.WARNING), "mistake")] * (not self.crowded)
            if result.status == "one_class":
                label = show(result.offset)
                message = Message(f"With one class, Remark 2.7 stipulates (b, h) = ({label}, 0). There is no boundary.")
            elif is_flat(result.solution):
                message = Message("h is 0 here, so f is the constant b and has no boundary. Try another kernel or b.")
        self.plot.set_legend(keys)
        self.tell(message)

    def _verdict(self, result: Trained) -> str:
        standard = self.frame.result("midpoint")
        assert standard is not None
        own, usual = (int(np.count_nonzero(each.margins <= ROUNDING)) for each in (result, standard))
        text = f"b = {sentences.offset_text(self.frame, result.offset)} makes {counted(own, 'mistake')}."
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
            (name, show(float(value[0]), scale=1))
            for name, value in (
                ("margin y·f(x)", margin),
                ("hinge loss", hinge(margin)),
                ("clipped loss", clipped(margin, CLIP.of(self.scene))),
                ("0–1 loss", (margin <= ROUNDING).astype(float)),
            )
        ]

    def left_axis(self) -> tuple[int, bool]:
        return super().left_axis()[0], True

    def heights_1d(self, labels: Floats) -> Floats:
        """Each point at the value that f should reach there."""
        return labels

    def draw(self, easel: Easel) -> None:
        if self.concealed:
            self.draw_question(easel)
            return
        chosen = self.frame.chosen
        if chosen:
            easel.field(chosen.field)
        if self.scene.dimension == 1:
            easel.label((0, 0), "f(x)")
            easel.level(0, theme.HAIRLINE)
            for level in (-1, 1):
                easel.level(level, self._strokes[1])
        for draw in (self.draw_points, self._draw_lines) if self.crowded else (self._draw_lines, self.draw_points):
            draw(easel)
        if (result := self.frame.result()) and not self.crowded:
            easel.markers(
                self.active_pixels()[result.margins <= ROUNDING], markers.ring(self.radius + 3, theme.WARNING)
            )
        self.draw_axis_names(easel)

    def _draw_lines(self, easel: Easel) -> None:
        chosen, ghost, (boundary, margin) = self.frame.chosen, self.frame.ghost, self._strokes
        if ghost and ghost is not chosen:
            self._draw_outline(easel, ghost, theme.STANDARD)
        if chosen:
            easel.curves(chosen.margins, margin)
            self._draw_outline(easel, chosen, boundary)

    def _draw_outline(self, easel: Easel, picture: Picture, stroke: theme.Stroke) -> None:
        """The boundary; in 1-D, the graph of f and its thresholds."""
        paths: Paths = picture.boundary
        if self.scene.dimension == 1:
            paths = [picture.field.graph(2 * self.HEIGHTS_1D[1])]
            for x in [] if is_flat(picture.solution) else picture.field.crossings(0)[:50]:
                easel.upright(x, stroke._replace(width=1.2))
        easel.curves(paths, stroke)
