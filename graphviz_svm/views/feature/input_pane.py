"""This pane shows the two hyperplanes' boundaries in the input space. In 1-D, the lift to (x, x²) stands above it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures.sentences import percent
from graphviz_svm.runtime.separating_kernel import lift_model
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.views.feature import lift, sentences, style
from graphviz_svm.views.feature.handles import HyperplaneHandles, with_line
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.settings import HYPERPLANE, LINE_TILT, PLANE_PLACE, hyperplane_of, with_place
from graphviz_svm.widgets.canvas.easel import MISTAKE, Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.scene_pane import ScenePane, draw_match
from graphviz_svm.widgets.canvas.words import Message, plain_tip


class InputPane(ScenePane[Frame]):
    def set_up(self) -> None:
        self.offer: Model | None = None
        """This model's kernel would show more than the present one."""
        self.kernel_button = self.add_button("", "", self._take_offer)
        self.kernel_button.setProperty("inviting", True)
        self.pick_button = self.add_button(
            "Pick a place",
            "Click a place x, and k(x, ·) becomes the slice's second direction.",
            self.describe,
            rare=True,
        )
        self.pick_button.setCheckable(True)
        self.handles = HyperplaneHandles(self, self._read_lifted, self._write_lifted, HYPERPLANE)

    # Words

    def show_frame(self, frame: Frame, stopped: bool) -> None:
        super().show_frame(frame, stopped)
        self.lay_out()

    @property
    def too_narrow(self) -> bool:
        return self.frame.too_narrow

    def describe(self) -> None:
        frame, flat = self.frame, self.scene.dimension == 1
        self.title.say("Your boundary, with x lifted to x²" if flat else "Your boundary")
        self._make_offer()
        self.pick_button.setEnabled(frame.plane is not None)
        if frame.widest is not None and frame.plane is None:
            self.pick_button.setChecked(False)
        keys = self.class_keys()
        if frame.plane:
            keys += [Key(roles.YOUR_LINE, "yours"), Key(roles.WIDEST, "ordinary SVM (widest)")]
            keys += [Key(roles.support_ring(5), "support vector")] * self._rings_support
        if frame.plane and frame.wrong.any():
            keys += [MISTAKE]
        if frame.lift_line:
            keys += [Key(lift.OTHER_LINE, "widest in the lift")]
        self.plot.set_legend(keys)
        self.caption.say(*self._summary())
        self.tell(Message(reason) if (reason := sentences.without_classes(frame, self.stopped)) else None)

    def _summary(self) -> tuple[str, str]:
        frame, flat = self.frame, self.scene.dimension == 1
        if self.pick_button.isChecked():
            return "Click a place x: k(x, ·) becomes the second direction.", roles.ACCENT
        if frame.plane and frame.straight:
            only = "just one threshold" if flat else "only straight lines"
            return f"A linear kernel gives {only}. Try another.", roles.ACCENT
        if frame.plane and frame.wrong.any():
            return f"Your boundary makes {sentences.mistakes(frame)}.", roles.WARNING
        if frame.lift:
            return "Where your line cuts the parabola, the class changes.", roles.INK
        if frame.lift_line:
            return "Lifted to the parabola, the classes can be split by a line.", roles.INK
        if flat and frame.widest and frame.widest.status != "one_class":
            return "This lift is not enough: no line was found to split the classes.", roles.INK
        if frame.plane is None:
            return "There is no boundary until a kernel separates the classes.", roles.MUTED
        if (found := frame.retraining) and found.widest_agreeing < found.compared:
            differing = percent(1 - found.widest_agreeing / found.compared)
            return f"It makes no mistakes, yet differs from the ordinary SVM on {differing} of the ground.", roles.INK
        return "It makes no mistakes.", roles.INK

    @property
    def _rings_support(self) -> bool:
        return self.scene.dimension == 2 and self.workspace.details

    def _make_offer(self) -> None:
        frame, lifting = self.frame, lift_model(self.scene.model)
        wanted = frame.plane is not None and frame.straight
        if frame.plane and frame.lift_line and lifting.kernel != self.scene.model.kernel:
            self.offer = lifting
        else:
            self.offer = frame.remedy if wanted else None
        # While the next offer is sought, the button keeps its place.
        waiting = wanted and not frame.remedy_sought and not self.kernel_button.isHidden()
        self.kernel_button.setVisible(self.offer is not None or waiting)
        if self.offer:
            rbf = self.offer.kernel_name == "rbf"
            tip = "an RBF kernel that separates these points" if rbf else "(xz + ½)², whose feature map is (x, x²)"
            self.kernel_button.setText("Bend it with RBF" if rbf else "Use this lift")
            self.kernel_button.setToolTip(plain_tip(f"Change the kernel to {tip}."))

    def _take_offer(self) -> None:
        if offer := self.offer:
            self.document.edit("Change kernel", lambda scene: edits.with_kernel_of(scene, offer))

    def facts(self, row: int) -> list[tuple[str, str]]:
        plane, found = self.frame.plane, np.flatnonzero(self.scene.points.rows == row)
        if plane is None or not len(found):
            return []
        s, u = plane.points[found[0]].tolist()
        return [("s", show(s, scale=plane.margin)), ("u", show(u))]

    # Drawing

    def choose_mapping(self, width: float, height: float) -> Mapping:
        mapping = super().choose_mapping(width, height)
        if self.scene.dimension == 2:
            return mapping
        top = lift.top(self.scene)
        return mapping._replace(box=mapping.box._replace(bottom=-lift.STRIP * top, top=top))

    def heights_1d(self, labels: Floats) -> Floats:
        return lift.top(self.scene) * lift.STRIP * (0.13 * labels - 0.6)

    def question_keys(self) -> None:
        """Keep the usual legend, since all that this pane draws is given."""

    def draw(self, easel: Easel) -> None:
        frame, drawn = self.frame, self.frame.drawn
        if self.scene.dimension == 1:
            lift.draw(easel, frame, self.active_pixels(), self.radius)
        else:
            style.draw_territories(easel, drawn.yours if drawn else None)
            if drawn:
                easel.curves(drawn.widest.boundary, roles.WIDEST)
                easel.curves(drawn.yours.boundary, roles.YOUR_LINE)
        self.draw_axis_names(easel)
        self.draw_points(easel)
        if frame.plane:
            pixels = self.active_pixels()
            if self._rings_support:
                easel.markers(pixels[frame.plane.widest.on_margin & ~frame.wrong], roles.support_ring(self.radius + 3))
            easel.markers(pixels[frame.wrong], roles.wrong_ring(self.radius))
        if (pixel := self._picked_pixel(self.scene)) is not None and frame.plane:
            easel.markers(pixel, style.PICKED)
            easel.label(np.add(pixel, (9, 0)), "k(x, ·)", roles.ACCENT, (0, 0.5), bold=True)

    def draw_over(self, easel: Easel) -> None:
        if self._has_lift:
            self.handles.draw(easel)
        elif self.handle and self.handle.name == "curve" and self.frame.drawn and self.scene.dimension == 2:
            easel.curves(self.frame.drawn.yours.boundary, Stroke(roles.YOURS, 8, opacity=0.2))
        if not self._has_lift:
            easel.markers(self.knobs(), style.KNOB)
        if self.pick_button.isChecked() and self.pointer is not None:
            draw_match(easel, self.pointer.place)
        super().draw_over(easel)

    def knobs(self) -> Floats:
        """Return the pixels of the knobs that invite a drag. The boundary can be taken anywhere else too."""
        drawn, mapping = self.frame.drawn, self.mapping
        if drawn is None or not drawn.yours.boundary:
            return np.zeros((0, 2))
        if self.scene.dimension == 1:
            xs = lift.crossings(drawn.yours)
            return mapping.pixels(np.c_[xs, np.full(len(xs), 0.6 * mapping.box.bottom)])
        places = np.vstack(drawn.yours.boundary)
        if self.gesture and self.pointer and self.handle and self.handle.name == "curve":
            return mapping.pixels(places[[np.hypot(*(places - self.pointer.place).T).argmin()]])
        places = places[self.workspace.camera.holds(places)]
        return mapping.pixels(places[np.argsort(places.sum(axis=1))[-1:]])

    def _picked_pixel(self, scene: Scene) -> Floats | None:
        if (place := PLANE_PLACE.of(scene)) is None:
            return None
        x, y = place
        pixel = self.mapping.pixel(x, y if scene.dimension == 2 else float(self.heights_1d(np.zeros(1))[0]))
        return pixel if 0 <= pixel[0] <= self.mapping.width and 0 <= pixel[1] <= self.mapping.height else None

    # The mouse

    def feature_under_mouse(self) -> Floats | None:
        """Return (s, u) of the place under the mouse."""
        return None if self.pointer is None or self.gesture is not None else self._feature(self.pointer)

    def _feature(self, pointer: Pointer) -> Floats | None:
        if self.frame.plane is None:
            return None
        with np.errstate(all="ignore"):
            found = self.frame.plane.coordinates(pointer.place[None, : self.scene.dimension] - self.scene.origin_place)
        return found[0] if np.abs(found).max() < 1e100 else None

    @property
    def _has_lift(self) -> bool:
        return self.frame.lift is not None and self.workspace.scene.dimension == 1

    def _read_lifted(self, scene: Scene) -> Hyperplane:
        assert self.frame.plane is not None
        assert self.frame.lift is not None
        line = self.frame.lift.from_plane(self.frame.plane.line(*hyperplane_of(scene)))
        return lift.moved(line, self.scene.origin[0])

    def _write_lifted(self, scene: Scene, line: Hyperplane) -> Scene:
        found = self.frame.lift
        return (
            with_line(scene, self.frame.plane, found.to_plane(lift.moved(line, -scene.origin[0]))) if found else scene
        )

    def handle_at(self, pointer: Pointer) -> Handle | None:
        if self.pick_button.isChecked():
            return Handle(
                "pick", "Click to pick this place. Esc cancels.", Qt.CursorShape.CrossCursor, self._pick, (HYPERPLANE,)
            )
        return super().handle_at(pointer)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        drawn = self.frame.drawn
        if above_points:
            picked = self._picked_pixel(self.workspace.scene)
            if picked is not None and drawn and np.linalg.norm(picked - pointer.pixel) <= REACH:
                hint = "Drag to move the place x whose k(x, ·) is the slice's second direction."
                return Handle("place", hint, Qt.CursorShape.PointingHandCursor, self._move_place, (HYPERPLANE,))
            return self.handles.knob_at(pointer) if self._has_lift else None
        if self._has_lift and (handle := self.handles.body_at(pointer)):
            return handle
        if drawn is None or (self.scene.dimension == 1 and pointer.place[1] > 0):
            return None
        paths = (
            drawn.yours.boundary if self.scene.dimension == 2 else lift.cuts(drawn.yours, self.mapping.box.bottom, 0)
        )
        if self.mapping.gap(pointer.pixel, paths) <= REACH:
            hint = "Drag to move your boundary. To reshape it, turn your line in the slice, under More."
            return Handle("curve", hint, Qt.CursorShape.SizeAllCursor, self._pull, (HYPERPLANE,))
        return None

    def _pull(self, start: Pointer) -> Gesture:
        plane = self.frame.plane

        def pulled(scene: Scene, at: Pointer) -> Scene:
            if plane is None or (through := self._feature(at)) is None:
                return scene
            return with_line(scene, plane, Hyperplane(through, plane.line(0, LINE_TILT.of(scene)).normal))

        return Drag(self.document, "Move hyperplane", pulled)

    def _move_place(self, start: Pointer) -> Gesture:
        return Drag(self.document, "Pick a place", self._with_place)

    def _pick(self, start: Pointer) -> Gesture:
        self.pick_button.setChecked(False)
        self.describe()
        gesture = self._move_place(start)
        gesture.move(start)
        return gesture

    def _with_place(self, scene: Scene, at: Pointer) -> Scene:
        return with_place(scene, self.coordinates(at.place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.pick_button.isChecked():
            self.pick_button.click()
        else:
            super().keyPressEvent(event)
