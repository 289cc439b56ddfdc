"""These controls are always in view: the line, the offset, the kernel, and λ with C."""

from PySide6.QtWidgets import QLabel, QWidget

from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.equation import format_equation, parse_equation
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.controls.fields import Field, NumberField, form
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls, setting
from graphviz_svm.widgets.controls.strength_controls import StrengthControls
from graphviz_svm.widgets.workspace import Workspace


class ModelControls(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, document = workspace, workspace.document
        self.equation = Field(document, "line", "Type any linear equation, such as x2 = 2 x1 + 1.", self._with_equation)
        self.offset = NumberField(
            document, "offset", "The SVM is solved with b fixed at this value.", setting("offset")
        )

        self._form, self._line_label = form(self), QLabel()
        self._form.addRow(self._line_label, self.equation)
        self._form.addRow("Offset b", self.offset)
        self.kernel = KernelControls(document, self._form)
        self.strength = StrengthControls(document, self._form)
        Gate(document, controls.EQUATION, self.equation, needs=[controls.LINE])
        Gate(document, controls.OFFSET, self.offset)
        on_change(
            self, document, lambda scene: (scene.line, scene.dimension, scene.domain), self._show_scene, line=True
        )

    def show_offset(self, offset: float | None) -> None:
        """b comes from the results while it follows the line."""
        self.offset.display_number(offset, scale=1)

    def _with_equation(self, scene: Scene, text: str) -> Scene:
        return edits.with_line(scene, parse_equation(text, self._workspace.camera.centre[: scene.dimension]))

    def _show_scene(self) -> None:
        scene = self._workspace.scene
        box = scene.domain.box
        self._line_label.setText("Your line" if scene.dimension == 2 else "Threshold")
        self.equation.display(
            format_equation(scene.hyperplane, min(box.width, box.height if scene.dimension == 2 else box.width))
        )
