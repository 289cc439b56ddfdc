"""What the view says when there is nothing to straighten, and what to try."""

from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.drawn import Fault, Frame
from graphviz_svm.scene import drawn_edits, examples
from graphviz_svm.scene.numbers import counted
from graphviz_svm.ui.canvas.words import Message
from graphviz_svm.ui.explore import sentences

_INVITATION = "Draw your own curve between the classes."
_FAULTS = {
    "short": "That is the first vertex. Click again for each further one.",
    "loop": "A closed loop cannot be straightened: its inside is bounded, and no stretch makes that a half-plane.",
    "crossing": "The curve crosses itself, and so encloses a loop that no stretch can undo. "
    "Drag a vertex to clear each ringed crossing.",
    "trapped": "A ringed end is shut in, so the curve cannot run straight on from it to divide the plane. "
    "Drag that end out into the open.",
    "stuck": "No vertex has room to move without hitting another part of the curve. "
    "Widen the folds at the ringed vertices.",
}


def plain_name(frame: Frame) -> str:
    if frame.lines and frame.lines.widest_line:
        return "widest line"
    return "soft-margin line" if frame.lines and frame.lines.soft_line else "linear SVM (w = 0)"


def curve_name(frame: Frame) -> str:
    return "example zigzag" if frame.boundary and frame.boundary.example else "your curve"


def make_zigzag(document: Document) -> None:
    document.edit("Make a zigzag", drawn_edits.with_zigzag)


def about_drawing(frame: Frame, stopped: bool, document: Document) -> Message | None:
    """The notice of the pane that is drawn in."""
    scene, boundary = frame.scene, frame.boundary
    if scene.dimension == 1:
        return Message(
            "On a number line the only boundary in one piece is a threshold: there is no curve to draw.",
            "Switch to 2-D",
            lambda: document.edit("Switch to 2-D", lambda now: examples.with_dimension(now, 2), anew=True),
        )
    if boundary is None:
        return Message("Solving was stopped. Change anything to start again.") if stopped else None
    if boundary.example:
        return Message(_INVITATION, "Use this zigzag", lambda: make_zigzag(document))
    if boundary.fault is not None and boundary.fault.kind == "loop":
        return Message(_FAULTS["loop"], "Open it", lambda: document.edit("Open the loop", drawn_edits.open_loop))
    if boundary.fault is not None:
        return Message(_fault(boundary.fault))
    if not scene.count:
        if len(scene.points):
            return Message("Every point is set aside. Use Edit ▸ Bring Back All Points.")
        return Message("There are no points yet. Choose Add + or Add − above and click here, or pick an Example.")
    if abs(scene.sample[1].sum()) == scene.count:
        return Message(sentences.one_class(scene))
    return Message(boundary.no_example) if boundary.no_example else None


def _fault(fault: Fault) -> str:
    points = counted(len(fault.places), "ringed point")
    if fault.kind == "wrong":
        return (
            f"The curve has {points} on the wrong side or on itself, and no stretch carries a point across it. "
            "Drag the curve past, or draw another."
        )
    if fault.kind == "squeezed":
        return (
            f"Straightening this would squeeze {points} too thin to compute, as tight spirals do. "
            "Unwind the curve, or give the points more room."
        )
    return _FAULTS[fault.kind]


def about_straightening(frame: Frame) -> Message | None:
    """The notice of the pane that morphs. The reason itself stands beside the drawing."""
    boundary = frame.boundary
    if frame.scene.dimension == 1:
        return Message("A threshold needs no straightening. Explore stretches the number line until it is the widest.")
    if frame.stage is not None or boundary is None:
        return None
    if boundary.fault is not None and boundary.fault.kind in ("stuck", "squeezed"):
        return Message("A map that straightens this curve exists, but double precision cannot hold it. Loosen it.")
    return Message("Nothing moves until an open curve separates two classes without crossing itself.")
