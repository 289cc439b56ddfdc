"""This pane shows both SVMs with and without one point."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.moves import Move
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability import style
from graphviz_svm.views.stability.corner_card import along, card_corner
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.empty_states import no_stable_svm
from graphviz_svm.widgets.sentences import offsets_text

_STROKES = style.FIXED, style.RULED, style.FIXED_WITHOUT, style.RULED_WITHOUT


def size_text(frame: Frame, move: Move | None, norm: Norm) -> str:
    """Write the size of a move, where None is one that is not known yet."""
    if move is None:
        return "…"
    size = getattr(move, norm)
    return show(0 if size < frame.noise(norm) else size)


def offset_text(offset: float, interval: tuple[float, float]) -> str:
    return show(offset, scale=1) + (f", from {offsets_text(*interval)}" if interval[0] < interval[1] else "")


class PointsPane(SvmPane[Frame]):
    HEIGHTS_1D = -2.2, 2.2

    def _moves(self, index: int | None) -> tuple[Move | None, Move | None]:
        return (None, None) if index is None else (self.frame.fixed.get(index), self.frame.ruled.get(index))

    def describe(self) -> None:
        frame, scene, index = self.frame, self.scene, self.frame.left_out
        if frame.whole is None:
            self.caption.say("")
            self.plot.set_legend(self.class_keys())
            self.tell(no_stable_svm(scene, frame.uncertain, self.stopped, least=2))
            return
        self.tell(None)
        word, (fixed, ruled) = style.rule_word(rule_of(scene)), self._moves(index)
        keys = [Key(style.FIXED, "fixed b"), Key(style.FIXED_WITHOUT, "fixed b, one out")]
        keys += [Key(style.RULED, word), Key(style.RULED_WITHOUT, f"{word}, one out")]
        intervals = [frame.whole.ruled.solution.offset_interval, *([ruled.interval] if ruled else [])]
        self.plot.set_legend(keys + [Key(style.INTERVAL, "optimal b")] * any(a < b for a, b in intervals))
        if frame.whole.ruled.status == "one_class" and frame.request.watched is None:
            self.caption.say("With one class the standard SVM is a constant. Add points of the other.")
        elif index is None:
            self.caption.say("Hover a point to see the solution without it.")
        elif frame.request.watched is None:
            among = f" of the {len(frame.rows):,} tried" * (len(frame.rows) < scene.count)
            self.caption.say(f"Point {scene.points.rows[index] + 1} matters most{among}. Hover another, or drag one.")
        elif frame.index_of(frame.request.watched) is None:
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
        pictures, index = self.frame.pictures, self.frame.left_out
        if pictures[1] and self.scene.dimension == 2:
            easel.field(pictures[1].field)
        for band in self.frame.bands:
            easel.fill(map(easel.mapping.pixels, band), style.INTERVAL)
        for picture, stroke in zip(pictures, _STROKES, strict=True):
            easel.curves(picture.outline if picture else [], stroke)
        self.draw_levels(easel)
        self.draw_domain(easel)
        self.draw_sample(easel)
        if index is not None:
            easel.markers(self.active_pixels()[index], markers.ring(self.radius + 4, theme.WARNING, 2))

    def card_pixel(self, point: Floats) -> Floats:
        """The points that matter lie by the boundaries, so a card beside one would hide what it is about."""
        paths = (path for picture in self.frame.pictures if picture for path in picture.outline)
        curves = np.concatenate([np.zeros((0, 2)), *(along(self.mapping.pixels(path)) for path in paths)])
        return card_corner(self.mapping.width, self.mapping.height, point, curves)
