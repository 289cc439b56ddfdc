"""The controls that are always in view: the line, the offset, the kernel, and λ with C."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLabel, QRadioButton, QWidget

from graphviz_svm.scene import edits
from graphviz_svm.scene.equation import format_equation, parse_equation
from graphviz_svm.scene.scene import Held, Scene
from graphviz_svm.ui.canvas.words import plain_tip
from graphviz_svm.ui.panels.fields import Field, LogSlider, NumberField, form, row
from graphviz_svm.ui.panels.kernel_controls import KernelControls, setting
from graphviz_svm.ui.workspace import Workspace

_LAMBDA_TIP = "λ is the price of a steep function. A larger λ gives a wider margin and allows more slack."
_C_TIP = "C = 1/(2λn) is the price of slack, as in scikit-learn and LIBSVM."
_HOLD_TIP = "C = 1/(2λn), so when points come or go one of the two must change. This one is held."


def _strength(which: Held) -> Callable[[Scene, float], Scene]:
    return lambda scene, value: edits.with_strength(scene, which, value)


class ModelControls(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, document = workspace, workspace.document
        self.equation = Field(document, "line", "Type any linear equation, such as y = 2x + 1.", self._with_equation)
        self.offset = NumberField(
            document, "offset", "The SVM is solved with b fixed at this value.", setting("offset")
        )

        self.lam = NumberField(document, "λ", _LAMBDA_TIP, _strength("lambda"))
        self.lam_slider = LogSlider(document, "λ", (-6, 2), _strength("lambda"))
        self.lam_slider.setToolTip(plain_tip(_LAMBDA_TIP))
        self.C = NumberField(document, "C", _C_TIP, _strength("C"))
        self.hold: dict[Held, QRadioButton] = {"lambda": QRadioButton("hold λ"), "C": QRadioButton("hold C")}
        for which, button in self.hold.items():
            button.setToolTip(plain_tip(_HOLD_TIP))
            button.clicked.connect(lambda _, which=which: document.edit("Hold λ or C", lambda s: edits.hold(s, which)))
        self.hard = QCheckBox("Hard margin (λ = 0, no slack)")
        self.hard.clicked.connect(lambda hard: document.edit("Hard margin", lambda s: edits.with_model(s, hard=hard)))

        self._form, self._line_label = form(self), QLabel()
        self._soft = row(self.lam, self.lam_slider), row(self.C, *self.hold.values())
        for field in (self.lam, self.C):
            field.setFixedWidth(70)
        self._form.addRow(self._line_label, self.equation)
        self._form.addRow("Offset b", self.offset)
        self.kernel = KernelControls(document, self._form)
        self._form.addRow("Penalty λ", self._soft[0])
        self._form.addRow("Cost C", self._soft[1])
        self._form.addRow("", self.hard)
        document.changed.connect(self._show_scene)
        self._show_scene()

    def show_offset(self, offset: float | None) -> None:
        """b comes from the results while it follows the line."""
        if offset is None:
            self.offset.display("")
        else:
            self.offset.display_number(offset, scale=1)

    def _with_equation(self, scene: Scene, text: str) -> Scene:
        return edits.with_line(scene, parse_equation(text, self._workspace.camera.centre[: scene.dimension]))

    def _show_scene(self) -> None:
        scene = self._workspace.scene
        model, box = scene.model, scene.domain.box
        self._line_label.setText("Your line" if scene.dimension == 2 else "Threshold")
        self.equation.display(
            format_equation(scene.hyperplane, min(box.width, box.height if scene.dimension == 2 else box.width))
        )
        self.lam.display_number(0.0 if model.hard else scene.lam, 3)
        self.C.display_number(float("inf") if model.hard else scene.C, 3)
        self.lam_slider.display(scene.lam)
        self.hold[model.held].setChecked(True)
        self.hard.setChecked(model.hard)
        for widget in self._soft:
            widget.setEnabled(not model.hard)
