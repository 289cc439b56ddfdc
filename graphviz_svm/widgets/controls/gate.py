"""A gate links widgets to the name under which a lesson or a handout hides or locks them."""

from collections.abc import Collection

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFormLayout, QWidget

from graphviz_svm.runtime.document import Document

Target = QWidget | QAction


class Gate(QObject):
    """A target is shown if its owner wants that and its control is not hidden, and likewise enabled.

    So the owner calls `show` and `enable` here, and not the target's own methods. A field of a form takes its label
    with it, and must be in the form already. A hidden action loses its shortcut.
    """

    changed = Signal()
    """`showing` may be different."""

    def __init__(
        self, document: Document, control: str | Collection[str], *targets: Target, needs: Collection[str] = ()
    ) -> None:
        """A holder of several controls goes when they all have. A lock on anything that it `needs` greys it too."""
        super().__init__(targets[0])
        self._document, self._needs = document, needs
        self._holder = not isinstance(control, str)
        self._controls = frozenset([control] if isinstance(control, str) else control)
        self._shown, self._enabled = dict.fromkeys(targets, True), dict.fromkeys(targets, True)
        self._hidden = self._locked = False
        document.restricted.connect(self._follow)
        self._follow()

    @staticmethod
    def outermost(panel: QWidget) -> list["Gate"]:
        """Return the gates in this panel, without those that are behind another."""
        gates = [gate for gate in panel.findChildren(Gate) if gate._controls]
        walls = [target for gate in gates for target in gate._shown if isinstance(target, QWidget)]
        return [
            gate
            for gate in gates
            if isinstance(first := gate.parent(), QWidget)
            and not any(wall is not first and wall.isAncestorOf(first) for wall in walls)
        ]

    @property
    def showing(self) -> bool:
        return not self._hidden and any(self._shown.values())

    def show(self, target: Target, shown: bool) -> None:
        if self._shown[target] != shown:
            self._shown[target] = shown
            self._set_visible(target)
            self.changed.emit()

    def enable(self, target: Target, enabled: bool) -> None:
        if self._enabled[target] != enabled:
            self._enabled[target] = enabled
            target.setEnabled(enabled and not self._locked)

    def _follow(self) -> None:
        restriction = self._document.restriction
        hidden = bool(self._controls) and self._controls <= restriction.hidden
        # A fold that is locked must still open.
        locked = not self._holder and not restriction.locked.isdisjoint((*self._controls, *self._needs))
        if locked != self._locked:
            self._locked = locked
            for target, enabled in self._enabled.items():
                target.setEnabled(enabled and not locked)
        if hidden != self._hidden:
            self._hidden = hidden
            for target in self._shown:
                self._set_visible(target)
            self.changed.emit()

    def _set_visible(self, target: Target) -> None:
        visible = self._shown[target] and not self._hidden
        if isinstance(target, QWidget) and (parent := target.parentWidget()):
            layout = parent.layout()
            if isinstance(layout, QFormLayout) and layout.indexOf(target) >= 0:
                layout.setRowVisible(target, visible)
                return
        target.setVisible(visible)
