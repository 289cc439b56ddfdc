"""The read-out unfolds to these sections, from the canonical form to the KKT conditions, with the current numbers."""

import numpy as np

from graphviz_svm.marks.notation import Notation
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.readout import SUB_I, equals, formulas, note, table
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.explore.summary import linear_form

_LISTED = 8  # support vectors in the table of the KKT conditions
_NO_SOLUTION = "There is no solution at this offset to take numbers from."


def canonical_form(svms: SceneSvms, notation: Notation) -> str:
    lines, scene = svms.lines, svms.lines.scene
    text = note(
        f"A {line_word(scene)} fixes w and b only up to scale. "
        f"The canonical scale makes the least |w·x{SUB_I} + b| equal 1, and then the margin is 1/‖w‖."
    )
    candidates = (
        ("Yours", lines.yours, lines.margin),
        ("Widest", lines.widest_line, lines.widest.margin),
    )
    for name, line, margin in candidates:
        if line is None or not margin > 0 or lines.widest_line is None:
            text += formulas(
                f"{name}: none, as {'it does not separate' if name == 'Yours' else f'no {line_word(scene)} separates'}."
            )
        else:
            equation = linear_form(
                scene, line.normal / margin, float(line.distances(scene.origin_place)) / margin, notation
            )
            text += formulas(f"{name}: <b>{equation} = 0</b>, margin&nbsp;{equals(notation, margin)}")
    return text


def _primal_parts(solution: Solution) -> tuple[float, float]:
    """Return ½‖h‖² and C Σξ."""
    return solution.norm * solution.norm / 2, solution.problem.C * solution.slack.sum() if solution.problem.lam else 0.0


def primal(svms: SceneSvms, notation: Notation) -> str:
    solution, hard = svms.solved, svms.lines.scene.model.hard
    if hard:
        text = formulas("minimise ½‖h‖² over h, subject to", f"y{SUB_I} (h(x{SUB_I}) + b) ≥ 1")
    else:
        text = formulas(
            f"minimise ½‖h‖² + C Σ ξ{SUB_I} over h and ξ, with",
            f"y{SUB_I} (h(x{SUB_I}) + b) ≥ 1 − ξ{SUB_I} and ξ{SUB_I} ≥ 0",
        )
    if solution is None:
        return text + note(_NO_SOLUTION)
    half, loss = _primal_parts(solution)
    total, C = half + loss, solution.problem.C
    numbers = (
        ""
        if hard
        else f"= {notation.term(half, total)} + {notation.operand(C, total)} "
        f"× {notation.operand(solution.slack.sum(), total)} "
    )
    scaled = "" if hard else "This is J/(2λ). "
    return (
        text
        + formulas(f"P {numbers}{equals(notation, total)}")
        + note(f"{scaled}Your b is fixed; the standard SVM minimises over b too.")
    )


def lagrangian(svms: SceneSvms, notation: Notation) -> str:
    solution, hard = svms.solved, svms.lines.scene.model.hard
    soft = f"L = ½‖h‖² + C Σ ξ{SUB_I} + Σ α{SUB_I} (1 − ξ{SUB_I} − y{SUB_I} f(x{SUB_I})) − Σ μ{SUB_I} ξ{SUB_I}"
    text = formulas(f"L = ½‖h‖² + Σ α{SUB_I} (1 − y{SUB_I} f(x{SUB_I}))" if hard else soft)
    if solution is None:
        return text + note(_NO_SOLUTION)
    half, loss = _primal_parts(solution)
    constraints = float(svms.alpha @ (1 - solution.slack - solution.margins))
    floors = 0.0 if hard else float((solution.problem.C - svms.alpha) @ solution.slack)
    terms = [half, constraints] if hard else [half, loss, constraints, -floors]
    return (
        text
        + formulas(
            f"&nbsp;&nbsp;= {' + '.join(notation.term(each, half + loss, half + loss) for each in terms)} "
            + equals(notation, sum(terms)),
            f"∂L/∂h = 0 gives h = Σ α{SUB_I} y{SUB_I} k(x{SUB_I}, ·)",
            "" if hard else f"∂L/∂ξ{SUB_I} = 0 gives μ{SUB_I} = C − α{SUB_I}",
            f"∂L/∂b = −Σ α{SUB_I} y{SUB_I} "
            + equals(notation, -float(svms.alpha @ solution.problem.y), svms.alpha.sum()),
        )
        + note("The standard SVM makes ∂L/∂b zero too. A fixed b need not.")
    )


def dual(svms: SceneSvms, notation: Notation) -> str:
    solution, hard = svms.solved, svms.lines.scene.model.hard
    text = formulas(
        f"maximise Σ α{SUB_I} (1 − y{SUB_I} b) − "
        f"½ Σ Σ α{SUB_I} α<sub>j</sub> y{SUB_I} y<sub>j</sub> k(x{SUB_I}, x<sub>j</sub>)",
        f"subject to α{SUB_I} ≥ 0" if hard else f"subject to 0 ≤ α{SUB_I} ≤ C",
    )
    if solution is None:
        return text + note(_NO_SOLUTION)
    gain, half = (
        float(svms.alpha @ (1 - solution.problem.y * solution.offset)),
        _primal_parts(solution)[0],
    )
    text += formulas(
        f"W = {notation.term(gain, gain - half)} − {notation.term(half, gain - half)} {equals(notation, gain - half)}",
        "duality gap (P − W)/P " + (f"= {show(solution.gap, 1)}" if solution.gap > 1e-12 else "= 0, up to rounding"),
    )
    return text + note(f"With b free there is one more constraint, Σ α{SUB_I} y{SUB_I} = 0, and b drops out.")


def kkt(svms: SceneSvms, notation: Notation) -> str:
    solution, scene = svms.solved, svms.lines.scene
    rules = (
        ["α = 0 ⇒ y f ≥ 1", "α &gt; 0 ⇒ y f = 1"]
        if scene.model.hard
        else ["α = 0 ⇒ y f ≥ 1", "0 &lt; α &lt; C ⇒ y f = 1", "α = C ⇒ y f ≤ 1"]
    )
    if solution is None:
        return formulas(*rules) + note(_NO_SOLUTION)
    alpha, support = svms.alpha, np.flatnonzero(svms.alpha)
    counts = scene.count - len(support), len(support) - svms.at_bound.sum(), svms.at_bound.sum()
    text = formulas(
        *(f"{rule}: <b>{counted(int(count), 'point')}</b>" for rule, count in zip(rules, counts, strict=False))
    )
    if not len(support):
        return text + (note("h = 0 needs no multiplier.") if solution.flat else "")
    # Those on the margin first: they are the few that pin the solution.
    listed = support[np.argsort(svms.at_bound[support], kind="stable")[:_LISTED]]
    rows = [("point", "α", "y f", "ξ")]
    rows += [
        (
            str(scene.points.rows[i] + 1),
            notation.result(alpha[i]),
            notation.result(solution.margins[i]),
            notation.result(solution.slack[i]),
        )
        for i in listed
    ]
    more = note(f"and {len(support) - len(listed):,} more, under Points") if len(support) > len(listed) else ""
    return text + table(*rows, right_from=0, width=95) + more
