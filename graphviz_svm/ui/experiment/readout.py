"""The Experiment view's numbers, and what they do and do not show."""

import math

from graphviz_svm.model.stability.bounds import MAX_DELTA
from graphviz_svm.model.stability.deviations import PROBES, Tally
from graphviz_svm.model.stability.tails import quantile
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.ui import theme
from graphviz_svm.ui.experiment.run import Findings
from graphviz_svm.ui.experiment.sentences import cover, whole
from graphviz_svm.ui.margin.column import heading, paragraphs

_ABOUT = (
    "The deviation is |true − empirical| risk under the clipped loss. The stability paper bounds the chance that it "
    "is large. The experiment measures that chance, on new samples of the scene's distribution."
)


def _bounds(findings: Findings) -> str:
    learner, limits = findings.plan.learner, findings.limits
    parts = [cover(learner)]
    if limits:
        values = ", ".join(f"{each.equation} <b>{show(value)}</b>" for each, value in limits)
        parts.append(f"At n = {findings.plan.size:,}: {values}.")
        if limits[0][1] >= 1:
            parts.append("The loss is at most 1, so that says nothing at this n.")
        if findings.delta > MAX_DELTA:
            parts.append("(7) needs δ ≤ 1/e.")
    parts.append(f"K = {show(learner.K)} comes from the scene's domain.")
    return f"{heading('The bound', theme.WARNING)}<br>{' '.join(parts)}"


def _measured(tally: Tally, delta: float) -> str:
    found = quantile(tally.chosen, delta)
    high = show(found.high, 2, 1) if math.isfinite(found.high) else "1: too few samples to say less"
    failed = f" {counted(tally.left_out, 'trial')} could not be certified: left out." if tally.left_out else ""
    return (
        f"{heading('Measured', theme.ACCENT)}<br>The 1 − δ quantile is <b>{show(found.value, 2, 1)}</b> "
        f"(95 % interval {show(found.low, 2, 1)} to {high}). Each true risk is good to ±{show(tally.error, 1)}.{failed}"
    )


def _theorem(findings: Findings) -> str:
    size, tally = findings.net.size, findings.tally
    parts = [
        f"P(deviation &gt; t) ≤ N × the worst fixed-b tail at t − 2ε, where the net has N = {whole(size)} offsets."
    ]
    if size > PROBES:
        parts.append(
            f"That is too many for every sample, so {PROBES} evenly spread ones stand for them, and a worse one may "
            "be missed. Raise ε to measure them all."
        )
    if tally:
        reach = float(tally.fixed.max()) + 2 * findings.plan.epsilon
        needed = math.log(0.025) / math.log1p(-findings.delta / size)
        parts.append(f"The measured side is 0 from t = {show(reach)}.")
        if len(tally.chosen) < needed:
            parts.append(f"To be sure that it is below δ there would take {whole(math.ceil(needed))} samples.")
    return f"{heading('Theorem 2.4', theme.TEAL)}<br>{' '.join(parts)}"


def readout(findings: Findings | None) -> str:
    if findings is None:
        return paragraphs(_ABOUT)
    measured = _measured(findings.tally, findings.delta) if findings.tally else ""
    return paragraphs(_bounds(findings), measured, _theorem(findings), _ABOUT)
