"""The read-out always shows these formulas, with the current numbers in them."""

from dataclasses import replace
from html import escape

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.notation import Notation
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.readout import SUB_I, coloured, equals, formulas, note
from graphviz_svm.pictures.sentences import line_word, percent
from graphviz_svm.runtime.fits import Lines, SceneSvms
from graphviz_svm.scene.equation import COORDINATES, affine
from graphviz_svm.scene.numbers import coordinate_text, counted, digits_for
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.explore.settings import OLD_WIDEST, SWAPPED, WEDGE
from graphviz_svm.views.explore.sheet_marks import PARALLEL, measure


def summary(svms: SceneSvms, notation: Notation) -> str:
    return (
        _your_line(svms.lines, notation)
        + _sheet(svms.lines, notation)
        + _symmetry(svms.lines, notation)
        + _svm(svms, notation)
        + _offsets(svms, notation)
        + _rule(svms, notation)
    )


def _your_line(lines: Lines, notation: Notation) -> str:
    if lines.widest.status == "one_class":
        return ""
    text = formulas(title=f"Your {line_word(lines.scene)}", colour=roles.YOURS)
    text += formulas(f"margin ρ = least y{SUB_I}·distance{SUB_I} {equals(notation, lines.margin)}")
    if lines.widest_line:
        widest = lines.widest.margin
        text += formulas(
            f"widest ρ₀ = 1/‖w₀‖ = 1/{notation.operand(lines.widest.norm, widest)} {equals(notation, widest)}"
        )
        text += formulas(f"ρ/ρ₀ = <b>{percent(lines.kept)}</b>" if lines.sheet else "")
    return text


def _sheet(lines: Lines, notation: Notation) -> str:
    sheet, extent = lines.sheet, lines.scene.domain.box.width
    if sheet is None or lines.kept == 1:
        return ""
    text = formulas(title="The rubber sheet")
    if lines.scene.dimension == 1:
        middle, half = float(sheet.anchor[0]), lines.widest.margin
        places = middle - half, float(lines.yours.place[0]), middle, middle + half
        low, yours, widest, high = (coordinate_text(x, extent, lines.scene.units.x) for x in places)
        return text + formulas(f"φ({yours}) = <b>{widest}</b>, and φ(x) = x outside ({low},&nbsp;{high})")
    low, start, high = (measure(sheet, t) for t in (sheet.low, 1, sheet.high))
    form = (
        "(s, u) = (s, φ(u)), as the lines are parallel"
        if sheet.angle < PARALLEL
        else "(r, θ) = (r, φ(θ)) about the lines' crossing"
    )
    return (
        text
        + formulas(f"Ψ{form}", f"φ({start}) = 0, fixed outside ({low},&nbsp;{high})")
        + (note("Measured from the widest line towards yours.") if WEDGE.of(lines.scene) else "")
    )


def _symmetry(lines: Lines, notation: Notation) -> str:
    sheet, scene = lines.sheet, lines.scene
    if sheet is None or lines.kept == 1 or not (OLD_WIDEST.of(scene) or SWAPPED.of(scene)):
        return ""
    X, y = lines.widest.problem[:2]
    kept = percent(sheet.image(0).margins(X, y).min() * lines.widest.norm)
    text = formulas(title="Share of the widest margin") + formulas(
        f"old space: yours <b>{percent(lines.kept)}</b>, old widest 100 %",
        f"new space: yours 100 %, old widest <b>{kept}</b>",
    )
    return text + note(
        "Each classifies every input just as it did before. So being the widest cannot, by itself, be what makes "
        "one of them better. Stretching the new space for the old widest would undo Ψ "
        + ("exactly, as φ is the smooth one." if sheet.smooth else "only with the smooth φ.")
    )


def intercept(scene: Scene, solution: Solution) -> float:
    """Return b as scikit-learn would: the linear SVM's is measured at the data's own zero, wherever the origin is."""
    return solution.offset - (0.0 if solution.weights is None else float(solution.weights @ scene.origin_place))


def _svm(svms: SceneSvms, notation: Notation) -> str:
    solution, scene = svms.solved, svms.lines.scene
    if solution is None:
        return ""
    if solution.weights is not None and scene.model.best_offset:
        form = linear_form(replace(scene, origin=(0.0, 0.0)), solution.weights, intercept(scene, solution), notation)
        function = f"w·x + intercept = <b>{form}</b>"
    elif solution.weights is not None:
        measured = "(x − origin)" if scene.origin_place.any() else "x"
        function = f"w·{measured} + b = <b>{linear_form(scene, solution.weights, solution.offset, notation)}</b>"
    else:
        terms = counted(int(np.count_nonzero(svms.alpha)), "term")
        function = f"Σ α{SUB_I} y{SUB_I} k(x{SUB_I}, x) + b, {terms}, b&nbsp;{equals(notation, solution.offset, 1)}"
    square = notation.operand(solution.norm * solution.norm, solution.objective)
    if scene.model.hard:
        objective = [f"½‖h‖² = ½ × {square} {equals(notation, solution.objective)}"]
    else:
        loss = f"{notation.operand(solution.slack.sum(), solution.objective)}/{scene.count}"
        objective = [
            f"J = λ‖h‖² + (1/n) Σ ξ{SUB_I}",
            f"&nbsp;&nbsp;= {notation.operand(scene.lam, solution.objective)} × {square} + {loss} "
            + equals(notation, solution.objective),
            f"C = 1/(2λn) = 1/(2 × {notation.operand(scene.lam, scene.C)} × {scene.count}) "
            + equals(notation, scene.C),
        ]
    text = formulas(
        title="The SVM" if scene.model.best_offset else "The SVM at your offset", colour=roles.ACCENT
    ) + formulas(f"f = {function}", *_link(svms, solution, notation), *objective)
    if svms.alpha_was_chosen:
        text += note("Several α give this f. The least-norm one is shown.")
    if solution.on_boundary.any():
        text += note("A point on the boundary counts as a mistake.")
    return text


def _link(svms: SceneSvms, solution: Solution, notation: Notation) -> list[str]:
    lines, scene = svms.lines, svms.lines.scene
    if not svms.can_follow or scene.model.offset is not None or scene.model.best_offset:
        return []
    linear, line = lines.linear
    assert line is not None
    distance, b_linear = (
        float(lines.yours.distances(scene.origin_place)),
        linear.norm * float(line.distances(scene.origin_place)),
    )
    b, total = solution.offset, equals(notation, solution.offset, 1)
    product = f"{notation.operand(linear.norm, b)} × {notation.operand(distance, b, 1 / linear.norm)}"
    key = coloured(f"w*: the standard linear SVM. d: origin to {line_word(scene)}.", roles.MUTED)
    if solution.weights is not None:
        return [f"b = ‖w*‖ × d = {product} {total}", key]
    numbers = f"{notation.term(svms.standard.offset, b, 1)} + {product} − {notation.operand(b_linear, b, 1)}"
    return ["b = b* + ‖w*‖ × d − b<sub>lin</sub>", f"&nbsp;&nbsp;= {numbers} {total}", key]


def _offsets(svms: SceneSvms, notation: Notation) -> str:
    standard, scene = svms.standard, svms.lines.scene
    if not standard.sound:
        return ""
    low, high = standard.optimal_offsets
    best = f"b* {equals(notation, standard.offset, 1)}" + (
        f", from the optimal {notation.interval(low, high)}" if low < high else ""
    )
    text = formulas(title="The standard SVM", colour=roles.ACCENT) + formulas(best)
    if standard.weights is not None and scene.origin_place.any():
        text += formulas(f"intercept b* − w*·origin = <b>{notation.result(intercept(scene, standard), 5, 1)}</b>")
    if scene.model.hard:
        return text
    if outside := scene.outside_domain:
        return text + note(f"The locked domain leaves out {counted(outside, 'point')}, so it gives no K.")
    limit = scene.offset_limit
    numbers = f"1 + {notation.operand(scene.K, limit)}/√{notation.operand(scene.lam, limit)}"
    return text + formulas(f"U_λ: |b| ≤ 1 + K/√λ = {numbers} {equals(notation, limit)}")


def _rule(svms: SceneSvms, notation: Notation) -> str:
    scene, ruled = svms.lines.scene, svms.ruled
    rule = rule_of(scene)
    if rule.name == "midpoint":
        return ""
    trouble = rule.refusal(svms.standard.problem.lam) or (ruled.trouble if ruled else "")
    chosen = formulas(f"b {equals(notation, ruled.offset, 1)}") if ruled and not trouble else ""
    return (
        formulas(title=f"Rule: {rule.title}", colour=roles.MUTED) + chosen + note(escape(trouble or rule.about.cover))
    )


def linear_form(scene: Scene, weights: Floats, offset: float, notation: Notation) -> str:
    """Write out w·(x - origin) + b, for x in the data's own units."""
    box, terms, zero = scene.units.own_box(scene.domain.box), [], scene.units.own(scene.origin_place).tolist()
    weights = weights / scene.units.deviations[: len(weights)]
    rise = float((np.abs(weights) * (box.width, box.height)[: len(weights)]).max())  # beside which a term is rounding
    for weight, name, origin, extent in zip(
        weights, COORDINATES if scene.dimension == 2 else "x", zero, (box.width, box.height), strict=False
    ):
        shifted = affine([(1.0, name, 1.0), (-origin, "", extent)], digits_for(origin, extent))
        terms.append(
            (float(weight), name if shifted == name else f"({shifted})".replace(" ", "&nbsp;"), rise / (extent or 1))
        )
    return affine([*terms, (offset, "", 1.0)], write=notation.result).replace(" (", "&nbsp;(")
