"""These sentences say why there is nothing to straighten, and what to try."""

from graphviz_svm.marks.picture import Notice
from graphviz_svm.pictures import empty_states
from graphviz_svm.pictures.empty_states import STOPPED, about_clashes, no_points, offer
from graphviz_svm.scene import examples
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.draw import edits
from graphviz_svm.views.draw.job import Fault, Frame

_FAULTS = {
    "short": "That is the first vertex. A curve needs at least two.",
    "loop": "A closed loop cannot be straightened: its inside is bounded, and no stretch makes that a half-plane.",
    "crossing": "The curve crosses itself, and so encloses a loop that no stretch can undo. Drag its vertices apart.",
    "trapped": "A ringed end is shut in, so the curve cannot run straight on from it to divide the plane. "
    "Drag that end out into the open.",
    "stuck": "No vertex has room to move without hitting another part of the curve. "
    "Widen the folds at the ringed vertices.",
}
_REMEDIES = {"loop": ("Open the loop", edits.open_loop), "crossing": ("Cut loops out", edits.cut_loops)}
HEADLINES = {
    "short": "Click again for each further vertex.",
    "loop": "Your curve is a closed loop. Drag the ringed end away.",
    "crossing": "Your curve crosses itself at the rings.",
    "trapped": "A ringed end of your curve is shut in.",
    "stuck": "Your curve is folded too tightly at the rings.",
    "squeezed": "Your curve winds too tightly round the ringed points.",
}


def plain_name(frame: Frame) -> str:
    if frame.lines and frame.lines.widest_line:
        return "widest line"
    return "straight SVM" if frame.lines and frame.lines.soft_line else "SVM that picks one class"


def curve_name(frame: Frame) -> str:
    return "example zigzag" if frame.boundary and frame.boundary.example else "your curve"


def one_class(scene: Scene) -> str:
    """Return a caption, since a notice would shift the plot between one click and the next."""
    return empty_states.one_class(scene) if 0 < scene.count == abs(scene.sample[1].sum()) else ""


def above_points(notice: Notice | None, scene: Scene) -> Notice | None:
    """Put a notice above the plot if there are points that it would hide."""
    return notice and notice._replace(above=len(scene.points) > 0)


def about_drawing(frame: Frame) -> Notice | None:
    """Return the notice of the pane that is drawn in. It tells no fault of the curve, which it would hide."""
    scene, boundary = frame.scene, frame.boundary
    if scene.dimension == 1:
        return offer(
            "On a number line the only boundary in one piece is a threshold: there is no curve to draw.",
            "Switch to 2-D",
            lambda now: examples.with_dimension(now, 2),
            anew=True,
        )
    if boundary is None:
        return Notice(STOPPED) if frame.stopped else None
    if text := no_points(scene):
        return Notice(text)
    if one_class(scene) or not boundary.no_example:
        return None
    return about_clashes(scene, "curve") or Notice(boundary.no_example)


def _fault(fault: Fault) -> str:
    points, them = counted(len(fault.places), "ringed point"), "it" if len(fault.places) == 1 else "them"
    if fault.kind == "wrong":
        return (
            f"The curve leaves {points} on the wrong side or touches {them}, and no stretch carries a point across it. "
            f"Move the curve or its dashed ends past {them}, or draw another."
        )
    if fault.kind == "squeezed":
        return (
            f"Straightening this would squeeze {points} too thin to compute, as tight spirals do. "
            "Unwind the curve, or give the points more room."
        )
    return _FAULTS[fault.kind]


def about_straightening(frame: Frame) -> Notice | None:
    """Return the notice of the pane that morphs."""
    boundary = frame.boundary
    if frame.scene.dimension == 1:
        return Notice("A threshold needs no straightening. Explore stretches the number line until it is the widest.")
    if frame.stage is not None or boundary is None:
        return None
    if boundary.fault is None:
        return Notice("Nothing moves until a curve separates two classes.")
    if boundary.fault.kind in _REMEDIES:
        return offer(_fault(boundary.fault), *_REMEDIES[boundary.fault.kind])
    return Notice(_fault(boundary.fault))
