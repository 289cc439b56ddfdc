"""Both SVMs with and without one point."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.moves import Move
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability import style
from graphviz_svm.views.stability.corner_card import along, card_corner
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.widgets import stability_words as words
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.function_pane import FunctionPane
from graphviz_svm.widgets.sentences import offsets_text
from graphviz_svm.widgets.workspace import Workspace


def left_out(frame: Frame, workspace: Workspace) -> int | None:
    """The index in the sample of the hovered point, or else of the one that matters most."""
    hovered = frame.index_of(workspace.hovered)
    return frame.worst if hovered is None else hovered


def size_text(frame: Frame, move: Move | None, norm: Norm) -> str:
    """None is a move that is not known yet."""
    if move is None:
        return "…"
    size = getattr(move, norm)
    return show(0 if size < frame.noise(norm) else size)


def offset_text(offset: float, interval: tuple[float, float]) -> str:
    return show(offset, scale=1) + (f", from {offsets_text(*interval)}" if interval[0] < interval[1] else "")


class PointsPane(FunctionPane[Frame]):
    def set_up(self) -> None:
        self._outlines: list[Floats] = []
        """As last drawn, in pixels."""

    def _moves(self, index: int | None) -> tuple[Move | None, Move | None]:
        return (None, None) if index is None else (self.frame.fixed.get(index), self.frame.ruled.get(index))

    def describe(self) -> None:
        frame, scene, index = self.frame, self.scene, left_out(self.frame, self.workspace)
        if frame.whole is None:
            self.caption.say("")
            self.plot.set_legend(self.class_keys())
            self.tell(words.no_result(scene, self.document, frame.uncertain, self.stopped, least=2))
            return
        self.tell(None)
        word, (fixed, ruled) = style.rule_word(rule_of(scene)), self._moves(index)
        keys = [Key(style.FIXED, "fixed b"), Key(style.FIXED_WITHOUT, "fixed b, one out")]
        keys += [Key(style.RULED, word), Key(style.RULED_WITHOUT, f"{word}, one out")]
        intervals = [frame.whole.ruled.solution.offset_interval, *([ruled.interval] if ruled else [])]
        self.plot.set_legend(keys + [Key(style.INTERVAL, "optimal b")] * any(a < b for a, b in intervals))
        if frame.whole.ruled.status == "one_class" and self.workspace.hovered is None:
            self.caption.say("With one class the standard SVM is a constant. Add points of the other.")
        elif index is None:
            self.caption.say("Hover a point to see the solution without it.")
        elif self.workspace.hovered is None:
            among = f" of the {len(frame.rows):,} tried" * (len(frame.rows) < scene.count)
            self.caption.say(f"Point {scene.points.rows[index] + 1} matters most{among}. Hover another, or drag one.")
        elif frame.index_of(self.workspace.hovered) is None:
            self.caption.say("This point is not among those that are left out in turn.")
        else:
            sizes = [size_text(frame, move, "sup") for move in (fixed, ruled)]
            self.caption.say(f"Without it f moves by {sizes[0]} at fixed b, and by {sizes[1]} under the rule.")

    def facts(self, row: int) -> list[tuple[str, str]]:
        if self.concealed:
            return []
        fixed, ruled = self._moves(self.frame.index_of(row))
        if fixed is None or ruled is None:
            return []
        if fixed.function is None or ruled.function is None:
            return [("without it", "cannot be computed reliably")]
        return [("b without it", offset_text(ruled.offset, ruled.interval))]

    def draw(self, easel: Easel) -> None:
        if self.concealed:
            self.draw_question(easel)
            return
        whole, index = self.frame.whole, left_out(self.frame, self.workspace)
        self._outlines = []
        if whole and whole.fixed.function and whole.ruled.solution.function:
            solution, (fixed, ruled) = whole.ruled.solution, self._moves(index)
            ground = self.field(whole.ruled.solution.function)
            if self.scene.dimension == 2:
                easel.field(ground)
            lines = [(self.field(whole.fixed.function), style.FIXED), (ground, style.RULED)]
            low, high = (end - solution.offset for end in solution.offset_interval)
            self.draw_band(easel, ground, low, high, style.INTERVAL)
            if fixed and fixed.function:
                lines.append((self.field(fixed.function), style.FIXED_WITHOUT))
            if ruled and ruled.function:
                lines.append((self.field(ruled.function), style.RULED_WITHOUT))
                low, high = (end - ruled.offset for end in ruled.interval)
                self.draw_band(easel, lines[-1][0], low, high, style.INTERVAL)
            for field, stroke in lines:
                easel.curves(paths := self.outline(field), stroke)
                self._outlines += map(easel.mapping.pixels, paths)
        self.draw_setting(easel)
        self.draw_sample(easel)
        if index is not None:
            easel.markers(self.active_pixels()[index], markers.ring(self.radius + 4, theme.WARNING, 2))

    def card_pixel(self, point: Floats) -> Floats:
        """The points that matter lie by the boundaries, so a card beside one would hide what it is about."""
        curves = np.concatenate([np.zeros((0, 2)), *map(along, self._outlines)])
        return card_corner(self.mapping.width, self.mapping.height, point, curves)
