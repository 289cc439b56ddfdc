"""These sentences say what the last step did, and how far the run has come."""

import math

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.model.training.sgd import SgdRun
from graphviz_svm.model.training.smo import TOLERANCE, SmoRun
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.train.job import Frame
from graphviz_svm.views.train.settings import DECAY

_USUAL_SIZES = 0.1, 10  # of a coordinate. Outside these, the units are what slows a run


def last_step(frame: Frame, context: Context) -> str:
    run = frame.run
    if run and frame.svm and frame.svm.flat and frame.step == run.length:
        return "No boundary pays for its cost here, so the exact answer has w = 0, and there is no line to find."
    if isinstance(run, SgdRun):
        if not frame.step:
            return "There is no line yet. Each step draws one point at random, which may push it."
        if run.margins[frame.step - 1] < 1:
            return "It drew a point at random. That fell short of its edge of the margin, so it pushed."
        return "It drew a point at random. That was clear of the margin, so it did not push."
    assert isinstance(run, SmoRun)
    if not frame.step:
        return "No point pushes yet, so there is no boundary. Each step changes the pushes of two points."
    if run.at_rest(frame.step):
        return "It has closed in on the exact answer, by changing the pushes of two points at a time."
    step = run.steps[frame.step - 1]
    if not step.t:
        why = "one of the pushes is at its limit" if step.wanted else "its pushes already suit each other"
        return f"Your pair can improve nothing: {why}."
    who = "You picked this pair." if step.picked else "SMO picks the pair of points that disagree most."
    first, second = run.problem.y[list(step.pair)]
    amount = context.notation.brief(step.t)
    if first == second:
        return f"{who} One hands {amount} of its push to the other."
    return f"{who} Both push {amount} {'harder' if first > 0 else 'less'}."


def progress(frame: Frame) -> str:
    run = frame.run
    assert run is not None
    ended = frame.step == run.length
    if ended and run.ending == "overflow":
        cure = _units(frame) or ("Try a smaller rate." if isinstance(run, SgdRun) else "Try a smaller C or degree.")
        return f"It stops here, because its numbers grow too large. {cure}"
    if isinstance(run, SgdRun):
        return _verdict(frame, run) if ended else f"The line's cost is {_above(frame.excess)}. A step can raise it."
    assert isinstance(run, SmoRun)
    gap = _share(run.gap(frame.step))
    if not ended:
        if not frame.step:
            return "Training is done when the boundary's cost meets a floor, which starts at 0."
        if math.isinf(run.objective[frame.step]):
            return "With a hard margin, this boundary's cost is infinite: it does not separate the classes."
        return f"The least cost lies between the two curves. Their gap is {gap}."
    if run.ending == "converged":
        return f"Done: no pair disagrees by more than {TOLERANCE}. The gap is {gap}."
    cure = _units(frame) or ("Try a smaller C." if run.problem.lam else "Try a soft margin.")
    if frame.alpha is not None and np.count_nonzero(frame.alpha) > run.length / 2:
        cure = "So many points need more steps."
    return f"It is capped at {run.length:,} steps, with a gap of {gap} left. {cure}"


def _verdict(frame: Frame, run: SgdRun) -> str:
    capped, trend = f"It is capped at {run.length:,} steps", run.trend(frame.least)
    if trend == "settled":
        return f"{capped}, and has settled {_above(frame.excess)}."
    if trend == "slow":
        return f"{capped}, and its cost is still {_above(frame.excess)}. {_units(frame) or 'Try a larger rate.'}"
    cure = "Try a smaller rate." if DECAY.of(frame.scene) else "Try a smaller rate, or Decay."
    return f"{capped}, and still jumps about. {_units(frame) or cure}"


def _units(frame: Frame) -> str:
    """Advise other units, if these are far from those that the algorithms like."""
    X, scene = frame.scene.sample[0], frame.scene
    if any(scene.scales) or (isinstance(frame.run, SmoRun) and scene.model.kernel_name == "rbf"):
        return ""
    anywhere = isinstance(frame.run, SmoRun) and scene.model.kernel_name == "linear"  # only the spread matters
    sizes = X.std(axis=0) if anywhere else np.sqrt(np.square(X).mean(axis=0))
    usual = (sizes == 0) | ((_USUAL_SIZES[0] <= sizes) & (sizes <= _USUAL_SIZES[1]))
    return "" if usual.all() else "Try standardising the axes."


def _share(share: float) -> str:
    return "under 0.1 %" if share < 0.001 else f"{show(100 * share, 2)} %"


def _above(excess: float) -> str:
    return f"{_share(excess)} above the least" if excess < 1 else f"{show(1 + excess, 2)} times the least"
