"""What Explore's three panes of the points have in common: their names for lines, cards, hovered ground and rain."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.scatter import Facts
from graphviz_svm.marks.shapes import Dots, Key, Label, Line, Mark, fitted
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.rain import Drops
from graphviz_svm.views.explore.rulers import rulers_for

_RIVAL_RING = roles.wrong_ring(3.5)._replace(shape="diamond", radius=11, width=1.4)


def offers_more(context: Context) -> bool:
    """Say whether the panes show the controls that the first screen does without."""
    return context.display.more or not context.answers


def named_line(line: Hyperplane, stroke: Stroke, name: str, context: Context, height: float) -> list[Mark]:
    """Return a line with its name: in the legend, or in the plain picture on the line, at this share from the top."""
    if not context.plain:
        return [Line(line, stroke, name=name)]
    return [Line(line, stroke), fitted(_name_on_line, line, name, stroke.colour, height).on(*stroke.layers)]


def _name_on_line(mapping: Mapping, line: Hyperplane, name: str, colour: str, height: float) -> Iterator[Mark]:
    if (ends := mapping.segment(line)) is not None:
        (x, y), (last_x, last_y) = sorted(ends.tolist(), key=lambda end: end[1])
        shares = [height + math.copysign(step / 15, 0.5 - height) for step in range(4)]
        places = np.array([(x + share * (last_x - x), y + share * (last_y - y)) for share in shares])
        yield Label(places, name, colour, bold=True, in_pixels=True)


def facts(frame: Frame, context: Context, row: int) -> Facts:
    """Return the lines on the card of the point in a row."""
    lines, svms, scene, result = frame.lines, frame.svms, frame.scene, context.notation.result
    if scene.points.aside[row]:
        return [(f"{'in neither class' if scene.points.others[row] else 'set aside'}: it takes no part", "")]
    if lines is None or svms is None:
        return []
    index, found = scene.points.index_of(row), []
    if (solution := svms.solved) is not None and context.details:
        alpha, margin = svms.alpha[index], solution.margins[index]
        found = [
            ("multiplier α", f"{result(alpha)} = C" if svms.at_bound[index] else result(alpha)),
            ("slack ξ", result(solution.slack[index])),
            ("functional margin y·f(x)", result(margin)),
            ("geometric margin y·f(x)/‖h‖", "none: h = 0" if solution.flat else result(margin / solution.norm)),
        ]
    return [*found, (f"distance to your {line_word(scene)}", result(lines.margins[index]))]


def hovered_ground(frame: Frame, context: Context) -> Floats | None:
    """Return the place of the flat ground that the mouse is over, in either of the first two panes, and its image."""
    sheet, dimension = frame.sheet, frame.scene.dimension
    if dimension != context.scene.dimension:
        return None
    if sheet and (pointer := context.hovering("line")) and context.hovered is None:
        place = pointer.place[:dimension]
    elif sheet and (pointer := context.hovering("sheet")):
        place = pointer.place[:dimension]
        if dimension == 2 or pointer.place[1] < rulers_for(context).between:
            place = sheet.inverse(place[None])[0]
    else:
        return None
    return np.array([place, sheet.forward(place[None])[0]])


def spread(drops: Drops) -> Floats:
    """Return a share from 0 to 1 for each new point, by which to spread them out in 1-D."""
    return np.arange(len(drops.labels), dtype=float) * 0.618 % 1


def rain(drops: Drops, heights: Floats, scene: Scene, context: Context, rival: str) -> Iterator[Mark]:
    """Yield the new points, hollow and each falling in its turn. In 1-D they land at these heights.

    The mistakes of the user's line are ringed, and those of the `rival` too, if one is named.
    """
    places, truth = drops.places if scene.dimension == 2 else np.c_[drops.places, heights], scene.truth
    yield fitted(_falling, drops._replace(places=places), context.entrance, rival).on(layers.TEST_POINTS)
    name = "new point" if truth.distribution else "held-out point" if truth.held_out else "new point, near yours"
    yield Key(_drop(1), name)


def _drop(label: int) -> Marker:
    return roles.hollow(label, 3.5, 1.2).on(layers.TEST_POINTS)


def _falling(mapping: Mapping, drops: Drops, fallen: float, rival: str) -> Iterator[Mark]:
    pixels, way = mapping.pixels(drops.places), (4 * fallen - np.linspace(0, 3, len(drops.labels))).clip(0, 1)
    pixels[:, 1] = way**2 * (pixels[:, 1] + 10) - 10
    for label in (1, -1):
        yield Dots(pixels[drops.labels == label], _drop(label), in_pixels=True)
    yield Dots(pixels[drops.wrong & (way == 1)], roles.wrong_ring(3.5), name="your mistake", in_pixels=True)
    if rival:
        yield Dots(pixels[drops.rival_wrong & (way == 1)], _RIVAL_RING, name=f"{rival}'s mistake", in_pixels=True)
    wrong = drops.wrong | drops.rival_wrong if rival else drops.wrong
    if fallen == 1 and (unseen := int((wrong & ~mapping.box.holds(drops.places)).sum())):
        yield Label((-np.inf, -np.inf), f"{counted(unseen, 'mistake')} out of view", roles.WARNING)
