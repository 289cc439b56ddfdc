"""In 1-D the rubber sheet is a ruler, before and after it is stretched. Details adds the graph of φ above.

Heights are shares of the pane, from 0 at the bottom to 1 at the top.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.shapes import Area, Curves, Label, Mark, Pair, Segments, level, upright
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.pictures.charts import curve
from graphviz_svm.pictures.ground import bars, match
from graphviz_svm.runtime.fits import Lines
from graphviz_svm.scene.numbers import coordinate_text
from graphviz_svm.views.explore import rubber, sheet_marks
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.settings import STRETCH

_TICK = roles.GRID._replace(opacity=0.26)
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

    def marks(
        self, mapping: Mapping, frame: Frame, old_widest: Hyperplane | None, palette: Palette, with_arrow: bool
    ) -> Iterator[Mark]:
        """Yield both rulers and their lines. `with_arrow` adds the way that the user's has been pulled."""
        lines, sheet = frame.pinned, frame.sheet
        yield from self._rulers(mapping, sheet, STRETCH.of(frame.scene), palette)
        if not (lines and sheet):
            return
        yield Label((-np.inf, self.between), "rubber ↓")
        start, goal = (float(sheet.line(t).place[0]) for t in (sheet.start, sheet.goal))
        if start != goal:
            yield curve(start, np.array(self.after), rubber.FORMER_PLACE, "where it was")
        if with_arrow:
            way = mapping.pixels(pairs(np.linspace(start, goal, 16), self.after[1] - 0.03))
            yield from rubber.arrows_along([way])
        yield Curves([self._path(start, goal)], roles.YOUR_LINE, name="yours")
        yield curve(_gap(lines).mean(), np.array([self.after[0], self.before[1]]), roles.WIDEST, "widest")
        if self.graph[0] < 1:
            yield from self._graph(mapping, lines, sheet)
        if old_widest:
            path = self._path(sheet.line(frame.old_widest).place[0], old_widest.place[0])
            yield Curves([path], roles.OLD_WIDEST, name="old widest")

    def _rulers(self, mapping: Mapping, sheet: RubberSheet | None, shaded: bool, palette: Palette) -> Iterator[Mark]:
        box = mapping.box
        # Also the marks that the stretch brings into view from outside it.
        reach = [box.left, box.right] if sheet is None else sheet.inverse([[box.left], [box.right]])[:, 0].tolist()
        left, right = (
            max(min(box.left, reach[0]), box.left - 20 * box.width),
            min(max(box.right, reach[1]), box.right + 20 * box.width),
        )
        marks = mapping.grid.times(0.5).xs(left, right)
        moved = _phi(sheet, marks)
        whole = np.array([box.left, box.right])
        yield Area(bars(whole, *self.before), roles.GROUND[-1 if sheet else 0])
        if sheet:
            yours = sheet.line(sheet.start)
            ends = np.array([yours.place[0], box.right if yours.normal[0] > 0 else box.left])
            yield Area(bars(ends, *self.before), roles.GROUND[1])
        if sheet and not shaded:
            yield rubber.strip(mapping, sheet, self.after, palette)
        else:
            yield Area(bars(whole, *self.after), roles.GROUND[0])
        for heights, edges in ((self.before, marks), (self.after, moved)):
            yield Segments(pairs(edges, heights[0]), pairs(edges, heights[1]), _TICK)
        if sheet and shaded:
            ts, factors = sheet_marks.bands(sheet)
            xs = np.array([sheet.line(t).place[0] for t in ts.tolist()])
            for index, factor in enumerate(factors.tolist()):
                yield Area(bars(xs[index : index + 2], *self.after), sheet_marks.shade(factor))
        yield Segments(pairs(marks, self.before[0]), pairs(moved, self.after[1]), _TICK)
        yield Label((-np.inf, sum(self.before) / 2), "flat")

    def _path(self, before: float, after: float) -> Floats:
        """Return a path across the flat ruler, down to the stretched one, and across that."""
        return np.array(
            [[before, self.before[1]], [before, self.before[0]], [after, self.after[1]], [after, self.after[0]]]
        )

    def _graph(self, mapping: Mapping, lines: Lines, sheet: RubberSheet) -> Iterator[Mark]:
        (low, high), box = _gap(lines), mapping.box
        yours, carried = (float(sheet.line(t).place[0]) for t in (sheet.start, sheet.goal))
        room, faint = _BEYOND_GAP * (high - low), roles.WIDEST_MARGIN._replace(opacity=0.4)

        def text(value: float) -> str:
            return coordinate_text(value, box.width, mapping.units.x)

        top = float(self._graph_height(lines, carried))
        yield Label((-np.inf, top), f"φ({text(yours)}) = {text(carried)}", roles.YOURS, bold=True)
        for value in (low, high):
            height = float(self._graph_height(lines, value))
            yield from (level(height, faint), upright(value, faint), Label((-np.inf, height), f"φ = {text(value)}"))
        xs = np.sort([low - room, *(sheet.line(t).place[0] for t in sheet.fan(30 if sheet.smooth else 1)), high + room])
        yield curve(xs, self._graph_height(lines, xs), roles.GUIDE)
        yield curve(xs, self._graph_height(lines, _phi(sheet, xs)), sheet_marks.PHI, "the stretch φ")
        yield Curves([np.array([[yours, self.before[1]], [yours, top], [box.left, top]])], roles.YOUR_MARGIN)

    def thread(self, before: float, after: float) -> list[Mark]:
        """Join a hovered place on the flat ruler to where it went."""
        ends = np.array(
            [[before, sum(self.before) / 2], [before, self.before[0]], [after, self.after[1]], [after, self.middle]]
        )
        return [Curves([ends], Stroke(roles.INK), screen_only=True), *match(ends[[0, -1]])]


_PLAIN, _WITH_GRAPH = Rulers((0.08, 0.42), (0.68, 0.92)), Rulers((0.0, 0.2), (0.33, 0.42), (0.45, 1.0))


def rulers_for(context: Context) -> Rulers:
    return _WITH_GRAPH if context.details else _PLAIN
