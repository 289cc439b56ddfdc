"""The sidebar of the lift has its settings, and the formulas of the lift and of its plane."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.sidebar import MODEL, Rows, setting_rows
from graphviz_svm.pictures.readout import formulas, note
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.settings import LIFT, TILT, TURN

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


def rows(frame: Frame, context: Context) -> Rows:
    return [*setting_rows(LIFT), *MODEL, *setting_rows(TURN, TILT, shown=context.scene.dimension == 2)]


def readout(frame: Frame, context: Context) -> str:
    result = context.notation.result
    scene, svm, name = frame.scene, frame.solved, LIFT.of(frame.scene)
    *lines, about = _FORMULAS.get((name, scene.dimension), _OWN)
    if name != "svm" and scene.origin_place.any():
        about += " x is measured from the origin."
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
