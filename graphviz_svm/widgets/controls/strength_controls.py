"""These rows of a form set C, its equivalent λ, and the hard margin."""

import math
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QFormLayout, QRadioButton

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls, edits, ranges
from graphviz_svm.scene.scene import Scene, StrengthName
from graphviz_svm.widgets.controls.fields import Form, LogSlider, NumberField, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.words import set_tip

_LAMBDA_TIP = "λ = 1/(2Cn) is the price of a steep function. A larger λ gives a wider margin and allows more slack."
_C_TIP = "C is the price of a point inside the margin, as in scikit-learn. A smaller C gives a wider margin."
_HOLD_TIP = "C = 1/(2λn), so when points come or go one of the two must change. This one is held."


def _strength(which: StrengthName) -> Callable[[Scene, float], Scene]:
    return lambda scene, value: edits.with_strength(scene, which, value)


class StrengthRow(QObject):
    """A field and a slider set λ or C."""

    def __init__(self, document: Document, form: Form, which: StrengthName) -> None:
        super().__init__(cast(QObject, form))
        self._document, self._which = document, which
        label, tip = ("Cost C", _C_TIP) if which == "C" else ("Penalty λ", _LAMBDA_TIP)
        self._decades = ranges.cost_decades if which == "C" else ranges.penalty_decades
        self.field = NumberField(document, label[-1], tip, _strength(which))
        self.field.setFixedWidth(70)
        self.slider = LogSlider(document, label[-1], self._decades(document.scene), _strength(which))
        set_tip(self.slider, tip)
        form.addRow(label, widget := row(self.field, self.slider))
        self._widget, self._gate = widget, Gate(document, controls.STRENGTH, widget)
        on_change(self, document, lambda scene: (scene.model, scene.count, self._decades(scene)), self._show_scene)

    def _show_scene(self) -> None:
        scene = self._document.scene
        value, when_hard = (scene.C, math.inf) if self._which == "C" else (scene.lam, 0.0)
        self.field.display_number(when_hard if scene.model.hard else value, 3)
        self.slider.cover(self._decades(scene))
        self.slider.display(value)
        self._gate.enable(self._widget, not scene.model.hard)


class StrengthControls(QObject):
    def __init__(self, document: Document, form: QFormLayout, brief: bool = False, offer_hard: bool = False) -> None:
        """`brief` leaves out the hold buttons, and without `offer_hard` the hard margin while it is off."""
        super().__init__(form)
        self._document, self._offer_hard = document, offer_hard or not brief
        cost, penalty = StrengthRow(document, form, "C"), StrengthRow(document, form, "lambda")
        self.C, self.lam, self.lam_slider = cost.field, penalty.field, penalty.slider
        self.hold: dict[StrengthName, QRadioButton] = {"C": QRadioButton("hold C"), "lambda": QRadioButton("hold λ")}
        for which, button in self.hold.items():
            set_tip(button, _HOLD_TIP)
            button.clicked.connect(lambda _, which=which: document.edit("Hold λ or C", lambda s: edits.hold(s, which)))
        self.hard = QCheckBox("Hard margin (λ = 0, no slack)")
        self.hard.clicked.connect(lambda hard: document.edit("Hard margin", lambda s: edits.with_model(s, hard=hard)))
        form.addRow("", buttons := row(*self.hold.values()))
        form.addRow("", self.hard)
        self._buttons, self._gate = buttons, Gate(document, controls.STRENGTH, buttons)
        self._hard_gate = Gate(document, controls.HARD_MARGIN, self.hard)
        self._gate.show(buttons, not brief)
        on_change(self, document, lambda scene: scene.model, self._show_scene)

    def _show_scene(self) -> None:
        model = self._document.scene.model
        self.hold[model.strength_name].setChecked(True)
        self.hard.setChecked(model.hard)
        self._gate.enable(self._buttons, not model.hard)
        self._hard_gate.show(self.hard, model.hard or self._offer_hard)
