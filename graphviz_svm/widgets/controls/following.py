"""This module keeps a panel up to date, at almost no cost to a drag that does not concern it."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.scene import Scene


class _Watch(QObject):
    def __init__(
        self, owner: QObject, document: Document, inputs: Callable[[Scene], object], show: Callable[[], None]
    ) -> None:
        super().__init__(owner)
        self._owner, self._document, self._inputs, self._show = owner, document, inputs, show
        self._seen = inputs(document.scene)
        self._waits = False
        # A box that was ticked, or an item that was chosen, must go back.
        document.refused.connect(self._put_back)

    def check(self) -> None:
        self._waits = self._document.in_gesture and (self._waits or _is_out_of_sight(self._owner))
        if self._waits:
            return
        seen = self._inputs(self._document.scene)
        if seen != self._seen:
            self._seen = seen
            self._show()

    def _put_back(self) -> None:
        if not self._document.in_gesture:
            self._show()


def _is_out_of_sight(panel: QObject) -> bool:
    """Say whether it is no widget, as a menu's commands are not, or is held by one that is hidden.

    The panel itself may be about to show.
    """
    if not isinstance(panel, QWidget):
        return True
    holder = panel.parentWidget()
    return holder is not None and not holder.isVisible()


def on_change(owner: QObject, document: Document, inputs: Callable[[Scene], object], show: Callable[[], None]) -> None:
    """Call `show` now, whenever the `inputs` that it reads from the scene are different, and after a refused edit.

    The user's line cannot be among the inputs. A panel that is out of sight waits for the end of a drag.
    """
    document.changed_beyond_line.connect(_Watch(owner, document, inputs, show).check)
    show()
