"""The sidebar of Explore has controls above, and the read-out and the table of points below."""

from functools import partial

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import TextBox
from graphviz_svm.marks.sidebar import Fold, PointRows, Readout, Row, Rows, number_box
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.equation import line_equation, typed_line
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.explore import derivation
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.summary import summary

_SECTIONS = {
    "Canonical form": derivation.canonical_form,
    "Primal problem": derivation.primal,
    "Lagrangian": derivation.lagrangian,
    "Dual problem": derivation.dual,
    "KKT conditions": derivation.kkt,
}
_SYMBOLS = (
    "f = h + b is the SVM's function; with the linear kernel h(x) = w·x. ξ is a point's slack and α its multiplier. "
    "A 0 marks the widest line, and a star the standard SVM, whose b is free. "
    " d is the origin's signed distance from your line. "
    "K is the largest √k(x, x) in the domain."
)


def rows(frame: Frame, context: Context) -> Rows:
    scene, fixed = context.scene, frame.svms.fixed if frame.svms else None

    def with_equation(now: Scene, text: str) -> Scene:
        return edits.with_line(now, typed_line(now, text, context.camera.centre[: now.dimension]))

    equation = TextBox("line", "Type any linear equation, such as x2 = 2 x1 + 1.", line_equation(scene), with_equation)
    offset = number_box(
        "offset",
        "The SVM is solved with b fixed at this value.",
        fixed.offset if fixed else frame.scene.model.offset,  # it comes from the results while it follows the line
        edits.with_offset,
    )
    return [
        Row("Your line" if scene.dimension == 2 else "Threshold", [equation], controls.EQUATION, needs=[controls.LINE]),
        Row("Offset b", [offset], controls.OFFSET),
        "kernel",
        "strength in full",
        Fold("Example: size, noise and seed", "sample", [controls.SAMPLE], shown=scene.recipe is not None),
        Fold("Origin and domain", "domain", [controls.ORIGIN, controls.DOMAIN]),
        Fold("Compare with another offset rule", "rule without b", [controls.RULE]),
    ]


def readout(frame: Frame, context: Context) -> Readout:
    svms, notation = frame.svms, context.notation
    return Readout(
        summary(svms, notation) if svms else "The formulas appear here once there is a solution.",
        tip=_SYMBOLS,
        sections={title: partial(write, svms, notation) if svms else str for title, write in _SECTIONS.items()},
        points=PointRows(frame.scene, svms),
    )
