"""In 1-D the rubber sheet is a ruler, before and after it is stretched. Details adds the graph of φ above.

Heights are shares of the pane, from 0 at the bottom to 1 at the top.
"""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.ground import grid_lines
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.runtime.fits import Lines
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.scene import Pair
from graphviz_svm.views.explore import rubber, sheet_marks
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.settings import STRETCH
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.scene_pane import CHECKER, bars, draw_match

_BEYOND_GAP = 0.3  # how much more than the gap the graph shows on each side, as a share of the gap


def _phi(sheet: RubberSheet | None, xs: Floats) -> Floats:
    return xs if sheet is None else sheet.forward(xs[:, None])[:, 0]


def _gap(lines: Lines) -> Floats:
    """Return the support vectors a and b."""
    assert lines.widest_line is not None
    return lines.widest_line.place[0] + np.array([-1, 1]) * lines.widest.margin


class Rulers(NamedTuple):
    """Each part has its lower and its upper height."""

    after: Pair
    before: Pair
    graph: Pair = (1.0, 1.0)

    @property
    def middle(self) -> float:
        """The points lie at this height."""
        return sum(self.after) / 2

    @property
    def between(self) -> float:
        return (self.after[1] + self.before[0]) / 2

    def _graph_height(self, lines: Lines, values: Floats | float) -> Floats:
        low, high = _gap(lines)
        share = ((values - low) / (high - low) + _BEYOND_GAP) / (1 + 2 * _BEYOND_GAP)
        return self.graph[0] + share * (self.graph[1] - self.graph[0])

    def draw(self, easel: Easel, frame: Frame, old_widest: Hyperplane | None) -> None:
        mapping, lines, sheet = easel.mapping, frame.pinned, frame.sheet
        box = mapping.box
        # Also the marks that the stretch brings into view from outside it.
        reach = [box.left, box.right] if sheet is None else sheet.inverse([[box.left], [box.right]])[:, 0].tolist()
        left, right = (
            max(min(box.left, reach[0]), box.left - 20 * box.width),
            min(max(box.right, reach[1]), box.right + 20 * box.width),
        )
        marks = grid_lines(left, right, mapping.cell / (1 + (self.graph[0] < 1)))
        moved = _phi(sheet, marks)
        yours, carried = (sheet.line(sheet.start), sheet.line(sheet.goal)) if sheet else (None, None)
        shaded = STRETCH.of(frame.scene)
        for (bottom, top), edges, divide in (
            (self.before, marks, yours),
            (self.after, moved, None if shaded else carried),
        ):
            easel.fill(
                bars(mapping, np.array([box.left, box.right]), bottom, top),
                theme.colour(theme.CLASS_GROUND[-1] if divide else theme.NO_GROUND),
            )
            if divide:
                ends = np.array([divide.place[0], box.right if divide.normal[0] > 0 else box.left])
                easel.fill(bars(mapping, ends, bottom, top), theme.colour(theme.CLASS_GROUND[1]))
            easel.fill(bars(mapping, edges, bottom, top), CHECKER)
        if sheet and shaded:
            ts, factors = sheet_marks.bands(sheet)
            xs = np.array([sheet.line(t).place[0] for t in ts.tolist()])
            for index, factor in enumerate(factors.tolist()):
                easel.fill(bars(mapping, xs[index : index + 2], *self.after), sheet_marks.shade(factor))
        threads = [
            mapping.pixels(np.c_[xs, np.full(len(xs), height)])
            for xs, height in ((marks, self.before[0]), (moved, self.after[1]))
        ]
        easel.segments(threads[0], threads[1], theme.HAIRLINE._replace(opacity=0.35))
        easel.label(mapping.pixel(box.left, sum(self.before) / 2), "flat")
        if lines and sheet:
            easel.label(mapping.pixel(box.left, self.between), "stretched ↓")
            start, goal = (float(sheet.line(t).place[0]) for t in (sheet.start, sheet.goal))
            easel.curves([np.c_[[start] * 2, self.after]], theme.YOUR_GHOST)
            height = self.after[1] - 0.03
            rubber.draw_pull(easel, [mapping.pixels(np.c_[np.linspace(start, goal, 16), np.full(16, height)])])
            easel.curves([self._thread(start, goal)], theme.YOUR_LINE)
            easel.curves([np.c_[[_gap(lines).mean()] * 2, (self.after[0], self.before[1])]], theme.WIDEST)
            if self.graph[0] < 1:
                self._draw_graph(easel, lines, sheet)
            if old_widest:
                easel.curves(
                    [self._thread(sheet.line(frame.old_widest).place[0], old_widest.place[0])], theme.OLD_WIDEST
                )

    def _thread(self, before: float, after: float) -> Floats:
        """Return a path across the flat ruler, down to the stretched one, and across that."""
        return np.array(
            [[before, self.before[1]], [before, self.before[0]], [after, self.after[1]], [after, self.after[0]]]
        )

    def _draw_graph(self, easel: Easel, lines: Lines, sheet: RubberSheet) -> None:
        mapping, (low, high) = easel.mapping, _gap(lines)
        yours, carried = (float(sheet.line(t).place[0]) for t in (sheet.start, sheet.goal))
        room, box = _BEYOND_GAP * (high - low), mapping.box

        def text(value: float) -> str:
            return show(value, digits_for(value, box.width), box.width)

        for value in (low, high):
            easel.level(float(self._graph_height(lines, value)), theme.WIDEST_MARGIN._replace(opacity=0.4))
            easel.upright(value, theme.WIDEST_MARGIN._replace(opacity=0.4))
            easel.label(mapping.pixel(box.left, float(self._graph_height(lines, value))), f"φ = {text(value)}")
        xs = np.sort([low - room, *(sheet.line(t).place[0] for t in sheet.fan(30 if sheet.smooth else 1)), high + room])
        easel.curves([np.c_[xs, self._graph_height(lines, xs)]], theme.GUIDE)
        easel.curves([np.c_[xs, self._graph_height(lines, _phi(sheet, xs))]], sheet_marks.PHI)
        top = float(self._graph_height(lines, carried))
        easel.curves([np.array([[yours, self.before[1]], [yours, top], [box.left, top]])], theme.YOUR_MARGIN)
        easel.label(mapping.pixel(box.left, top), f"φ({text(yours)}) = {text(carried)}", theme.YOURS, bold=True)

    def draw_thread(self, easel: Easel, before: float, after: float) -> None:
        """Join a place on the flat ruler to where it went."""
        ends = np.array(
            [[before, sum(self.before) / 2], [before, self.before[0]], [after, self.after[1]], [after, self.middle]]
        )
        easel.curves([ends], theme.Stroke(theme.INK))
        for place in ends[[0, -1]]:
            draw_match(easel, place)


PLAIN, WITH_GRAPH = Rulers((0.08, 0.42), (0.68, 0.92)), Rulers((0.0, 0.2), (0.33, 0.42), (0.45, 1.0))
