"""The sidebar of Offset rules has the rule, the SVM's settings, and every rule's numbers."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Editor, Text
from graphviz_svm.marks.sidebar import MODEL, Row, Rows, setting_rows
from graphviz_svm.model.stability.risk_curve import empirical_risk
from graphviz_svm.model.stability.rules import ONE_CLASS, RULES
from graphviz_svm.pictures.readout import coloured, heading, paragraphs, table
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import offsets_text, show
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE, no_bound, rule_of
from graphviz_svm.views.rules import sentences
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.views.rules.settings import WHOLE_RANGE, interval, one_class

_SAMPLES = (
    ("interval", "An interval", "points whose standard SVM has many optimal offsets", interval),
    ("one-class", "One class", "points of one class, for which the paper stipulates an answer", one_class),
)
_FORMULAS = (
    "J(b) = λ‖h_b‖² + mean hinge loss, where h_b is the best h for that b.",
    "hinge = max(0, 1 − yf)<br>clipped = min(1, max(0, 1 − yf/γ))<br>0–1 = 1 if yf ≤ 0, else 0",
    "A shaded band is U_T, the offsets that a rule finds equally good. Least clipped takes the one "
    "nearest to the standard SVM's b. Fewest mistakes keeps that b if it is among them, and else goes well inside the "
    "nearest step.",
)


def _rule(frame: Frame) -> str:
    scene = frame.scene
    rule, result = rule_of(scene), frame.result()
    warning = no_bound(scene)
    cover = "" if warning else ONE_CLASS if result and result.status == "one_class" else rule.about.cover
    if not warning and rule.name == "fixed" and abs(rule.offset) > scene.offset_limit:
        warning = "This b is outside U_λ, so only (8) covers it."
    return paragraphs(
        f"{heading(rule.title, roles.ACCENT)}<br>{rule.about.choice}",
        cover,
        coloured(warning, roles.WARNING),
    )


def _table(frame: Frame) -> str:
    if not frame.trained:
        return ""
    lines = [["", "b", "J", "clipped", "mistakes"]]
    for name in RULES:
        cells = ["…" if frame.pending and name not in frame.trained else "—"] * 4
        if result := frame.result(name):
            cells = [
                sentences.offset_text(frame, result.offset),
                show(result.solution.objective),
                show(float(empirical_risk(result.margins, CLIP.of(frame.scene))), scale=1e2),
                f"{len(result.solution.mistakes):,}",
            ]
        lines.append([heading(RULES[name].title), *cells])
    return table(*lines, marked=1 + list(RULES).index(OFFSET_RULE.of(frame.scene)))


def _range(frame: Frame) -> str:
    scene = frame.scene
    if scene.model.hard:
        return "At the hard margin ½‖h‖² takes the place of J. Its chart is grey where no hard margin exists."
    limit = scene.offset_limit
    return (
        f"U_λ = ±(1 + K/√λ) = <b>{offsets_text(-limit, limit)}</b>, with K = {show(scene.K)} from the "
        "scene's domain. The charts are grey outside it."
    )


def rows(frame: Frame, context: Context) -> Rows:
    samples = [
        Button(
            name,
            text,
            f"Replace your points with {tip}. Undo brings yours back.",
            Edit("Try a sample", edit, anew=True),
        )
        for name, text, tip, edit in _SAMPLES
    ]
    return [
        "rule",
        *setting_rows(CLIP),
        *MODEL,
        Row("", [Editor(WHOLE_RANGE)], controls.PANE_BUTTONS, enabled=not frame.scene.model.hard),
        Row(None, [Text("Try"), *samples], controls.EXAMPLES, needs=[controls.POINTS]),
    ]


def readout(frame: Frame, context: Context) -> str:
    return _table(frame) + _rule(frame) + paragraphs(_range(frame), *_FORMULAS)
