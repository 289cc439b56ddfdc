"""Hiding whatever gives the answer away, in every view, and revealing it a pane at a time or all at once."""

from typing import Any

from PySide6.QtCore import QObject

from graphviz_svm.widgets.canvas.view import PaneView
from graphviz_svm.widgets.controls.column import Side
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.window.presentation.curtain import Curtain

QUESTIONS = (
    "line", "feature-input", "feature-plane", "draw-curve", "margin-data", "map-choice", "solutions-fan", "rules-svm",
    "stability-points", "lemmas-points", "experiment-data",
)  # fmt: skip
"""The panes in which the question is put. They stay, without their results. All the others are covered."""


class Answers(QObject):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self._tabs, self.hidden = tabs, False
        self.curtains: dict[str, Curtain] = {}
        """By the name of the pane, or of the view for its read-out."""
        tabs.built.connect(self._adopt)
        for view in tabs.views.values():
            self._adopt(view)

    def set_hidden(self, hidden: bool) -> None:
        self.hidden = hidden
        for view in self._tabs.views.values():
            self._cover(view)

    def _adopt(self, view: PaneView[Any, Any]) -> None:
        covered = {name: Curtain(pane) for name, pane in view.panes.items() if name not in QUESTIONS}
        if isinstance(sidebar := self._tabs.sidebars[view.NAME], Side):
            covered[view.NAME] = Curtain(sidebar.answers)
        self.curtains |= covered
        self._cover(view)

    def _cover(self, view: PaneView[Any, Any]) -> None:
        for name in (view.NAME, *view.panes):
            if name in self.curtains:
                self.curtains[name].draw(self.hidden)
            elif name in view.panes:
                view.panes[name].conceal(self.hidden)
        view.describe_panes()
