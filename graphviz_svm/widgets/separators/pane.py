"""This pane shows the user's line and the widest, and these sentences explain a sample that no line separates."""

from typing import Any, TypeVar

from PySide6.QtWidgets import QToolButton

from graphviz_svm.marks import roles
from graphviz_svm.pictures.empty_states import offer_setting_aside, one_class, unsolved
from graphviz_svm.pictures.sentences import line_word, none_separates
from graphviz_svm.runtime.separating_lines import SeparatingLines, SeparatorsFrame
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import MISTAKE, Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.line_handles import LineHandles
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.canvas.scene_pane import ScenePane
from graphviz_svm.widgets.canvas.words import Message

S = TypeVar("S", bound=SeparatorsFrame)


def obstacle(frame: SeparatorsFrame, stopped: bool, remedy: bool = False) -> Message | None:
    """Say why there are no separating lines to show, if there are none, perhaps with a button for the `remedy`."""
    scene, found = frame.scene, frame.separating
    if found is None:
        return Message(unsolved(scene, stopped))
    if found.family:
        return None
    if found.lines.widest.status == "one_class":
        return Message(one_class(scene))
    text, conflict = f"{none_separates(found.lines)} the classes, so none is the widest.", found.conflict
    if conflict is None or not remedy:
        return Message(f"{text} Move some points, or set them aside.")
    return offer_setting_aside(text, scene, conflict.points, lambda now: edits.resolve_conflict(now, conflict))


def inseparable(found: SeparatingLines | None) -> bool:
    """Say whether there are two classes, and no line between them."""
    return found is not None and found.family is None and found.lines.widest.status != "one_class"


def no_separator(found: SeparatingLines | None) -> str:
    """If there are two classes and no line between them, say so, for a pane where a notice would hide the points."""
    return f"{none_separates(found.lines)} the classes." if found and inseparable(found) else ""


def misclassified(found: SeparatingLines) -> str:
    wrong = counted(max(1, int(found.lines.wrong.sum())), "mistake")
    return f"Your {line_word(found.lines.scene)} makes {wrong}. Drag it into the gap."


def conflict_ring(radius: float) -> markers.Marker:
    """Return the ring of a point that would be set aside. It is not red, since the point is no mistake."""
    return roles.wrong_ring(radius)._replace(edge=roles.SECOND).on()


def conflict_keys(found: SeparatingLines | None) -> list[Key]:
    return [Key(conflict_ring(4)._replace(radius=5), "would be set aside")] * bool(found and found.conflict)


def add_bring_back_button(pane: Pane[Any]) -> QToolButton:
    return pane.add_button(
        "Bring points back",
        "Let the points that were set aside take part again.",
        lambda: pane.document.edit("Bring points back", edits.bring_back),
    )


class SeparatorsPane(ScenePane[S]):
    """The user's line can be dragged here."""

    def set_up(self) -> None:
        self.handles = LineHandles(self)

    def ring_keys(self) -> list[Key]:
        found = self.frame.separating
        if found is None or found.lines.widest.status == "one_class":
            return []
        return conflict_keys(found) or [MISTAKE] * bool(found.lines.wrong.any())

    def question_keys(self) -> list[Key]:
        return [*self.class_keys(), Key(roles.YOUR_LINE, "yours")]

    def draw_points(self, easel: Easel) -> None:
        found = self.frame.separating
        if found and found.lines.widest.status != "one_class" and not self.concealed:
            ringed = self.active_pixels()[found.conflict.points if found.conflict else found.lines.wrong]
            easel.markers(ringed, (conflict_ring if found.conflict else roles.wrong_ring)(self.radius))
        super().draw_points(easel)  # over the rings, a crowd of which would hide the classes

    def draw_over(self, easel: Easel) -> None:
        if self.workspace.scene.dimension == self.scene.dimension:
            self.handles.draw(easel)
        super().draw_over(easel)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        return self.handles.knob_at(pointer) if above_points else self.handles.body_at(pointer)
