"""Hints say what to try: one for each view in the status bar, and one over the panes until the line is dragged."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton

from graphviz_svm.runtime.declaration import View
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import Caption
from graphviz_svm.widgets.tabs import Tabs
from graphviz_svm.widgets.workspace import Tool, Workspace
from graphviz_svm.window.commands import TOOLS
from graphviz_svm.window.preferences import preferences

_LINE_EDITS = "Move line", "Turn line", "Move threshold"
_SEEN = "first_hint_seen"


def usual_hint(workspace: Workspace, view: View) -> str:
    if workspace.tool is not Tool.SELECT:
        return TOOLS[workspace.tool][2]
    if workspace.document.restriction.locked:
        return "Some things are locked here. Hover over anything to see whether a drag would move it."
    return view.hint


def first_hint_due() -> bool:
    return str(preferences().value(_SEEN)) != "true"


class FirstHint(QFrame):
    """It shows only where it is true: in Explore, with nothing locked, and not in a presentation."""

    def __init__(self, tabs: Tabs, open_lessons: Callable[[], None]) -> None:
        super().__init__()
        self._tabs, self._document, self._over = tabs, tabs.workspace.document, False
        self.text, self.lessons, self.dismiss = Caption(13), QToolButton(), QToolButton()
        self.text.say("New here? Drag the green line and watch all four panes follow, or let the Lessons guide you.")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 4, 4, 1)
        layout.addWidget(self.text, 1)
        for button, text, run in (
            (self.lessons, "Open the Lessons", open_lessons),
            (self.dismiss, "Dismiss", self._end),
        ):
            button.setObjectName("chip")
            button.setText(text)
            button.clicked.connect(run)
            layout.addWidget(button)
        tabs.add_above(self)
        self._document.history.indexChanged.connect(self._edited)
        self._document.restricted.connect(self._follow)
        tabs.bar.currentChanged.connect(self._follow)
        theme.signals.changed.connect(self._follow)
        self._follow()

    def _edited(self) -> None:
        if not self._over and self._document.history.undoText() in _LINE_EDITS:
            self._end()

    def _end(self) -> None:
        self._over = True
        preferences().setValue(_SEEN, "true")
        self._follow()

    def _follow(self) -> None:
        elsewhere = self._document.restriction or self._tabs.bar.currentIndex() or theme.look().heavy
        self.setVisible(not (self._over or elsewhere))
