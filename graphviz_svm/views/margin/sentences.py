"""These sentences answer the view's question, or say why it cannot be answered."""

from graphviz_svm.scene import truth_edits
from graphviz_svm.views.margin.job import Errors, Frame
from graphviz_svm.widgets.canvas.words import Message


def verdict(errors: Errors, word: str) -> str:
    """Say whether the widest line makes the fewest mistakes."""
    widest, best = errors.widest.text, errors.estimator.stated(errors.best.error).text
    if errors.estimator.estimate:
        if errors.beaten:
            return f"Another {word} does better on the held-out points, but hindsight flatters it."
        return f"On the held-out points, no separating {word} beats the widest."
    if not errors.beaten:
        return f"Here it does: no separating {word} beats the widest. That need not be so."
    if widest == best:
        return f"Not quite: another separating {word} does a little better."
    return f"The widest gets {widest} wrong, but the best separating {word} only {best}."


def unmeasured(frame: Frame) -> Message | None:
    """Say that there is nothing to measure the error against, if that is so."""
    if frame.estimator is not None:
        return None
    text = "There are no new points to test on. Hold some of yours out, or choose a true distribution under Details."
    return Message(text, "Hold some out", truth_edits.hold_out)
