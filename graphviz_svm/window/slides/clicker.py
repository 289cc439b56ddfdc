"""While slides are presented, the keys that turn them go to nothing else, whatever has the focus."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from graphviz_svm.widgets.application import on_focus_change

_FORWARD, _BACK = ("PgDown", "Right", "Down", "Space"), ("PgUp", "Left", "Up")


class Clicker(QObject):
    """A widget claims a key from a shortcut by accepting its override, so the one with the focus never sees that."""

    def __init__(self, forward: QAction, back: QAction) -> None:
        super().__init__(forward)
        self._forward, self._back = forward, back
        on_focus_change(self._follow_focus)

    def take_keys(self, paging: bool, all_keys: bool) -> None:
        """Take Page Up and Page Down if `paging`, and the arrows and the space bar too with `all_keys`."""
        for command, keys in ((self._forward, _FORWARD), (self._back, _BACK)):
            taken = keys if all_keys else keys[:1]
            command.setEnabled(paging)
            command.setShortcuts([QKeySequence(key) for key in taken] if paging else [])
        self._follow_focus(None, QApplication.focusWidget())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if isinstance(watched, QLineEdit) and watched.isModified():  # a half-typed number needs its arrows
            return False
        return QKeySequence(event.keyCombination()) in (*self._forward.shortcuts(), *self._back.shortcuts())

    def _follow_focus(self, before: QWidget | None, focus: QWidget | None) -> None:
        if before is not None:
            before.removeEventFilter(self)
        if focus is not None and self._forward.isEnabled():
            focus.installEventFilter(self)
