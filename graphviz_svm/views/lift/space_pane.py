"""The second pane shows the lifted ground and the plane that cuts it. A drag turns it, or moves a selected point."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from graphviz_svm.marks.actions import Action, Edit, Select, Show
from graphviz_svm.marks.axes import BARE, TRUE_SHAPE, Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Morph
from graphviz_svm.marks.gestures import Drag, Gesture, Handle, Panning, Pointer, Priority
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Mark, anywhere, fitted
from graphviz_svm.model.box import Box
from graphviz_svm.pictures.ground import ground_axes
from graphviz_svm.pictures.svm import unless_too_narrow
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lift.common import axis_names
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.profile import profile_marks
from graphviz_svm.views.lift.scenery import scenery_marks
from graphviz_svm.views.lift.sentences import about_lift
from graphviz_svm.views.lift.settings import turned
from graphviz_svm.views.lift.space import TOP

_FURTHEST_STEP = 0.1  # of the ground's half-width, so that a dragged point does not jump to the far side of a fold
_PLAY_TIP = "Watch the ground rise, the plane cut it, and the cut drop back."
_PAN = Handle("pan", "", "hand", lambda at: Panning(at, Select([])), priority=Priority.GROUND, stops="none")
_TURN = _PAN._replace(
    name="turn",
    hint="Drag to turn the picture. The arrow keys turn it too.",
    locks=(controls.PANE_BUTTONS,),
    stops="one",
)


def lifted(frame: Frame, context: Context) -> Picture:
    scene, space = frame.scene, frame.space
    picture = Picture(
        _axes(frame, context),
        _marks(frame, context),
        title=f"Lifted into {scene.dimension + 1}-D",
        caption=Caption(about_lift(frame, context)),
        controls=[Morph(5200, _PLAY_TIP, enabled=space is not None)],
        turn=_turn if scene.dimension == 2 else None,
    )
    return unless_too_narrow(picture, bool(space and space.too_narrow), scene, context)


def _turn(across: float, down: float) -> Action:
    return Edit("Turn the lift", lambda scene: turned(scene, across, down), repeats=True)


def _axes(frame: Frame, context: Context) -> Axes:
    """The range follows from the frame, so the job is not told of it."""
    if frame.profile is not None:
        bottom, top = frame.shown(np.array([[0, -0.14], [0, TOP + 0.05]]))[:, 1].tolist()
        along = ground_axes(frame.scene, context, (bottom, top))
        return replace(along, y=Axis(axis_names(frame)[1]), sampled=False)
    room, camera = BARE.box, context.camera
    if frame.projection:
        # Room for the box from every side, so that it keeps its size as it turns.
        space, (_, up, out) = frame.projection.solid.space, frame.projection.eye[2].tolist()
        radius = float(np.hypot(*space.flat(space.ground[1])[:2]))
        room = Box(-radius, -radius * out, radius, max(radius * out, 0.55 * radius * out + TOP * up)).padded(0.3, 0.08)

    def zoom_ground(box: Box) -> Action:
        """The picture keeps its size, and more or less of the ground is lifted."""
        growth = (box.width / room.width - 1) / 2
        return Show(camera=camera.padded(growth * camera.width, growth * camera.height))

    return replace(BARE, box=room, equal=TRUE_SHAPE, navigate=zoom_ground)


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    if frame.projection:
        yield fitted(scenery_marks, frame, context.palette, context.point_scale)
    elif frame.profile is not None:
        yield fitted(profile_marks, frame, context.point_scale)
    yield anywhere(_TURN if frame.projection else _PAN)
    places = np.full((len(frame.scene.points), 2), np.nan)
    if frame.space and frame.places is not None:
        places = np.where(frame.space.on_ground[:, None], frame.places, np.nan)
    hint = "Click this point, and then drag it" if frame.projection else "Drag to move this point"
    grab = partial(_grab_point, frame, context)
    handle = Handle("point", f"{hint} along the lifted ground.", "finger", grab, (controls.POINTS,))
    yield Scatter(frame.scene, context, moved=places, painted=False, editable=False, handle=handle)


def _grab_point(frame: Frame, context: Context, start: Pointer) -> Gesture:
    """Points lie all over a picture that turns, and behind its ground too, so there only a selected one is moved."""
    if frame.projection and start.index not in context.selection:
        return Panning(start, Select([start.index]))
    return _move_point(frame, context.scene, start)


def _move_point(frame: Frame, newest: Scene, start: Pointer) -> Gesture:
    """The point slides over the ground as it was at the press, to where that is nearest to the pointer."""
    space, mapping, row = frame.space, start.mapping, start.index
    if space is None or frame.places is None or frame.scene.points is not newest.points:
        return Gesture()
    place, miss = space.points[row].copy(), start.pixel - mapping.pixels(frame.places[row])
    nudges = np.r_[np.zeros((1, len(place))), np.diag(space.scale) * 1e-4]

    def moved(scene: Scene, at: Pointer) -> Scene:
        for _ in range(8):
            here, *beside = mapping.pixels(frame.in_pane(place + nudges, frame.phases.rise))
            slopes = (np.array(beside) - here) / 1e-4
            stiff = slopes @ slopes.T + 400 * np.eye(len(place))  # it is slow to move along the line of sight
            step = np.linalg.solve(stiff, slopes @ (at.pixel - miss - here))
            place[:] = (place + step.clip(-_FURTHEST_STEP, _FURTHEST_STEP) * space.scale).clip(*space.ground)
        return edits.place_points(scene, np.array([row]), place + space.origin)

    return Drag("Move point", moved)
