"""This module holds the current scene and its history."""

from collections.abc import Callable
from dataclasses import fields
from itertools import accumulate
from operator import attrgetter, is_not
from typing import cast

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from graphviz_svm.scene import controls
from graphviz_svm.scene.edits import EditError, with_model
from graphviz_svm.scene.locks import Restriction, broken_lock, restriction_of
from graphviz_svm.scene.scene import Scene

UNDO_LIMIT = 200
UNDO_POINTS = 5_000_000
"""Each edit of the points keeps a copy of them all, at up to 33 bytes each. The oldest steps go to stay within this."""

Edit = Callable[[Scene], Scene]

_all_but_line = attrgetter(*(part.name for part in fields(Scene) if part.name != "line"))


class Document(QObject):
    """Every change goes through here, and is one undo step: an `edit`, or all between `begin` and `end`."""

    changed = Signal()
    """The scene is another one, or a gesture has ended."""
    changed_beyond_line = Signal()
    """This follows `changed`, unless a drag has moved only the line. Most panels can sit that out."""
    replaced = Signal()
    """This follows `changed` when the new scene is a different picture altogether, and a view should fit it."""
    refused = Signal(str)
    """An edit was not possible, for this reason."""
    restricted = Signal()
    """The set of hidden or locked controls has changed."""

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._scene = scene
        self._gesture: tuple[str, Scene] | None = None
        self.holds_lambda = False
        """While set, an edit that changes the number of points makes λ the fixed one, unless that is locked."""
        self._temporary = Restriction()
        self.restriction = restriction_of(scene.handout)
        """This is what is hidden and locked now, by the scene's handout or by `restrict`."""
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_LIMIT)

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def restrict(self, restriction: Restriction) -> None:
        """Apply a lesson's restriction. It adds to the scene's own, and is neither saved nor undone."""
        self._temporary = restriction
        self._follow_restriction()

    def edit(self, text: str, edit: Edit, *, anew: bool = False, repeats: bool = False, forced: bool = False) -> bool:
        """Apply one edit, and say whether it was possible.

        `anew` marks a different picture. With `repeats`, as for a key kept down, a run of such edits is one step.
        A `forced` edit is the program's own, and no lock stops it.
        """
        self.end()
        after = self._attempt(edit, self._scene, forced)
        if after is not None and after != self._scene:
            self._push(_UndoStep(self.show, text, self._scene, after, anew, repeats))
        return after is not None

    def begin(self, text: str) -> None:
        self.end()
        self._gesture = text, self._scene

    def preview(self, edit: Edit, text: str = "") -> None:
        """During a gesture, show this edit of the scene as it was at `begin`. With a `text`, Undo will call it that."""
        if self._gesture is not None and (after := self._attempt(edit, self._gesture[1])) is not None:
            self._gesture = text or self._gesture[0], self._gesture[1]
            self.show(after)

    def end(self) -> None:
        if self._gesture is not None:
            (text, before), self._gesture = self._gesture, None
            if self._scene == before:
                self.show(before)
            else:
                self._push(_UndoStep(self.show, text, before, self._scene, anew=False, repeats=False))

    def abort(self) -> None:
        if self._gesture is not None:
            (_, before), self._gesture = self._gesture, None
            self.show(before)

    def undo(self) -> None:
        self.end()
        step = self.history.command(self.history.index() - 1)
        if isinstance(step, _UndoStep) and not self._lesson_refuses(self._scene, step.before):
            self.history.undo()

    def redo(self) -> None:
        self.end()
        step = self.history.command(self.history.index())
        if isinstance(step, _UndoStep) and not self._lesson_refuses(self._scene, step.after):
            self.history.redo()

    def show(self, scene: Scene, anew: bool = False) -> None:
        """Make this the current scene, outside the history."""
        before, self._scene = self._scene, scene
        if scene.handout is not before.handout:
            self._follow_restriction()
        self.changed.emit()
        if not self.in_gesture or any(map(is_not, _all_but_line(before), _all_but_line(scene))):
            self.changed_beyond_line.emit()
        if anew:
            self.replaced.emit()

    def _push(self, step: "_UndoStep") -> None:
        history = self.history
        if step.copied * UNDO_LIMIT > UNDO_POINTS:
            steps = [cast(_UndoStep, history.command(index)) for index in reversed(range(history.index()))]
            kept = sum(total <= UNDO_POINTS - step.copied for total in accumulate(each.copied for each in steps))
            if kept < len(steps):
                # A stack cannot drop its oldest commands, so the others are pushed anew.
                copies = [each.done_copy() for each in reversed(steps[:kept])]
                with QSignalBlocker(history):
                    history.clear()
                    for each in copies:
                        history.push(each)
        history.push(step)

    def _follow_restriction(self) -> None:
        restriction = self._temporary | restriction_of(self._scene.handout)
        if restriction != self.restriction:
            self.restriction = restriction
            self.restricted.emit()

    def _lesson_refuses(self, before: Scene, after: Scene) -> bool:
        if subject := broken_lock(before, after, self._temporary.locked):
            self.refused.emit(f"{subject} locked in this step of the lesson.")
        return subject is not None

    def _handout_refuses(self, before: Scene, after: Scene) -> bool:
        if subject := broken_lock(before, after, restriction_of(before.handout).locked):
            self.refused.emit(f"{subject} locked in this handout. To unlock everything, press “Lift restrictions”.")
        return subject is not None

    def _attempt(self, edit: Edit, scene: Scene, forced: bool = False) -> Scene | None:
        try:
            after = edit(scene)
        except EditError as error:
            self.refused.emit(str(error))
            return None
        resized = after.identity is scene.identity and after.count != scene.count and after.model == scene.model
        if resized and self.holds_lambda and controls.STRENGTH not in self.restriction.locked:
            after = with_model(after, strength_name="lambda", strength=scene.lam)
        locked = not forced and (self._lesson_refuses(scene, after) or self._handout_refuses(scene, after))
        return None if locked else after


class _UndoStep(QUndoCommand):
    def __init__(
        self, show: Callable[[Scene, bool], None], text: str, before: Scene, after: Scene, anew: bool, repeats: bool
    ) -> None:
        super().__init__(text)
        self._show, self.before, self.after, self._anew, self._repeats = show, before, after, anew, repeats
        self.copied = 0 if after.points is before.points else len(after.points)
        if after.columns and not (before.columns and before.columns.values is after.columns.values):
            self.copied += after.columns.values.size // 4  # a point takes as much memory as four cells
        self._done = False

    def done_copy(self) -> "_UndoStep":
        """Return a copy that shows nothing when it is pushed, and merges with nothing."""
        copy = _UndoStep(self._show, self.text(), self.before, self.after, self._anew, repeats=False)
        copy._done = True
        return copy

    def redo(self) -> None:
        if not self._done:
            self._show(self.after, self._anew)
        self._done = False

    def undo(self) -> None:
        self._show(self.before, self._anew)

    def id(self) -> int:
        return 1 if self._repeats else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _UndoStep) or other.text() != self.text():
            return False
        self.after = other.after
        return True
