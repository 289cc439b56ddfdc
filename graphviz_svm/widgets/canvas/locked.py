"""A handle whose drag a lesson or a handout would refuse says so, instead of inviting it."""

from PySide6.QtCore import Qt

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.locks import restriction_of
from graphviz_svm.widgets.canvas.gestures import Handle


def lock_on(handle: Handle, document: Document) -> Control | None:
    return next((lock for lock in handle.locks if lock in document.restriction.locked), None)


def lock_hint(lock: Control, document: Document) -> str:
    where = "this handout" if lock in restriction_of(document.scene.handout).locked else "this step of the lesson"
    return f"Locked in {where}: {lock.in_sentence}."


def as_allowed(handle: Handle | None, document: Document) -> Handle | None:
    """Make a locked handle say so. A click still selects, and a drag is refused with the way to unlock."""
    if handle is None or (lock := lock_on(handle, document)) is None:
        return handle
    return handle._replace(hint=lock_hint(lock, document), cursor=Qt.CursorShape.ForbiddenCursor)
