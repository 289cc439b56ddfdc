"""The sidebar of Solutions has what is swept, the SVM's settings, and Definition 2.1 with the numbers filled in."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.sidebar import MODEL, Row, Rows, number_box, setting_rows
from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON, standings_of
from graphviz_svm.pictures.readout import heading, paragraphs
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import OFFSET_RULE, no_bound
from graphviz_svm.views.solutions.job import Frame
from graphviz_svm.views.solutions.sentences import optimal_set
from graphviz_svm.views.solutions.settings import SWEEP

_DEFINITION = (
    f"{heading('The solutions form a graph')}<br>"
    f"J(b, h) = λ‖h‖² + (1/n) Σ max(0, 1 − y<sub>i</sub>f(x<sub>i</sub>))<br>"
    f"With f = h + b and b fixed, exactly one h = h_b minimises J. So the SVM's solutions are the graph "
    f"{{(b, h_b) : b in U_T}}, where U_T is the set of b with the least J(b, h_b). "
    "That is Definition 2.1 and Example 2.2 of the stability paper."
)
_LAMBDA = (
    f"{heading('Along λ')}<br>Each λ has its standard SVM, with b in the middle of U_T. A larger λ widens the "
    "margin, and points slip inside. Between two such events h is linear in 1/λ."
)
_UNCOVERED = "No bound covers it with these settings. The Bounds tab says why."
_ALPHA = "h never jumps. α can, where the points on the margin share their load in more than one way."


def _origin(frame: Frame) -> str:
    scene = frame.scene
    box = scene.domain.box
    near = box.padded(*[max((box.width, box.height)[: scene.dimension]) / 4] * 2)
    if frame.by_lambda or scene.model.kernel_name == "rbf" or near.holds(scene.origin_place[None]).all():
        return ""
    return (
        f"{heading('The origin is away from the points', roles.WARNING)}<br>The kernel measures x from there, so a "
        "change of b mostly rescales h. Move the origin in Explore to open the fan."
    )


def _yours(frame: Frame) -> str:
    if frame.yours is None:
        return ""
    solution = frame.yours.solution
    standing = standings_of(solution)
    on, inside, clear = (np.count_nonzero(standing == kind) for kind in (ON, INSIDE, CLEAR))
    size = f"‖h‖ = <b>{show(solution.norm)}</b>"
    if solution.weights is not None:
        weights = ", ".join(map(show, solution.weights))
        size = f"w = <b>{weights if len(solution.weights) == 1 else f'({weights})'}</b>"
    return (
        f"{heading('Your SVM', roles.ACCENT)}<br>b = <b>{show(solution.offset, scale=1)}</b>, {size}, "
        f"J = <b>{show(solution.objective)}</b><br>"
        f"Points: <b>{on:,}</b> on the margin, <b>{inside:,}</b> inside, <b>{clear:,}</b> clear"
    )


def _offsets(frame: Frame) -> str:
    scene, standard = frame.scene, frame.standard
    if standard is None or frame.window is None:
        return ""
    lines = [
        heading("The offsets", roles.SECOND),
        f"U_T = <b>{optimal_set(*standard.optimal_offsets)}</b>, where J = <b>{show(standard.objective)}</b>",
        f"U_λ: |b| ≤ 1 + K/√λ = 1 + {show(scene.K)}/√{show(scene.lam)} = <b>{show(scene.offset_limit)}</b>",
        "The locked domain leaves points out, so this K is no bound."
        if scene.outside_domain
        else "K is the largest √k(x, x) on the scene's domain.",
    ]
    if frame.trained and frame.chosen:
        cover = _UNCOVERED if no_bound(scene) else frame.trained.rule.about.cover
        lines.append(f"The rule takes b = <b>{show(frame.chosen.place, scale=1)}</b>. {cover}")
    elif frame.refusal and OFFSET_RULE.of(scene) == "least-clipped":
        lines.append("This rule needs the exact path, so its b is not shown.")
    return "<br>".join(lines)


def rows(frame: Frame, context: Context) -> Rows:
    offset, fixed_by_rule = frame.scene.model.offset, OFFSET_RULE.of(frame.scene) == "fixed"
    if frame.by_lambda and fixed_by_rule:
        offset = offset or 0.0
    elif frame.yours:
        offset = frame.yours.solution.offset
    box = number_box("offset", "The b of your SVM, and of the rule “Fixed b”.", offset, edits.with_offset)
    return [
        *setting_rows(SWEEP),
        Row("Your b", [box], controls.OFFSET, enabled=not frame.by_lambda or fixed_by_rule),
        *MODEL,
        "rule without b",
    ]


def readout(frame: Frame, context: Context) -> str:
    theory = _LAMBDA if frame.by_lambda else _DEFINITION
    return paragraphs(_yours(frame), _origin(frame), _offsets(frame), theory, _ALPHA)
