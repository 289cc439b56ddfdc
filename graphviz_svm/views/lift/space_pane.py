"""The second pane shows the lifted ground and the plane that cuts it. A drag turns it, or moves a point along it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.lift import profile, scenery
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.settings import LIFT, turned
from graphviz_svm.views.lift.space import TOP
from graphviz_svm.widgets.access.keys import ARROWS, command_for
from graphviz_svm.widgets.canvas.axis import label_width
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle, Pan
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.morph import MorphControl
from graphviz_svm.widgets.canvas.moved_pane import MovedPane

_TURNING = "Turn the lift"
_KEY_STEP = 15.0  # pixels of a drag
_FURTHEST_STEP = 0.1  # of the ground's half-width, so that a dragged point does not jump to the far side of a fold
_ABOUT = {
    ("bowl", 1): "Each point rises by x². Now one straight line cuts them apart, in two places at most.",
    (
        "bowl",
        2,
    ): "Each point rises by its squared distance from the origin. From above, any flat cut of this bowl is a circle.",
    ("products", 2): "This cone is the whole feature space of the kernel (x·z)². Opposite points land on one spot.",
    ("svm", 1): "The height is the true distance along the SVM's w. Distances along the ground are not the kernel's.",
    ("svm", 2): "The height is the true distance along the SVM's w. Distances along the ground are not the kernel's.",
}


class SpacePane(MovedPane[Frame]):
    def set_up(self) -> None:
        self.morph = MorphControl(self, 5200, "Watch the ground rise, the plane cut it, and the cut drop back.")
        self._turning: Gesture | None = None

    @property
    def moved(self) -> Floats:
        space, places = self.frame.space, self.frame.places
        if space is None or places is None:
            return np.full((len(self.scene.points), 2), np.nan)
        return np.where(space.on_ground[:, None], places, np.nan)

    # The range

    def choose_mapping(self, width: float, height: float) -> Mapping:
        frame, space = self.frame, self.frame.space
        if space is None or frame.places is None:
            return Mapping(Box(0, 0, 1, 1), width, height)
        if frame.sight is None:
            bottom, top = frame.shown(np.array([[0, -0.14], [0, TOP + 0.05]]))[:, 1].tolist()
            return Mapping(space.camera._replace(bottom=bottom, top=top), width, height)
        # Room for the box from every side, so that it keeps its size as it turns.
        radius, (_, up, out) = float(np.hypot(*space.flat(space.ground[1])[:2])), frame.sight.eye[2]
        box = Box(-radius, -radius * out, radius, max(radius * out, 0.55 * radius * out + TOP * up))
        return Mapping.with_equal_aspect(box.padded(0.3, 0.08), width, height)

    def left_axis(self) -> tuple[int, bool]:
        flat = self.frame.profile is not None
        self.plot.show_axes(flat)
        return (max(26, label_width(self.mapping.box.bottom, self.mapping.box.top)), True) if flat else (0, False)

    # Words and drawing

    @property
    def too_narrow(self) -> bool:
        return bool(self.frame.space and self.frame.space.too_narrow)

    def describe(self) -> None:
        frame, scene = self.frame, self.scene
        cuts, word = bool(frame.space and frame.space.lift.cuts), "plane" if scene.dimension == 2 else "line"
        self.morph.set_enabled(frame.space is not None)
        self.title.say("Lifted into 3-D" if scene.dimension == 2 else "Lifted into 2-D")
        self.caption.say(_ABOUT[LIFT.of(scene), scene.dimension] if frame.space else "")
        plane = scenery.PLANE if scene.dimension == 2 else roles.YOUR_SVM
        keys = [Key(plane, f"the SVM's {word}"), Key(roles.SVM_MARGIN, "margin")]
        keys += [Key(roles.YOUR_SVM, "where it cuts")] * (scene.dimension == 2)
        self.plot.set_legend(self.class_keys() + keys * (cuts and frame.acts.cut > 0))
        self.tell(None)

    def draw(self, easel: Easel) -> None:
        frame = self.frame
        if frame.sight:
            scenery.draw(easel, frame, frame.sight, self.point_pixels(self.scene))
        elif frame.profile is not None:
            profile.draw(easel, frame, frame.profile, self.point_pixels(self.scene))

    # Turning

    def pan(self, across: float, down: float) -> None:
        if self.scene.dimension == 1:
            super().pan(across, down)
        elif self.gesture is None:
            self.document.edit(_TURNING, lambda scene: turned(scene, across, down), repeats=True)
        else:
            if self._turning is not self.gesture:
                self._turning = self.gesture
                self.document.begin(_TURNING)
            self.document.preview(lambda _: turned(self.workspace.scene, across, down))

    def zoom(self, factor: float, pointer: Pointer) -> None:
        self.workspace.zoom(factor, pointer.place[:1] if self.frame.profile is not None else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While the keys have taken nothing, the arrows turn the picture."""
        free = not (self.key_pointer.shown or self.gesture or len(self.workspace.selection))
        if free and self.frame.sight and self.focusWidget() is self.plot and command_for(event) == "move":
            self.pan(*(_KEY_STEP * part for part in ARROWS[Qt.Key(event.key())]))
        else:
            super().keyPressEvent(event)

    def stops(self) -> list[Floats]:
        return [np.array(self.mapping[1:]) / 2]

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if above_points:
            return None
        pan = Handle(
            "pan", "", Qt.CursorShape.OpenHandCursor, lambda at: Pan(at, self.pan, self._deselect), stops="none"
        )
        if self.frame.sight is None:
            return pan
        hint = "Drag to turn the picture. The arrow keys turn it too."
        return pan._replace(name="turn", hint=hint, locks=(controls.PANE_BUTTONS,), stops="one")

    def _deselect(self) -> None:
        self.workspace.select([])

    # Moving a point

    def handle_at(self, pointer: Pointer) -> Handle | None:
        row = self.point_at(pointer)
        return self.own_handle(pointer, False) if row is None else self.point_handle(row)

    def point_handle(self, row: int) -> Handle:
        hint = "Drag to move this point along the lifted ground."
        return Handle(
            "point", hint, Qt.CursorShape.PointingHandCursor, lambda at: self._move(row, at), (controls.POINTS,)
        )

    def _move(self, row: int, start: Pointer) -> Gesture:
        """The point slides over the ground as it was at the press, to where that is nearest to the pointer."""
        frame, mapping, space = self.frame, self.mapping, self.frame.space
        if space is None or frame.places is None or frame.scene.points is not self.workspace.scene.points:
            return Gesture()
        place, miss = space.points[row].copy(), start.pixel - mapping.pixels(frame.places[row])
        nudges = np.r_[np.zeros((1, len(place))), np.diag(space.scale) * 1e-4]

        def moved(scene: Scene, at: Pointer) -> Scene:
            for _ in range(8):
                here, *beside = mapping.pixels(frame.in_pane(place + nudges, frame.acts.rise))
                slopes = (np.array(beside) - here) / 1e-4
                stiff = slopes @ slopes.T + 400 * np.eye(len(place))  # it is slow to move along the line of sight
                step = np.linalg.solve(stiff, slopes @ (at.pixel - miss - here))
                place[:] = (place + step.clip(-_FURTHEST_STEP, _FURTHEST_STEP) * space.scale).clip(*space.ground)
            return edits.place_points(scene, np.array([row]), place + space.origin)

        return Drag(self.document, "Move point", moved)
