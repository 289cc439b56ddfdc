"""A restriction that is not part of the scene, such as that of a lesson's step."""

from collections.abc import Collection

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.controls import CONTROLS, NEVER_HIDDEN, NEVER_LOCKED, Restriction, known


class Restrictions:
    def __init__(self, document: Document) -> None:
        self._document = document

    def show_only(self, names: Collection[str] | None, locked: Collection[str] = ()) -> None:
        """Hide every control but these, or with None hide none. `show_only(None)` lifts the restriction.

        It lasts until the next call, whatever scene is opened. Hiding locks nothing: with "offset" hidden, b can still
        be dragged. An unknown name raises `ValueError`.
        """
        hidden = frozenset() if names is None else frozenset(CONTROLS) - known(names) - NEVER_HIDDEN
        self._document.restrict(Restriction(hidden, known(locked) - NEVER_LOCKED))
