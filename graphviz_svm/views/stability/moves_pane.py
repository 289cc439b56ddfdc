"""This pane shows every point's move in one norm, under the bound (13) in that same norm."""

from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.pictures.empty_states import no_stable_svm, outside
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability import style
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.views.stability.settings import WEIGHT
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle, explanation
from graphviz_svm.widgets.canvas.mapping import Pointer

BOUND_NAMES = {"sup": "β", "norm": "K/(2λn)"}
_HEIGHTS = {"sup": ("change of output", "sup |f − f′|"), "norm": ("change apart from b", "‖h − h′‖")}
_DEPTH = 100  # how far the axis reaches below the smaller of the two SVMs' largest moves


def share(ratio: float) -> str:
    return "under 0.001 %" if 0 < ratio < 1e-5 else f"{show(100 * ratio)} %"


class MovesPane(ChartPane[Frame]):
    logs = False, True

    norm: ClassVar[Norm]

    def set_up(self) -> None:
        self.plot.axis("bottom").whole = True

    def _limits(self) -> list[tuple[float, Stroke, str]]:
        """The bound that holds comes last."""
        if (bound := self.frame.bound(self.norm)) is None:
            return []
        name = f"{BOUND_NAMES[self.norm]} = {show(bound)}"
        if WEIGHT.of(self.scene) == "1/n":
            return [
                (
                    bound,
                    roles.BOUND,
                    f"limit {name}" if self.workspace.details else "proved for a fixed offset",
                )
            ]
        return [(bound, roles.OTHER_BOUND, f"the paper's {name}"), (2 * bound, roles.BOUND, "twice that")]

    def describe(self) -> None:
        frame, scene = self.frame, self.scene
        if frame.whole is None:
            self.show_nothing(no_stable_svm(scene, frame.uncertain, self.stopped, least=2))
            return
        limits = self._limits()
        peaks = [frame.largest(moves, self.norm) for moves in (frame.fixed, frame.ruled)]
        noise = frame.noise(self.norm)
        sizes = [size for size in (*peaks, *(limit for limit, _, _ in limits)) if size > noise] or [1.0]
        # In whole and half decades, so that the axis is still during most drags.
        low, high = np.floor(np.log10(min(sizes) / _DEPTH) + 0.5), np.ceil(2 * np.log10(max(sizes)) + 0.7) / 2
        self.show_range((0.3, len(scene.points) + 0.7), (10 ** (low - 0.2), 10 ** (high + 0.04 * (high - low))))
        keys = [Key(style.FIXED_MARK, "fixed offset"), Key(style.RULED_MARK, style.rule_word(rule_of(scene)))]
        keys += [Key(stroke, name) for _, stroke, name in limits]
        self.plot.set_legend(keys + [Key(style.WHISKER, "equally good b")] * bool(self._spreads()))
        self.caption.say(*self._verdict(peaks[1]))
        self.tell(outside(scene))

    def _verdict(self, ruled: float) -> tuple[str, str]:
        frame, word = self.frame, style.rule_word(rule_of(self.scene))
        name = "the red limit" if WEIGHT.of(self.scene) == "1/n" else "the paper's limit"
        ratio, bound = frame.ratio(self.norm), frame.bound(self.norm)
        if frame.failed:
            return f"{frame.failed:,} of the refits cannot be computed reliably, and are not shown.", roles.WARNING
        start = "" if ratio is None else f"A fixed offset reaches {share(ratio)} of {name}"
        if frame.missing:
            rest = f"{frame.missing:,} refits {'were not done' if self.stopped else 'to go…'}"
            return f"{start}. {rest}" if start else rest, roles.MUTED
        if ratio is None or bound is None:
            return "There is no bound to compare these moves with.", roles.INK
        if ratio > 1 + 1e-6:
            return f"{start}: it is false at the weight 1/(n − 1).", roles.WARNING
        if ruled > self._limits()[-1][0] * (1 + 1e-6):
            return f"{start}, but the {word} {show(ruled / bound)} times it.", roles.INK
        return f"{start}, and the {word} {share(ruled / bound)}.", roles.INK

    def _spreads(self) -> dict[int, tuple[float, float]]:
        """Return the range of moves for each refit that has several optimal offsets, with Details."""
        moves = self.frame.ruled.items() if self.norm == "sup" and self.workspace.details else ()
        return {index: move.sups for index, move in moves if move.interval[0] < move.interval[1]}

    def draw(self, easel: Easel) -> None:
        frame, mapping = self.frame, easel.mapping
        if frame.whole is None:
            return
        numbers, floor = frame.scene.points.rows + 1.0, mapping.height - 4
        pitch = 1 / mapping.unit
        apart, small = min(4.0, pitch / 5), pitch < 7

        def pixels(indices: ArrayLike, sizes: ArrayLike, shift: float) -> Floats:
            found = mapping.pixels(self.places(numbers[np.asarray(indices)], np.asarray(sizes, dtype=float)))
            return np.minimum(np.add(found, (shift, 0)), (np.inf, floor))

        if (index := frame.left_out) is not None:
            easel.upright(numbers[index], style.LEFT_OUT._replace(width=min(max(pitch, 4), 22)))
        if spreads := self._spreads():
            ends = [pixels(list(spreads), sizes, apart) for sizes in zip(*spreads.values(), strict=True)]
            easel.segments(ends[0], ends[1], style.WHISKER._replace(width=2) if small else style.WHISKER)
        for limit, stroke, _ in self._limits():
            easel.level(np.log10(limit), stroke)
        for moves, mark, colour, shift in (
            (frame.ruled, style.RULED_MARK, style.FREE_INK, apart),
            (frame.fixed, style.FIXED_MARK, roles.ACCENT, -apart),
        ):
            tops = pixels(*frame.sizes(moves, self.norm), shift)
            raised = tops[tops[:, 1] < floor]
            if not small:
                easel.segments(raised, np.maximum(raised, (-np.inf, floor)), Stroke(colour, 1, opacity=0.3))
            easel.markers(raised, mark._replace(radius=2.2, width=1) if small else mark)
            easel.markers(tops[tops[:, 1] >= floor], mark._replace(radius=1.3, edge=None, fill=colour, opacity=0.6))
        # Crowded marks that reach a bound would hide it.
        for limit, stroke, _ in self._limits() if small else ():
            easel.level(np.log10(limit), stroke._replace(width=1.2))
        easel.label((mapping.width, mapping.height - 10), "the point left out", anchor=(1, 1))
        words, symbols = _HEIGHTS[self.norm]
        easel.label((0, 0), f"{words}, {symbols}" if self.workspace.details else words)

    def hovered(self) -> None:
        frame, row = self.frame, None
        if self.pointer is not None and frame.whole and frame.scene.points is self.workspace.scene.points:
            rows = frame.scene.points.rows[frame.rows]
            row = int(rows[np.abs(rows + 1 - self.pointer.place[0]).argmin()])
        self.workspace.hover(row)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        hint = "Each column is one point left out. A dot on the floor is a move of 0, or one too small for the axis."
        return explanation("column", hint, Qt.CursorShape.ArrowCursor) if self.frame.whole else None


class SupPane(MovesPane):
    norm = "sup"


class NormPane(MovesPane):
    norm = "norm"
