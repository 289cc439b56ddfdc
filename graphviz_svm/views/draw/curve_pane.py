"""The first pane shows the data as it is, and the curve that is drawn through it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Tool
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.straighten.paths import clamped
from graphviz_svm.scene import controls, layers
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views.draw import edits, sentences
from graphviz_svm.views.draw.base import PlanePane
from graphviz_svm.views.draw.handles import CurveHandles, Stroke
from graphviz_svm.views.draw.job import Frame
from graphviz_svm.views.draw.settings import CURVE, VERTICES
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.scene_pane import draw_match
from graphviz_svm.widgets.truth import TruthLayer

SVM_LINE = roles.YOUR_SVM._replace(width=1.3)
RAY = Stroke(roles.YOURS, 1.4, (3, 3)).on(layers.YOUR_LINE)
_HINT = "Drag to draw a new curve, or click vertex by vertex. With Shift you continue the old one. Esc stops."
_MARKS = {
    "wrong": "mistake",
    "squeezed": "squeezed",
    "crossing": "crossing",
    "loop": "closed here",
    "trapped": "shut in",
    "stuck": "no room",
}


class CurvePane(PlanePane):
    def set_up(self) -> None:
        self.handles, self.truth = CurveHandles(self), TruthLayer(self)
        self._clicking = False
        """A curve has been begun with clicks, so whatever is drawn next continues it."""
        self.draw_button = self.add_button("Draw your own", _HINT, lambda: self._arm(self.draw_button.isChecked()))
        self.draw_button.setCheckable(True)
        self.draw_button.setProperty("inviting", True)
        self.zigzag_button = self.add_button(
            "Zigzag",
            "Make your curve a zigzag that separates these points. You can then drag its vertices.",
            lambda: self.document.edit("Make a zigzag", edits.with_zigzag),
        )
        self.clear_button = self.add_button(
            "Clear", "Remove the curve.", lambda: self.document.edit("Clear the curve", edits.clear), rare=True
        )
        for signal in (self.workspace.tool_changed, self.document.replaced, self.view_hidden):
            signal.connect(self._disarm)

    @property
    def redrawing(self) -> bool:
        """A stroke is under way that will take the curve's place."""
        return isinstance(self.gesture, Stroke) and self.gesture.replaces

    # Words

    def describe(self) -> None:
        frame, boundary, plane = self.frame, self.frame.boundary, self.scene.dimension == 2
        self.draw_button.setEnabled(plane)
        self.draw_button.setChecked(plane and self.draw_button.isChecked())
        self.draw_button.setText("Done" if self.draw_button.isChecked() else "Draw your own")
        self.zigzag_button.setEnabled(plane)
        self.zigzag_button.setText("Use this zigzag" if boundary and boundary.example else "Zigzag")
        self.clear_button.setEnabled(plane and bool(VERTICES.of(self.scene)))
        self.caption.say(*self._summary())
        keys = self.class_keys()
        if boundary and len(boundary.vertices) > 1:
            keys.append(Key(roles.YOUR_LINE, sentences.curve_name(frame)))
        if frame.lines and frame.lines.reference:
            keys.append(Key(self._plain_stroke, sentences.plain_name(frame)))
        if boundary and boundary.fault and boundary.fault.kind in _MARKS:
            keys.append(Key(self._fault_ring(3.5), _MARKS[boundary.fault.kind]))
        self.plot.set_legend(keys + self.truth.keys(frame.truth) * self.workspace.details)
        self.tell(None if self.redrawing else sentences.about_drawing(frame, self.stopped))

    def question_keys(self) -> list[Key]:
        return [*self.class_keys(), Key(roles.YOUR_LINE, sentences.curve_name(self.frame))]

    def _summary(self) -> tuple[str, str]:
        boundary, yours = self.frame.boundary, self.frame.yours
        if self.scene.dimension == 1:
            return "Curves need the plane.", roles.MUTED
        if self.draw_button.isChecked():
            if self._clicking:
                return "Click again for each further vertex, and then press Done.", roles.ACCENT
            return "Drag between the classes, or click vertex by vertex.", roles.ACCENT
        if lonely := sentences.one_class(self.scene):
            return lonely, roles.INK
        if boundary and boundary.fault and not boundary.example and boundary.fault.kind in sentences.HEADLINES:
            return sentences.HEADLINES[boundary.fault.kind], roles.INK if len(boundary.vertices) == 1 else roles.WARNING
        if boundary is None or yours is None:
            return "Any curve that separates the classes will do, however wild.", roles.MUTED
        if boundary.example:
            return (
                f"This zigzag is an example. {'Drag to draw' if self._buttonless else 'Press Draw'} your own.",
                roles.INK,
            )
        if yours.mistakes:
            return f"Your curve makes {counted(yours.mistakes, 'mistake')}.", roles.WARNING
        error = f" Its true error is {yours.risk.text}." if yours.risk and self.workspace.details else ""
        return f"Your curve gets every point right.{error}", roles.YOURS

    # Drawing

    @property
    def _plain_stroke(self) -> Stroke:
        return roles.WIDEST if self.frame.lines and self.frame.lines.widest_line else SVM_LINE

    def _fault_ring(self, radius: float) -> markers.Marker:
        """Only a mistake has a red ring."""
        fault = self.frame.boundary.fault if self.frame.boundary else None
        if fault and fault.kind == "wrong":
            return roles.wrong_ring(radius)
        return roles.ring(radius + 4, roles.SECOND, 1 if self.crowded else 2.5)

    def looks_different(self, before: Frame) -> bool:
        now = self.frame
        return before.scene is not now.scene or before.boundary is not now.boundary or before.truth is not now.truth

    def draw(self, easel: Easel) -> None:
        frame, mapping = self.frame, easel.mapping
        boundary = None if self.redrawing else frame.boundary
        curve = boundary.curve if boundary else None
        view = mapping.box.padded(mapping.cell, mapping.cell)
        if curve and self.scene.count:
            self.draw_territories(easel, clamped(curve.left_hand(view), view))
        else:
            self.draw_ground(easel, None)
        if self.workspace.details:
            self.truth.draw(easel, frame.truth, bayes=not self.concealed)
        if self.crowded:
            self._draw_marked_points(easel)
        if frame.lines and frame.lines.reference and not self.concealed:
            easel.line(frame.lines.reference, self._plain_stroke)
        if curve:
            path = curve.left_hand(view)
            ends = len(curve.vertices)
            easel.curves([clamped(ray, view) for ray in (path[1::-1], path[ends : ends + 2])], RAY)
        if boundary and len(boundary.vertices) > 1:
            stroke = self.curve_stroke._replace(width=1.0) if boundary.example else self.curve_stroke
            self.draw_curve(easel, clamped(boundary.vertices, view), stroke)
        self.draw_axis_names(easel)
        if not self.crowded:
            self._draw_marked_points(easel)

    def _draw_marked_points(self, easel: Easel) -> None:
        """The rings lie under the points, since a crowd of them would hide the classes."""
        boundary = None if self.redrawing else self.frame.boundary
        if boundary and boundary.fault and boundary.fault.kind in _MARKS:
            easel.markers(easel.mapping.pixels(boundary.fault.places), self._fault_ring(self.radius))
        self.draw_points(easel)

    def draw_over(self, easel: Easel) -> None:
        if self.workspace.details:
            self.truth.draw_over(easel)
        if self.workspace.scene.dimension == self.scene.dimension == 2 and not self.redrawing:
            self.handles.draw(easel)
        if self.match is not None:
            draw_match(easel, self.match[0])
        super().draw_over(easel)

    # The mouse

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        plane = self.scene.dimension == 2
        if above_points:
            return self.handles.vertex_at(pointer, REACH / 2 + 1) if plane else None
        if plane and (handle := self.handles.vertex_at(pointer, REACH) or self.handles.segment_at(pointer)):
            return handle
        return self.truth.handle_at(pointer) if self.workspace.details else None

    def handle_at(self, pointer: Pointer) -> Handle | None:
        handle = super().handle_at(pointer)
        if handle is None or not self.workspace.scene.dimension == self.scene.dimension == 2:
            return handle
        continues = pointer.modifiers & Qt.KeyboardModifier.ShiftModifier and handle.name in ("vertex", "segment")
        if self.draw_button.isChecked() or continues or (self._buttonless and handle.name == "band"):
            return Handle("stroke", _HINT, Qt.CursorShape.CrossCursor, self._stroke, (CURVE,))
        return self.handles.eraser_at(pointer) or handle if self.workspace.tool is Tool.ERASE else handle

    @property
    def _buttonless(self) -> bool:
        """A lesson or a handout can ask for a curve and offer no button. Empty ground then draws one."""
        return controls.PANE_BUTTONS in self.document.restriction.locked

    def _stroke(self, start: Pointer) -> Gesture:
        return Stroke(self, start, self._clicking, self._restage, self._drawn, adds=self._buttonless)

    def _drawn(self, freehand: bool) -> None:
        """One drag finishes the curve, and clicks go on until Done."""
        self._clicking = self.draw_button.isChecked() and not freehand
        self.draw_button.setChecked(self._clicking)

    def _arm(self, armed: bool) -> None:
        self._clicking = False
        self.draw_button.setChecked(armed)
        if armed:
            self.workspace.select([])
            self.key_pointer.hide()
            self.plot.setFocus()
        self.describe()

    def _disarm(self) -> None:
        if self.draw_button.isChecked():
            self._arm(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.gesture is None:
            self._disarm()
        super().keyPressEvent(event)

    def open_menu(self, pointer: Pointer) -> None:
        on_vertex = self.scene.dimension == 2 and self.handles.vertex_near(pointer) is not None
        reach = REACH if self.point_at(pointer) is None else REACH / 2 + 1
        # On a Mac, a click with Control held comes as a right-click with Meta. It asks for a menu, never a deletion.
        on_vertex = on_vertex and not pointer.modifiers & Qt.KeyboardModifier.MetaModifier
        if on_vertex and (index := self.handles.vertex_near(pointer, reach)) is not None:
            self.handles.delete(index)
        else:
            super().open_menu(pointer)

    def _restage(self) -> None:
        self.describe()
        self.pointed.emit()
        self.plot.picture.redraw()
