"""The sidebar has the kernel, the plane and the hyperplane, and below them formulas with the current numbers."""

import math

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor, Text
from graphviz_svm.marks.sidebar import Row, Rows
from graphviz_svm.pictures.readout import formulas, paragraphs
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.sentences import share
from graphviz_svm.views.feature.settings import HYPERPLANE, LINE_SHIFT, LINE_TILT, PLANE_SEED

_EMPTY_TILT = "Every place has s = 0, so a tilt lowers ρ but changes no class."
_LESSONS = formulas(title="What this shows") + paragraphs(
    "Any separating hyperplane is the hard-margin SVM of some kernel, with the same widest margin. "
    "So a wide margin alone guarantees nothing.",
    "That does not refute the margin bounds. They assume a kernel chosen before the data is seen, and K̃ is built "
    "from the training points.",
    "The SVM with K̃ and your f₁ agree in sign, not in value. After Ψ the old widest hyperplane still separates.",
    "The slice is exact for these two hyperplanes. Points that look close in it can be far apart in the directions "
    "that it leaves out.",
)


def rows(frame: Frame, context: Context) -> Rows:
    remark = Text("The margin is always hard here: λ and C play no part.", small=True)
    return [
        "kernel",
        Row("Your shift", [Editor(LINE_SHIFT), Text("tilt"), Editor(LINE_TILT)], HYPERPLANE),
        Row(PLANE_SEED.label, [Editor(PLANE_SEED, "none: you chose the slice")], HYPERPLANE),
        Row(None, [remark], [controls.KERNEL]),
    ]


def readout(frame: Frame, context: Context) -> str:
    return _summary(frame) + _LESSONS


def _summary(frame: Frame) -> str:
    plane, line, risks = frame.plane, frame.line, frame.risks
    if plane is None or line is None:
        return paragraphs("The formulas appear here once the kernel separates two classes.")
    angle, margin = math.atan2(-line.normal[0], line.normal[1]), float(frame.margins.min())
    support = counted(len(plane.widest.support), "point")
    judged = risks is not None or frame.scene.truth.distribution is not None or frame.scene.truth.held_out is not None
    text = formulas(
        "u = f₀(x) = (h(x) + b)/‖h‖",
        f"ρ₀ = 1/‖h‖ = <b>{show(plane.margin)}</b>, touched by {support}",
        f"true error: <b>{risks.widest.text if risks else '…'}</b>" if judged else "",
        title="The widest hyperplane f₀",
    ) + formulas(
        "f₁ = u cos α − s sin α − c",
        f"α = <b>{show(math.degrees(angle))}°</b>, c = <b>{show(float(line.place @ line.normal))}</b>, "
        + (f"margin ρ = <b>{show(margin)}</b>" if margin > 0 else "no margin"),
        _EMPTY_TILT if plane.second is None and angle else "",
        f"true error: <b>{risks.yours.text if risks else '…'}</b>" if judged else "",
        title="Your hyperplane f₁",
        colour=roles.YOURS,
    )
    lines = ["p(x) is the part of Φ(x) that lies in the slice", "K̃(x, z) = k(x, z) + Ψp(x)·Ψp(z) − p(x)·p(z)"]
    if found := frame.retraining:
        lines.append(f"largest |K̃ − k| on the points = <b>{show(found.difference, 2)}</b>")
    if found and found.svm and found.compared:
        lines += [
            f"its SVM has margin <b>{show(found.svm.dual.margin)}</b>",
            f"same class as yours at <b>{found.agreeing:,} of {found.compared:,}</b> places",
            f"the SVM with k: at {share(found.widest_agreeing, found.compared)} of them",
        ]
    return text + formulas(*lines, title="The induced kernel K̃", colour=roles.ACCENT)
