"""Beside Stability: the model, the convention, the game of beating β, and the numbers."""

from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from graphviz_svm.scene import stability_edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.stability import style
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.views.stability.moves_pane import BOUND_NAMES, share
from graphviz_svm.views.stability.points_pane import left_out, offset_text, size_text
from graphviz_svm.views.stability.records import Records
from graphviz_svm.widgets import stability_words as words
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import plain_tip
from graphviz_svm.widgets.controls.column import Column, heading, paragraphs
from graphviz_svm.widgets.controls.fields import NumberField, form, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.strength_controls import StrengthControls
from graphviz_svm.widgets.workspace import Workspace

_WEIGHTS = {"1/n": "1/n, the same C", "1/(n-1)": "1/(n − 1), as in the paper"}
_CHALLENGES = {
    "1/n": "Drag a point far out among the other class. You can reach 100 %, but (13) says no further.",
    "1/(n-1)": "At this weight (13) is false: you can pass 100 %, but never 200 %. Try one point against all the rest.",
}


def _table(*lines: list[str]) -> str:
    cells = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in line) + "</tr>" for line in lines)
    return f'<table width="100%">{cells}</table>'


def _game(frame: Frame, records: Records) -> str:
    weight, lines = frame.scene.stability.weight, [[heading("Can you beat β?", theme.WARNING), "now", "your best"]]
    for norm, name in zip(get_args(Norm), ("sup |f − f′|", "‖h − h′‖"), strict=True):
        now, best = (
            "—" if ratio is None else share(ratio) for ratio in (frame.ratio(norm), records.best(weight, norm))
        )
        lines.append([f"{name} ÷ {BOUND_NAMES[norm]}", now, f"<b>{best}</b>"])
    return _table(*lines) + paragraphs(f'{_CHALLENGES[weight]} Only fixed b counts. <a href="reset">Start again</a>')


def _point(frame: Frame, index: int | None) -> str:
    if frame.whole is None or index is None:
        return ""
    whole, moves = frame.whole.ruled.solution, (frame.fixed.get(index), frame.ruled.get(index))
    title = heading(f"Without point {frame.scene.points.rows[index] + 1}")
    table = _table(
        [title, heading("fixed b", theme.ACCENT), heading(style.rule_word(frame.whole.ruled.rule))],
        ["sup |f − f′|", *(size_text(frame, move, "sup") for move in moves)],
        ["‖h − h′‖", *(size_text(frame, move, "norm") for move in moves)],
    )
    after = offset_text(moves[1].offset, moves[1].interval) if moves[1] else "…"
    before = offset_text(whole.offset, whole.offset_interval)
    return table + paragraphs(
        f"f′ = h′ + b′ is trained without the point.<br>The rule's b: <b>{before}</b><br>Its b′: <b>{after}</b>"
    )


def _bound(frame: Frame) -> str:
    scene, lines = frame.scene, [heading("Equation (13): at any fixed b")]
    sup, norm = frame.bound("sup"), frame.bound("norm")
    lines.append("‖h − h′‖ ≤ K/(2λn)" + (f" = <b>{show(norm)}</b>" if norm else ""))
    lines.append("sup |f − f′| ≤ β = K²/(2λn)" + (f" = <b>{show(sup)}</b>" if sup else ""))
    lines.append("That is for the weight 1/n. At 1/(n − 1) double both. A free b has no such bound: it is unstable.")
    some = f"Of these {scene.count:,} points, only {len(frame.rows):,} evenly spaced in order are left out in turn."
    return paragraphs(
        "<br>".join(lines), words.about_sup(scene) if sup else "", some if len(frame.rows) < scene.count else ""
    )


class StabilitySidebar(Column):
    def __init__(self, workspace: Workspace, records: Records) -> None:
        self._workspace, self._records = workspace, records
        self._held: float | None = None
        document, controls = workspace.document, QWidget()
        layout = form(controls)
        self.kernel, self.strength = KernelControls(document, layout), StrengthControls(document, layout, brief=True)
        self.rule = RuleControls(document, layout)
        tip = "The blue SVM keeps this b whichever point is left out."
        self.offset = NumberField(document, "the held offset", tip, stability_edits.with_fixed_offset)
        self.offset.setFixedWidth(70)
        self.linked = QCheckBox("the rule's own b")
        self.linked.setToolTip(plain_tip("Hold b where the rule puts it for all the points, so that both start alike."))
        self.linked.clicked.connect(self._link)
        self.weight = QComboBox()
        self.weight.setAccessibleName("Weight of the points that stay")
        self.weight.setToolTip(plain_tip("The weight of each remaining point's hinge loss, once one is left out."))
        self.weight.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for weight, text in _WEIGHTS.items():
            self.weight.addItem(text, weight)
        self.weight.activated.connect(self._choose_weight)
        layout.addRow("Hold b at", held := row(self.offset, self.linked))
        layout.addRow("Weight", self.weight)
        super().__init__(document, controls)
        Gate(document, "leave-one-out", held, self.weight)
        self.readout.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        on_change(self, document, lambda scene: scene.stability, self._show_scene)

    def _link(self, linked: bool) -> None:
        offset = None if linked else self._held or 0.0
        self._workspace.document.edit("Change the held offset", lambda s: stability_edits.with_fixed_offset(s, offset))

    def _choose_weight(self) -> None:
        weight = self.weight.currentData()
        self._workspace.document.edit("Change convention", lambda scene: stability_edits.with_weight(scene, weight))

    def _show_scene(self) -> None:
        setup = self._workspace.scene.stability
        self.weight.setCurrentIndex(self.weight.findData(setup.weight))
        self.linked.setChecked(setup.offset is None)
        held = self._held if setup.offset is None else setup.offset
        self.offset.display("" if held is None else show(held, 3, 1))

    def show_results(self, frame: Frame) -> None:
        self._held = frame.whole.fixed.offset if frame.whole else self._held if frame.scene.count else None
        self._show_scene()
        index = left_out(frame, self._workspace)
        self.readout.setText(_game(frame, self._records) + _point(frame, index) + _bound(frame))
