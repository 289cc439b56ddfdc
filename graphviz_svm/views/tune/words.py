"""The panes of this view share these turns of phrase."""

import math

from graphviz_svm.marks.picture import Notice
from graphviz_svm.model.svm.kernels import RBF, Kernel, Polynomial
from graphviz_svm.pictures.empty_states import offer
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune.job import can_validate, smallest_class
from graphviz_svm.views.tune.settings import FOLDS, LEAVE_ONE_OUT, MOST_LEFT_OUT, SCORE

AFTER_THE_DRAG = "This is from before your drag. Let go to work it out again."


def number(share: float) -> str:
    """Write a share in per cent, to a tenth. It is 0 only when it is."""
    return "—" if math.isnan(share) else show(100 * share, 1) if share < 0.001 else f"{round(100 * share, 1):g}"


def percent(share: float) -> str:
    return f"{number(share)} %"


def error_name(scene: Scene) -> str:
    return "balanced error" if SCORE.of(scene) == "balanced" else "error"


def cell_name(kernel: Kernel, cost: float) -> str:
    if isinstance(kernel, RBF):
        return f"C = {show(cost)}, gamma = {show(kernel.gamma)}"
    if isinstance(kernel, Polynomial):
        return f"C = {show(cost)}, degree {kernel.degree}"
    return f"C = {show(cost)}"


def no_folds(scene: Scene) -> Notice | None:
    """Say why the scene's points cannot be dealt into folds. With no SVM at all, the first pane says why."""
    (size, label), folds = smallest_class(scene), FOLDS.of(scene)
    if not size or can_validate(scene):
        return None
    if LEAVE_ONE_OUT.of(scene):
        text = f"Leave-one-out takes up to {MOST_LEFT_OUT} points. Here it would train {scene.count:,} SVMs a cell."
        return offer(text, f"Use {folds} folds", lambda now: LEAVE_ONE_OUT.set(now, False))
    text = f"{folds} folds need {folds} points of each class, but class {scene.class_name(label)} has "
    text += f"{counted(size, 'point')}."
    if size == 1:
        return Notice(f"{text} Add some.")
    return offer(f"{text} Add some, or use fewer folds.", f"Use {size} folds", lambda now: FOLDS.set(now, size))
