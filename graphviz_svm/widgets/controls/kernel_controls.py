"""These rows of a form set the kernel and its parameters."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLabel, QPushButton

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls, edits, ranges, units
from graphviz_svm.scene.scene import MAX_SCENE_DEGREE, Scene
from graphviz_svm.widgets.controls.fields import EditSlider, Form, LogSlider, NumberField, drop_down, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.standardising import StandardiseRow
from graphviz_svm.widgets.text.words import set_tip

_KERNELS = {"linear": "Linear", "poly": "Polynomial", "rbf": "RBF"}
_TIP = (
    "The kernel sets the boundary's shape. Linear, x·z, is straight. Polynomial, (gamma x·z + r)ᵖ, bends. "
    "RBF, exp(−gamma |x − z|²), can take any shape."
)
_BY_SCALE_TIP = "Suit gamma to the points' spread, as scikit-learn's gamma='scale' does: 1/(d · Var X)."


def setting(name: str) -> Callable[[Scene, float], Scene]:
    return lambda scene, value: edits.with_model(scene, **{name: value})


class KernelControls(QObject):
    def __init__(
        self, document: Document, form: Form, used: Callable[[Scene], bool] = bool, brief: bool = False
    ) -> None:
        """The rows are hidden while the scene's kernel is not `used`.

        `brief` gives a polynomial only its degree, and offers gamma by scale only for points in units of their own.
        """
        super().__init__(cast(QObject, form))
        self._document, self._form, self._used, self._brief = document, form, used, brief
        self.choice = drop_down("Kernel", _KERNELS, self._choose_kernel)
        set_tip(self.choice, _TIP)
        self.degree = NumberField(document, "degree", "The degree p.", setting("degree"), (1, MAX_SCENE_DEGREE))
        self.poly_gamma = NumberField(document, "gamma", "gamma scales x·z.", setting("poly_gamma"))
        self.coef0 = NumberField(document, "coef0", "r, or coef0, weighs the lower degrees.", setting("coef0"))
        self.rbf_gamma = NumberField(document, "gamma", "A larger gamma is a narrower kernel.", setting("rbf_gamma"))
        self.gamma_slider = LogSlider(document, "gamma", ranges.gamma_decades(document.scene), setting("rbf_gamma"))
        self.rbf_gamma.setFixedWidth(70)
        for field in (self.degree, self.poly_gamma, self.coef0):
            field.setMaximumWidth(70)
        self.degree_slider = EditSlider(document, "degree", (1, MAX_SCENE_DEGREE), setting("degree"))
        self.degree_slider.setPageStep(1)
        rarer = QLabel("gamma"), self.poly_gamma, QLabel("r"), self.coef0
        self._poly = row(self.degree, self.degree_slider, *rarer)
        for widget in rarer if brief else [self.degree_slider]:
            widget.hide()
        self.by_scale = QPushButton("By scale")
        set_tip(self.by_scale, _BY_SCALE_TIP)
        self.by_scale.clicked.connect(lambda: document.edit("Gamma by scale", units.with_gamma_by_scale))
        self._rbf = row(self.rbf_gamma, self.gamma_slider, self.by_scale)
        self._form.addRow("Kernel", self.choice)
        self.standardise = StandardiseRow(document, form).box
        self._form.addRow("Degree p", self._poly)
        self._form.addRow("gamma", self._rbf)
        self._gate = Gate(document, controls.KERNEL, self.choice, self._poly, self._rbf)
        on_change(self, document, self._inputs, self._show_scene)

    def _inputs(self, scene: Scene) -> object:
        return scene.model, self._used(scene), units.has_own_units(scene), ranges.gamma_decades(scene)

    def _choose_kernel(self, name: str) -> None:
        self._document.edit("Change kernel", lambda scene: edits.with_model(scene, kernel_name=name))

    def _show_scene(self) -> None:
        scene = self._document.scene
        model, used = scene.model, self._used(scene)
        self._gate.show(self.choice, used)
        self.choice.setCurrentIndex(self.choice.findData(model.kernel_name))
        for widget, name in ((self._poly, "poly"), (self._rbf, "rbf")):
            self._gate.show(widget, used and model.kernel_name == name)
        for name in ("degree", "poly_gamma", "coef0", "rbf_gamma"):
            getattr(self, name).display_number(getattr(model, name))
        self.degree_slider.display(model.degree)
        self.by_scale.setHidden(self._brief and not units.has_own_units(scene))
        self.gamma_slider.cover(ranges.gamma_decades(scene))
        self.gamma_slider.display(model.rbf_gamma)
