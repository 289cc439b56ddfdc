"""The first pane shows the checkered ground from above, with the cut that has dropped back on to it."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Mark, fitted
from graphviz_svm.marks.styles import Fill
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.sheet.ground import grid_lines
from graphviz_svm.pictures import ordinary
from graphviz_svm.pictures.ground import bars, question
from graphviz_svm.pictures.svm import AT_TARGETS, levels, origin, svm_axes, unless_too_narrow
from graphviz_svm.views.lift import sentences
from graphviz_svm.views.lift.job import Frame

_CHECKER = Fill(roles.INK, 0.055)
_NARROWEST_SQUARE = 3  # pixels


def on_the_ground(frame: Frame, context: Context) -> Picture:
    dropped = frame.phases.drop > 0.98
    picture = Picture(
        svm_axes(frame.scene, context),
        _marks(frame, context, dropped),
        caption=Caption(sentences.about_ground(frame, dropped)),
        notice=sentences.notice(frame, context),
    )
    return unless_too_narrow(picture, bool(frame.picture and frame.picture.too_narrow), frame.scene, context)


def _marks(frame: Frame, context: Context, dropped: bool) -> list[Mark]:
    scene, space = frame.scene, frame.space
    points = Scatter(scene, context, heights=AT_TARGETS)
    if space is None:
        return question(points)
    ground: list[Mark] = [fitted(_squares, np.array([edges[1] - edges[0] for edges in space.edges]), space.origin)]
    centre = [origin(scene)] if space.lift.name != "svm" and space.origin.any() else []
    if frame.picture and dropped and not context.concealed:
        return [*ordinary.solved(frame, points, ground), *centre]
    return [*ground, *levels(scene), points, *centre]


def _squares(mapping: Mapping, sides: Floats, corner: Floats) -> Iterator[Mark]:
    """Shade every second square. They have these sides along the axes, and four of them meet at `corner`."""
    box, stripes = mapping.box, []
    spans = (box.left, box.right), (box.bottom, box.top)
    for axis, (side, at) in enumerate(zip(sides.tolist(), corner.tolist(), strict=True)):
        low, high = spans[axis]
        if (high - low) / side > mapping.size[axis] / _NARROWEST_SQUARE:
            return
        upright = bars(grid_lines(low - at, high - at, side) + at, *spans[1 - axis])
        stripes.append(upright if axis == 0 else upright[..., ::-1])
    yield Area(np.concatenate(stripes), _CHECKER)
