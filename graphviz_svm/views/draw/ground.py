"""The two pictures of the plane share their axes, the classes' territories, and the look of the curve."""

from collections.abc import Iterator
from dataclasses import replace

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Show
from graphviz_svm.marks.axes import Axes
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.shapes import Area, Curves, Mark, Wash
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.pictures.ground import ground_axes
from graphviz_svm.scene.scene import Pair, Scene
from graphviz_svm.views.draw.job import ROOM, Boundary, grown

GRID = roles.GRID._replace(opacity=0.16)

_SHORT_PIECE = 8  # vertices


def roomy_axes(scene: Scene, context: Context, zoom_out: Pair = (1.0, 1.0)) -> Axes:
    """Return the ground's axes, with room for a curve to go round the points, and `zoom_out` times as much."""
    axes, across, up = ground_axes(scene, context), ROOM * zoom_out[0], ROOM * zoom_out[1]
    if scene.dimension == 1:
        return axes
    return replace(
        axes,
        # The ticks' room must not depend on `zoom_out`, which depends on the size of the plot.
        framing=lambda width, height: grown(context.camera, across, up),
        navigate=lambda box: Show(camera=grown(box, 1 / across, 1 / up)),
    )


def territories(boundary: Boundary, left_hand: Floats) -> Iterator[Mark]:
    """Shade each class's side of the curve. `left_hand` goes round one of them."""
    side = int(boundary.side)
    yield Wash(roles.GROUND[-side])
    yield Area([left_hand], roles.GROUND[side])


def curve_stroke(boundary: Boundary) -> Stroke:
    """Return the stroke, which is thinner for a curve whose many teeth would otherwise hide the points."""
    count = len(boundary.vertices)
    return roles.YOUR_LINE._replace(width=2.6 if count <= 40 else 1.6 if count <= 150 else 1.0, opacity=1.0)


def in_pieces(path: Floats, stroke: Stroke, name: str) -> Curves:
    """Return a path in short pieces, since one long path is slow to outline with a wide pen."""
    starts = range(0, len(path) - 1, _SHORT_PIECE)
    return Curves([path[max(0, start - 1) : start + _SHORT_PIECE + 1] for start in starts], stroke, name=name)
