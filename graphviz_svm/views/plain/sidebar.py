"""The sidebar of the plain picture has the SVM's settings, and its numbers under scikit-learn's names."""

from html import escape

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.sidebar import MODEL, Rows
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.readout import SUB_I, formulas, heading, note, paragraphs, table
from graphviz_svm.scene import calls
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.ordinary import is_weighted
from graphviz_svm.views.plain.job import Frame

_LISTED = 6


def _listed(values: object, scale: float = 0.0) -> str:
    numbers = np.ravel(np.asarray(values))
    text = ", ".join(show(value, 4, scale) for value in numbers[:_LISTED].tolist())
    return f"{text}, …" if len(numbers) > _LISTED else text


def _fitted(frame: Frame, svm: Solution, notation: Notation) -> str:
    """Write the call that fits the SVM, over its attributes: `SVC`'s, or `gs.solve`'s where `SVC` would not do."""
    y, alpha = svm.problem.y, frame.alpha
    if obstacle := calls.obstacle_to_svc(svm):
        call = calls.solve_call(frame.scene, svm)
        lines = [] if svm.weights is None else [("weights", "w", _listed(svm.weights))]
        lines += [
            ("offset", "b", _listed(svm.offset, 1)),
            ("len(support)", "y·f ≤ 1", f"{len(svm.support):,}"),
            ("len(mistakes)", "y·f ≤ 0", f"{len(svm.mistakes):,}"),
        ]
        remark = obstacle
    else:
        call = calls.on_own_units(frame.scene, calls.svc_call(frame.scene, svm), frame.scene.model.kernel_name != "rbf")
        pushing = [alpha[(y == label) & (alpha > 0)] * label for label in (-1, 1)]
        lines = [] if svm.weights is None else [("coef_", "w", _listed(svm.weights))]
        counts_name, alpha_name, remark = "n_support_", "dual_coef_", ""
        if frame.several_alphas:
            counts_name = alpha_name = "least norm"
            remark = "Other α give the same SVM, and SVC may find any of them. These have the least norm."
        lines += [
            ("intercept_", "b", _listed(svm.offset, 1)),
            (counts_name, "α &gt; 0", ", ".join(f"{len(each):,}" for each in pushing)),
            (alpha_name, "α·y", _listed(np.concatenate(pushing))),
            ("score", "right", show(1 - len(svm.mistakes) / len(y), 4)),
        ]
    text = paragraphs(heading(escape(call, quote=False), roles.ACCENT))
    text += table(*((name, symbol, f"<b>{value}</b>") for name, symbol, value in lines))
    low, high = svm.offset_interval
    if show(low, 6, 1) != show(high, 6, 1):
        text += note(f"Any b in {notation.interval(low, high)} is as good.")
    return text + note(remark)


def rows(frame: Frame, context: Context) -> Rows:
    return MODEL


def readout(frame: Frame, context: Context) -> str:
    result = context.notation.result
    svm, hulls, logistic = frame.solved, frame.hulls, frame.logistic
    if svm is None:
        return ""
    weight = f"s{SUB_I}" if is_weighted(frame.scene) else ""
    cost = "" if frame.scene.model.hard else f" + C Σ {weight}ξ{SUB_I}"
    text = _fitted(frame, svm, context.notation) + formulas(
        f"½‖w‖²{cost} is least, where ξ{SUB_I} = max(0, 1 − y{SUB_I}f(x{SUB_I})) is the slack"
        + (" and is 0" if frame.scene.model.hard else ""),
        f"margin = 1/‖w‖ = <b>{result(svm.margin)}</b>",
        f"Σ ξ{SUB_I} = <b>{result(svm.slack.sum())}</b>",
        title="The problem",
    )
    if hulls:
        shares = _listed(list(dict.fromkeys(hulls.shares)))
        text += formulas(
            f"s = Σ α{SUB_I} over one class = <b>{result(frame.alpha.sum() / 2)}</b>",
            "w = s (c₊ − c₋), from the hulls' nearest points",
            f"‖c₊ − c₋‖ = <b>{result(hulls.distance)}</b>",
            f"A point's share is at most min(1, C{weight}/s) = <b>{shares}</b>",
            title="The hulls",
        )
    if logistic:
        numbers = f"coef_ <b>{_listed(logistic.weights)}</b>, intercept_ <b>{_listed(logistic.offset, 1)}</b>"
        call = calls.on_own_units(frame.scene, calls.logistic_call(frame.scene), from_origin=False)
        text += formulas(numbers, title=call, colour=roles.SECOND)
    return text
