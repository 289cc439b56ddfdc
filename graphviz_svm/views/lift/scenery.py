"""This module paints the lifted ground of 2-D points: the floor, the axes, and then all else from the back."""

import math

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.ground import round_step
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.marks import Marks, axis_names
from graphviz_svm.views.lift.solid import LEVELS, Sight
from graphviz_svm.views.lift.space import Space
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel

PLANE = theme.tint(roles.ACCENT, 0.2)
_AXIS = Stroke(roles.MUTED, 1.0)
_OPACITY = 0.74  # of the lifted ground, so that the points behind it still show
_TICK_ROOM = 46  # pixels
_DROPS = 10  # so many dotted lines lead from the cut down to the ground


def _pixels(easel: Easel, sight: Sight, places: Floats) -> Floats:
    return easel.mapping.pixels(sight.seen(places))


def _closed(pixels: Floats) -> Floats:
    return np.r_[pixels, pixels[:1]]


def draw(easel: Easel, frame: Frame, sight: Sight, pixels: Floats) -> None:
    solid, space, acts = sight.solid, sight.solid.space, frame.acts
    if acts.rise:
        _draw_floor(easel, frame, sight)
    outlines, colours, marks = easel.mapping.pixels(sight.outlines), _colours(sight, acts.cut), Marks(frame, pixels)
    for layer in sight.layers:
        easel.facets(outlines[layer.faces], colours[layer.faces])
        marks.draw(easel, layer.points)
        if layer.level is not None:
            plane = _pixels(easel, sight, solid.planes[LEVELS.index(layer.level)])
            if layer.level:
                easel.path(_closed(plane), roles.SVM_MARGIN._replace(opacity=0.7 * acts.cut))
            else:
                easel.fill([plane], theme.colour(roles.ACCENT, PLANE.alphaF() * acts.cut))
                easel.path(_closed(plane), Stroke(roles.ACCENT, opacity=acts.cut))
                easel.curves(map(sight.seen, solid.cut), roles.YOUR_SVM._replace(width=3.0, opacity=acts.cut))
    if 0 < acts.drop < 1:
        easel.curves((frame.in_pane(path, 1 - acts.drop) for path in space.boundary), roles.YOUR_SVM)
    inputs = acts.rise == 1, axis_names(frame), frame.scene.axis_symbols, space.lift.name
    numbers = [each.tobytes() for each in (sight.eye, space.box, space.ground, space.origin, space.scale)]
    easel.keep("axes", (inputs, numbers), lambda easel: _draw_axes(easel, frame, sight))


def _colours(sight: Sight, cut: float) -> list[int]:
    """Return each face's ARGB. The squares alternate, the light shades them, and the cut gives them their class."""
    names = roles.NO_GROUND, roles.CLASS_GROUND[1], roles.CLASS_GROUND[-1], roles.MUTED, *roles.CLASS_INK.values()
    grounds, inks = np.array([theme.colour(name).getRgb() for name in names], dtype=float)[:, :3].reshape(2, 3, 3)
    grounds, inks = (each[0] + cut * (each - each[0]) for each in (grounds, inks))
    depth = (0.2 * sight.dark + 0.42 * (0.9 - sight.light))[:, None]
    mixed = (grounds[sight.sides] + depth * (inks - grounds)[sight.sides]).clip(0, 255).astype(np.int64)
    return list((mixed @ (1 << 16, 1 << 8, 1) + (round(255 * _OPACITY) << 24)).tolist())


def _draw_floor(easel: Easel, frame: Frame, sight: Sight) -> None:
    """The flat ground stays behind, with a shadow of each point, and the cut drops on to it."""
    space, acts = sight.solid.space, frame.acts

    def flat(places: Floats) -> Floats:
        return _pixels(easel, sight, space.flat(places))

    plate, landed = flat(Box.around(space.ground).corners), acts.drop == 1 and space.field is not None
    easel.fill([plate], theme.colour(roles.CLASS_GROUND[-1] if landed else roles.NO_GROUND, 0.4 * acts.rise))
    if landed:
        regions = [flat(ring) for ring in space.positive]
        easel.fill(regions, theme.colour(roles.PAPER))
        easel.fill(regions, theme.colour(roles.CLASS_GROUND[1], 0.55))
        easel.fill([flat(ring) for ring in space.undecided], theme.colour(roles.NO_GROUND))
    shadows, labels = flat(space.points[space.on_ground]), frame.scene.points.labels[space.on_ground]
    for label in (-1, 1):
        shadow = roles.point(label, min(2.2, roles.point_radius(len(labels))))._replace(edge=None, opacity=0.45)
        easel.markers(shadows[labels == label], shadow)
    if landed:
        for path in space.boundary:
            easel.path(flat(path), roles.YOUR_SVM)
    if acts.drop and sight.solid.cut and space.lift.name != "products":
        tops = np.concatenate(sight.solid.cut)
        tops = tops[:: 1 + len(tops) // _DROPS]
        starts, ends = (_pixels(easel, sight, tops * (1, 1, share)) for share in (1, 1 - acts.drop))
        easel.segments(starts, ends, Stroke(roles.ACCENT, 1.0, (2, 3), 0.5))


def _draw_axes(easel: Easel, frame: Frame, sight: Sight) -> None:
    """The level axes run along the near edges, and the upright one stands at the corner that is furthest left."""
    space, risen = sight.solid.space, frame.acts.rise == 1
    on_box = risen and space.lift.name == "products"
    base = space.drawn_box if on_box else space.flat(space.ground)
    names = axis_names(frame) if risen else frame.scene.axis_symbols
    ranges = space.box if on_box else space.ground + space.origin
    corners = np.c_[Box.around(base[:, :2]).corners, np.full(4, base[0, 2])]
    toward = np.cross(sight.eye[:, 0], (0, 0, 1))
    for axis in (0, 1):
        ends, side = np.tile(corners[0], (2, 1)), int(toward[1 - axis] > 0)
        ends[:, axis], ends[:, 1 - axis] = base[:, axis], base[side, 1 - axis]
        _draw_axis(easel, sight, ends, ranges[:, axis], np.eye(3)[1 - axis] * (2 * side - 1), names[axis])
    if risen:
        foot = corners[(corners @ sight.eye[:, 0]).argmin()]
        ends = np.c_[np.tile(foot[:2], (2, 1)), space.drawn_box[:, 2]]
        easel.path(_pixels(easel, sight, np.array([foot, ends[0]])), roles.GUIDE)
        _draw_axis(easel, sight, ends, space.box[:, 2], -sight.eye[:, 0], names[2], upright=True)
    if on_box:
        _name_floor(easel, sight, space)


def _name_floor(easel: Easel, sight: Sight, space: Space) -> None:
    corners = _pixels(easel, sight, space.flat(Box.around(space.ground).corners))
    easel.label(corners[corners[:, 1].argmax()], "the flat ground", anchor=(0.5, 0))


def _draw_axis(
    easel: Easel, sight: Sight, ends: Floats, values: Floats, outward: Floats, name: str, upright: bool = False
) -> None:
    start, end = _pixels(easel, sight, ends)
    if (length := math.dist(start, end)) < _TICK_ROOM:
        return
    way = (end - start)[::-1] * (1, -1) / length
    way *= 1 if way @ (sight.seen(outward) * (1, -1)) + 1e-9 * way[1] >= 0 else -1
    anchor = tuple((0.5 - way / np.abs(way).max() / 2).tolist())
    low, high = values.tolist()
    step = round_step(1.3 * (high - low) * _TICK_ROOM / length)
    ticks = np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float)[:40] * step
    spots = start + ((ticks - low) / (high - low))[:, None] * (end - start)
    easel.segments(np.r_[[start], spots], np.r_[[end], spots + 4 * way], _AXIS)
    texts = [show(tick, digits_for(tick, step, 2), step) for tick in ticks.tolist()]
    for spot, text in zip(spots, texts, strict=True):
        easel.label(spot + 4 * way, text, anchor=anchor)
    if upright:
        easel.label(end - (0, 10), name, roles.INK, (0.5, 1))
    else:
        room = 22 + abs(way[0]) * 6 * max(map(len, texts), default=0)
        easel.label((start + end) / 2 + room * way, name, roles.INK, anchor)
