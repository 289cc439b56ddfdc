"""The two offsets can be dragged on this chart against b."""

from typing import ClassVar

import numpy as np

from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lemmas import style
from graphviz_svm.views.lemmas.job import Frame
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR_CONTROL, with_one_of_pair
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel


class OffsetChart(ChartPane[Frame]):
    logs = False, True

    LEMMA: ClassVar[str]

    def set_up(self) -> None:
        self._plain_title = self.title.text

    def name_lemma(self) -> None:
        """The lemma's number follows the plain title, with Details."""
        title = self._plain_title
        title = title if self.scene.model.kernel_name == "linear" else title.replace("slope", "shape")
        self.title.say(title + f" (Lemma {self.LEMMA})" * self.workspace.details)

    @property
    def span(self) -> tuple[float, float]:
        """Return the offsets that a drag can reach."""
        return self.frame.window

    def show_window(self, heights: tuple[float, float]) -> None:
        low, high = self.span
        room = 0.03 * (high - low)
        self.show_range((low - room, high + room), heights)

    def draw_offsets(self, easel: Easel, top: float = 0) -> None:
        xs = [easel.mapping.pixel(offset, 0)[0] for offset in self.frame.offsets]
        for which, (x, stroke) in enumerate(zip(xs, style.OFFSETS, strict=True)):
            easel.path(np.array([[x, top], [x, easel.mapping.height]]), stroke._replace(width=2))
            on_left = (xs[0] <= xs[1]) != bool(which)
            spot = x + (-2 if on_left else 2), easel.mapping.height
            easel.label(spot, style.NAMES[which], stroke.colour, (on_left, 1), bold=True)

    def draggables(self) -> list[Draggable]:
        frame = self.frame

        def draggable(which: int, name: str) -> Draggable:
            def put(scene: Scene, offset: float) -> Scene:
                # A range that is whole only because an offset is far out must not shrink under the mouse.
                return ALL_OFFSETS.set(with_one_of_pair(scene, frame.offsets, which, offset), frame.whole)

            hint = f"Click or drag to set {name}, the nearer of the two offsets."
            return Draggable(name, name, frame.offsets[which], put, (PAIR_CONTROL,), hint, limits=self.span)

        return [draggable(which, name) for which, name in enumerate(style.NAMES)] if frame.pair else []
