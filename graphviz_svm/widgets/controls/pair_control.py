"""In a scene of more than two classes, this list chooses the two sides that the two-class views work on."""

from PySide6.QtWidgets import QComboBox, QToolBar

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls
from graphviz_svm.scene.classes import pairing_names, with_sides
from graphviz_svm.widgets.controls.fields import drop_down
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate

_WIDEST = 230


def add_pair_control(bar: QToolBar, document: Document) -> QComboBox:
    """Add the list to the toolbar. It is shown only while there are more than two classes."""

    def choose(index: int) -> None:
        pairing = list(pairing_names(document.scene))[index]
        document.edit("Choose classes", lambda scene: with_sides(scene, pairing, document.restriction.locked))

    def show() -> None:
        names = pairing_names(document.scene)
        box.clear()
        for index, text in enumerate(names.values()):
            box.addItem(text, index)
        box.setCurrentIndex(list(names).index(document.scene.points.pairing))
        gate.show(item, document.scene.multiclass)

    box = drop_down("Pair of classes", {}, choose)
    box.setToolTip("An SVM has two sides. The first named here is +, and the second is −.")
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMaximumWidth(_WIDEST)
    gate = Gate(document, controls.PAIR, item := bar.addWidget(box))
    on_change(box, document, lambda scene: (scene.class_names, scene.points.pairing), show)
    return box
