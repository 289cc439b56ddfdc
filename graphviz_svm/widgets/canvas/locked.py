"""A handle whose drag a lesson or a handout would refuse says so, instead of inviting it."""

from PySide6.QtCore import Qt

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.locks import restriction_of
from graphviz_svm.widgets.canvas.gestures import Handle

_HANDLES = {
    "points": ("point", "add", "spray", "brush"),
    "line": ("marker",),
    "origin": ("origin",),
    "curve": ("vertex", "segment", "stroke"),
    "offset": ("boundary", "offset", "fixed"),
    "rule": ("γ̂", "fixed", "midpoint", "low-end", "high-end", "least-error", "least-clipped"),
    "strength": ("lambda",),
    "hyperplane": ("curve", "place", "pick"),
    "truth": ("cloud",),
    "pair": ("b₁", "b₂"),
    "bounds": ("γ", "delta", "epsilon"),
    "what-if": ("n",),
}
"""By lock, the first word of the names of the handles that it holds."""


def lock_on(handle: Handle, document: Document) -> str | None:
    locked, kind = document.restriction.locked, handle.name.partition(" ")[0]
    if not locked:
        return None
    locks = [handle.lock, *(lock for lock, kinds in _HANDLES.items() if kind in kinds)]
    if kind in ("sweep", "fan"):
        locks.append("strength" if any(s.key == "path.sweep" for s in document.scene.settings) else "offset")
    return next((lock for lock in locks if lock in locked), None)


def lock_hint(lock: str, document: Document) -> str:
    where = "this handout" if lock in restriction_of(document.scene.handout).locked else "this step of the lesson"
    return f"Locked in {where}: {lock}."


def as_allowed(handle: Handle | None, document: Document) -> Handle | None:
    """It can still be pressed: a click selects, and a drag is refused with the way to unlock."""
    if handle is None or (lock := lock_on(handle, document)) is None:
        return handle
    return handle._replace(hint=lock_hint(lock, document), cursor=Qt.CursorShape.ForbiddenCursor)
