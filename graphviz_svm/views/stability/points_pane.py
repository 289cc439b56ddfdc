"""This pane shows both SVMs with and without one point."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.moves import Move
from graphviz_svm.pictures.empty_states import no_stable_svm
from graphviz_svm.pictures.sentences import offsets_text, shape_word
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability import style
from graphviz_svm.views.stability.corner_card import along, card_corner
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.svm_pane import SvmPane

_SHORTEST_ARROW = 20  # pixels
_ROOMY = 300  # pixels: a plot this high has room for a longer label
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

    @property
    def too_narrow(self) -> bool:
        return all(each.too_narrow for each in self.frame.pictures if each) and any(self.frame.pictures)

    def describe(self) -> None:
        frame, scene, index = self.frame, self.scene, self.frame.left_out
        if frame.whole is None:
            self.caption.say("")
            self.plot.set_legend(self.class_keys())
            self.tell(no_stable_svm(scene, frame.uncertain, self.stopped, least=2))
            return
        self.tell(None)
        word, (fixed, ruled) = style.rule_word(rule_of(scene)), self._moves(index)
        keys = [Key(self._hollow(index), "left out")] * (index is not None)
        keys += [Key(style.FIXED._replace(opacity=0.3), "before"), Key(style.FIXED_WITHOUT, "after: fixed offset")]
        keys += [Key(style.RULED_WITHOUT, word)]
        intervals = [frame.whole.ruled.solution.offset_interval, *([ruled.interval] if ruled else [])]
        banded = self.workspace.details and any(low < high for low, high in intervals)
        self.plot.set_legend(keys + [Key(style.INTERVAL, "equally good b")] * banded)
        if frame.whole.ruled.status == "one_class" and frame.request.watched is None:
            self.caption.say("With one class the standard SVM is a constant. Add points of the other.")
        elif frame.request.watched is not None and frame.index_of(frame.request.watched) is None:
            self.caption.say("This point is not among those that are left out in turn.")
        elif index is None:
            self.caption.say("Hover a point to see the SVM without it.")
        else:
            sizes = [size_text(frame, move, "sup") for move in (fixed, ruled)]
            which = f"point {scene.points.rows[index] + 1}"
            self.caption.say(f"Without {which}, the output moves by up to {sizes[0]} (fixed) or {sizes[1]} ({word}).")

    def _hollow(self, index: int | None) -> markers.Marker:
        label = 1 if index is None else int(self.scene.sample[1][index])
        return roles.hollow(label, self.radius + 1.5, 2)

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
        for band in self.frame.bands if self.workspace.details else ():
            easel.fill(map(easel.mapping.pixels, band), style.INTERVAL)
        for picture, stroke in zip(pictures, _STROKES, strict=True):
            easel.curves(picture.outline if picture else [], stroke)
        self.draw_levels(easel)
        if self.workspace.details:
            self.draw_domain(easel)
        self.draw_sample(easel)
        if index is not None:
            easel.markers(pixel := self.active_pixels()[index], self._hollow(index))
            above = bool(pixel[1] > easel.mapping.height / 2)
            text = "one left out" if (self.active_pixels() == pixel).all(axis=1).sum() > 1 else "left out"
            easel.label(np.add(pixel, (0, -10 if above else 10)), text, roles.INK, (0.5, above))
            if easel.shows(layers.BOUNDARY):
                self._draw_moves(easel)

    def _draw_moves(self, easel: Easel) -> None:
        """Label both SVMs without the point, and draw an arrow for the move of the rule's."""
        _, before, fixed, ruled = self.frame.pictures
        flat, word = self.scene.dimension == 1, style.rule_word(rule_of(self.scene))
        held = "fixed offset" + f": only the {shape_word(self.scene)} adapts" * (self.mapping.height > _ROOMY)
        if fixed and fixed.outline:
            spot = self.spot_on(fixed.outline, *((0.6, 0.5) if flat else (0.5, 0.95)))
            easel.label(np.add(spot, (8, 8)), held, roles.ACCENT, (0, 0), bold=True)
        if ruled and ruled.outline:
            spot = self.spot_on(ruled.outline, *((0.25, 0.5) if flat else (0.5, 0)))
            word += ": the usual SVM" * (rule_of(self.scene).name == "midpoint" and self.mapping.height > _ROOMY)
            easel.label(np.add(spot, (-8, -8)), word, style.FREE_INK, (1, 1), bold=True)
        if before and ruled and before.outline and ruled.outline:
            start = self.spot_on(before.outline, 0.5, 0.18)
            end = self.spot_on(ruled.outline, *(start / self.mapping[1:]))
            if flat:  # the boundary is where f crosses 0
                xs = before.thresholds[:1] + ruled.thresholds[:1]
                start, end = (self.mapping.pixel(x, 0) for x in (xs if len(xs) == 2 else (0, 0)))
            if (length := np.linalg.norm(end - start)) > _SHORTEST_ARROW:
                way = (end - start) / length
                if self.mapping.height > _ROOMY and rule_of(self.scene).name != "fixed":
                    easel.label((start + end) / 2 + (0, 28), "the offset shifts the line", style.FREE_INK)
                easel.path(np.array([start, end - 8 * way]), Stroke(style.FREE_INK, 2))
                easel.arrowhead(end, way, 11, 5, style.FREE_INK)

    def card_pixel(self, point: Floats) -> Floats:
        """The points that matter lie by the boundaries, so a card beside one would hide what it is about."""
        paths = (path for picture in self.frame.pictures if picture for path in picture.outline)
        curves = np.concatenate([np.zeros((0, 2)), *(along(self.mapping.pixels(path)) for path in paths)])
        return card_corner(self.mapping.width, self.mapping.height, point, curves)
