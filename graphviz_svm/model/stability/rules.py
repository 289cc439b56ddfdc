"""A rule chooses the offset b from a sample, and a theorem of the stability paper covers each rule.

Where several offsets are equally good by a rule's own measure, it takes the one nearest to the standard SVM's. So
every rule but "fixed" keeps the stipulation (b, h) = (y, 0) for a sample of one class, unless a clip width above 1
makes a larger b better.
"""

import math
from dataclasses import dataclass, replace
from threading import Event
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.stability.path import OffsetPath, PathUncertain, offset_path
from graphviz_svm.model.stability.path_walk import MAX_ENTRIES, PathTooLong
from graphviz_svm.model.stability.risk_curve import SAME_RISK, RiskCurve, empirical_risk, error_curve, path_curve
from graphviz_svm.model.svm.certificate import without_function
from graphviz_svm.model.svm.solution import Problem, Solution, Status, shifted
from graphviz_svm.model.svm.solve import solve_or_reuse, solve_problem

RuleName = Literal["midpoint", "low-end", "high-end", "fixed", "least-error", "least-clipped"]
"""Scene files and the command line use these names."""

_WIDEST = 1e100
_AGREEMENT = 1e-6  # between the risk on the path and that of the certified solve at the same b


class RuleDescription(NamedTuple):
    title: str
    theorem: str
    """This theorem covers the rule."""
    choice: str
    """This sentence says how the rule chooses."""
    cover: str
    """A sentence or two say why that theorem covers it."""
    bounded: bool = True
    """A rule is bounded if Theorem 2.8, and so (6) and (7), holds for it. For "fixed" that takes a b in U_λ."""


_STANDARD_COVER = "Theorem 2.8 covers it: b lies in U_λ, and h is the best one for that b (Remark 2.7)."

RULES: dict[RuleName, RuleDescription] = {
    "midpoint": RuleDescription(
        "Standard SVM",
        "Theorem 2.8",
        "Minimise J over b and h. Of several optimal b take the middle one, as LIBSVM does.",
        _STANDARD_COVER,
    ),
    "low-end": RuleDescription(
        "Standard, lowest b",
        "Theorem 2.8",
        "Minimise J over b and h. Of several optimal b take the lowest.",
        _STANDARD_COVER,
    ),
    "high-end": RuleDescription(
        "Standard, highest b",
        "Theorem 2.8",
        "Minimise J over b and h. Of several optimal b take the highest.",
        _STANDARD_COVER,
    ),
    "fixed": RuleDescription(
        "Fixed b",
        "Equation (8)",
        "Choose b before seeing the points, and minimise J over h alone.",
        "It is stable (13), so Bousquet and Elisseeff's bound (8) covers it with no net. "
        "So does Theorem 2.8, for a b in U_λ.",
    ),
    "least-error": RuleDescription(
        "Fewest mistakes",
        "Theorem 2.4",
        "Keep the standard SVM's h, and move b to where it makes the fewest mistakes.",
        "Theorem 2.4 covers it, with d = |b₁ − b₂|/γ (Remark 2.5). Theorem 2.8 does not: h is not solved for this b.",
        bounded=False,
    ),
    "least-clipped": RuleDescription(
        "Least clipped loss",
        "Theorem 2.8",
        "Solve h for every b in U_λ, and take the b whose SVM has the least clipped loss.",
        _STANDARD_COVER,
    ),
}

ONE_CLASS = (
    "With one class y every large enough offset is optimal, so Remark 2.7 stipulates (b, h) = (y, 0). "
    "That keeps b in U_λ, and Theorem 2.8 covers it."
)


@dataclass(frozen=True)
class Rule:
    name: RuleName = "midpoint"
    offset: float = 0.0
    """The rule "fixed" uses this b."""
    clip: float = 1.0
    """The rule "least-clipped" uses this clip width γ̂. A width of 0 gives the 0-1 loss."""

    @property
    def about(self) -> RuleDescription:
        return RULES[self.name]

    @property
    def title(self) -> str:
        return self.about.title

    @property
    def theorem(self) -> str:
        return self.about.theorem

    def refusal(self, lam: float) -> str:
        """Say why the rule has no answer at this λ, or "". Up to a width of 1, a hard margin has no clipped loss."""
        if self.name == "least-clipped" and not lam and self.clip > 1:
            return "The hard margin has no U_λ to search. Use a soft margin, or a clip width of at most 1."
        return ""


@dataclass(frozen=True, eq=False)
class Trained:
    rule: Rule
    solution: Solution
    """The rule gives this f = h + b. Where "least-error" has moved b, it solves no SVM problem and has no gap."""
    standard: Solution | None = None
    """The standard SVM has a free offset. "fixed" has no need of it."""
    path: OffsetPath | None = None
    """The path runs over U_λ, if "least-clipped" had to follow it."""
    risks: RiskCurve | None = None
    """The rule minimised these along that path."""
    trouble: str = ""
    """This sentence says why "least-clipped" is "inaccurate" though the standard SVM is not."""

    @property
    def status(self) -> Status:
        return self.solution.status

    @property
    def sound(self) -> bool:
        return self.solution.sound

    @property
    def offset(self) -> float:
        return self.solution.offset

    @property
    def values(self) -> Floats:
        """Return f at the training points."""
        return self.solution.values

    @property
    def margins(self) -> Floats:
        return self.solution.margins

    def decision_function(self, P: ArrayLike) -> Floats:
        return self.solution.decision_function(P)


def train(
    problem: Problem, rule: Rule, limit: float, warm: Trained | Solution | None = None, cancel: Event | None = None
) -> Trained:
    """Return the SVM that `rule` gives for a problem with a free offset. U_λ is [-limit, limit].

    `warm` is any earlier result. What it holds for the very same problem, the standard SVM or the path, is used as it
    is; otherwise it is a warm start. Raises `ValueError` with the rule's `refusal`.
    """
    if refusal := rule.refusal(problem.lam):
        raise ValueError(refusal)
    before = Trained(rule, warm, warm) if isinstance(warm, Solution) else warm
    if rule.name == "fixed":
        start = before.solution if before else None
        return Trained(rule, solve_or_reuse(problem._replace(offset=rule.offset), start, cancel))
    standard = solve_or_reuse(problem, (before.standard or before.solution) if before else None, cancel)
    if rule.name == "midpoint" or not standard.sound:
        return Trained(rule, standard, standard)
    if rule.name == "least-error":
        return Trained(rule, _least_error(standard, limit), standard)
    if rule.name == "least-clipped":
        path = before.path if before and before.standard is standard else None
        path = path if path and path.offsets[-1] == limit else None
        if not needs_search(standard, rule):
            return Trained(rule, standard, standard, path)
        return least_clipped(standard, rule, path or whole_path(problem, limit, cancel), cancel)
    return Trained(rule, shifted(standard, standard.offset_interval[1 if rule.name == "high-end" else 0]), standard)


def standard_errors(standard: Solution, limit: float) -> RiskCurve:
    """Return the curve that "least-error" minimises."""
    return error_curve(standard.h_values, standard.problem.y, limit, standard.h_rounding)


def _least_error(standard: Solution, limit: float) -> Solution:
    problem = standard.problem
    curve = standard_errors(standard, limit if problem.lam else math.inf)
    if empirical_risk(standard.margins, 0) <= curve.least + SAME_RISK:
        return standard
    moved = shifted(standard, offset := curve.nearest_minimiser(standard.offset))
    objective = problem.lam * moved.norm**2 + float(moved.slack.mean())
    return replace(moved, offset_interval=(offset, offset), objective=objective, gap=math.nan)


def needs_search(standard: Solution, rule: Rule) -> bool:
    """Say whether "least-clipped" can hope for a better b than the standard SVM's."""
    return bool(standard.problem.lam and empirical_risk(standard.margins, rule.clip) > SAME_RISK)


def whole_path(problem: Problem, limit: float, cancel: Event | None) -> OffsetPath | str:
    """Return b ↦ h_b over all of U_λ, or a sentence on why it cannot be had."""
    if not limit < _WIDEST:
        return "U_λ is too wide to search. Standardise the data, or use a larger λ."
    # Across U_λ every point changes sides, so a path that would fill the memory is known before it is followed.
    count = len(problem.y)
    if count * count > MAX_ENTRIES and count * len(np.unique(problem.X, axis=0)) > MAX_ENTRIES:
        return f"The exact path of {count:,} points has too many breakpoints to follow."
    try:
        return offset_path(problem, -limit, limit, cancel)
    except (PathTooLong, PathUncertain) as error:
        return str(error)


def least_clipped(standard: Solution, rule: Rule, path: OffsetPath | str, cancel: Event | None) -> Trained:
    """Apply the rule of Remark 2.7 to the result of `whole_path`. An uncertain minimum is "inaccurate"."""
    problem = standard.problem
    risk = empirical_risk(standard.margins, rule.clip)
    if isinstance(path, str):
        return Trained(
            rule, replace(without_function(problem, "inaccurate", None), derived=True), standard, trouble=path
        )
    curve = path_curve(path.offsets, path.values, problem.y, rule.clip, standard.h_rounding, cancel)
    found = standard
    if risk > curve.least + SAME_RISK or abs(standard.offset) > path.offsets[-1]:
        found = solve_problem(problem._replace(offset=curve.nearest_minimiser(standard.offset)), standard, cancel)
        risk = empirical_risk(found.margins, rule.clip)
    if risk <= SAME_RISK or (path.exact and abs(risk - curve.least) <= _AGREEMENT):
        return Trained(rule, found, standard, path, curve)
    trouble = "Rounding is too large here to be sure of the least clipped loss. Try a larger λ, or a wider clip."
    return Trained(rule, replace(found, status="inaccurate", derived=True), standard, path, curve, trouble)
