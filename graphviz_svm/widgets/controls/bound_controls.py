"""γ, δ and ε, which all the stability views share, as rows of a form."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFormLayout

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import bounds_edits
from graphviz_svm.scene.parts.bounds import DELTA_RANGE
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.canvas.words import plain_tip
from graphviz_svm.widgets.controls.fields import LogSlider, NumberField, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate


class _Row(NamedTuple):
    label: str
    tip: str
    decades: tuple[int, int]
    edit: Callable[[Scene, float], Scene]
    slide: Callable[[Scene, float], Scene] | None = None
    """Where the slider's edit is not the field's."""


_ROWS = {
    "clip": _Row(
        "Clip γ",
        "The clipped loss falls from 1 at the boundary to 0 at y·f(x) = γ. This is not the kernel's gamma.",
        (-2, 2),
        bounds_edits.with_clip,
    ),
    "delta": _Row(
        "Chance δ",
        "A bound may fail on this share of all samples. Equation (7) needs δ ≤ 1/e = 0.368.",
        (-6, 0),
        bounds_edits.with_delta,
        lambda scene, delta: bounds_edits.with_delta(scene, min(delta, DELTA_RANGE[1])),
    ),
    "epsilon": _Row(
        "Accuracy ε",
        "An amount of clipped loss: the deviation that equation (6) asks about, and the radius of the net's balls.",
        (-3, 1),
        bounds_edits.with_epsilon,
    ),
}


class BoundControls(QObject):
    def __init__(
        self, document: Document, form: QFormLayout, which: Sequence[str] = ("clip", "delta", "epsilon")
    ) -> None:
        super().__init__(form)
        self._document = document
        self.fields: dict[str, NumberField] = {}
        self.sliders: dict[str, LogSlider] = {}
        for key in which:
            label, tip, decades, edit, slide = _ROWS[key]
            field = self.fields[key] = NumberField(document, label[-1], tip, edit)
            slider = self.sliders[key] = LogSlider(document, label[-1], decades, slide or edit)
            field.setFixedWidth(70)
            slider.setToolTip(plain_tip(tip))
            form.addRow(label, both := row(field, slider))
            Gate(document, "bounds", both)
        on_change(self, document, lambda scene: scene.bounds, self._show_scene)

    def _show_scene(self) -> None:
        for key, field in self.fields.items():
            value = float(getattr(self._document.scene.bounds, key))
            field.display_number(value, 3)
            self.sliders[key].display(value or 1e-99)
