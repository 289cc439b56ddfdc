"""The camera is the part of the plane that every pane of the points shows at least."""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.scene.edits import with_padding
from graphviz_svm.scene.saved import Aspect
from graphviz_svm.scene.scene import MAX_COORDINATE, Pair, Scene
from graphviz_svm.scene.units import FEW, is_unitless

_BLANK = Box(-4.0, -3.0, 4.0, 3.0)
_WIDEST, _TALLEST = 6.0, 4.0  # ratios of a camera's sides, beyond which equal aspect would squash what it shows
_CONSTANT = 1e-9  # an axis that varies by this share of its values has only their rounding
_FINEST = 1e-12  # the narrowest view, as a share of its distance from (0, 0): doubles still resolve its pixels


def camera_for(scene: Scene) -> Box:
    """Return the camera that fits the points, and the origin if that is near them. Standardising does not move it."""
    points, units = scene.points, scene.units
    if points.bounds is None:
        return _with_room(_BLANK, np.array([scene.origin]), 0)
    bounds = units.own_box(points.bounds)
    box = _with_room(with_padding(bounds), units.own(np.array([scene.origin])), len(points))
    if is_unitless(scene) or (np.ptp(bounds.corners, axis=0) <= _CONSTANT * np.abs(bounds.centre)).any():
        box = _unsquashed(box)  # the points are in a row, not in mixed units
    return resolvable(units.box(box))


def _with_room(box: Box, origin: Floats, count: int) -> Box:
    if box.padded(box.width / 2, box.height / 2).holds(origin)[0]:
        box = box.union(Box.around(origin))
    room = 0.02 if count > FEW else 0.15  # a few points leave the lines and margins more of the picture
    return box.padded(room * box.width, room * box.height)


def _unsquashed(box: Box) -> Box:
    least_width, least_height = 1.01 * box.height / _TALLEST, 1.01 * box.width / _WIDEST
    return box.padded(max(0, least_width - box.width) / 2, max(0, least_height - box.height) / 2)


def equal_lengths(scene: Scene, camera: Box, aspect: Aspect) -> Pair | None:
    """Return a length across and a length up that are to look alike, or None if each axis fits the camera.

    The camera decides what is squashed, and not the points, so that no drag changes the aspect.
    """
    if aspect == "equal":
        return 1.0, 1.0
    units = scene.units
    own = units.own_box(camera)
    if aspect == "fit" or own.width > _WIDEST * own.height or own.height > _TALLEST * own.width:
        return None
    return 1 / units.x.deviation, 1 / units.y.deviation


def carried(camera: Box, before: Scene, after: Scene) -> Box:
    """Return the camera that shows as much of the data as before, once the axes are standardised or restored."""
    return camera if before.scales == after.scales else after.units.box(before.units.own_box(camera))


def resolvable(box: Box) -> Box:
    """Widen a box that is too small for doubles to tell its pixels apart."""
    across, up = (max(_FINEST * max(map(abs, sides)), 1 / MAX_COORDINATE) for sides in (box[::2], box[1::2]))
    return box.padded(max(0, across - box.width) / 2, max(0, up - box.height) / 2)
