"""The read-out's formulas, with the current numbers in them, as Qt rich text. No user's text is ever part of it."""

import math
from html import escape

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import is_flat
from graphviz_svm.model.svm.offset_curve import optimal_offsets
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.fits import Lines, Machines
from graphviz_svm.scene.equation import affine
from graphviz_svm.scene.numbers import counted, digits_for, show
from graphviz_svm.scene.rule_edits import rule_of
from graphviz_svm.scene.scene import Scene
from graphviz_svm.ui import theme
from graphviz_svm.ui.explore.sentences import line_word, offsets_text, percent
from graphviz_svm.ui.explore.sheet_marks import PARALLEL, measure

_LISTED = 8  # support vectors in the table of the KKT conditions
_I = "<sub>i</sub>"
_NO_SOLUTION = "There is no solution at this offset to take numbers from."


def _heading(text: str, colour: str) -> str:
    return f'<p style="margin:5px 0 1px 0; color:{colour}"><b>{text}</b></p>'


def _lines(*texts: str) -> str:
    """A line that wraps is indented, so that it reads as one formula."""
    return "".join(f'<p style="margin:0 0 1px 14px; text-indent:-14px">{text}</p>' for text in texts if text)


def _note(text: str) -> str:
    return f'<p style="margin:1px 0 2px 0; color:{theme.MUTED}">{text}</p>'


def _is(value: float, scale: float = 0.0) -> str:
    return f"=&nbsp;<b>{show(value, scale=scale)}</b>"


def _factor(value: float, scale: float = 0.0) -> str:
    text = show(value, scale=scale)
    return f"({text})" if text.startswith("−") else text


def _linear(scene: Scene, weights: Floats, offset: float) -> str:
    """w·(x - origin) + b, written out."""
    box, terms = scene.domain.box, []
    for weight, name, origin, extent in zip(weights, "xy", scene.origin, (box.width, box.height), strict=False):
        shifted = affine([(1.0, name, 1.0), (-origin, "", extent)], digits_for(origin, extent))
        terms.append(
            (float(weight), name if shifted == name else f"({shifted})".replace(" ", "&nbsp;"), 1 / (extent or 1))
        )
    return affine([*terms, (offset, "", 1.0)]).replace(" (", "&nbsp;(")


def summary(machines: Machines) -> str:
    return (
        _your_line(machines.lines)
        + _sheet(machines.lines)
        + _symmetry(machines.lines)
        + _svm(machines)
        + _offsets(machines)
        + _rule(machines)
    )


def _your_line(lines: Lines) -> str:
    if lines.widest.status == "one_class":
        return ""
    text = _heading(f"Your {line_word(lines.scene)}", theme.TEAL)
    text += _lines(f"margin ρ = least y{_I}·distance{_I} {_is(lines.margin)}")
    if lines.widest_line:
        widest = 1 / lines.widest.norm
        text += _lines(f"widest ρ₀ = 1/‖w₀‖ = 1/{show(lines.widest.norm)} {_is(widest)}")
        text += _lines(f"ρ/ρ₀ = <b>{percent(lines.kept)}</b>" if lines.sheet else "")
    return text


def _sheet(lines: Lines) -> str:
    sheet, extent = lines.sheet, lines.scene.domain.box.width
    if sheet is None or lines.kept > 1 - 1e-9:
        return ""
    text = _heading("The rubber sheet", theme.INK)
    if lines.scene.dimension == 1:
        middle, half = float(sheet.anchor[0]), 1 / lines.widest.norm
        places = middle - half, float(lines.yours.place[0]), middle, middle + half
        low, yours, widest, high = (show(x, digits_for(x, extent), extent) for x in places)
        return text + _lines(f"φ({yours}) = <b>{widest}</b>, and φ(x) = x outside ({low},&nbsp;{high})")
    low, start, high = (measure(sheet, t) for t in (sheet.low, 1, sheet.high))
    form = (
        "(s, u) = (s, φ(u)), as the lines are parallel"
        if sheet.angle < PARALLEL
        else "(r, θ) = (r, φ(θ)) about the lines' crossing"
    )
    return (
        text
        + _lines(f"Ψ{form}", f"φ({start}) = 0, fixed outside ({low},&nbsp;{high})")
        + (_note("Measured from the widest line towards yours.") if lines.scene.sheet.wedge else "")
    )


def _symmetry(lines: Lines) -> str:
    sheet, options = lines.sheet, lines.scene.sheet
    if sheet is None or lines.kept > 1 - 1e-9 or not (options.old_widest or options.swapped):
        return ""
    X, y = lines.widest.problem[:2]
    kept = percent((y * sheet.image(0).distances(X)).min() * lines.widest.norm)
    text = _heading("Share of the widest margin", theme.INK) + _lines(
        f"old space: yours <b>{percent(lines.kept)}</b>, old widest 100 %",
        f"new space: yours 100 %, old widest <b>{kept}</b>",
    )
    return text + _note(
        "Each classifies every input just as it did before. So being the widest cannot, by itself, be what makes "
        "one of them better. Stretching the new space for the old widest would undo Ψ "
        + ("exactly, as φ is the smooth one." if sheet.smooth else "only with the smooth φ.")
    )


def _svm(machines: Machines) -> str:
    solution, scene = machines.solved, machines.lines.scene
    if solution is None:
        return ""
    if solution.weights is not None:
        measured = "(x − origin)" if scene.origin_place.any() else "x"
        function = f"w·{measured} + b = <b>{_linear(scene, solution.weights, solution.offset)}</b>"
    else:
        terms = counted(int(np.count_nonzero(machines.alpha)), "term")
        function = f"Σ α{_I} y{_I} k(x{_I}, x) + b, {terms}, b&nbsp;{_is(solution.offset, 1)}"
    square = show(solution.norm * solution.norm)
    if scene.model.hard:
        objective = [f"½‖h‖² = ½ × {square} {_is(solution.objective)}"]
    else:
        loss = f"{show(machines.slack.sum())}/{scene.count}"
        objective = [
            f"J = λ‖h‖² + (1/n) Σ ξ{_I}",
            f"&nbsp;&nbsp;= {show(scene.lam)} × {square} + {loss} {_is(solution.objective)}",
            f"C = 1/(2λn) = 1/(2 × {show(scene.lam)} × {scene.count}) {_is(scene.C)}",
        ]
    text = _heading("The SVM with your offset", theme.ACCENT) + _lines(
        f"f = {function}", *_link(machines, solution), *objective
    )
    return text + (_note("Several α give this f. The least-norm one is shown.") if machines.alpha_was_chosen else "")


def _link(machines: Machines, solution: Solution) -> list[str]:
    lines, scene = machines.lines, machines.lines.scene
    if not machines.can_follow or scene.model.offset is not None:
        return []
    linear, line = lines.linear
    assert line is not None
    distance, b_linear = (
        float(lines.yours.distances(scene.origin_place)),
        linear.norm * float(line.distances(scene.origin_place)),
    )
    product, result = f"{show(linear.norm)} × {_factor(distance, 1 / linear.norm)}", _is(solution.offset, 1)
    key = f'<span style="color:{theme.MUTED}">w*: the standard linear SVM. d: origin to {line_word(scene)}.</span>'
    if solution.weights is not None:
        return [f"b = ‖w*‖ × d = {product} {result}", key]
    numbers = f"{show(machines.standard.offset, scale=1)} + {product} − {_factor(b_linear, 1)}"
    return ["b = b* + ‖w*‖ × d − b<sub>lin</sub>", f"&nbsp;&nbsp;= {numbers} {result}", key]


def _offsets(machines: Machines) -> str:
    standard, scene = machines.standard, machines.lines.scene
    if standard.status not in ("optimal", "one_class"):
        return ""
    low, high = optimal_offsets(standard)
    best = f"b* {_is(standard.offset, 1)}" + (f", from the optimal {offsets_text(low, high)}" if low < high else "")
    text = _heading("The standard SVM", theme.OPTIMAL) + _lines(best)
    if scene.model.hard:
        return text
    if outside := scene.outside_domain:
        return text + _note(f"The locked domain leaves out {counted(outside, 'point')}, so it gives no K.")
    return text + _lines(
        f"U<sub>λ</sub>: |b| ≤ 1 + K/√λ = 1 + {show(scene.K)}/√{show(scene.lam)} {_is(scene.offset_limit)}"
    )


def _rule(machines: Machines) -> str:
    scene, ruled = machines.lines.scene, machines.ruled
    rule = rule_of(scene)
    if rule.name == "midpoint":
        return ""
    trouble = rule.refusal(machines.standard.problem.lam) or (ruled.trouble if ruled else "")
    result = _lines(f"b {_is(ruled.offset, 1)}") if ruled and not trouble else ""
    return _heading(f"Rule: {rule.title}", theme.MUTED) + result + _note(escape(trouble or rule.about.cover))


def canonical_form(machines: Machines) -> str:
    lines, scene = machines.lines, machines.lines.scene
    text = _note(
        f"A {line_word(scene)} fixes w and b only up to scale. "
        f"The canonical scale makes the least |w·x{_I} + b| equal 1, and then the margin is 1/‖w‖."
    )
    candidates = (
        ("Yours", lines.yours, lines.margin),
        ("Widest", lines.widest_line, 1 / (lines.widest.norm or math.nan)),
    )
    for name, line, margin in candidates:
        if line is None or not margin > 0 or lines.widest_line is None:
            text += _lines(
                f"{name}: none, as {'it does not separate' if name == 'Yours' else f'no {line_word(scene)} separates'}."
            )
        else:
            equation = _linear(scene, line.normal / margin, float(line.distances(scene.origin_place)) / margin)
            text += _lines(f"{name}: <b>{equation} = 0</b>, margin&nbsp;{_is(margin)}")
    return text


def _primal_parts(machines: Machines, solution: Solution) -> tuple[float, float]:
    """½‖h‖² and C Σξ"""
    return solution.norm * solution.norm / 2, solution.problem.C * machines.slack.sum() if solution.problem.lam else 0.0


def primal(machines: Machines) -> str:
    solution, hard = machines.solved, machines.lines.scene.model.hard
    if hard:
        text = _lines("minimise ½‖h‖² over h, subject to", f"y{_I} (h(x{_I}) + b) ≥ 1")
    else:
        text = _lines(
            f"minimise ½‖h‖² + C Σ ξ{_I} over h and ξ, with", f"y{_I} (h(x{_I}) + b) ≥ 1 − ξ{_I} and ξ{_I} ≥ 0"
        )
    if solution is None:
        return text + _note(_NO_SOLUTION)
    half, loss = _primal_parts(machines, solution)
    numbers = "" if hard else f"= {show(half)} + {show(solution.problem.C)} × {show(machines.slack.sum())} "
    scaled = "" if hard else "This is J/(2λ). "
    return (
        text
        + _lines(f"P {numbers}{_is(half + loss)}")
        + _note(f"{scaled}Your b is fixed; the standard SVM minimises over b too.")
    )


def lagrangian(machines: Machines) -> str:
    solution, hard = machines.solved, machines.lines.scene.model.hard
    soft = f"L = ½‖h‖² + C Σ ξ{_I} + Σ α{_I} (1 − ξ{_I} − y{_I} f(x{_I})) − Σ μ{_I} ξ{_I}"
    text = _lines(f"L = ½‖h‖² + Σ α{_I} (1 − y{_I} f(x{_I}))" if hard else soft)
    if solution is None:
        return text + _note(_NO_SOLUTION)
    half, loss = _primal_parts(machines, solution)
    constraints = float(machines.alpha @ (1 - machines.slack - machines.margins))
    floors = 0.0 if hard else float((solution.problem.C - machines.alpha) @ machines.slack)
    terms = [half, constraints] if hard else [half, loss, constraints, -floors]
    return (
        text
        + _lines(
            f"&nbsp;&nbsp;= {' + '.join(show(term, scale=half + loss) for term in terms)} {_is(sum(terms))}",
            f"∂L/∂h = 0 gives h = Σ α{_I} y{_I} k(x{_I}, ·)",
            "" if hard else f"∂L/∂ξ{_I} = 0 gives μ{_I} = C − α{_I}",
            f"∂L/∂b = −Σ α{_I} y{_I} {_is(-float(machines.alpha @ solution.problem.y), machines.alpha.sum())}",
        )
        + _note("The standard SVM makes ∂L/∂b zero too. A fixed b need not.")
    )


def dual(machines: Machines) -> str:
    solution, hard = machines.solved, machines.lines.scene.model.hard
    text = _lines(
        f"maximise Σ α{_I} (1 − y{_I} b) − ½ Σ Σ α{_I} α<sub>j</sub> y{_I} y<sub>j</sub> k(x{_I}, x<sub>j</sub>)",
        f"subject to α{_I} ≥ 0" if hard else f"subject to 0 ≤ α{_I} ≤ C",
    )
    if solution is None:
        return text + _note(_NO_SOLUTION)
    gain, half = (
        float(machines.alpha @ (1 - solution.problem.y * solution.offset)),
        _primal_parts(machines, solution)[0],
    )
    text += _lines(
        f"W = {show(gain)} − {show(half)} {_is(gain - half)}",
        f"duality gap (P − W)/P ≤ {show(max(solution.gap, 1e-15), 1)}",
    )
    return text + _note(f"With b free there is one more constraint, Σ α{_I} y{_I} = 0, and b drops out.")


def kkt(machines: Machines) -> str:
    solution, scene = machines.solved, machines.lines.scene
    rules = (
        ["α = 0 ⇒ y f ≥ 1", "α &gt; 0 ⇒ y f = 1"]
        if scene.model.hard
        else ["α = 0 ⇒ y f ≥ 1", "0 &lt; α &lt; C ⇒ y f = 1", "α = C ⇒ y f ≤ 1"]
    )
    if solution is None:
        return _lines(*rules) + _note(_NO_SOLUTION)
    alpha, support = machines.alpha, np.flatnonzero(machines.alpha)
    counts = scene.count - len(support), len(support) - machines.at_bound.sum(), machines.at_bound.sum()
    text = _lines(
        *(f"{rule}: <b>{counted(int(count), 'point')}</b>" for rule, count in zip(rules, counts, strict=False))
    )
    if not len(support):
        return text + (_note("h = 0 needs no support vector.") if is_flat(solution) else "")
    # Those on the margin first: they are the few that pin the solution.
    listed = support[np.argsort(machines.at_bound[support], kind="stable")[:_LISTED]]
    rows = [("point", "α", "y f", "ξ")]
    rows += [
        (str(scene.points.rows[i] + 1), show(alpha[i]), show(machines.margins[i], scale=1), show(machines.slack[i]))
        for i in listed
    ]
    cells = "".join("<tr>" + "".join(f'<td align="right">{cell}</td>' for cell in row) + "</tr>" for row in rows)
    more = _note(f"and {len(support) - len(listed):,} more, under Points") if len(support) > len(listed) else ""
    return f'{text}<table width="95%">{cells}</table>{more}'
