"""The views that compare all separating lines share these marks and sentences, most for a sample that has none."""

from collections.abc import Iterator

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.picture import Notice
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Dots, Mark
from graphviz_svm.pictures.empty_states import offer_setting_aside, one_class, unsolved
from graphviz_svm.pictures.sentences import none_separates
from graphviz_svm.runtime.separating_lines import SeparatingLines, SeparatorsFrame
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene


def obstacle(frame: SeparatorsFrame, remedy: bool = False) -> Notice | None:
    """Say why there are no separating lines to show, if there are none, perhaps with a button for the `remedy`."""
    scene, found = frame.scene, frame.separating
    if found is None:
        return Notice(unsolved(scene, frame.stopped))
    if found.family:
        return None
    if found.lines.widest.status == "one_class":
        return Notice(one_class(scene))
    text, conflict = f"{none_separates(found.lines)} the classes, so none is the widest.", found.conflict
    if conflict is None or not remedy:
        return Notice(f"{text} Move some points, or set them aside.")
    return offer_setting_aside(text, scene, conflict.points, lambda now: edits.resolve_conflict(now, conflict))


def inseparable(found: SeparatingLines | None) -> bool:
    """Say whether there are two classes, and no line between them."""
    return found is not None and found.family is None and found.lines.widest.status != "one_class"


def no_separator(found: SeparatingLines | None) -> str:
    """If there are two classes and no line between them, say so, for a pane where a notice would hide the points."""
    return f"{none_separates(found.lines)} the classes." if found and inseparable(found) else ""


def your_mistakes(found: SeparatingLines) -> str:
    """Count the mistakes of a user's line that has no margin. One that touches a point has at least that one."""
    return counted(max(1, int(found.lines.wrong.sum())), "mistake")


def rings(points: Scatter, found: SeparatingLines | None, mistakes: bool = True) -> Iterator[Mark]:
    """Ring the points that keep the classes from being separated, or else the `mistakes` of the user's line.

    List the rings before the points, whose classes a crowd of them would hide.
    """
    if found is None or found.lines.widest.status == "one_class":
        return
    if found.conflict:  # these are no mistakes, so they are not red
        ring = roles.wrong_ring(points.radius)._replace(edge=roles.SECOND).on()
        yield Dots(points.active[found.conflict.points], ring, name="would be set aside")
    elif mistakes:
        yield points.mistakes(found.lines.wrong)


def bring_back_button(scene: Scene) -> Button:
    """Declare the button that is shown while any point is set aside."""
    text, tip = "Bring points back", "Let the points that were set aside take part again."
    return Button("bring back", text, tip, Edit(text, edits.bring_back), shown=bool(scene.points.set_aside.any()))
