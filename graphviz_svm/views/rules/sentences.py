"""These sentences say what is wrong and what to try, in the states that the panes of Offset rules share."""

from graphviz_svm.model.stability.rules import RuleName
from graphviz_svm.pictures.empty_states import STOPPED, offer_soft_margin, uncertain, unsolved
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.widgets.canvas.words import Message

SEARCHING = "Trying every offset…"


def offset_text(frame: Frame, offset: float) -> str:
    return show(offset, digits_for(offset, frame.window[1] - frame.window[0]), 1)


def with_remedy(text: str, scene: Scene) -> Message:
    """At the hard margin, a soft one is the cure for everything here."""
    return offer_soft_margin(text) if scene.model.hard and scene.count else Message(text)


def no_standard(frame: Frame, stopped: bool) -> str:
    """Say why no rule has anything to show, or ""."""
    scene = frame.scene
    if frame.standard is None:
        return unsolved(scene, stopped)
    if frame.standard.status == "not_separable":
        return "No hard margin separates these points."
    return "" if frame.trained else uncertain(scene)


def no_result(frame: Frame, stopped: bool, name: RuleName | None = None) -> str:
    """Say why the scene's rule, or another, gives no SVM, or ""."""
    rule = rule_of(frame.scene, name)
    if (text := no_standard(frame, stopped)) or frame.result(rule.name):
        return text
    trained = frame.trained.get(rule.name)
    if trained is None:
        return (STOPPED if stopped else SEARCHING) if frame.pending else rule.refusal(0.0)
    if trained.status == "not_separable":
        return f"No hard margin exists at b = {show(rule.offset)}. Drag b in a chart, or use a soft margin."
    return trained.trouble or uncertain(frame.scene)
