"""The lifted ground of 2-D points is drawn in this order: the floor, all else from the back, and the axes."""

import math
from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.shapes import Area, Colours, Curves, Dots, Facets, Label, Mark, Segments, argb, beyond
from graphviz_svm.marks.styles import Fill, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.ground import round_step
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.views.lift.common import axis_names, dots, point_markers
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.solid import LEVELS, Projection

_AXIS = Stroke(roles.MUTED, 1.0)
_OPACITY = 0.74  # of the lifted ground, so that the points behind it still show
_TICK_ROOM = 46  # pixels
_DROPS = 10  # so many dotted lines lead from the cut down to the ground


def scenery_marks(mapping: Mapping, frame: Frame, palette: Palette, point_scale: float) -> Iterator[Mark]:
    """Yield the whole lifted picture of 2-D points. Use it with `fitted`."""
    projection, places, phases = frame.projection, frame.places, frame.phases
    assert projection is not None
    assert places is not None
    if phases.rise:
        yield from _floor(frame, projection)
    colours, markers = _colours(projection, phases.cut, palette), point_markers(frame, point_scale)
    outlines, pixels = mapping.pixels(projection.outlines), mapping.pixels(places)  # once, and not for each layer
    for layer in projection.layers:
        if len(faces := outlines[layer.faces]):
            yield Facets(faces, colours[layer.faces], in_pixels=True)
        yield from dots(pixels, markers, layer.points)
        if layer.level is not None:
            yield from _plane(projection, layer.level, phases.cut)
    if 0 < phases.drop < 1:
        yield Curves([frame.in_pane(path, 1 - phases.drop) for path in projection.solid.space.boundary], roles.YOUR_SVM)
    yield from _axes(mapping, frame, projection)


def _colours(projection: Projection, cut: float, palette: Palette) -> Colours:
    """Return each face's colour. The squares alternate, the light shades them, and the cut gives them their class."""
    names = roles.NO_GROUND, roles.CLASS_GROUND[1], roles.CLASS_GROUND[-1], roles.MUTED, *roles.CLASS_INK.values()
    grounds, inks = np.array([palette.rgb(name) for name in names]).reshape(2, 3, 3)
    grounds, inks = (each[0] + cut * (each - each[0]) for each in (grounds, inks))
    depth = (0.2 * projection.dark + 0.42 * (0.9 - projection.light))[:, None]
    return argb(grounds[projection.sides] + depth * (inks - grounds)[projection.sides], _OPACITY)


def _plane(projection: Projection, level: int, opacity: float) -> Iterator[Mark]:
    """Draw the plane on which f has this level, if it passes through the box."""
    solid = projection.solid
    if not len(corners := projection.seen(solid.planes[LEVELS.index(level)])):
        return
    outline = [np.concatenate([corners, corners[:1]])]
    if level:
        yield Curves(outline, roles.SVM_MARGIN._replace(opacity=0.7 * opacity), name="margin")
        return
    yield Area([corners], Fill(roles.ACCENT, 0.2 * opacity), name="the SVM's plane")
    yield Curves(outline, Stroke(roles.ACCENT, opacity=opacity))
    stroke = roles.YOUR_SVM._replace(width=3.0, opacity=opacity)
    yield Curves([projection.seen(path) for path in solid.cut], stroke, name="where it cuts")


def _floor(frame: Frame, projection: Projection) -> Iterator[Mark]:
    """The flat ground stays behind, with a shadow of each point, and the cut drops on to it."""
    solid, space, phases = projection.solid, projection.solid.space, frame.phases

    def flat(places: Floats) -> Floats:
        return projection.seen(space.flat(places))

    landed = phases.drop == 1 and space.field is not None
    colour = roles.CLASS_GROUND[-1] if landed else roles.NO_GROUND
    yield Area([flat(Box.around(space.ground).corners)], Fill(colour, 0.4 * phases.rise))
    if landed:
        regions = [flat(ring) for ring in space.positive]
        yield Area(regions, Fill(roles.PAPER))
        yield Area(regions, Fill(roles.CLASS_GROUND[1], 0.55))
        yield Area([flat(ring) for ring in space.undecided], Fill(roles.NO_GROUND))
    shaded = space.on_ground & ~frame.scene.points.others
    shadows, labels = flat(space.points), frame.scene.points.labels * shaded
    for label in (-1, 1):
        shadow = roles.point(label, min(2.2, roles.point_radius(int(shaded.sum()))))._replace(edge=None, opacity=0.45)
        yield Dots(shadows.compress(labels == label, axis=0), shadow)
    if landed:
        yield Curves([flat(path) for path in space.boundary], roles.YOUR_SVM)
    if phases.drop and solid.cut and space.lift.name != "products":
        tops = np.concatenate(solid.cut)
        tops = tops[:: 1 + len(tops) // _DROPS]
        starts, ends = (projection.seen(tops * (1, 1, share)) for share in (1, 1 - phases.drop))
        yield Segments(starts, ends, Stroke(roles.ACCENT, 1.0, (2, 3), 0.5))


def _axes(mapping: Mapping, frame: Frame, projection: Projection) -> Iterator[Mark]:
    """The level axes run along the near edges, and the upright one stands at the corner that is furthest left."""
    space, seen, right, risen = projection.solid.space, projection.seen, projection.eye[:, 0], frame.phases.rise == 1
    on_box = risen and space.lift.name == "products"
    base = space.drawn_box if on_box else space.flat(space.ground)
    names = axis_names(frame) if risen else frame.scene.axis_symbols
    ranges = space.box if on_box else frame.scene.units.own(space.ground + space.origin)
    (*low, floor_height), (*high, _) = base.tolist()
    toward = right[1], -right[0]
    for axis in (0, 1):
        ends, side = np.array([(*low, floor_height), (*high, floor_height)]), 1 if toward[1 - axis] > 0 else -1
        ends[:, 1 - axis] = (high if side > 0 else low)[1 - axis]
        yield from _axis(mapping.pixels(seen(ends)), ranges[:, axis], side * projection.eye[1 - axis, :2], names[axis])
    if risen:
        foot = [(low if right[axis] >= 0 else high)[axis] for axis in (0, 1)]
        post = seen(np.array([(*foot, height) for height in (floor_height, *space.drawn_box[:, 2])]))
        yield Curves([post[:2]], roles.GUIDE)
        yield from _axis(mapping.pixels(post[1:]), space.box[:, 2], seen(-right), names[2], upright=True)
    if on_box:
        floor = seen(space.flat(Box.around(space.ground).corners))
        yield Label(floor[floor[:, 1].argmin()], "the flat ground", anchor=(0.5, 0))


def _axis(ends: Floats, values: Floats, outward: Floats, name: str, upright: bool = False) -> Iterator[Mark]:
    """Draw an axis that has these two values at these two pixels. Its ticks point to the `outward` side."""
    start, end = (complex(*pixel) for pixel in ends.tolist())
    if (length := abs(end - start)) < _TICK_ROOM:
        return
    way = -1j * (end - start) / length
    if way.real * outward[0] - way.imag * outward[1] + 1e-9 * way.imag < 0:
        way = -way
    low, high = values.tolist()
    step, anchor = round_step(1.3 * (high - low) * _TICK_ROOM / length), beyond((way.real, way.imag))
    ticks = [step * number for number in range(math.ceil(low / step), math.floor(high / step) + 1)[:40]]
    spots = [start + (tick - low) / (high - low) * (end - start) for tick in ticks]
    strokes = np.array([(start, end), *((spot, spot + 4 * way) for spot in spots)]).view(float)
    yield Segments(strokes[:, :2], strokes[:, 2:], _AXIS, in_pixels=True)
    texts = [show(tick, digits_for(tick, step, 2), step) for tick in ticks]
    for place, text in zip(strokes[1:, 2:], texts, strict=True):
        yield Label(place, text, anchor=anchor, fixed=True, optional=True, in_pixels=True)
    if upright:
        yield Label((end.real, end.imag - 10), name, roles.INK, (0.5, 1), in_pixels=True)
    else:
        middle = (start + end) / 2 + (22 + abs(way.real) * 6 * max(map(len, texts), default=0)) * way
        yield Label((middle.real, middle.imag), name, roles.INK, anchor, in_pixels=True)
