"""The sidebar of Stability has the model, the convention, the game of beating β, and the numbers."""

from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from graphviz_svm.marks import roles
from graphviz_svm.pictures.readout import heading, paragraphs, table
from graphviz_svm.pictures.sentences import about_sup
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.stability import style
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.views.stability.moves_pane import BOUND_NAMES, share
from graphviz_svm.views.stability.points_pane import offset_text, size_text
from graphviz_svm.views.stability.records import Records
from graphviz_svm.views.stability.settings import HELD_OFFSET, LEAVE_ONE_OUT, WEIGHT
from graphviz_svm.views.stability.view import StabilityView
from graphviz_svm.widgets.canvas.words import plain_tip
from graphviz_svm.widgets.controls.editors import change
from graphviz_svm.widgets.controls.fields import NumberField, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.sidebar import Sidebar

_CHALLENGES = {
    "1/n": "Drag a point far out among the other class. You can reach 100 %, but (13) says no further.",
    "1/(n-1)": "At this weight (13) is false: you can pass 100 %, but never 200 %. Try one point against all the rest.",
}


def _game(frame: Frame, records: Records) -> str:
    weight, lines = WEIGHT.of(frame.scene), [[heading("Can you beat β?", roles.WARNING), "now", "your best"]]
    for norm, name in zip(get_args(Norm), ("sup |f − f′|", "‖h − h′‖"), strict=True):
        now, best = (
            "—" if ratio is None else share(ratio) for ratio in (frame.ratio(norm), records.best(weight, norm))
        )
        lines.append([f"{name} ÷ {BOUND_NAMES[norm]}", now, f"<b>{best}</b>"])
    return table(*lines) + paragraphs(f'{_CHALLENGES[weight]} Only fixed b counts. <a href="reset">Start again</a>')


def _point(frame: Frame, index: int | None) -> str:
    if frame.whole is None or index is None:
        return ""
    whole, moves = frame.whole.ruled.solution, (frame.fixed.get(index), frame.ruled.get(index))
    title = heading(f"Without point {frame.scene.points.rows[index] + 1}")
    sizes = table(
        [title, heading("fixed b", roles.ACCENT), heading(style.rule_word(frame.whole.ruled.rule), style.FREE_INK)],
        ["sup |f − f′|", *(size_text(frame, move, "sup") for move in moves)],
        ["‖h − h′‖", *(size_text(frame, move, "norm") for move in moves)],
    )
    after = offset_text(moves[1].offset, moves[1].interval) if moves[1] else "…"
    before = offset_text(whole.offset, whole.offset_interval)
    return sizes + paragraphs(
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
        "<br>".join(lines), about_sup(scene) if sup else "", some if len(frame.rows) < scene.count else ""
    )


class StabilitySidebar(Sidebar[Frame]):
    view: StabilityView

    def set_up(self) -> None:
        document = self.document
        self._held: float | None = None
        self.add_model()
        self.rule = RuleControls(document, self.form)
        self.offset = NumberField(document, HELD_OFFSET.name, HELD_OFFSET.tip, HELD_OFFSET.set)
        self.offset.setFixedWidth(70)
        self.linked = QCheckBox("the rule's own b")
        self.linked.setToolTip(plain_tip("Hold b where the rule puts it for all the points, so that both start alike."))
        self.linked.clicked.connect(lambda linked: change(document, HELD_OFFSET, None if linked else self._held or 0.0))
        self.form.addRow("Hold b at", held := row(self.offset, self.linked))
        Gate(document, LEAVE_ONE_OUT, held)
        self.add(WEIGHT)
        on_change(self, document, HELD_OFFSET.of, self._show_offset)

    def make_answers(self) -> QWidget:
        answers = super().make_answers()
        self.readout.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.readout.linkActivated.connect(self._start_again)
        return answers

    def _start_again(self) -> None:
        self.view.records.clear()
        self.view.show_frame(self.view.frame)

    def _show_offset(self) -> None:
        chosen = HELD_OFFSET.of(self.document.scene)
        self.linked.setChecked(chosen is None)
        self.offset.display_number(self._held if chosen is None else chosen, 3, 1)

    def show_frame(self, frame: Frame) -> None:
        self._held = frame.whole.fixed.offset if frame.whole else self._held if frame.scene.count else None
        self._show_offset()
        self.readout.setText(_game(frame, self.view.records) + _point(frame, frame.left_out) + _bound(frame))
