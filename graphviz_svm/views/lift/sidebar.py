"""The sidebar of the lift has its settings, and the formulas of the lift and of its plane."""

import numpy as np
from PySide6.QtWidgets import QWidget

from graphviz_svm.marks import roles
from graphviz_svm.pictures.readout import formulas, note
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.settings import LIFT, TILT, TURN
from graphviz_svm.widgets.controls.editors import add_row
from graphviz_svm.widgets.controls.fields import form
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.fractions import result
from graphviz_svm.widgets.sidebar import Sidebar

_BOWL = "k(x, z) = x·z + ‖x‖²‖z‖²", "It is exact for this kernel, which is not among those of the other views."
_FORMULAS = {
    ("bowl", 1): ("Φ(x) = (x, x²)", *_BOWL),
    ("bowl", 2): ("Φ(x) = (x₁, x₂, x₁² + x₂²)", *_BOWL),
    ("products", 2): (
        "Φ(x) = (x₁², √2 x₁x₂, x₂²)",
        "k(x, z) = (x·z)²",
        "It is exact for the polynomial kernel of degree 2 with gamma 1 and r = 0.",
    ),
}
_OWN = (
    "Φ(x) = (x, h(x)/‖h‖)",
    "h(x)/‖h‖ is the coordinate of x along w in the kernel's feature space.",
    "All the other directions of feature space are left out, and the ground stands in for them.",
)


class LiftSidebar(Sidebar[Frame]):
    def set_up(self) -> None:
        self.add(LIFT)
        self.add_model()
        self.body.addWidget(turning := QWidget())
        rows = form(turning)
        for setting in (TURN, TILT):
            add_row(rows, self.document, setting, self.make(setting))
        document = self.document  # in 1-D there is nothing to turn
        on_change(self, document, lambda s: s.dimension, lambda: turning.setVisible(document.scene.dimension == 2))

    def write(self, frame: Frame) -> str:
        scene, svm, name = frame.scene, frame.solved, LIFT.of(frame.scene)
        *lines, about = _FORMULAS.get((name, scene.dimension), _OWN)
        about += " x is measured from the origin." * (name != "svm" and any(scene.origin_place))
        text = formulas(*lines, title="The lift") + note(about)
        if svm is None or svm.flat:
            return text
        if name == "svm":
            plane = [f"It is level, at the height −b/‖h‖ = <b>{result(-svm.offset / svm.norm, scale=svm.margin)}</b>"]
        else:
            weights = ", ".join(map(result, np.asarray(svm.weights)))
            plane = ["w·Φ(x) + b = 0", f"w = <b>({weights})</b>", f"b = <b>{result(svm.offset, scale=1)}</b>"]
        text += formulas(*plane, f"margin = <b>{result(svm.margin)}</b>", title="The cut", colour=roles.ACCENT)
        return text + note("Each axis has a scale of its own, so read distances from the ticks, not by eye.")
