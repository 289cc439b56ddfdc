"""The sidebar of Stability has the model, the convention, the game of beating β, and the numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, get_args

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit, SetState
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import CheckBox
from graphviz_svm.marks.sidebar import MODEL, Readout, Row, Rows, number_box, setting_rows
from graphviz_svm.marks.state import State
from graphviz_svm.pictures.readout import heading, paragraphs, table
from graphviz_svm.pictures.sentences import about_sup
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.stability.common import (
    BOUND_NAMES,
    FREE_INK,
    NORM_NAMES,
    offset_text,
    rule_word,
    share,
    size_text,
)
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.views.stability.settings import FIXED_OFFSET, LEAVE_ONE_OUT, WEIGHT

_LINK_TIP = "Hold b where the rule puts it for all the points, so that both start alike."
_CHALLENGES = {
    "1/n": "Drag a point far out among the other class. You can reach 100 %, but (13) says no further.",
    "1/(n-1)": "At this weight (13) is false: you can pass 100 %, but never 200 %. Try one point against all the rest.",
}


@dataclass(frozen=True)
class Records(State):
    """The student's best attempts to beat β. They are no part of the scene, so are not undone or saved."""

    best: Mapping[tuple[str, Norm], float] = field(default_factory=dict)
    """The fixed-b SVM's largest move as a share of its bound, by weight and by norm, since each has its own bound."""

    def after(self, frame: Frame) -> Self:
        best = dict(self.best)
        for norm in get_args(Norm):
            if (ratio := frame.ratio(norm)) is not None:
                key = WEIGHT.of(frame.scene), norm
                best[key] = max(ratio, best.get(key, 0.0))
        return replace(self, best=best)


def _game(frame: Frame, records: Records) -> str:
    weight, lines = WEIGHT.of(frame.scene), [[heading("Can you beat β?", roles.WARNING), "now", "your best"]]
    for norm, name in NORM_NAMES.items():
        now, best = (
            "—" if ratio is None else share(ratio) for ratio in (frame.ratio(norm), records.best.get((weight, norm)))
        )
        lines.append([f"{name} ÷ {BOUND_NAMES[norm]}", now, f"<b>{best}</b>"])
    return table(*lines) + paragraphs(f'{_CHALLENGES[weight]} Only fixed b counts. <a href="reset">Start again</a>')


def _point(frame: Frame, index: int | None) -> str:
    if frame.whole is None or index is None:
        return ""
    whole, moves = frame.whole.ruled.solution, frame.moves_without(index)
    title = heading(f"Without point {frame.scene.points.rows[index] + 1}")
    sizes = table(
        [title, heading("fixed b", roles.ACCENT), heading(rule_word(frame.scene), FREE_INK)],
        *([name, *(size_text(frame, move, norm) for move in moves)] for norm, name in NORM_NAMES.items()),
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


def rows(frame: Frame, context: Context) -> Rows:
    offset = FIXED_OFFSET.of(context.scene)
    linked = offset is None
    if linked and frame.whole:
        offset = frame.whole.fixed.offset
    switched = (offset or 0.0) if linked else None
    switch = Edit(f"Change {FIXED_OFFSET.name}", lambda scene: FIXED_OFFSET.set(scene, switched))
    field = number_box(FIXED_OFFSET.name, FIXED_OFFSET.tip, offset, FIXED_OFFSET.set, digits=3, width=70)
    link = CheckBox("linked", "the rule's own b", _LINK_TIP, switch, checked=linked)
    return [*MODEL, "rule", Row("Hold b at", [field, link], LEAVE_ONE_OUT), *setting_rows(WEIGHT)]


def readout(frame: Frame, context: Context) -> Readout:
    return Readout(
        _game(frame, context.state) + _point(frame, frame.left_out) + _bound(frame),
        links={"reset": SetState(best=Records().after(frame).best)},
    )
