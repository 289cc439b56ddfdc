"""A widget that paints itself has the role `Client`, which VoiceOver leaves out. Here it is given another.

`Graphic` and `StaticText` are an image and a text both to Cocoa and to UI Automation.
"""

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAccessibleWidget, QWidget
from shiboken6 import Shiboken

_interfaces: list[QAccessibleWidget] = []
"""Qt deletes each with its widget. Until then Python must not, as it would once the last reference had gone."""


def set_role(widget: QWidget, role: QAccessible.Role) -> None:
    """Give a widget its role for screen readers.

    Call this last in `__init__`. Qt finds the role by the widget's meta-object, which PySide replaces when a signal is
    first connected to one of the widget's methods.
    """
    interface = QAccessibleWidget(widget, role)
    _interfaces[:] = [*filter(Shiboken.isValid, _interfaces), interface]
    QAccessible.registerAccessibleInterface(interface)
