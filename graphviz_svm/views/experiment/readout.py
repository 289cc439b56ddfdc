"""The read-out gives the experiment's numbers, and says what they do and do not show."""

import math

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.model.stability.bounds import MAX_DELTA
from graphviz_svm.model.stability.deviations import PROBES, Tally
from graphviz_svm.model.stability.tails import quantile
from graphviz_svm.pictures.readout import heading, paragraphs
from graphviz_svm.scene.numbers import bound_text, counted, show
from graphviz_svm.views.experiment.findings import Findings
from graphviz_svm.views.experiment.job import Frame
from graphviz_svm.views.experiment.sentences import BOUND_NAMES, cover, whole

_POOR_RISK = 0.4
_ABOUT = (
    "The difference, or deviation, is |true − empirical| risk under the clipped loss. The stability paper bounds the "
    "chance that it is large. "
    "The experiment measures that chance, on new samples of the scene's distribution. "
    "Their points are independent. A sample that the scene draws has each class in its exact share, so it often "
    "deviates less. At a large λ its SVM is unsure everywhere, while theirs say their larger class, at a risk near 0.5."
)


def _bounds(findings: Findings) -> str:
    learner, limits = findings.plan.learner, findings.limits
    parts = [cover(learner)]
    if limits:
        values = ", ".join(
            f"{BOUND_NAMES[each.equation]} {each.equation}&nbsp;<b>{bound_text(each.value)}</b>" for each in limits
        )
        parts.append(f"At n = {findings.plan.size:,}, all but a share δ of samples deviate by at most: {values}.")
        if limits[0].value >= 1:
            parts.append("The loss is at most 1, so that says nothing at this n.")
        if limits[0].equation == "(8)":
            parts.append("(8) has the factor 2 that both sides need.")
        if findings.delta > MAX_DELTA:
            parts.append("(7) needs δ ≤ 1/e.")
    parts.append(f"K&nbsp;=&nbsp;{show(learner.K)} comes from the scene's domain.")
    return f"{heading('The bound', roles.WARNING)}<br>{' '.join(parts)}"


def _measured(findings: Findings, tally: Tally) -> str:
    found, limits = quantile(tally.chosen, findings.delta), findings.limits
    costly = limits and limits[0].value < 1 and tally.risk > _POOR_RISK
    high = show(found.high, 2, 1) if math.isfinite(found.high) else "1: too few samples to say less"
    poor = " That is a high risk: a λ large enough for a bound below 1 leaves the SVM unsure." if costly else ""
    failed = f" {counted(tally.left_out, 'trial')} could not be certified: left out." if tally.left_out else ""
    return (
        f"{heading('Measured', roles.ACCENT)}<br>The 1 − δ quantile is <b>{show(found.value, 2, 1)}</b> "
        f"(95 % interval {show(found.low, 2, 1)} to {high}). "
        f"Each true risk is computed to ±{show(tally.error, 1)}. Their mean is {show(tally.risk, 2, 1)}."
        f"{poor}{failed}"
    )


def _theorem(findings: Findings) -> str:
    size, tally = findings.net.size, findings.tally
    parts = [f"P(deviation &gt; t) ≤ N × the worst fixed-b tail at t&nbsp;−&nbsp;2ε, for a net of N = {whole(size)}."]
    if size > PROBES:
        parts.append(
            f"That is too many for every sample, so {PROBES} evenly spread ones stand for them, and a worse one may "
            "be missed. Raise ε to measure them all."
        )
    if tally:
        reach = float(tally.fixed.max()) + 2 * findings.plan.epsilon
        needed = math.log(0.025) / math.log1p(-findings.delta / size)
        parts.append(f"As measured, the right side is 0 from t = {show(reach)}.")
        if len(tally.chosen) < needed:
            parts.append(f"To be sure that it is below δ there would take {whole(math.ceil(needed))} samples.")
    return f"{heading('Theorem 2.4', roles.SECOND)}<br>{' '.join(parts)}"


def readout(frame: Frame, context: Context) -> str:
    if (findings := Findings.of(frame)) is None:
        return paragraphs(_ABOUT)
    measured = _measured(findings, findings.tally) if findings.tally else ""
    return paragraphs(_bounds(findings), measured, _theorem(findings), _ABOUT)
