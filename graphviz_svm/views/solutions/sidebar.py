"""Beside Solutions: what is swept, the SVM's settings, and Definition 2.1 with the numbers filled in."""

import numpy as np
from PySide6.QtWidgets import QRadioButton, QWidget

from graphviz_svm.model.stability.path_story import CLEAR, INSIDE, ON, standings_of
from graphviz_svm.model.svm.offset_curve import optimal_offsets
from graphviz_svm.scene.bounds_edits import no_bound
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.parts.path import Sweep
from graphviz_svm.scene.path_edits import with_path
from graphviz_svm.views.solutions.job import Frame
from graphviz_svm.views.solutions.sentences import optimal_set
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.column import Column, heading, paragraphs
from graphviz_svm.widgets.controls.fields import NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls, setting
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.strength_controls import StrengthControls
from graphviz_svm.widgets.workspace import Workspace

_H, _U_T, _U_LAMBDA = "h<sub>b</sub>", "U<sub>T</sub>", "U<sub>λ</sub>"
_DEFINITION = (
    f"{heading('The solutions form a graph')}<br>"
    f"J(b, h) = λ‖h‖² + (1/n) Σ max(0, 1 − y<sub>i</sub>f(x<sub>i</sub>))<br>"
    f"With f = h + b and b fixed, exactly one h = {_H} minimises J. So the SVM's solutions are the graph "
    f"{{(b, {_H}) : b in {_U_T}}}, where {_U_T} is the set of b with the least J(b, {_H}). "
    "That is Definition 2.1 and Example 2.2 of the stability paper."
)
_LAMBDA = (
    f"{heading('Along λ')}<br>Each λ has its standard SVM, with b in the middle of {_U_T}. A larger λ widens the "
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
        f"{heading('The origin is away from the points', theme.WARNING)}<br>The kernel measures x from there, so a "
        "change of b mostly rescales h. Move the origin in Explore to open the fan."
    )


def _yours(frame: Frame) -> str:
    if frame.yours is None:
        return ""
    solution = frame.yours.solution
    standing = standings_of(solution)
    on, inside, clear = (np.count_nonzero(standing == kind) for kind in (ON, INSIDE, CLEAR))
    size = f"‖h‖ = <b>{show(solution.norm, scale=1e-3)}</b>"
    if solution.weights is not None:
        weights = ", ".join(show(weight, scale=max(solution.norm, 1e-3)) for weight in solution.weights)
        size = f"w = <b>{weights if len(solution.weights) == 1 else f'({weights})'}</b>"
    return (
        f"{heading('Your SVM', theme.ACCENT)}<br>b = <b>{show(solution.offset, scale=1)}</b>, {size}, "
        f"J = <b>{show(solution.objective)}</b><br>"
        f"Points: <b>{on:,}</b> on the margin, <b>{inside:,}</b> inside, <b>{clear:,}</b> clear"
    )


def _offsets(frame: Frame) -> str:
    scene, standard = frame.scene, frame.standard
    if standard is None or frame.window is None:
        return ""
    lines = [
        heading("The offsets", theme.OPTIMAL_INK),
        f"{_U_T} = <b>{optimal_set(*optimal_offsets(standard))}</b>, where J = <b>{show(standard.objective)}</b>",
        f"{_U_LAMBDA}: |b| ≤ 1 + K/√λ = 1 + {show(scene.K)}/√{show(scene.lam)} = <b>{show(scene.offset_limit)}</b>",
        "The locked domain leaves points out, so this K is no bound."
        if scene.outside_domain
        else "K is the largest √k(x, x) on the scene's domain.",
    ]
    if frame.trained and frame.chosen:
        cover = _UNCOVERED if no_bound(scene) else frame.trained.rule.about.cover.replace("U_λ", _U_LAMBDA)
        lines.append(f"The rule takes b = <b>{show(frame.chosen.place, scale=1)}</b>. {cover}")
    elif frame.refusal and scene.rule.name == "least-clipped":
        lines.append("This rule needs the exact path, so its b is not shown.")
    return "<br>".join(lines)


class SolutionsSidebar(Column):
    def __init__(self, workspace: Workspace) -> None:
        self._document = document = workspace.document
        controls = QWidget()
        self._form = form(controls)
        self.sweeps: dict[Sweep, QRadioButton] = {
            "offset": QRadioButton("the offset b"),
            "lambda": QRadioButton("λ"),
        }
        for sweep, button in self.sweeps.items():
            button.clicked.connect(
                lambda _, sweep=sweep: document.edit("Change sweep", lambda scene: with_path(scene, sweep=sweep))
            )
        self.offset = NumberField(
            document, "offset", "The b of your SVM, and of the rule “Fixed b”.", setting("offset")
        )
        self._form.addRow("Sweep", sweeps := row(*self.sweeps.values()))
        self._form.addRow("Your b", self.offset)
        self.kernel = KernelControls(document, self._form)
        self.strength = StrengthControls(document, self._form, brief=True)
        self.rule = RuleControls(document, self._form, with_offset=False)
        super().__init__(document, controls)
        Gate(document, "sweep", sweeps)
        self._gate = Gate(document, "offset", self.offset)
        on_change(self, document, lambda scene: (scene.path, scene.rule), self._show_scene)

    def _show_scene(self) -> None:
        scene = self._document.scene
        self.sweeps[scene.path.sweep].setChecked(True)
        self._gate.enable(self.offset, scene.path.sweep == "offset" or scene.rule.name == "fixed")

    def show_results(self, frame: Frame) -> None:
        offset = frame.scene.model.offset
        if frame.by_lambda and frame.scene.rule.name == "fixed":
            offset = offset or 0.0
        elif frame.yours:
            offset = frame.yours.solution.offset
        self.offset.display("" if offset is None else show(offset, 4, 1))
        self.readout.setText(
            paragraphs(
                _yours(frame), _origin(frame), _offsets(frame), _LAMBDA if frame.by_lambda else _DEFINITION, _ALPHA
            )
        )
