"""What the three panes with points have in common."""

import numpy as np
from PySide6.QtCore import Signal

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane, is_flat
from graphviz_svm.model.sheet.ground import grid_lines, stripes
from graphviz_svm.runtime.explore import Frame, Request
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.ui import theme
from graphviz_svm.ui.canvas.easel import Easel
from graphviz_svm.ui.canvas.markers import Marker
from graphviz_svm.ui.canvas.point_pane import PointPane
from graphviz_svm.ui.explore.sentences import line_word
from graphviz_svm.ui.workspace import Workspace

CHECKER = theme.colour(theme.PAPER, 0.5)


class ExplorePane(PointPane):
    pointed = Signal()
    """The mouse has moved over the plot, or left it."""

    def __init__(self, workspace: Workspace, title: str) -> None:
        self.frame = Frame(Request(workspace.scene))
        self.stopped = False
        self.match: Floats | None = None
        """A hovered place of the flat ground, and below it its image on the sheet."""
        super().__init__(workspace, title)

    @property
    def scene(self) -> Scene:
        return self.frame.scene

    @property
    def viewport(self) -> Viewport | None:
        """None while hidden, so that nothing is computed for it."""
        mapping = self.mapping
        return (
            Viewport(mapping.box, int(mapping.width), int(mapping.height), mapping.cell) if self.isVisible() else None
        )

    def show_frame(self, frame: Frame, stopped: bool) -> None:
        before, self.frame, self.stopped = self.frame, frame, stopped
        if before.scene.dimension != frame.scene.dimension:
            self.lay_out()
        self.describe()
        self.plot.setAccessibleDescription(self.notice.message.text if self.notice.message else self.caption.text)
        if before.request is not frame.request or before.lines is not frame.lines:
            self.plot.picture.redraw()

    def describe(self) -> None:
        """Bring the caption, the notice, the legend and the buttons up to date with `frame`."""
        raise NotImplementedError

    def hovered(self) -> None:
        super().hovered()
        self.pointed.emit()

    def show_match(self, match: Floats | None) -> None:
        if match is not None or self.match is not None:
            self.match = match
            self.plot.overlay.redraw()

    def draw_match(self, easel: Easel, place: Floats) -> None:
        pixel, arms = self.mapping.pixels(place), 9 * np.eye(2)
        easel.segments(pixel - arms, pixel + arms, theme.Stroke(theme.INK, 1.2))
        easel.markers(pixel, Marker("circle", 3.5, theme.INK, theme.PAPER, 1.4))

    def facts(self, row: int) -> list[tuple[str, str]]:
        lines, machines, scene = self.frame.lines, self.frame.machines, self.scene
        if scene.points.aside[row]:
            return [("set aside: it takes no part", "")]
        if lines is None or machines is None:
            return []
        index, facts = int(np.searchsorted(scene.points.rows, row)), []
        if (solution := machines.solved) is not None:
            alpha, margin = machines.alpha[index], machines.margins[index]
            facts = [
                ("multiplier α", f"{show(alpha)} = C" if machines.at_bound[index] else show(alpha)),
                ("slack ξ", show(machines.slack[index])),
                ("functional margin y·f(x)", show(margin, scale=1)),
                ("geometric margin y·f(x)/‖h‖", "none: h = 0" if is_flat(solution) else show(margin / solution.norm)),
            ]
        return [*facts, (f"margin to your {line_word(scene)}", show(lines.margins[index]))]

    def draw_ground(self, easel: Easel, divide: Hyperplane | None, checks: list[Floats] | None = None) -> None:
        """The two classes' territories on either side of `divide`, checkered; evenly unless `checks` are given."""
        mapping = self.mapping
        easel.wash(theme.colour(theme.CLASS_GROUND[-1] if divide else theme.NO_GROUND))
        if divide:
            easel.fill([mapping.side(divide)], theme.colour(theme.CLASS_GROUND[1]))
        if self.scene.dimension == 1:
            edges = grid_lines(mapping.box.left, mapping.box.right, mapping.cell)
            easel.fill(self.bars(edges, mapping.box.bottom, mapping.box.top), CHECKER)
        else:
            families = checks or stripes(mapping.box, mapping.cell)
            easel.fill([stripe for family in families for stripe in mapping.pixels(family)], CHECKER)

    def bars(self, edges: Floats, bottom: float, top: float) -> Floats:
        """In pixels, one rectangle for each pair of x in `edges`."""
        xs = edges.reshape(-1, 2)[:, [0, 1, 1, 0]]
        return self.mapping.pixels(np.stack([xs, np.broadcast_to([bottom, bottom, top, top], xs.shape)], axis=-1))

    def draw_widest(self, easel: Easel) -> None:
        """The maximal-margin line, and its margins."""
        lines = self.frame.lines
        if lines and lines.widest_line:
            for side in (-1, 1):
                easel.line(lines.widest_line.shifted(side / lines.widest.norm), theme.WIDEST_MARGIN)
            easel.line(lines.widest_line, theme.WIDEST)
