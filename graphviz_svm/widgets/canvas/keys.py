"""One table drives the keys of a pane, and fills their part of the shortcut sheet.

The arrows move what is taken by 2 pixels and the crosshair by 8, and a turn is 1°. On the grid, a step is one square or
15°. A held key makes one undo step. A field in which the user types keeps the plain keys, and those for the clipboard,
Select All and Undo.
"""

import re
import sys
from typing import NamedTuple

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
PLAIN, SHIFT, ALT, CTRL = (
    _Modifier.NoModifier,
    _Modifier.ShiftModifier,
    _Modifier.AltModifier,
    _Modifier.ControlModifier,
)
ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
"""These directions are in pixels, which count downwards."""
_PACES = PLAIN, SHIFT, ALT


class Binding(NamedTuple):
    command: str
    text: str
    keys: tuple[Qt.Key, ...]
    modifiers: tuple[Qt.KeyboardModifier, ...] = (PLAIN,)
    """The first is the usual one. The others vary the command."""

    def sequences(self, modifier: Qt.KeyboardModifier) -> list[QKeySequence]:
        return [QKeySequence(QKeyCombination(modifier, key)) for key in self.keys]


BINDINGS = (
    Binding("point", "Take the next point, from left to right. With Shift, the one before", (_Key.Key_P,), _PACES[:2]),
    Binding("handle", "Take your line, or the next handle. With Shift, the one before", (_Key.Key_L,), _PACES[:2]),
    Binding("move", "Move what you have taken, or else the crosshair", tuple(ARROWS), _PACES),
    Binding("turn", "Turn your line anticlockwise, or clockwise", (_Key.Key_PageUp, _Key.Key_PageDown), _PACES),
    Binding("click", "Click at the crosshair, with the present tool", (_Key.Key_Return, _Key.Key_Enter), _PACES[:2]),
    Binding("hold", "Start a drag at the crosshair, or end it", (_Key.Key_Space,), _PACES[:2]),
    Binding("menu", "Right-click at the crosshair", (_Key.Key_M, _Key.Key_Menu)),
    Binding("pan", "Pan", tuple(ARROWS), (CTRL, CTRL | SHIFT)),
    Binding("zoom", "Zoom in or out about the crosshair", (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus), _PACES[:2]),
    Binding("escape", "Abandon the drag, let go, or hide the crosshair", (_Key.Key_Escape,)),
)


def command_for(event: QKeyEvent) -> str | None:
    key, modifiers = event.key(), event.modifiers() & ~_Modifier.KeypadModifier  # macOS counts the arrows as keypad
    return next(
        (binding.command for binding in BINDINGS if key in binding.keys and modifiers in binding.modifiers), None
    )


def pace(event: QKeyEvent) -> float:
    """Shift makes a step coarse, and Alt fine."""
    return 10.0 if event.modifiers() & SHIFT else 0.1 if event.modifiers() & ALT else 1.0


def native(text: str) -> str:
    """Give the keys in a sentence the names that they have on this system's keyboards."""
    if sys.platform != "darwin":
        return text
    return re.sub(r"\bAlt\b", "Option", re.sub(r"\bCtrl\b", "Command", text))


def written(keys: str | QKeySequence) -> str:
    """Write the keys as this system does: "Ctrl+L" is "⌘L" on macOS."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
