"""A chart against b, on which the two offsets can be dragged."""

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lemmas import style
from graphviz_svm.views.lemmas.job import Frame
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, with_one_of_pair
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.log_chart import LogChart
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.words import Message


class OffsetChart(LogChart[Frame]):
    LOG_X = False

    @property
    def span(self) -> tuple[float, float]:
        """The offsets that a drag can reach."""
        return self.frame.window

    def show_window(self, heights: tuple[float, float]) -> None:
        low, high = self.span
        room = 0.03 * (high - low)
        self.show_range((low - room, high + room), heights)

    def show_only(self, message: Message) -> None:
        self.show_nothing()
        self.caption.say("")
        self.plot.set_legend([])
        self.tell(message)

    def draw_offsets(self, easel: Easel, top: float = 0) -> None:
        xs = [easel.mapping.pixel(offset, 0)[0] for offset in self.frame.offsets]
        for which, (x, stroke) in enumerate(zip(xs, style.OFFSETS, strict=True)):
            easel.path(np.array([[x, top], [x, easel.mapping.height]]), stroke._replace(width=2))
            on_left = (xs[0] <= xs[1]) != bool(which)
            spot = x + (-2 if on_left else 2), easel.mapping.height
            easel.label(spot, style.NAMES[which], stroke.colour, (on_left, 1), bold=True)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        if not self.numbered or self.frame.pair is None:
            return None
        first, second = (abs(offset - pointer.place[0]) for offset in self.frame.offsets)
        which = int(second <= first)
        hint = f"Click or drag to set {style.NAMES[which]}, the nearer of the two offsets."
        return Handle(style.NAMES[which], hint, Qt.CursorShape.SizeHorCursor, lambda at: self._drag(which, at))

    def _drag(self, which: int, start: Pointer) -> Gesture:
        pair, window, whole = self.frame.offsets, self.span, self.frame.whole

        def moved(scene: Scene, at: Pointer) -> Scene:
            place = self.mapping.snapped(at.place[:1]) if self.workspace.snap else at.place
            # A range that is whole only because an offset is far out must not shrink under the mouse.
            return ALL_OFFSETS.set(with_one_of_pair(scene, pair, which, float(np.clip(place[0], *window))), whole)

        drag = Drag(self.document, f"Change {style.NAMES[which]}", moved)
        drag.move(start)
        return drag
