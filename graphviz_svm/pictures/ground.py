"""The ground is the points' own space: its axes under the shared camera, its grid, and the classes' territories."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Show
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Band, Curves, Dots, Line, Mark, Pair, Wash, fitted, level, upright
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.ground import stripes
from graphviz_svm.pictures.column_menu import column_menu
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene.camera import equal_lengths
from graphviz_svm.scene.scene import Scene


def ground_axes(scene: Scene, context: Context, heights: Pair = (-1.0, 1.0), height_name: str = "") -> Axes:
    """Return the axes of a pane of the points. In 1-D it shows these `heights`, ticked if they have a name."""
    camera = context.camera
    across, up = (Axis(scene.axis_symbols[k], scale=scene.units[k], menu=column_menu(context, k)) for k in range(2))
    note = ""
    if scene.columns and scene.columns.rotated:
        note = f"the SVM sees only {'these two' if scene.dimension == 2 else 'this one'}"
    if scene.dimension == 2:
        equal = equal_lengths(scene, camera, context.display.aspect)
        return Axes(camera, across, up, equal=equal, plane=True, note=note, sampled=True, navigate=_look_at)

    def look_along(box: Box) -> Action:
        """The hidden second coordinate zooms too, so that going back to 2-D shows as much."""
        spare = camera.height * (box.width / camera.width - 1) / 2
        return Show(camera=camera.padded(0, spare)._replace(left=box.left, right=box.right))

    box, upwards = camera._replace(bottom=heights[0], top=heights[1]), Axis(height_name, ticked=bool(height_name))
    return Axes(box, across, upwards, note=note, sampled=True, navigate=look_along)


def _look_at(box: Box) -> Action:
    return Show(camera=box)


def territories(divide: Hyperplane | None) -> list[Mark]:
    """Shade each class's side of a line, or without one the whole ground alike."""
    return [Wash(roles.GROUND[-1]), Band(divide, roles.GROUND[1])] if divide else [Wash(roles.GROUND[0])]


def grid(dimension: int, stroke: Stroke = roles.GRID) -> Mark:
    """Return the even grid of the flat ground."""
    return fitted(_grid, dimension, stroke)


def _grid(mapping: Mapping, dimension: int, stroke: Stroke) -> Iterator[Mark]:
    box = mapping.box
    if dimension == 1:
        yield Area(bars(mapping.grid.xs(box.left, box.right), box.bottom, box.top), roles.CHECKER)
    else:
        yield from grid_of(stripes(box, mapping.grid), stroke)


def grid_of(families: Sequence[Floats], stroke: Stroke = roles.GRID) -> list[Mark]:
    """Outline (stripes, vertices, 2) families of places, such as the grid of a ground that has been stretched."""
    return [Curves(family[:, np.arange(-1, family.shape[1])], stroke) for family in families]


def ground(dimension: int, divide: Hyperplane | None = None) -> list[Mark]:
    """Return the territories and the grid, and in 1-D the number line."""
    marks = [*territories(divide), grid(dimension)]
    return marks if dimension == 2 else [*marks, level(0, roles.HAIRLINE)]


def question(points: Scatter, yours: Hyperplane | None = None) -> list[Mark]:
    """Return the points on their ground, perhaps with the user's line, and no result."""
    marks = ground(points.scene.dimension, yours)
    if yours is not None:
        marks.append(Line(yours, roles.YOUR_LINE, name=f"your {line_word(points.scene)}"))
    return [*marks, points]


def margin_lines(line: Hyperplane, margin: float, stroke: Stroke, name: str) -> list[Mark]:
    """Return the two edges of a line's margin."""
    return [Line(line.shifted(side * margin), stroke, name=name) for side in (-1, 1)]


def margin_band(line: Hyperplane, margin: float, fill: Fill) -> Mark:
    """Shade the strip between the edges of a line's margin."""
    return Band(line.shifted(-margin), fill, line.shifted(margin))


def bars(edges: Floats, bottom: float, top: float) -> Floats:
    """Return one rectangle, as (4, 2) places, for each pair of x in `edges`."""
    return pairs(edges.reshape(-1, 2)[:, [0, 1, 1, 0]], np.array([bottom, bottom, top, top]))


def in_plane(place: Floats, height: float = 0.0) -> Floats:
    """Return a place of the plane as it is, and put one of the number line at this height."""
    return np.append(place, height)[:2]


def match(place: Floats) -> list[Mark]:
    """Mark the place that matches the one under the mouse in another pane."""
    styles = Marker("cross", 9, roles.INK, width=1.2), Marker("circle", 3.5, roles.INK, roles.PAPER, 1.4)
    return [Dots(place, style, screen_only=True) for style in styles]


def domain(scene: Scene) -> Mark:
    """Outline the scene's domain."""
    return fitted(outline, scene.domain.box, scene.dimension, roles.DOMAIN)


def outline(mapping: Mapping, box: Box, dimension: int, stroke: Stroke) -> Iterator[Mark]:
    """Outline a box of the plane, or in 1-D mark its two ends. Use it with `fitted`."""
    if dimension == 1:
        yield from (upright(end, stroke) for end in (box.left, box.right))
    else:
        seen = mapping.box.padded(*(10 * mapping.pixel_size).tolist())
        yield Curves([box.corners[[0, 1, 2, 3, 0]].clip(seen[:2], seen[2:])], stroke)
