"""The panes of Offset rules share these names of the rules, and these sentences about what is wrong."""

from graphviz_svm.marks.picture import Notice
from graphviz_svm.pictures.empty_states import STOPPED, offer_soft_margin, uncertain, unsolved
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.rules.job import Frame

CLIPPED = "The clipped loss counts a point near the boundary as part of a mistake."
SEARCHING = "Trying every offset…"


def offset_text(frame: Frame, offset: float) -> str:
    return show(offset, digits_for(offset, frame.window[1] - frame.window[0]), 1)


def with_remedy(text: str, scene: Scene) -> Notice:
    """At the hard margin, a soft one is the cure for everything here."""
    return offer_soft_margin(text) if scene.model.hard and scene.count else Notice(text)


def no_standard(frame: Frame) -> str:
    """Say why no rule has anything to show, or ""."""
    scene = frame.scene
    if frame.standard is None:
        return unsolved(scene, frame.stopped)
    if frame.standard.status == "not_separable":
        return "No hard margin separates these points."
    return "" if frame.trained else uncertain(scene)


def no_result(frame: Frame) -> str:
    """Say why the scene's rule gives no SVM, or ""."""
    rule = rule_of(frame.scene)
    if (text := no_standard(frame)) or frame.result(rule.name):
        return text
    trained = frame.trained.get(rule.name)
    if trained is None:
        return (STOPPED if frame.stopped else SEARCHING) if frame.pending else rule.refusal(0.0)
    if trained.status == "not_separable":
        return f"No hard margin exists at b = {show(rule.offset)}. Drag b in a chart, or use a soft margin."
    return trained.trouble or uncertain(frame.scene)
