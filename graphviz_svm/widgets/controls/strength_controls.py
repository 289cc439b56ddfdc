"""These rows of a form set λ together with C, and the hard margin."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QFormLayout, QRadioButton

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.scene import Held, Scene
from graphviz_svm.widgets.canvas.words import plain_tip
from graphviz_svm.widgets.controls.fields import LogSlider, NumberField, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate

_LAMBDA_TIP = "λ is the price of a steep function. A larger λ gives a wider margin and allows more slack."
_C_TIP = "C = 1/(2λn) is the price of slack, as in scikit-learn and LIBSVM."
_HOLD_TIP = "C = 1/(2λn), so when points come or go one of the two must change. This one is held."


def _strength(which: Held) -> Callable[[Scene, float], Scene]:
    return lambda scene, value: edits.with_strength(scene, which, value)


class StrengthControls(QObject):
    def __init__(self, document: Document, form: QFormLayout, brief: bool = False) -> None:
        """`brief` shows only λ, and the hard margin while that is on."""
        super().__init__(form)
        self._document, self._form, self._brief = document, form, brief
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

        self._soft = row(self.lam, self.lam_slider), row(self.C, *self.hold.values())
        for field in (self.lam, self.C):
            field.setFixedWidth(70)
        self._form.addRow("Penalty λ", self._soft[0])
        self._form.addRow("Cost C", self._soft[1])
        self._form.addRow("", self.hard)
        self._gate, self._hard_gate = (
            Gate(document, controls.STRENGTH, *self._soft),
            Gate(document, controls.HARD_MARGIN, self.hard),
        )
        self._gate.show(self._soft[1], not brief)
        on_change(self, document, lambda scene: (scene.model, scene.count), self._show_scene)

    def _show_scene(self) -> None:
        scene = self._document.scene
        model = scene.model
        self.lam.display_number(0.0 if model.hard else scene.lam, 3)
        self.C.display_number(float("inf") if model.hard else scene.C, 3)
        self.lam_slider.display(scene.lam)
        self.hold[model.held].setChecked(True)
        self.hard.setChecked(model.hard)
        for widget in self._soft:
            self._gate.enable(widget, not model.hard)
        self._hard_gate.show(self.hard, model.hard or not self._brief)
