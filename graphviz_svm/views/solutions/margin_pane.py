"""Each point has a row, coloured by whether it is inside the margin, on it or clear of it along the sweep."""

import numpy as np
from PySide6.QtCore import QRectF

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON
from graphviz_svm.views.solutions import sentences, style
from graphviz_svm.views.solutions.chart import SweepChart
from graphviz_svm.views.solutions.job import Charts
from graphviz_svm.views.solutions.settings import with_swept
from graphviz_svm.widgets.canvas.easel import Easel, Key

_ROOMY = 4  # pixels: rows this high have gaps between them


class MarginPane(SweepChart):
    def set_up(self) -> None:
        super().set_up()
        self._ranks: Indices = np.zeros(0, dtype=np.intp)
        """Each point is drawn in this row, counted from the bottom."""
        self.back = self.add_button(
            "◂ Back", "Go to the next bend below, where a point reaches or leaves the margin.", lambda: self._step(0)
        )
        self.next = self.add_button(
            "Next ▸", "Go to the next bend above, where a point reaches or leaves the margin.", lambda: self._step(2)
        )

    def _neighbours(self) -> tuple[float | None, float | None, float | None]:
        frame = self.frame
        return frame.charts.story.neighbours(frame.place) if frame.charts and not frame.behind else (None, None, None)

    def _step(self, which: int) -> None:
        if (place := self._neighbours()[which]) is not None and self.scene.settings == self.workspace.scene.settings:
            self.document.edit("Go to a breakpoint", lambda scene: with_swept(scene, place))

    def name(self) -> None:
        below, _, above = self._neighbours()
        self.back.setEnabled(below is not None)
        self.next.setEnabled(above is not None)

    def chart(self, charts: Charts) -> tuple[tuple[float, float], str, list[Key]]:
        story, scene, y = charts.story, charts.scene, charts.story.path.problem.y
        # By class, and then by how long a point stays clear, which brings alike rows together.
        point, start, end, standing = story.stretches
        clearness = np.bincount(point, standing * (self.along(end) - self.along(start)), len(y))
        self._ranks = np.argsort(np.lexsort((y * clearness, y)))
        _, at, above = self._neighbours()
        caption = f"One row for each point. Nothing changes above this {sentences.symbol(scene)}."
        if not story.path.exact:
            caption = "One row for each point. The ends of the bars are approximate."
        elif at is not None:
            caption = f"Here, as {sentences.symbol(scene)} rises, {sentences.change(scene, story, at)}."
        elif above is not None:
            caption = f"Next, at {sentences.setting(scene, above)}, {sentences.change(scene, story, above)}."
        return (-0.04 * len(y), 1.11 * len(y)), caption, [Key(*key) for key in style.STANDINGS.values()]

    def left_axis(self) -> tuple[int, bool]:
        return super().left_axis()[0], False

    def _bars(self, starts: Floats, ends: Floats, ranks: Indices) -> Floats:
        """Return (k, 4, 2) rectangles in pixels, each at least one wide."""
        gap, rows = 0.08 * (self.mapping.height / self.box.height >= _ROOMY), ranks.astype(float)
        (left, bottom), (right, top) = self.line(starts, rows + gap).T, self.line(ends, rows + 1 - gap).T
        right = np.maximum(right, left + 1)
        return np.stack([np.c_[left, right, right, left], np.c_[bottom, bottom, top, top]], axis=-1)

    def draw_chart(self, easel: Easel, charts: Charts) -> None:
        point, start, end, standing = charts.story.stretches
        (low, high), y = charts.curves.window, charts.story.path.problem.y
        start, end = start.clip(low, high), end.clip(low, high)
        whole = Box.around(self.line(np.array([low, high]), np.array([0, len(y)])))
        easel.fill([whole.corners], style.STANDINGS[CLEAR][0])
        for kind in (INSIDE, ON):
            chosen = (standing == kind) & (start < end)
            for bar in self._bars(start[chosen], end[chosen], self._ranks[point[chosen]]).tolist():
                (left, bottom), _, (right, top), _ = bar
                easel.painter.fillRect(QRectF(left, top, right - left, bottom - top), style.STANDINGS[kind][0])
        negatives = int(np.count_nonzero(y < 0))
        easel.level(negatives, roles.HAIRLINE)
        for label in np.unique(y).astype(int).tolist():
            # In the corner where that class's points are clear.
            right, top = label > 0 and not self.frame.by_lambda, label > 0
            inwards = np.array([-1 if right else 1, 0])
            spot = self.line(high if right else low, len(y) * top) + 10 * inwards + (0, 11 if top else -11)
            easel.markers(spot, roles.point(label))
            easel.label(spot + 7 * inwards, charts.scene.class_name(label), roles.INK, (right, 0.5))

    def draw_over(self, easel: Easel) -> None:
        charts, point = self.frame.charts, self.hovered_point()
        if charts and point is not None:
            low, high = np.array(charts.curves.window)[:, None]
            easel.path(self._bars(low, high, self._ranks[[point]])[0, [0, 1, 2, 3, 0]], Stroke(roles.INK, 1.2))
            if self.pointer is not None and self.gesture is None:
                easel.label(self.pointer.pixel - (0, 18), f"point {charts.scene.points.rows[point] + 1}", roles.INK)

    def hovered(self) -> None:
        charts, row = self.frame.charts, None
        if self.pointer and charts and charts.scene.points == self.workspace.scene.points:
            found = np.flatnonzero(self._ranks == np.floor(self.pointer.place[1]))
            row = int(charts.scene.points.rows[found[0]]) if len(found) else None
        self.workspace.hover(row)
