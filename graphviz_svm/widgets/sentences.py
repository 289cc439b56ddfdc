"""What is wrong and what to try, for the states that several views share."""

import math

from graphviz_svm.model.svm.solution import Status
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.scene.numbers import counted, digits_for, show
from graphviz_svm.scene.scene import Scene


def line_word(scene: Scene) -> str:
    return "line" if scene.dimension == 2 else "threshold"


def percent(share: float) -> str:
    """100 % only when it is, and 0 % never for a margin that exists."""
    if share > 1 - 1e-9:
        return "100 %"
    return f"{show(100 * share, 1)} %" if share < 0.01 else f"{min(99, round(100 * share))} %"


def offsets_text(low: float, high: float) -> str:
    digits = digits_for(low, high - low) if 0 < high - low < math.inf else 3
    opening, closing = "(" if math.isinf(low) else "[", ")" if math.isinf(high) else "]"
    return f"{opening}{show(low, digits, 1)}, {show(high, digits, 1)}{closing}"


def without_results(frame: BaseFrame, stopped: bool) -> str:
    """Why a frame has nothing solved in it."""
    if frame.scene.count:
        return "Solving was stopped. Change anything, or press Solve again below." if stopped else "Solving…"
    if len(frame.scene.points):
        return "Every point is set aside. Use Edit ▸ Bring Back All Points."
    return (
        "There are no points yet. Choose Add + or Add − above and click in the first pane, or pick one of the Examples."
    )


def one_class(scene: Scene) -> str:
    label = scene.sample[1][0]
    which = "There is only one point" if scene.count == 1 else f"All {counted(scene.count, 'point')} are of one class"
    return f"{which}, so there is nothing to separate. Add some with Add {'−' if label > 0 else '+'}."


def no_svm(scene: Scene, status: Status) -> str | None:
    """Why there is no standard SVM, if there is none."""
    if status == "not_separable":
        if scene.model.kernel_name == "rbf":
            return "No hard margin exists: one place has points of both classes. Move one, or use a soft margin."
        return "No hard margin exists: this kernel cannot separate the classes. Use a soft margin, or another kernel."
    if status == "inaccurate":
        return uncertain(scene)
    return None


def uncertain(scene: Scene) -> str:
    if scene.model.hard:
        return "The hard margin is too thin to compute reliably. Use a soft margin, or a narrower kernel."
    return "This SVM cannot be computed reliably, so it is not shown. Try a smaller C, or other kernel settings."
