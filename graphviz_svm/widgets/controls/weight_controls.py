"""These rows of a form set the class weights."""

from typing import cast

from PySide6.QtCore import QObject

from graphviz_svm.model.svm.preparation import ClassWeight, class_weights
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.controls.fields import Form, LogSlider, NumberField, drop_down, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.words import set_tip

_CHOICES = {"equal": "equal", "balanced": "balanced", "own": "your own"}
_TIP = (
    "A class's weight multiplies its cost C. With balanced weights a rare class counts as much, in all, "
    "as a common one. No weight changes a hard margin."
)


def _weighted(scene: Scene, weight: ClassWeight) -> Scene:
    return edits.with_model(scene, class_weight=weight)


def _chosen(scene: Scene, choice: str) -> Scene:
    """A weight of your own starts at the ratio that the classes have now."""
    if choice != "own":
        return _weighted(scene, "balanced" if choice == "balanced" else None)
    negative, positive = class_weights(scene.sample[1], scene.model.class_weight)
    return _weighted(scene, float(f"{positive / negative:.3g}"))


class WeightControls(QObject):
    def __init__(self, document: Document, form: Form) -> None:
        super().__init__(cast(QObject, form))
        self._document = document
        self.choice = drop_down(
            "Class weights", _CHOICES, lambda choice: document.edit("Change weights", lambda s: _chosen(s, choice))
        )
        set_tip(self.choice, _TIP)
        self.field = NumberField(document, "weight of class +", "Class − keeps the weight 1.", _weighted)
        self.field.setFixedWidth(56)
        self.slider = LogSlider(document, "weight of class +", (-2, 2), _weighted)
        form.addRow("Weights", self.choice)
        form.addRow("Class +", own := row(self.field, self.slider))
        self._own, self._gate = own, Gate(document, controls.STRENGTH, self.choice, own)
        document.restricted.connect(self._show_scene)
        on_change(self, document, lambda scene: scene.model, self._show_scene)

    def _show_scene(self) -> None:
        model = self._document.scene.model
        weight = model.class_weight
        self.choice.setCurrentIndex(self.choice.findData("own" if isinstance(weight, float) else weight or "equal"))
        offered = controls.WEIGHTS not in self._document.restriction.hidden
        self._gate.show(self.choice, offered)
        self._gate.show(self._own, offered and isinstance(weight, float))
        for widget in (self.choice, self._own):
            self._gate.enable(widget, not model.hard)
        if isinstance(weight, float):
            self.field.display_number(weight, 3)
            self.slider.display(weight)
