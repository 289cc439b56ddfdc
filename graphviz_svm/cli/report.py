"""This module writes the result of `graphviz-svm solve`, as a report or as JSON."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from graphviz_svm.cli.equation import boundary_equation, own_units_equation
from graphviz_svm.cli.new_points import Trials
from graphviz_svm.files.tables import Dataset, MulticlassDataset
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.svm.certificate import MAX_GAP
from graphviz_svm.model.svm.kernels import Kernel
from graphviz_svm.model.svm.preparation import Transform
from graphviz_svm.model.svm.solution import Solution

_NAME_WIDTH = 17
STATUSES = {
    "optimal": "optimal",
    "not_separable": "not separable: no boundary of this kind splits the classes. Try --C 1, or another kernel.",
    "one_class": "one class: with a free offset, a constant f fits every point.",
    "inaccurate": "inaccurate: double precision cannot certify the answer. Try a smaller C, or rescale the data.",
}


class RuleResult(NamedTuple):
    """The option --offset-rule adds these to the result. The names are those of the JSON."""

    name: str
    covered_by: str | None
    offset_limit: float | None
    clip: float | None
    loss: float | None


class Result(NamedTuple):
    data: Dataset
    """The points are transformed, but not yet measured from the `origin`."""
    own_units: Floats
    transform: Transform
    origin: Floats
    solution: Solution
    cost: float
    alpha: Floats
    several_alphas: bool
    rule: RuleResult | None
    trials: Trials


def as_json(found: Result) -> str:
    result: dict[str, object] = {"status": found.solution.status}
    result |= data_keys(found.data, found.data.y.astype(int).tolist(), found.transform)
    result |= solution_keys(found.solution, found.cost, found.alpha) | trial_keys(found.trials)
    if found.rule is not None:
        result["offset_rule"] = found.rule._asdict()
    return json.dumps(result, allow_nan=False)


def data_keys(data: Dataset | MulticlassDataset, labels: Sequence[object], transform: Transform) -> dict[str, object]:
    keys: dict[str, object] = {"points": data.X.tolist(), "labels": labels, "skipped_rows": data.skipped_rows}
    if transform.components is not None:
        keys["variance_shares"] = transform.components.shares.tolist()
    return keys


def trial_keys(trials: Trials) -> dict[str, object]:
    return {
        "test_error": trials.test and finite(trials.test.share),
        "cv_error": trials.validation and finite(trials.validation.share),
        "predictions": trials.predictions,
    }


def solution_keys(solution: Solution, cost: float, alpha: Floats) -> dict[str, object]:
    return {
        "status": solution.status,
        "lambda": solution.problem.lam,
        "C": finite(cost),
        "offset": finite(solution.offset),
        "offset_interval": _numbers(solution.offset_interval),
        "weights": _numbers(solution.weights),
        "norm": finite(solution.norm),
        "objective": finite(solution.objective),
        "gap": finite(solution.gap),
        "decision_values": _numbers(solution.problem.y * solution.margins + 0.0),
        "alpha": _numbers(alpha),
        "margin": finite(solution.margin),
        "support_vectors": len(solution.support) if solution.function else None,
        "mistakes": len(solution.mistakes) if solution.function else None,
    }


def finite(value: float) -> float | None:
    """JSON has no NaN or infinity."""
    return float(value) if math.isfinite(value) else None


def _numbers(values: Iterable[float] | None) -> list[float | None] | None:
    numbers = [] if values is None else [finite(value) for value in values]
    return numbers if any(number is not None for number in numbers) else None


def as_report(found: Result) -> str:
    data, solution, cost, origin, choice = found.data, found.solution, found.cost, found.origin, found.rule
    problem, positives = solution.problem, int((data.y > 0).sum())
    rows = data_rows(data, found.transform) | {
        "Class -1": f"{data.class_names[0]} ({len(data.y) - positives:,})",
        "Class +1": f"{data.class_names[1]} ({positives:,})",
        "Kernel": kernel_text(problem.kernel),
        "Margin": f"soft, C = {cost:g}, lambda = {problem.lam:g}" if problem.lam else "hard",
        "Status": STATUSES[solution.status],
    }
    if problem.sample_weight is not None:
        weights = (f"{problem.sample_weight[data.y == sign][0]:g} for class {sign:+g}" for sign in np.unique(data.y))
        rows["Class weights"] = ", ".join(weights)
    if origin.any():
        rows["Origin"] = ", ".join(f"{value:g}" for value in origin) + " (x is measured from here)"
    if choice is not None:
        rows |= _rule_rows(choice)
    if solution.function is not None:
        low, high = solution.offset_interval
        rows["Offset b"] = f"{solution.offset:g}"
        if problem.offset is not None and (choice is None or choice.name == "fixed"):
            rows["Offset b"] += " (fixed)"
        elif f"{low:g}" != f"{high:g}":
            rows["Offset b"] += f" (any from {low:g} to {high:g} is optimal)"
        if solution.weights is not None:
            rows["Weights w"] = ", ".join(f"{weight:g}" for weight in solution.weights)
        if equation := boundary_equation(solution):
            rows["Boundary"] = equation
        if equation := _in_own_units(found):
            rows["In own units"] = equation
        rows["Norm"] = f"{solution.norm:g}"
        if solution.norm:
            rows["Geometric margin"] = f"{solution.margin:g}"
        rows["Objective"] = f"{solution.objective:g}"
        if not math.isnan(solution.gap):
            gap = f"at most {MAX_GAP:.0e}" if solution.gap <= MAX_GAP else f"{solution.gap:.1e}"
            rows["Objective"] += f" (relative duality gap {gap})"
        rows["Support vectors"] = f"{len(solution.support):,}" + (
            " (alpha is not unique)" if found.several_alphas else ""
        )
        rows["Misclassified"] = f"{len(solution.mistakes):,}"
        if touching := np.count_nonzero(solution.on_boundary):
            rows["Misclassified"] += f" (counting {touching:,} on the boundary)"
    return as_text(rows | trial_rows(found.trials))


def _in_own_units(found: Result) -> str | None:
    """Return the boundary in the file's units and names, if the SVM saw others."""
    zero, one, components = transform = found.transform
    if components is None:
        if not _standardised(transform).any():
            return None
        transform = Transform(zero + one * found.origin, one)
    return own_units_equation(found.solution, transform, found.own_units, found.data.axis_names)


def _standardised(transform: Transform) -> Mask:
    return (transform.zero != 0) | (transform.one != 1)


def data_rows(data: Dataset | MulticlassDataset, transform: Transform) -> dict[str, str]:
    names = ", ".join(
        f"{name} (standardised)" if is_scaled else name
        for name, is_scaled in zip(data.axis_names, _standardised(transform), strict=True)
    )
    rows = {"Points": f"{len(data.X):,}"}
    if transform.components is None:
        return rows | {"Axes": names}
    return rows | {"Features": names, "Axes": f"{', '.join(transform.components.names)}; the SVM sees only these"}


def kernel_text(kernel: Kernel) -> str:
    return type(kernel).__name__ + "".join(f", {name} = {value:g}" for name, value in asdict(kernel).items())


def trial_rows(trials: Trials) -> dict[str, str]:
    rows = {name: each.text for name, each in (("Test error", trials.test), ("CV error", trials.validation)) if each}
    if trials.predictions is not None:
        lines = (f"{row}: {name or '(no class)'}" for row, name in enumerate(trials.predictions, 1))
        rows["Predictions"] = "\n".join(lines)
    return rows


def as_text(rows: dict[str, str]) -> str:
    """Set the values in a column beside their names. A value may have several lines."""
    indent = "\n" + " " * _NAME_WIDTH
    return "\n".join(name.ljust(_NAME_WIDTH) + value.replace("\n", indent) for name, value in rows.items())


def _rule_rows(choice: RuleResult) -> dict[str, str]:
    cover = f"{choice.covered_by} of the stability paper covers it" if choice.covered_by else "no bound covers it here"
    rows = {"Offset rule": f"{choice.name} ({cover})"}
    if choice.loss is not None:
        rows["Least loss"] = f"{choice.loss:g} " + (f"(clip width {choice.clip:g})" if choice.clip else "(0-1 loss)")
        if choice.offset_limit is not None:
            rows["Searched"] = f"b from {-choice.offset_limit:g} to {choice.offset_limit:g}"
    return rows
