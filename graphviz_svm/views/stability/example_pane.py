"""This pane plots the unstable example against n. The offset's jump stays while β falls."""

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.stability.bounds import beta
from graphviz_svm.model.stability.unstable import LAM, SIZES, Jump
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.stability import style
from graphviz_svm.views.stability.job import Frame
from graphviz_svm.views.stability.settings import unstable_example
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Click, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer

_RANGE = 2.2, 1500.0
_TIP = "Open six positives at x = 1 and five negatives at x = −1, with λ = 2. Undo brings your points back."


class ExamplePane(ChartPane[Frame]):
    logs = True, True

    def set_up(self) -> None:
        self.open_button = self.add_button("Open", _TIP, self._open)

    def _open(self, count: int = 11) -> None:
        self.document.edit("Open the unstable example", lambda _: unstable_example(count), anew=True)

    def _opened(self) -> Jump | None:
        """Return the jump whose example the scene is, if there is one."""
        scene = self.scene
        for each in (each for each in self.frame.jumps if each.n == scene.count):
            example = unstable_example(each.n)
            if (example.training, example.domain) == (scene.training, scene.domain):
                return each
        return None

    def describe(self) -> None:
        self.show_range(_RANGE, (1e-4, 4.0))
        if opened := self._opened():
            self.caption.say(
                f"With {opened.n:,} points a free offset jumps by {show(opened.offset)}. "
                f"If fixed, the limit is {show(opened.fixed)}."
            )
        else:
            self.caption.say("In this case one point moves a free offset by about 3/4, at any size.")
        keys = [Key(style.RULED_MARK, "free offset"), Key(style.FIXED_MARK, "fixed at 0")]
        self.plot.set_legend([*keys, Key(roles.BOUND, "its limit" + " β = 1/(4n)" * self.workspace.details)])

    def draw(self, easel: Easel) -> None:
        self.draw_grid(easel)
        if opened := self._opened():
            easel.upright(np.log10(opened.n), style.LEFT_OUT)
        ends = np.array(_RANGE)
        self.draw_curve(easel, ends, beta(ends, LAM, 1.0), roles.BOUND)
        self.draw_curve(easel, ends, 0.75, roles.GUIDE)
        easel.label(np.add(easel.mapping.pixels(self.places(ends[1], 0.75)), (0, -5)), "3/4", anchor=(1, 1))
        if self.frame.jumps:
            counts, offsets, fixed = np.array(self.frame.jumps).T
            self.draw_curve(easel, counts, offsets, Stroke(style.FREE_INK, 1.3))
            for sizes, mark in ((offsets, style.RULED_MARK), (fixed, style.FIXED_MARK)):
                easel.markers(easel.mapping.pixels(self.places(counts, sizes)), mark._replace(radius=4))
        easel.label((0, easel.mapping.height), "largest move, against the number of points")

    def _nearest(self, pointer: Pointer) -> int:
        return int(np.abs(np.log10(SIZES) - pointer.place[0]).argmin())

    def draw_over(self, easel: Easel) -> None:
        if self.pointer is not None and self.frame.jumps:
            count, offset, fixed = self.frame.jumps[self._nearest(self.pointer)]
            easel.upright(np.log10(count), roles.HAIRLINE)
            facts = [
                ("jump of b", show(offset)),
                ("move at b = 0", show(fixed)),
                ("limit β", show(float(beta(count, LAM, 1)))),
            ]
            easel.card(self.pointer.pixel, f"n = {count:,}: click to open", facts)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        count = SIZES[self._nearest(pointer)]
        hint = f"Click to open the unstable example with {count:,} points. Undo brings your points back."
        return Handle(
            f"size {count}", hint, Qt.CursorShape.PointingHandCursor, lambda _: Click(lambda: self._open(count))
        )
