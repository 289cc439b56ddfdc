"""A scene pane shows a frame's points on their gridded ground, and can hide its answer."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Signal

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.ground import grid_lines, stripes
from graphviz_svm.runtime.frame import F
from graphviz_svm.scene import layers
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.mapping import Mapping
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.narrow_kernel import narrow_kernel
from graphviz_svm.widgets.canvas.point_pane import PointPane
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.workspace import Workspace

CHECKER = theme.tint(theme.PAPER, 0.5)
Shade = Callable[[Easel], None] | None
"""It paints on the ground, under the grid."""
GRID = theme.Stroke(theme.INK, 1.0, opacity=0.24).on(layers.GRID)


class ScenePane(PointPane[F]):
    pointed = Signal()
    """The mouse has moved over the plot, or left it."""

    def __init__(self, workspace: Workspace, title: str, first: F) -> None:
        self.concealed = False
        """While this is set, the pane puts the question and shows nothing that answers it."""
        self.match: Floats | None = None
        """The first row is a hovered place of the flat ground, and the second is its image."""
        super().__init__(workspace, title, first)

    def show_frame(self, frame: F, stopped: bool) -> None:
        before, self.frame, self.stopped = self.frame, frame, stopped
        if before.scene.dimension != frame.scene.dimension:
            self.lay_out()
        self.describe()
        if self.concealed:
            self.plot.veil_legend(self.question_keys())
        else:
            self._veil_undrawn()
        if self.looks_different(before):
            self.plot.picture.redraw()

    def conceal(self, concealed: bool) -> None:
        if concealed != self.concealed:
            self.concealed = concealed
            super().conceal(concealed)
            self.plot.veil_legend(self.question_keys() if concealed else None)
            self.describe()
            if not concealed:
                self._veil_undrawn()
            self.plot.picture.redraw()

    @property
    def too_narrow(self) -> bool:
        """Say whether the job found the kernel too narrow for this pane's boundary to be drawn."""
        return False

    def tell(self, message: Message | None) -> None:
        if message is None and self.too_narrow and not self.concealed:
            message = narrow_kernel(self.scene)
        super().tell(message)

    def _veil_undrawn(self) -> None:
        """Neither the caption nor the legend may speak of a boundary that is not drawn."""
        self.caption.veil("The kernel is too narrow." if self.too_narrow else "")
        self.plot.veil_legend(self.plot.marker_keys() if self.too_narrow else None)

    def question_keys(self) -> list[Key] | None:
        """Return the legend while it is `concealed`, or None for its usual one."""
        return self.class_keys()

    def draw_question(self, easel: Easel, yours: Hyperplane | None = None) -> None:
        """Draw the points, perhaps with the user's line, and no result."""
        self.draw_ground(easel, yours)
        if self.scene.dimension == 1:
            easel.level(0, theme.HAIRLINE)
        if yours is not None:
            easel.line(yours, theme.YOUR_LINE)
        self.draw_axis_names(easel)
        self.draw_points(easel)

    @property
    def sentence(self) -> str:
        return self.caption.shown if self.concealed else super().sentence

    def looks_different(self, before: F) -> bool:
        """Say whether the new frame changes the picture. A pane that can tell it does not saves the repaint."""
        return True

    def hovered(self) -> None:
        super().hovered()
        self.pointed.emit()

    def show_match(self, match: Floats | None) -> None:
        if match is not None or self.match is not None:
            self.match = match
            self.redraw_over()

    def draw_with_points(self, easel: Easel, lines: Callable[[Easel], None]) -> None:
        """Lines lie under a few points, and over a crowd, which would hide them."""
        for draw in (self.draw_points, lines) if self.crowded else (lines, self.draw_points):
            draw(easel)
        self.draw_axis_names(easel)

    def draw_ground(
        self, easel: Easel, divide: Hyperplane | None, checks: list[Floats] | None = None, shade: Shade = None
    ) -> None:
        draw_ground(easel, self.scene.dimension, divide, checks, shade)


def draw_ground(
    easel: Easel, dimension: int, divide: Hyperplane | None, checks: list[Floats] | None = None, shade: Shade = None
) -> None:
    """Draw the two classes' territories on either side of `divide`, with an even grid unless `checks` are given."""
    mapping = easel.mapping
    easel.wash(theme.colour(theme.CLASS_GROUND[-1] if divide else theme.NO_GROUND))
    if divide:
        easel.fill([mapping.side(divide)], theme.colour(theme.CLASS_GROUND[1]))
    if shade:
        shade(easel)
    if not easel.shows(layers.GRID):
        return
    if dimension == 1:
        edges = grid_lines(mapping.box.left, mapping.box.right, mapping.cell)
        easel.fill(bars(mapping, edges, mapping.box.bottom, mapping.box.top), CHECKER)
    else:
        inputs = [family.tobytes() for family in checks or []]
        easel.grid(inputs, lambda: checks or stripes(mapping.box, mapping.cell), GRID)


def bars(mapping: Mapping, edges: Floats, bottom: float, top: float) -> Floats:
    """Return, in pixels, one rectangle for each pair of x in `edges`."""
    xs = edges.reshape(-1, 2)[:, [0, 1, 1, 0]]
    return mapping.pixels(np.stack([xs, np.broadcast_to([bottom, bottom, top, top], xs.shape)], axis=-1))


def draw_match(easel: Easel, place: Floats) -> None:
    """Mark the place that matches the one under the mouse in another pane."""
    pixel, arms = easel.mapping.pixels(place), 9 * np.eye(2)
    easel.segments(pixel - arms, pixel + arms, theme.Stroke(theme.INK, 1.2))
    easel.markers(pixel, Marker("circle", 3.5, theme.INK, theme.PAPER, 1.4))
