"""This module has the actions that edit points and change the view, and puts them in the menus and the toolbar."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from graphviz_svm.marks.context import Tool
from graphviz_svm.model.arrays import Indices
from graphviz_svm.scene import classes, controls, edits, examples
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.fields import TextField
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.pair_control import add_pair_control
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.widgets.workspace import Workspace
from graphviz_svm.window.preferences import preferences

_Keys = QKeySequence.StandardKey
_ZOOM_STEP = 1.4
_ASPECTS = {"auto": "Automatic", "equal": "Equal, with True Angles", "fit": "Each Axis Fits Its Points"}
_HARMLESS = Tool.SELECT, Tool.PAN
_USUAL = Tool.SELECT, Tool.ADD_POSITIVE, Tool.ADD_NEGATIVE, Tool.ERASE
TOOLS = {
    Tool.SELECT: ("Select", "V", "Drag a line, a point or a marker, or select points."),
    Tool.PAN: ("Pan", "H", "Drag to move the view. With any tool, the right or middle button does the same."),
    Tool.ADD_POSITIVE: ("Add +", "A", "Click to add a point of class +1."),
    Tool.ADD_NEGATIVE: ("Add −", "S", "Click to add a point of class −1."),
    Tool.SPRAY_POSITIVE: ("Spray +", "Shift+A", "Hold the button down to spray points of class +1."),
    Tool.SPRAY_NEGATIVE: ("Spray −", "Shift+S", "Hold the button down to spray points of class −1."),
    Tool.ERASE: ("Erase", "X", "Click or sweep over points to delete them."),
    Tool.FLIP: ("Flip", "F", "Click or sweep over points to give them the other class."),
}


def action(
    parent: QWidget,
    text: str,
    run: Callable[[], object],
    keys: str | _Keys | tuple[str | _Keys, ...] = (),
    icon: str = "",
) -> QAction:
    """Make an action and add it to `parent`. A standard key brings every shortcut that this system has for it."""
    made = QAction(text, parent)
    made.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would guess one from the text
    sequences: list[QKeySequence] = []
    for key in keys if isinstance(keys, tuple) else (keys,):
        more = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        sequences += [sequence for sequence in more if sequence not in sequences]
    made.setShortcuts(sequences)
    if icon:
        made.setIcon(theme.icon(icon))

    def trigger() -> None:
        # A shortcut or a toolbar button takes no focus, so what is being typed would be left out, even of a save.
        if isinstance(field := QApplication.focusWidget(), TextField):
            field.commit()
        run()

    made.triggered.connect(lambda: trigger())
    parent.addAction(made)
    return made


def _menu_button(name: str) -> QToolButton:
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setAccessibleName(name)
    return button


class Commands(QObject):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        document, make = workspace.document, partial(action, window)

        self.undo = make("Undo", document.undo, _Keys.Undo, "undo")
        self.redo = make("Redo", document.redo, (_Keys.Redo, "Ctrl+Shift+Z", "Ctrl+Y"), "redo")
        for command in (self.undo, self.redo):
            command.setObjectName("history")
        self.select_all = make(
            "Select &All", lambda: workspace.select(np.arange(len(workspace.scene.points))), _Keys.SelectAll
        )
        self.delete = make("&Delete", partial(self._on_selection, "Delete points", edits.remove_points))
        self.delete.setShortcuts([QKeySequence(Qt.Key.Key_Delete), QKeySequence(Qt.Key.Key_Backspace)])
        self.flip = make("Flip Class", partial(self._on_selection, "Flip class", edits.flip_points), "Shift+F")
        self.set_aside = make("Set Aside", partial(self._on_selection, "Set points aside", edits.set_aside), "Shift+X")
        self.bring_back = make("Bring Back All Points", lambda: document.edit("Bring points back", edits.bring_back))
        self.new_class = make("New Class", self._add_class)
        self.remove_classes = make(
            "Remove Empty Classes", lambda: document.edit("Remove empty classes", classes.remove_empty_classes)
        )

        self.tools = {
            tool: make(text, partial(workspace.set_tool, tool), keys, tool.value)
            for tool, (text, keys, _) in TOOLS.items()
        }
        for tool, (_, keys, hint) in TOOLS.items():
            self.tools[tool].setToolTip(f"{hint} ({keys})")
        self.snap = make("Snap to Grid", lambda: workspace.show(snap=not workspace.display.snap), "G", "snap")
        self.snap.setToolTip("Snap points and lines to the corners of the squares. (G)")
        self.modes = {
            dimension: make(f"{dimension}-D", partial(self._set_dimension, dimension), f"Ctrl+{dimension}")
            for dimension in (1, 2)
        }
        self.modes[1].setToolTip("A number line. The second coordinate is kept for when you come back.")
        self.modes[2].setToolTip("The plane.")
        self.aspects = {aspect: make(text, partial(workspace.show, aspect=aspect)) for aspect, text in _ASPECTS.items()}
        for choices in (self.tools.values(), self.modes.values(), self.aspects.values(), [self.snap]):
            group = QActionGroup(self)
            group.setExclusive(len(choices) > 1)
            for choice in choices:
                choice.setCheckable(True)
                group.addAction(choice)

        self.fit = make("Fit to Points", workspace.fit, "Ctrl+0", "fit")
        self.fit.setIconText("Fit")
        self.zoom_in = make("Zoom In", lambda: workspace.zoom(_ZOOM_STEP), (_Keys.ZoomIn, "Ctrl+="))
        self.zoom_out = make("Zoom Out", lambda: workspace.zoom(1 / _ZOOM_STEP), _Keys.ZoomOut)

        self.aspects[workspace.display.aspect].setChecked(True)
        workspace.display_changed.connect(lambda: self.aspects[workspace.display.aspect].setChecked(True))

        self.fractions = make("Exact Values as Fractions", self._switch_fractions)
        self.fractions.setCheckable(True)
        self.fractions.setChecked(bool(preferences().value("fractions", True, bool)))
        workspace.fractions = self.fractions.isChecked()

        self._rare_button = _menu_button("Other tools")
        self._rare_button.setText("⋯")
        self._rare_button.setToolTip("Pan, spray, flip, the grid, and Fit.")
        self._rare_button.setCheckable(True)
        self.point_menu = QMenu(window)
        self.point_menu.addActions([self.flip, self.set_aside, self.delete, self.bring_back, self.select_all, self.fit])
        editing = [choice for tool, choice in self.tools.items() if tool not in _HARMLESS]
        on_points = self.delete, self.flip, self.set_aside, self.bring_back, self.new_class, self.remove_classes
        self._gate = Gate(document, controls.TOOLS, *editing, *on_points, needs=[controls.POINTS])
        Gate(document, [controls.TOOLS], *(self.tools[tool] for tool in _HARMLESS))
        Gate(document, controls.DIMENSION, *self.modes.values())
        for signal in (document.history.indexChanged, workspace.selection_changed, workspace.tool_changed):
            signal.connect(self._refresh)
        document.restricted.connect(self._refresh)
        on_change(self, document, lambda scene: (scene.points, scene.dimension, scene.class_names), self._refresh)
        on_change(self, document, lambda scene: scene.points.pairing, self._colour_tools)

    def fill_edit_menu(self, menu: QMenu) -> None:
        menu.addActions([self.undo, self.redo])
        menu.addSeparator()
        menu.addActions([self.select_all, self.flip, self.set_aside, self.delete, self.bring_back])
        menu.addActions([self.new_class, self.remove_classes])

    def fill_tools_menu(self, menu: QMenu) -> None:
        menu.addActions(list(self.tools.values()))
        menu.addSeparator()
        menu.addAction(self.snap)

    def fill_view_menu(self, menu: QMenu) -> None:
        menu.addActions(list(self.modes.values()))
        menu.addSeparator()
        menu.addActions([self.fit, self.zoom_in, self.zoom_out])
        menu.addMenu("Aspect").addActions(list(self.aspects.values()))
        menu.addSeparator()
        menu.addAction(self.fractions)

    def toolbar(self, examples_menu: QMenu, open_action: QAction, last: QWidget) -> QToolBar:
        bar = QToolBar("Tools", movable=False, iconSize=QSize(18, 18))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        document, rare = self._workspace.document, QMenu(bar)
        rare.addActions([choice for tool, choice in self.tools.items() if tool not in _USUAL])
        rare.addSeparator()
        rare.addActions([self.snap, self.fit])
        self._rare_button.setMenu(rare)
        bar.addActions([self.tools[tool] for tool in _USUAL])
        bar.addWidget(self._rare_button)
        self.pair = add_pair_control(bar, document)
        Gate(document, [controls.DIMENSION], bar.addSeparator())
        bar.addActions(list(self.modes.values()))
        bar.addSeparator()
        button = _menu_button("Examples")
        button.setText("Examples ▾")
        button.setIcon(theme.icon("examples"))
        button.setMenu(examples_menu)
        Gate(document, controls.EXAMPLES, bar.addWidget(button), examples_menu.menuAction())
        bar.addAction(open_action)
        bar.addSeparator()
        bar.addActions([self.undo, self.redo])
        bar.addWidget(gap := QWidget())
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        bar.addWidget(last)
        return bar

    def _switch_fractions(self) -> None:
        self._workspace.fractions = self.fractions.isChecked()
        preferences().setValue("fractions", self.fractions.isChecked())
        for view in self._window.findChildren(PaneView):
            view.show_frame(view.frame)

    def _on_selection(self, text: str, edit: Callable[[Scene, Indices], Scene]) -> None:
        self._workspace.document.edit(text, lambda scene: edit(scene, self._workspace.selection))

    def _add_class(self) -> None:
        if self._workspace.document.edit("New class", classes.add_class):
            self._workspace.set_tool(Tool.ADD_POSITIVE)

    def _set_dimension(self, dimension: int) -> None:
        if dimension != self._workspace.scene.dimension:
            self._workspace.document.edit(
                f"Switch to {dimension}-D", lambda scene: examples.with_dimension(scene, dimension), anew=True
            )
            self._refresh()  # it may have been refused

    def _colour_tools(self) -> None:
        for tool, command in self.tools.items():
            command.setIcon(theme.icon(tool.value, self._workspace.document.scene.points.pairing))

    def _refresh(self) -> None:
        workspace, history = self._workspace, self._workspace.document.history
        for command, word, possible, text in (
            (self.undo, "Undo", history.canUndo(), history.undoText()),
            (self.redo, "Redo", history.canRedo(), history.redoText()),
        ):
            command.setEnabled(possible)
            command.setText(f"{word} {text}".strip())
            command.setIconText(word)
        for command in (self.delete, self.flip, self.set_aside):
            self._gate.enable(command, len(workspace.selection) > 0)
        self._gate.enable(self.bring_back, bool(workspace.scene.points.set_aside.any()))
        self._gate.show(self.remove_classes, workspace.scene.multiclass)
        self._gate.enable(self.remove_classes, bool(classes.empty_classes(workspace.scene)))
        hidden, locked = workspace.document.restriction.hidden, workspace.document.restriction.locked
        barred = controls.TOOLS in hidden or (
            workspace.tool not in _HARMLESS and locked & {controls.TOOLS, controls.POINTS}
        )
        if barred and workspace.tool != Tool.SELECT:
            workspace.set_tool(Tool.SELECT)
        self.tools[workspace.tool].setChecked(True)
        self._rare_button.setChecked(workspace.tool not in _USUAL)
        self.modes[workspace.scene.dimension].setChecked(True)
        self.snap.setChecked(workspace.display.snap)
