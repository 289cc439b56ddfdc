"""The current scene and its history."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from graphviz_svm.scene.edits import EditError, with_model
from graphviz_svm.scene.scene import Scene

UNDO_LIMIT = 200

Edit = Callable[[Scene], Scene]


class Document(QObject):
    """Every change goes through here, and is one undo step: an `edit`, or all between `begin` and `end`."""

    changed = Signal()
    """The scene is another one, or a gesture has ended."""
    replaced = Signal()
    """After `changed`, when the new scene is a different picture altogether, and a view should fit it."""
    refused = Signal(str)
    """An edit was not possible, for this reason."""

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._scene = scene
        self._gesture: tuple[str, Scene] | None = None
        self.holds_lambda = False
        """While set, an edit that changes the number of points makes λ the one that is held."""
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_LIMIT)

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def edit(self, text: str, edit: Edit, *, anew: bool = False, repeats: bool = False) -> bool:
        """Apply one edit, and say whether it was possible.

        `anew` marks a different picture. With `repeats`, as for a held key, a run of such edits is one step.
        """
        self.end()
        after = self._attempt(edit, self._scene)
        if after is not None and after != self._scene:
            self.history.push(_Step(self.show, text, self._scene, after, anew, repeats))
        return after is not None

    def begin(self, text: str) -> None:
        self.end()
        self._gesture = text, self._scene

    def preview(self, edit: Edit) -> None:
        """Within a gesture: show this edit of the scene as it was at `begin`."""
        if self._gesture is not None and (after := self._attempt(edit, self._gesture[1])) is not None:
            self.show(after)

    def end(self) -> None:
        if self._gesture is not None:
            (text, before), self._gesture = self._gesture, None
            if self._scene == before:
                self.show(before)
            else:
                self.history.push(_Step(self.show, text, before, self._scene, anew=False, repeats=False))

    def abort(self) -> None:
        if self._gesture is not None:
            (_, before), self._gesture = self._gesture, None
            self.show(before)

    def undo(self) -> None:
        self.end()
        self.history.undo()

    def redo(self) -> None:
        self.end()
        self.history.redo()

    def show(self, scene: Scene, anew: bool = False) -> None:
        """Make this the current scene, outside the history."""
        self._scene = scene
        self.changed.emit()
        if anew:
            self.replaced.emit()

    def _attempt(self, edit: Edit, scene: Scene) -> Scene | None:
        try:
            after = edit(scene)
        except EditError as error:
            self.refused.emit(str(error))
            return None
        resized = after.identity is scene.identity and after.count != scene.count and after.model == scene.model
        return with_model(after, held="lambda", strength=scene.lam) if resized and self.holds_lambda else after


class _Step(QUndoCommand):
    def __init__(
        self, show: Callable[[Scene, bool], None], text: str, before: Scene, after: Scene, anew: bool, repeats: bool
    ) -> None:
        super().__init__(text)
        self._show, self._before, self._after, self._anew, self._repeats = show, before, after, anew, repeats

    def redo(self) -> None:
        self._show(self._after, self._anew)

    def undo(self) -> None:
        self._show(self._before, self._anew)

    def id(self) -> int:
        return 1 if self._repeats else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other.text() != self.text():
            return False
        self._after = other._after
        return True
