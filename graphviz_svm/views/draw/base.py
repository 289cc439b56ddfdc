"""The two pictures of the plane share this base class."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.sheet.ground import stripes
from graphviz_svm.views.draw.job import ROOM, Frame, grown
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.mapping import Mapping
from graphviz_svm.widgets.canvas.scene_pane import GRID, ScenePane
from graphviz_svm.widgets.canvas.words import Message

_GRID = GRID._replace(opacity=0.16)
_SHORT_PIECE = 8  # vertices


class PlanePane(ScenePane[Frame]):
    def choose_mapping(self, width: float, height: float) -> Mapping:
        mapping = super().choose_mapping(width, height)
        return mapping._replace(box=grown(mapping.box, ROOM)) if self.scene.dimension == 2 else mapping

    def tell(self, message: Message | None) -> None:
        """A notice stands above the plot, so that it hides no point. Under the mouse, nothing may shift."""
        if message or self.notice.message or self.plot.headroom:
            area = self.plot.area.toRect()
            area.moveTop(-2)
            self.notice.tell(message, area)
            if self.gesture is None:
                self.plot.set_headroom(self.notice.height() + 2 if message and len(self.scene.points) else 0)

    @property
    def curve_stroke(self) -> Stroke:
        """Return the stroke, which is thinner for a curve whose many teeth would otherwise hide the points."""
        count = len(self.frame.boundary.vertices) if self.frame.boundary else 0
        return roles.YOUR_LINE._replace(width=2.6 if count <= 40 else 1.6 if count <= 150 else 1.0, opacity=1.0)

    def draw_territories(self, easel: Easel, left_hand: Floats, grid: list[Floats] | None = None) -> None:
        """Draw each class's side of the curve, and the grid, by default flat. All are in the pane's coordinates."""
        assert self.frame.boundary is not None
        side = int(self.frame.boundary.side)
        easel.wash(theme.colour(roles.CLASS_GROUND[-side]))
        easel.fill([easel.mapping.pixels(left_hand)], theme.colour(roles.CLASS_GROUND[side]))
        if grid is None:
            easel.grid(None, lambda: stripes(easel.mapping.box, easel.mapping.cell), _GRID)
        else:
            easel.curves(grid, _GRID)

    def draw_curve(self, easel: Easel, path: Floats, stroke: Stroke) -> None:
        """Draw the curve in short pieces, since Qt is slow to outline one long path with a wide pen."""
        starts = np.arange(0, len(path) - 1, _SHORT_PIECE)
        easel.curves([path[max(0, start - 1) : start + _SHORT_PIECE + 1] for start in starts], stroke)
