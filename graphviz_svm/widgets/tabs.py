"""Each view has a tab and its own sidebar. A view is built when it is first shown."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from graphviz_svm.runtime.declaration import View
from graphviz_svm.scene import controls
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.sidebar import Sidebar
from graphviz_svm.widgets.view import PaneView, make_view
from graphviz_svm.widgets.workspace import Workspace

SIDEBAR_WIDTH = 312
_WIDTHS = 1054, SIDEBAR_WIDTH


class Tabs(QSplitter):
    built = Signal(object)
    """This view has just been built."""
    switched = Signal()

    def __init__(self, workspace: Workspace, declarations: Mapping[str, View]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.workspace, self._declarations, self._names = workspace, declarations, list(declarations)
        self.views: dict[str, PaneView[Any]] = {}
        self.sidebars: dict[str, Sidebar[Any]] = {}
        self.bar, self._pages, self._sides = QTabBar(), QStackedWidget(), QStackedWidget()
        self._collapsed = False
        self.bar.setObjectName("views")
        self.bar.setAccessibleName("Views")
        self.bar.setExpanding(False)
        self.bar.setDrawBase(False)
        for declaration in declarations.values():
            self.bar.addTab(declaration.title)
        self.bar.currentChanged.connect(lambda index: self.show_view(self._names[index]))
        workspace.view_wanted.connect(self._follow_link)
        workspace.document.refused.connect(self._put_back)
        self._gates: dict[str, list[Gate]] = {}
        left = QWidget()
        column = self._column = QVBoxLayout(left)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.bar)
        column.addWidget(self._pages, 1)
        self.addWidget(left)
        self.addWidget(self._sides)
        self.setCollapsible(0, False)
        self.setStretchFactor(0, 1)
        self.setSizes(_WIDTHS)
        Gate(workspace.document, controls.TABS, self.bar)

    @property
    def current(self) -> PaneView[Any]:
        return self.views[self._names[self.bar.currentIndex()]]

    def show_view(self, name: str) -> PaneView[Any]:
        if name not in self.views:
            view = make_view(self.workspace, declaration := self._declarations[name])
            sidebar = declaration.load(declaration.sidebar) if declaration.sidebar else Sidebar
            self.views[name], self.sidebars[name] = view, sidebar(view)
            self._pages.addWidget(view)
            self._sides.addWidget(self.sidebars[name])
            Gate(self.workspace.document, controls.PANE_BUTTONS, *(pane.controls for pane in view.panes.values()))
            self._gates[name] = Gate.outermost(self.sidebars[name])
            for gate in self._gates[name]:
                gate.changed.connect(self._fit_sidebar)
            self.built.emit(view)
        self.bar.setCurrentIndex(self._names.index(name))
        self._pages.setCurrentWidget(self.views[name])
        self._sides.setCurrentWidget(self.sidebars[name])
        self._fit_sidebar()
        self.workspace.document.holds_lambda = self.views[name].declaration.holds_lambda
        if self.isVisible() and not self.bar.hasFocus():  # the arrow keys go on along the tabs
            next(pane for pane in self.views[name].panes.values() if pane.isVisible()).plot.setFocus()
        self.switched.emit()
        return self.views[name]

    def step(self, step: int) -> None:
        """Go to the next view or the one before, wrapping round at the ends."""
        self.bar.setCurrentIndex((self.bar.currentIndex() + step) % self.bar.count())

    def add_below(self, strip: QWidget) -> None:
        self._column.addWidget(strip)

    def add_above(self, strip: QWidget) -> None:
        """Put a strip over the tabs and the panes. The sidebar keeps its height."""
        self._column.insertWidget(0, strip)

    def _put_back(self) -> None:
        """A box in a pane's header may have been ticked for an edit that a lock then refused."""
        document = self.workspace.document
        if document.restriction.locked and not document.in_gesture:
            self.current.show_frame(self.current.frame)

    def _follow_link(self, name: str) -> None:
        document = self.workspace.document
        if controls.TABS in document.restriction.hidden | document.restriction.locked:  # there would be no way back
            title = self._declarations[name].title
            document.refused.emit(f"That is in the view “{title}”, and the other views are locked here.")
        else:
            self.show_view(name)

    def _fit_sidebar(self) -> None:
        """A sidebar with nothing in it gives its room to the panes."""
        gates = self._gates.get(self._names[self.bar.currentIndex()], [])
        empty = bool(gates) and not any(gate.showing for gate in gates)
        if empty != self._collapsed:
            self._sides.setHidden(empty)
        self._collapsed = empty
