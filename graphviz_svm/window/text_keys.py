"""The menus' shortcuts work while text has the focus.

On X11, Qt's one-line boxes claim keys from Emacs, such as Ctrl+E for the end of the line, before the menus see them.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from graphviz_svm.widgets.application import on_focus_change

_Keys = QKeySequence.StandardKey
_EDITING = _Keys.Cut, _Keys.Copy, _Keys.Paste, _Keys.SelectAll, _Keys.Undo, _Keys.Redo


class TextKeys(QObject):
    """This filter watches only text boxes, because a filter on the application would see every event of a drag."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        on_focus_change(self._watch)

    def _watch(self, _: QWidget | None, focus: QWidget | None) -> None:
        if isinstance(focus, QLineEdit):
            focus.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Withhold the box's claim. If no command has the key, the box still gets it."""
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            and not any(map(event.matches, _EDITING))
        )
