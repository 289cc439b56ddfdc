"""This row of a form standardises the axes. It is there only for points that have units of their own."""

from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls, units
from graphviz_svm.widgets.controls.fields import Form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.text.words import set_tip

_TIP = (
    "Give each axis mean 0 and standard deviation 1 before the SVM sees it, so that large units do not decide every "
    "distance. The picture keeps the data's own units."
)


def set_standardising(document: Document, on: bool) -> None:
    document.edit("Standardise axes" if on else "Restore units", lambda scene: units.with_standardising(scene, on))


class StandardiseRow(QObject):
    def __init__(self, document: Document, form: Form) -> None:
        super().__init__(cast(QObject, form))
        self._document, self.box = document, QCheckBox("Standardise")
        set_tip(self.box, _TIP)
        self.box.clicked.connect(lambda on: set_standardising(document, on))
        self._row = row(self.box)
        form.addRow("", self._row)
        self._gate = Gate(document, controls.UNITS, self._row, needs=[controls.POINTS])
        on_change(self, document, lambda scene: (scene.scales, units.has_own_units(scene)), self._show_scene)

    def _show_scene(self) -> None:
        scene = self._document.scene
        self._gate.show(self._row, units.has_own_units(scene))
        self.box.setChecked(any(scene.scales))
