"""This module holds the controls and the read-out of Draw a boundary."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Slider, Text
from graphviz_svm.marks.sidebar import Row, Rows
from graphviz_svm.pictures.readout import paragraphs, section
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.draw import sentences
from graphviz_svm.views.draw.job import Frame, Score
from graphviz_svm.views.draw.settings import OPENING, OPENING_CONTROL

_HOW = (
    "Press Draw your own, then drag once or click vertex by vertex. With Shift you continue the curve. "
    "Drag a vertex to move it, drag the curve to insert one, and right-click one to delete it."
)
_LESSON = (
    "The map was made after seeing the points, and can give any margin you like. It changes no prediction, so the "
    "true error stays. A wide margin alone guarantees nothing. Margin bounds still hold: they assume a feature map "
    "chosen beforehand."
)


def rows(frame: Frame, context: Context) -> Rows:
    percent, (low, high) = 100 * OPENING.of(context.scene), (round(100 * share) for share in OPENING.limits)
    slider = Slider(OPENING.name, OPENING.tip, (low, high), percent, lambda scene, at: OPENING.set(scene, at / 100))
    controls = [slider, Text(f"{percent:.0f} %", "share")]
    return [Row(OPENING.label, controls, OPENING_CONTROL, enabled=frame.uses_opening), "truth"]


def _numbers(score: Score, count: int) -> list[str]:
    lines = [f"mistakes: <b>{score.mistakes:,}</b> of {count:,}"]
    if score.margin is not None and score.radius is not None and score.quantity is not None:
        radius, margin = show(score.radius), show(score.margin)
        lines.append(f"R²/(ρ²n) = {radius}²/({margin}² × {count:,}) = <b>{show(score.quantity)}</b>")
    if score.risk:
        lines.append(f"true error: <b>{score.risk.text}</b>")
    return lines


def readout(frame: Frame, context: Context) -> str:
    sections, count = [], frame.scene.count
    if frame.yours:
        title = sentences.curve_name(frame).capitalize() + (", among the moved points" if frame.stage else "")
        sections.append(section(title, *_numbers(frame.yours, count), colour=roles.YOURS))
    if frame.plain:
        title = f"The {sentences.plain_name(frame)}, with nothing moved"
        sections.append(section(title, *_numbers(frame.plain, count)))
    if frame.stage:
        tucks = sum(timed.phase == "unfold" for timed in frame.stage.steps)
        lines = ["Φ = Ψ ∘ open ∘ shear" + (f" ∘ {counted(tucks, 'tuck')}" if tucks else "")]
        lines.append("ρ is the margin, R the radius of the smallest circle round the points.")
        sections += [section("The feature map", *lines), section("What it shows", _LESSON)]
    return paragraphs(*sections, section("Drawing", _HOW if frame.scene.dimension == 2 else "It needs 2-D."))
