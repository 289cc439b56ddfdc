"""This pane shows every rule's boundary on the points, and the chosen rule's SVM in full."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.stability.losses import clipped, hinge, zero_one
from graphviz_svm.model.stability.rules import RULES, RuleName, Trained
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.sentences import counted_mistakes, shape_word
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene import controls, layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE
from graphviz_svm.views.rules import sentences, style
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import MISTAKE, Easel, Key
from graphviz_svm.widgets.canvas.gestures import Click, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.controls.editors import change

_GRAPH = Stroke(roles.ACCENT, 1.8, (2, 2)).on(layers.BOUNDARY)


class RuleSvmPane(SvmPane[Frame]):
    @property
    def too_narrow(self) -> bool:
        return bool(self.frame.chosen and self.frame.chosen.too_narrow)

    def describe(self) -> None:
        frame, result = self.frame, self.frame.result()
        keys, message = self.class_keys(), None
        self.caption.say("")
        if result is None:
            message = sentences.with_remedy(sentences.no_result(frame, self.stopped), self.scene)
        else:
            self.caption.say(self._verdict(result))
            keys += [Key(style.CHOSEN, "chosen rule"), Key(style.OTHER, "others")]
            keys += [Key(roles.SVM_MARGIN, "margin")] * self.workspace.details
            keys += [Key(_GRAPH, "its f(x)")] * (self.scene.dimension == 1)
            keys += [MISTAKE] * (len(result.solution.mistakes) > 0 and not self.crowded)
            if result.status == "one_class":
                label = show(result.offset)
                message = Message(f"With one class there is no boundary. The paper takes (b, h) = ({label}, 0).")
            elif result.solution.flat:
                message = Message(
                    "This SVM gives the same answer everywhere, so it has no boundary. Try another kernel or b."
                )
        self.plot.set_legend(keys)
        self.tell(message)

    def _verdict(self, result: Trained) -> str:
        standard = self.frame.result("midpoint")
        assert standard is not None
        offset = sentences.offset_text(self.frame, result.offset)
        outcome = f"b = {offset} makes {counted_mistakes(result.solution, 'mistake')}."
        text = f"{result.rule.title}: {outcome}"
        if self.frame.pending and result.rule.name == "least-clipped" and result.solution is not standard.solution:
            return f"For now it keeps the last b, {offset}. The search for the best one is still to come."
        if result.status == "one_class":
            return f"{text} Add a point of the other class to get a boundary."
        if result.rule.name == "midpoint":
            shape = shape_word(self.scene)
            return f"The offset b shifts the line, and the SVM picks the {shape}. {outcome}"
        if result.offset == standard.offset:
            return f"{text} The standard SVM agrees."
        return f"{text} The standard SVM makes {len(standard.solution.mistakes):,}."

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
        self.draw_levels(easel, roles.SVM_MARGIN if self.workspace.details else None)
        self.draw_with_points(easel, self._draw_lines)
        if (result := self.frame.result()) and not self.crowded:
            easel.markers(self.active_pixels()[result.solution.mistakes], roles.wrong_ring(self.radius))
        self._draw_labels(easel)

    def _boundary(self, picture: SvmPicture[Solution]) -> Paths:
        """In 1-D the boundary is an upright line at each threshold."""
        if self.scene.dimension == 2:
            return picture.outline
        return [np.array([[x, height] for height in self.HEIGHTS_1D]) for x in picture.thresholds]

    def _draw_lines(self, easel: Easel) -> None:
        chosen, details = self.frame.chosen, self.workspace.details
        for name, picture in self.frame.others.items():
            easel.curves(self._boundary(picture), style.OTHER)
            if details and self.scene.dimension == 1 and name == "midpoint":
                easel.curves(picture.outline, style.OTHER)
        if chosen:
            easel.curves(chosen.margins if details else [], roles.SVM_MARGIN)
            easel.curves(self._boundary(chosen), style.CHOSEN)
            if self.scene.dimension == 1:
                easel.curves(chosen.outline, _GRAPH)

    def _draw_labels(self, easel: Easel) -> None:
        """Each label has a height of its own, near the top or the bottom, so that rules which agree all show."""
        frame, step = self.frame, 19 / easel.mapping.height
        for index, name in enumerate(frame.shown):
            chosen, inset = name == OFFSET_RULE.of(self.scene), step * (0.7 + index // 2)
            picture = frame.chosen if chosen else frame.others.get(name)
            shown = easel.shows(layers.BOUNDARY if chosen else layers.OTHER_SVMS)
            if picture and shown and (paths := self._boundary(picture)):
                spot = self.spot_on(
                    paths, 0.2 + 0.6 * index / len(frame.shown), 1 - inset if index % 2 else inset, 0.02
                )
                easel.markers(spot, markers.Marker("circle", 3.5, None, roles.ACCENT))
                easel.label(np.add(spot, (5, 0)), style.SHORT[name], roles.ACCENT, (0, 0.5), chosen)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if self.concealed or above_points:
            return None
        others = self.frame.others.items()
        gaps: list[tuple[float, RuleName]] = [
            (self.mapping.gap(pointer.pixel, self._boundary(p)), n) for n, p in others
        ]
        if not gaps or min(gaps)[0] > REACH:
            return None
        name = min(gaps, key=lambda pair: pair[0])[1]
        hint, choose = (
            f"Click to choose the rule “{RULES[name].title}”.",
            partial(change, self.document, OFFSET_RULE, name),
        )
        return Handle(name, hint, Qt.CursorShape.PointingHandCursor, lambda _: Click(choose), (controls.RULE,))
