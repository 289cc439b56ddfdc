"""The map shows the cross-validated error of each cell. A click or a drag gives the SVM that cell's settings."""

import math

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.svm.kernels import RBF, Linear
from graphviz_svm.scene import controls
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.grid import COSTS, Grid, setting_of, with_cost, with_kernel
from graphviz_svm.views.tune.job import Frame, TuneRequest
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.mapping import Mapping
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.controls.gate import Gate

_YOURS = Stroke(roles.ACCENT, 3.0)
_BEST = Stroke(roles.SECOND, 2.0)
_DARKEST = 0.6  # the share of ink in the worst cell


def _shade(depth: float) -> QColor:
    """Mix the paper's colour with so much of a slate ink."""
    paper, ink = (np.array(theme.colour(name).getRgb()) for name in (roles.PAPER, roles.MUTED))
    return QColor(*(paper + (0.03 + _DARKEST * depth) * (ink - paper)).round().astype(int).tolist())


class GridPane(ChartPane[Frame]):
    pause_wanted = Signal(bool)

    def set_up(self) -> None:
        self.use_best = self.add_button("Use the best", "Give the SVM the settings of the best cell.", self._use_best)
        self.pause = self.add_button(
            "Stop", "Stop filling in the map, or go on.", lambda: self.pause_wanted.emit(not self._paused)
        )
        self._gate = Gate(self.document, controls.STRENGTH, self.use_best, needs=[controls.KERNEL])

    @property
    def _paused(self) -> bool:
        return isinstance(self.frame.request, TuneRequest) and self.frame.request.paused

    def _use_best(self) -> None:
        if (grid := self.frame.grid) and grid.best:
            row, column = grid.best
            self.document.edit("Use the best", lambda s: with_cost(with_kernel(s, grid.kernels[row]), COSTS[column]))

    def _centres(self, grid: Grid) -> tuple[Floats, Floats]:
        """The cells are evenly spaced, although their values are rounded to two digits."""
        ends = self.places(np.array(COSTS)[[0, -1]], np.array([setting_of(grid.kernels[end]) for end in (0, -1)]))
        (left, bottom), (right, top) = ends.tolist()
        return np.linspace(left, right, len(COSTS)), np.linspace(bottom, top, len(grid.kernels))

    @property
    def _half_cell(self) -> Floats:
        return np.array([0.25, 0.25 if self.logs[1] else 0.5])

    def describe(self) -> None:
        frame, grid = self.frame, self.frame.grid
        filling = grid is not None and not grid.done.all()
        self._gate.enable(self.use_best, bool(grid and grid.best and not frame.old_grid))
        self._gate.show(self.use_best, not filling)
        self.pause.setText("Go on" if self._paused else "Stop")
        self.pause.setVisible(filling)
        if grid is None:
            self.show_nothing(words.no_folds(frame))
            return
        first, last = grid.kernels[0], grid.kernels[-1]
        self.logs, self.plot.axis("left").whole = (True, isinstance(first, RBF)), True
        self.held = {}  # the map never moves
        self.show_range((COSTS[0], COSTS[-1]), (setting_of(first), setting_of(last)))
        box = self.box._replace(top=self.box.bottom) if first is last else self.box
        self.show_box(box.padded(*self._half_cell.tolist()))
        self.caption.say(self._verdict(grid))
        self.plot.set_legend(
            [
                Key(_shade(0), "few mistakes"),
                Key(_shade(1), "many"),
                Key(Marker("square", 5, roles.ACCENT, None, 2), "your SVM"),
            ]
            + [Key(Marker("square", 5, roles.SECOND, None, 2), "best")] * bool(grid.best)
        )
        self.tell(None)

    def choose_mapping(self, width: float, height: float) -> Mapping:
        """There is room for the names of the axes, beyond the cells."""
        box = self.box
        right, top = box.right + box.width * 18 / max(width - 18, 1), box.top + box.height * 17 / max(height - 17, 1)
        return Mapping(box._replace(right=right, top=top), width, height)

    def left_axis(self) -> tuple[int, bool]:
        width, numbered = super().left_axis()
        return width, numbered and not isinstance(self.scene.model.kernel, Linear)

    def _verdict(self, grid: Grid) -> str:
        if self.frame.old_grid:
            return words.AFTER_THE_DRAG
        if not grid.done.all():
            state = "Stopped at" if self._paused else "Testing each setting on points that it was not trained on:"
            return f"{state} {grid.done.sum()} of {grid.done.size} cells."
        if grid.best is None:
            return "No cell can be computed reliably. Standardise the axes, or try another kernel."
        return (
            f"The best of these {grid.done.size} estimates is partly luck, so its "
            f"{words.percent(grid.errors[grid.best])} is optimistic. Click it, and read its test error."
        )

    def draw(self, easel: Easel) -> None:
        if (grid := self.frame.grid) is None:
            return
        (xs, ys), errors, mapping = self._centres(grid), grid.spread, self.mapping
        centres = np.stack(np.meshgrid(xs, ys), axis=-1)
        square = Box(-1, -1, 1, 1).corners * self._half_cell

        def cells(easel: Easel) -> None:
            known = errors[~np.isnan(errors)]
            low, high = (known.min(), max(known.max(), known.min() + 0.05)) if len(known) else (0, 1)
            depths = np.nan_to_num((errors - low) / (high - low)) ** 0.6 * (0.3 if self.frame.old_grid else 1)
            outlines = mapping.pixels(centres.reshape(-1, 1, 2) + square)
            easel.facets(outlines, [_shade(depth).rgba() for depth in depths.ravel().tolist()])
            roomy = mapping.height / len(ys) >= 13 and not self.frame.old_grid
            for row, column in np.argwhere(grid.done & roomy).tolist():
                error = grid.errors[row, column]
                text = words.number(error) if math.isnan(error) or mapping.width > 480 else f"{100 * error:.0f}"
                easel.write(mapping.pixels(centres[row, column]), text, roles.INK)

        easel.keep("cells", (grid.errors.tobytes(), grid.done.tobytes(), self.frame.old_grid), cells)
        easel.write((mapping.width - 8, mapping.height - 7), "C", roles.INK, bold=True)
        if len(ys) > 1:
            easel.write((26, 7), "gamma" if self.logs[1] else "degree", roles.INK, bold=True)
        loop = square[[0, 1, 2, 3, 0, 1]]
        if grid.best and not self.frame.old_grid:
            easel.curves([centres[grid.best] + 0.8 * loop], _BEST)
        if not self.scene.model.hard:
            easel.curves([self.places(self.scene.C, setting_of(self.scene.model.kernel)) + 0.96 * loop], _YOURS)

    def draggables(self) -> list[Draggable]:
        if (grid := self.frame.grid) is None:
            return []
        xs, ys = self._centres(grid)

        def choose(scene: Scene, place: Floats) -> Scene:
            column, row = (int(np.abs(centres - at).argmin()) for centres, at in zip((xs, ys), place, strict=True))
            return with_cost(with_kernel(scene, grid.kernels[row]), COSTS[column])

        here = np.array([self.scene.C, setting_of(self.scene.model.kernel)])
        hint = "Click or drag to give the SVM a cell's settings."
        return [Draggable("cell", "the settings", here, choose, (controls.STRENGTH,), hint, (0, 1))]
