"""This widget shows one view at a time, with its key controls or its sidebar. A view is built when first shown."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QWidget

from graphviz_svm.runtime.declaration import View
from graphviz_svm.scene import controls
from graphviz_svm.scene.ordinary import is_weighted
from graphviz_svm.scene.saved import Display
from graphviz_svm.widgets.controls.fields import stack
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.key_controls import KeyControls
from graphviz_svm.widgets.navigation import Heading, Navigation
from graphviz_svm.widgets.sidebar import Sidebar
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.widgets.workspace import Workspace

SIDEBAR_WIDTH = 312
_WIDTHS = 1054, SIDEBAR_WIDTH


class _Sidebars(dict[str, Sidebar]):
    """Each view's sidebar is built when it is first asked for, since a view's first picture has none."""

    def __init__(self, build: Callable[[str], Sidebar]) -> None:
        self._build = build

    def __missing__(self, name: str) -> Sidebar:
        return self.setdefault(name, self._build(name))


class Tabs(QSplitter):
    built = Signal(object)
    """This view has just been built."""
    switched = Signal()
    navigated = Signal()
    """The user, and not a file or a lesson, has gone to another view."""

    def __init__(self, workspace: Workspace, declarations: Mapping[str, View]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.workspace, self._declarations = workspace, declarations
        self.views: dict[str, PaneView[Any]] = {}
        self.sidebars = _Sidebars(self._build_sidebar)
        self.key_controls: dict[str, KeyControls] = {}
        self.more, self.details = QAction("More", self, checkable=True), QAction("Details", self, checkable=True)
        self.more.setToolTip("Show all of this view's panes.")
        self.details.setToolTip("Show the formulas, the tables and the rarer controls.")
        self.more.toggled.connect(lambda more: workspace.show(more=more))
        self.details.toggled.connect(self._arrange)
        self.bar, self.heading = Navigation(declarations, (self.more, self.details)), Heading()
        """The window puts the bar across its whole width, so that it stays still when the sidebar comes."""
        self._teaching, self._gates = False, dict[str, list[Gate]]()
        self._taught_details = True
        self._enlarged: dict[str, str | None] = {}
        """Each view was left with this pane enlarged."""
        self._solver = ThreadPoolExecutor(1, thread_name_prefix="solver")
        """The views share a thread, because the memory that one thread frees is not always used by another."""
        self._pages, self._sides = QStackedWidget(), QStackedWidget()
        self.bar.chosen.connect(self.go_to)
        workspace.view_wanted.connect(self._follow_link)
        workspace.display_changed.connect(self._follow_display)
        left = QWidget()
        self._column = stack(left, (0, 0, 0, 0), 0, self.heading)
        self._column.addWidget(self._pages, 1)
        self.addWidget(left)
        self.addWidget(self._sides)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self.setSizes(_WIDTHS)
        Gate(workspace.document, controls.TABS, self.bar.chapters)
        on_change(self, workspace.document, lambda scene: (is_weighted(scene), scene.dimension), self._show_heading)

    @property
    def current(self) -> PaneView[Any]:
        return self.views[self._name]

    @property
    def _name(self) -> str:
        return self.workspace.display.tab

    def show_view(self, name: str) -> PaneView[Any]:
        if name not in self.views:
            self._build(name)
        if name == self._name:
            self._show_current()
        else:
            self._enlarged[self._name] = self.workspace.display.enlarged
            self.workspace.show(tab=name, enlarged=self._enlarged.get(name))
        return self.views[name]

    def saved_display(self) -> Display:
        """Return what a scene file holds. That has the user's own switch for Details, which a lesson may override."""
        return replace(self.workspace.display, details=self.details.isChecked())

    def restore_display(self, display: Display) -> None:
        """Show a scene as its file says. More and Details are turned on, but never off."""
        workspace = self.workspace
        workspace.show(
            camera=display.camera or workspace.camera,
            aspect=display.aspect,
            snap=display.snap,
            offsets=display.offsets,
            hidden=display.hidden,
            more=display.more or workspace.display.more,
        )
        self.details.setChecked(display.details or self.details.isChecked())
        self.show_view(display.tab)
        workspace.show(enlarged=display.enlarged, morph=display.morph)  # last, as a view may have its own start

    def _follow_display(self, changed: set[str]) -> None:
        if "tab" in changed:
            self.show_view(self._name)
        elif changed & {"more", "panes", "enlarged"}:
            self.current.arrange()
        if "more" in changed:
            self.more.setChecked(self.workspace.display.more)
            self._arrange()

    def _show_current(self) -> None:
        name, view = self._name, self.current
        view.arrange()
        self.workspace.start_morph_at(view.declaration.morph.start)
        self._arrange()
        self.bar.show_current(name)
        self._show_heading()
        for each in self.views.values():  # or a wide view that is not shown would push the window off a small screen
            each.setSizePolicy(*[QSizePolicy.Policy.Preferred if each is view else QSizePolicy.Policy.Ignored] * 2)
        self._pages.setCurrentWidget(view)
        self.workspace.document.holds_lambda = view.declaration.holds_lambda
        if self.isVisible():
            next(pane for pane in view.panes.values() if pane.isVisible()).plot.setFocus()
        self.switched.emit()

    def _show_heading(self) -> None:
        scene = self.workspace.scene
        self.heading.show_view(self._declarations[self._name], is_weighted(scene), scene.dimension)

    def _build(self, name: str) -> None:
        view = PaneView[Any](self.workspace, self._declarations[name], self._solver)
        self.views[name], self.key_controls[name] = view, KeyControls(view)
        self._pages.addWidget(view)
        self._column.insertWidget(self._column.indexOf(self._pages) + 1, self.key_controls[name])
        Gate(self.workspace.document, controls.PANE_BUTTONS, *(pane.controls for pane in view.panes.values()))
        self.built.emit(view)

    def _build_sidebar(self, name: str) -> Sidebar:
        self._sides.addWidget(sidebar := Sidebar(self.views[name]))
        self._gates[name] = Gate.outermost(sidebar)
        for gate in self._gates[name]:
            gate.changed.connect(self._fit_sidebar)
        return sidebar

    def shut_down(self) -> None:
        self.current.scheduler.suspend()  # or the hidden views would wait for its job
        for view in self.views.values():
            view.shut_down()

    def go_to(self, name: str) -> None:
        """Show the view that the user has asked for."""
        if name != self._name:
            self.show_view(name)
            self.navigated.emit()

    def step(self, step: int) -> None:
        """Go to the next view or the one before, wrapping round at the ends."""
        names = list(self._declarations)
        self.go_to(names[(names.index(self._name) + step) % len(names)])

    def set_teaching(self, teaching: bool, details: bool = True) -> None:
        """A lesson asks its own questions, and chooses the panes, the controls and the panes' `details`."""
        self._teaching = self.workspace.teaching = teaching
        self._taught_details = details
        for part in (self.bar, self.heading):
            part.setVisible(not teaching)
        self._arrange()

    def _arrange(self) -> None:
        details = self.details.isChecked() or self._teaching
        self.workspace.show(details=self._taught_details if self._teaching else details)
        more = self.workspace.display.more
        for name, view in self.views.items():
            wanted = bool(view.declaration.key_controls) and (more or not view.declaration.key_controls_wait)
            self.key_controls[name].setVisible(name == self._name and not details and wanted)
        self._fit_sidebar()

    def add_below(self, strip: QWidget) -> None:
        self._column.addWidget(strip)

    def add_above(self, strip: QWidget) -> None:
        """Put a strip over the tabs and the panes. The sidebar keeps its height."""
        self._column.insertWidget(0, strip)

    def _follow_link(self, name: str) -> None:
        document = self.workspace.document
        if controls.TABS in document.restriction.hidden | document.restriction.locked:  # there would be no way back
            title = self._declarations[name].title
            document.refused.emit(f"That is in the view “{title}”, and the other views are locked here.")
        else:
            self.show_view(name)

    def _fit_sidebar(self) -> None:
        """A sidebar with nothing in it gives its room to the panes."""
        wanted = self.workspace.display.details or self._teaching
        if wanted and self._name in self.views:
            self._sides.setCurrentWidget(self.sidebars[self._name])
        gates = self._gates.get(self._name, [])
        self._sides.setVisible(wanted and (not gates or any(gate.showing for gate in gates)))
