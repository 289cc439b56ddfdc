"""Presentation mode keeps this one row of controls, in place of the menus, the toolbar and the tabs."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QSizePolicy, QToolButton

from graphviz_svm.marks.context import Tool
from graphviz_svm.scene import controls
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.window.presentation.parts import PresentationParts

_TOOLS = Tool.SELECT, Tool.ADD_POSITIVE, Tool.ADD_NEGATIVE, Tool.ERASE


class PresenterBar(QFrame):
    def __init__(self, parts: PresentationParts, hide_answer: QAction, leave: QAction) -> None:
        super().__init__()
        self._tabs, commands = parts.tabs, parts.commands
        self.buttons: dict[QAction, QToolButton] = {}
        self._row = QHBoxLayout(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(1)  # a toolbar folds away what asks for more room than it has
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(2)
        views = QMenu(self)
        views.addActions(list(parts.tabs.bar.entries.values()))
        self.view_button = self._add_menu("View", views)
        self.view_button.setProperty("inviting", True)
        Gate(parts.tabs.workspace.document, controls.TABS, self.view_button)
        Gate(parts.tabs.workspace.document, controls.EXAMPLES, self._add_menu("Examples", parts.examples_menu))
        self._add(parts.lessons.overview, "Lessons")
        for group in (
            commands.modes.values(),
            [commands.tools[tool] for tool in _TOOLS],
            [commands.fit, commands.undo],
        ):
            self._row.addSpacing(8)
            for action in group:
                self._add(action)
        self._row.addStretch()
        for action in (hide_answer, parts.tabs.more, parts.tabs.details, leave):
            self._add(action).setObjectName("chip")
            self._row.addSpacing(3)
        parts.tabs.switched.connect(self._show_view)
        self._show_view()

    def _add(self, action: QAction, text: str = "") -> QToolButton:
        self.buttons[action] = button = QToolButton()
        button.setDefaultAction(action)
        button.setAccessibleName(text or action.iconText())
        if text:
            button.setText(text)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self._row.addWidget(button)
        button.setVisible(action.isVisible())
        action.visibleChanged.connect(self._follow_actions)
        return button

    def _add_menu(self, name: str, menu: QMenu) -> QToolButton:
        button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setObjectName("chip")
        button.setText(f"{name} ▾")
        button.setAccessibleName(name)
        button.setMenu(menu)
        self._row.addWidget(button)
        return button

    def _follow_actions(self) -> None:
        for action, button in self.buttons.items():
            button.setVisible(action.isVisible())

    def _show_view(self) -> None:
        self.view_button.setText(f"{self._tabs.current.declaration.title} ▾")
