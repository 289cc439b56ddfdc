"""This module hides whatever gives the answer away, in every view, and reveals it a pane at a time or all at once."""

from typing import Any

from PySide6.QtCore import QObject

from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.window.presentation.curtain import Curtain


class AnswerCurtains(QObject):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self._tabs, self.hidden, self._locked = tabs, False, False
        self.curtains: dict[str, Curtain] = {}
        """The key is a pane's name, or a view's name for the curtain over its read-out."""
        tabs.built.connect(self._adopt)
        for view in tabs.views.values():
            self._adopt(view)

    def set_hidden(self, hidden: bool, locked: bool = False) -> None:
        """A curtain that is `locked` cannot be clicked away."""
        self.hidden, self._locked = hidden, locked
        for view in self._tabs.views.values():
            self._cover(view)

    def _adopt(self, view: PaneView[Any]) -> None:
        self.curtains |= {each.name: Curtain(view.panes[each.name]) for each in view.declaration.panes if not each.asks}
        self.curtains[view.name] = Curtain(self._tabs.sidebars[view.name].readout.outer)
        self._cover(view)

    def _cover(self, view: PaneView[Any]) -> None:
        for name in (view.name, *view.panes):
            if name in self.curtains:
                self.curtains[name].draw(self.hidden)
                self.curtains[name].setEnabled(not self._locked)
        view.conceal(self.hidden)
