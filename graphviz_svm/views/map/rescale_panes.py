"""These panes rescale one axis, and draw the widest line of each space in both."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Show
from graphviz_svm.marks.axes import UNTICKED, Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Area, Label, Line, Mark, Wash, fitted
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.ground import stripes
from graphviz_svm.pictures.empty_states import above
from graphviz_svm.pictures.ground import bars, grid_of, ground_axes, margin_band, margin_lines, territories
from graphviz_svm.pictures.sentences import line_word, percent
from graphviz_svm.pictures.separators import bring_back_button, inseparable, no_separator, obstacle, rings
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import coordinate_text, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.map.job import Frame
from graphviz_svm.views.map.settings import FACTOR, factors_of, rescaled_axis

RESCALED_INK = roles.ACCENT
_RESCALED = Stroke(RESCALED_INK, 2.4).on(layers.WIDEST_LINE)
_RESCALED_MARGIN = Stroke(RESCALED_INK, 1.0, (2, 3)).on(layers.WIDEST_LINE, layers.MARGINS)
_VEIL = Wash(Fill(roles.PAPER, 0.35))  # over the grid, which would outshout the two lines
_CELLS = 2  # of the usual grid to a square in 2-D, so that the squares stay large when the rescaled pane draws back
_SELECT_ONLY = "Drag to select points. They are edited in the original units."


def original_units(frame: Frame, context: Context) -> Picture:
    scene, rescaled = frame.scene, frame.rescaled
    points = Scatter(scene, context)
    marks = _ground(scene, context, np.ones(2), rescaled.family.widest if rescaled else None)
    if rescaled:
        marks += _margin(rescaled.family.widest, rescaled.family.margin, roles.WIDEST_MARGIN)
        marks += _widest_lines(rescaled.family.widest, rescaled.back)
    return Picture(
        ground_axes(scene, context),
        [*marks, *rings(points, frame.separating, mistakes=False), points],
        caption=_original_caption(frame, context),
        controls=[bring_back_button(scene)],
    )


def new_units(frame: Frame, context: Context) -> Picture:
    scene, rescaled, factors = frame.scene, frame.rescaled, factors_of(frame.scene)
    points = Scatter(scene, context, moved=Scatter(scene, context).places * factors, named=False, editable=False)
    marks = _ground(scene, context, factors, rescaled.there if rescaled else None)
    if rescaled:
        marks += _margin(rescaled.there, rescaled.margin_there, _RESCALED_MARGIN)
        marks += _widest_lines(rescaled.old_there, rescaled.there)
    return Picture(
        _rescaled_axes(scene, context),
        [*marks, points, points.selection_band(_SELECT_ONLY)],
        title=f"In the new units: {_axis_name(scene, rescaled_axis(scene))}",
        caption=_rescaled_caption(frame),
        notice=above(obstacle(frame, remedy=True)),
    )


def _axis_name(scene: Scene, axis: int) -> str:
    name = scene.axis_symbols[axis]
    return f"{show(FACTOR.of(scene))} × {name}" if axis == rescaled_axis(scene) else name


def _rescaled_axes(scene: Scene, context: Context) -> Axes:
    """Show the image of what the camera sees, at the ground's aspect, so that the rescaling shows."""
    factors, camera, ground = factors_of(scene), context.camera, ground_axes(scene, context)
    box = Box.around(camera.corners * factors)
    if scene.dimension == 1:
        box = box.padded(max(0, camera.width - box.width) / 2, 0)._replace(bottom=-1, top=1)

    def follow(wanted: Box) -> Action:
        """Pan and zoom the camera by as much as this pane's box."""
        step = (wanted.centre - box.centre) / factors
        if scene.dimension == 1:
            step[1] = 0
        return Show(
            camera=Box.around(camera.centre + step + (camera.corners - camera.centre) * wanted.width / box.width)
        )

    across, up = (
        Axis(_axis_name(scene, axis), scale=scale._replace(mean=scale.mean * float(factors[axis])))
        for axis, scale in enumerate(scene.units)
    )
    if scene.dimension == 1:
        return Axes(box, across, UNTICKED, navigate=follow)
    return Axes(box, across, up, equal=ground.equal or (camera.width, camera.height), plane=True, navigate=follow)


def _ground(scene: Scene, context: Context, factors: Floats, divide: Hyperplane | None) -> list[Mark]:
    return [*territories(divide), fitted(_grid, ground_axes(scene, context), factors, scene.dimension), _VEIL]


def _grid(mapping: Mapping, ground: Axes, factors: Floats, dimension: int) -> Iterator[Mark]:
    """Yield the original space's grid, multiplied by the factors as the points are."""
    source = Box.around(mapping.box.corners / factors)
    grid = ground.mapping_for(ground.box, mapping.width, mapping.height).grid
    if dimension == 1:
        grid = grid._replace(across=max(grid.across, 3 * mapping.unit / factors[0]))
        yield Area(bars(factors[0] * grid.xs(source.left, source.right), -1, 1), roles.CHECKER)
    else:
        yield from grid_of([family * factors for family in stripes(source, grid.times(_CELLS))])


def _margin(line: Hyperplane, margin: float, stroke: Stroke) -> Iterator[Mark]:
    yield margin_band(line, margin, Fill(roles.PAPER, 0.6))
    yield from margin_lines(line, margin, stroke, "margin")


def _widest_lines(old: Hyperplane, new: Hyperplane) -> Iterator[Mark]:
    yield Line(new, _RESCALED, name="widest in new units")
    yield Line(old, roles.WIDEST, name="widest in original units")
    if len(new.place) == 1:
        yield fitted(_threshold_label, float(new.place[0]))


def _threshold_label(mapping: Mapping, x: float) -> Iterator[Mark]:
    yield Label((x, 0.6), f"both at {coordinate_text(x, mapping.box.width, mapping.units.x)}", RESCALED_INK, bold=True)


def _original_caption(frame: Frame, context: Context) -> Caption:
    scene, rescaled = frame.scene, frame.rescaled
    if inseparable(frame.separating):
        return Caption(f"{no_separator(frame.separating)} Move some points, or set them aside.", roles.MUTED)
    if rescaled is None:
        return Caption(f"The widest {line_word(scene)} before and after rescaling one axis.", roles.MUTED)
    if scene.dimension == 1:
        return Caption("Not in 1-D: the middle of the gap stays its middle. Try 2-D.")
    if FACTOR.of(scene) == 1:
        return Caption("At a factor of 1 the units are the same. Move the slider.")
    if rescaled.same:
        return Caption("Not this time. Try another factor, or move a point.")
    return Caption(context.answer("Yes", f"The change of units turns the widest line by {show(rescaled.turn, 2)}°."))


def _rescaled_caption(frame: Frame) -> Caption:
    scene, found, rescaled, word = frame.scene, frame.separating, frame.rescaled, line_word(frame.scene)
    if inseparable(found):
        return Caption(f"No change of units lets a {word} separate them.", roles.MUTED)
    if rescaled is None and found and found.family:
        return Caption(f"The gap is too thin to find the widest {word}. Try a factor nearer to 1.", roles.WARNING)
    if rescaled is None:
        return Caption("The same points in other units.", roles.MUTED)
    if scene.dimension == 1:
        return Caption(f"The gap and the margin are both multiplied by {show(FACTOR.of(scene))}.")
    if rescaled.same:
        return Caption("The old widest line is the widest here too.")
    kept = percent(rescaled.old_margin_there / rescaled.margin_there)
    text = f"Here the blue line has the widest gap, or margin. The dashed one has {kept} of that."
    return Caption(text, RESCALED_INK)
