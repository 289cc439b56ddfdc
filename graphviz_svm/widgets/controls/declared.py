"""The widgets of declared controls are made here, and follow their declarations from frame to frame."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSlider,
    QToolButton,
    QWidget,
)

from graphviz_svm.marks import controls as declared
from graphviz_svm.marks.actions import Action
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.controls.editors import editors
from graphviz_svm.widgets.controls.fields import EditSlider, TextField, drop_down
from graphviz_svm.widgets.controls.morph import MorphControl, MorphPlayer
from graphviz_svm.widgets.controls.run_button import RunButton
from graphviz_svm.widgets.text.buttons import SymbolBox, chip
from graphviz_svm.widgets.text.words import plain_label, plain_tip, set_tip
from graphviz_svm.widgets.workspace import Workspace

ROW_HEIGHT = 22
"""The height in pixels of a pane's controls."""


class ControlHost(Protocol):
    """As much of a view as its controls need."""

    workspace: Workspace
    morph: MorphPlayer
    frame: Any


class DeclaredControls:
    """The widgets of one pane or one sidebar. `controls[key]` is a control's main widget."""

    def __init__(self, host: ControlHost, perform: Callable[[Action], None], small: bool) -> None:
        """A pane's buttons are `small`."""
        self._host, self._perform, self._small = host, perform, small
        self._declared: dict[str, Any] = {}
        self.widgets: dict[str, list[Any]] = {}
        """Each control's widgets, by its key. A number can have a field and a slider."""

    def __getitem__(self, key: str) -> Any:
        return self.widgets[key][0]

    def make(self, control: declared.Widget) -> list[Any]:
        self.widgets[control.key] = made = self._make(control)
        return made

    def update(self, control: declared.Widget, shown: bool = True) -> None:
        before, widgets = self._declared.get(control.key), self.widgets[control.key]
        self._declared[control.key] = control
        widget, shown, enabled = widgets[0], shown and control.shown, control.enabled
        idle = None
        match control:
            case declared.Button():
                if before is None or (before.text, before.tip) != (control.text, control.tip):
                    widget.setText(control.text)
                    set_tip(widget, control.tip)
                widget.setChecked(bool(control.checked))
                enabled = enabled and control.action is not None
            case declared.DropDown():
                if before is None or before.options != control.options:
                    widget.clear()
                    for value, text in control.options.items():
                        widget.addItem(text, value)
                widget.setCurrentIndex(list(control.options).index(control.value))
            case declared.Editor(setting) if self._small and setting.control:  # a sidebar's row has a gate
                restriction = self._host.workspace.document.restriction
                shown, enabled = (
                    shown and setting.control not in restriction.hidden,
                    enabled and setting.control not in restriction.locked,
                )
            case declared.TextBox():
                widget.display(control.text)
            case declared.Slider():
                widget.display(control.value)
            case declared.Text():
                widget.setText(control.text)
            case declared.Morph() if control != before:
                widget.follow(control)
            case declared.Run():
                run = widget.findChild(RunButton)
                run.show_frame(self._host.frame)
                enabled = enabled and run.button.isEnabled()
                idle = run.progress if self._small and not run.running else None  # a pane has no room for an idle bar
        for each in widgets:
            each.setEnabled(enabled)
            visible = shown and each is not idle
            if before is None or visible == each.isHidden():
                each.setVisible(visible)

    def _make(self, control: declared.Widget) -> list[Any]:
        document, key = self._host.workspace.document, control.key
        widget: Any
        match control:
            case declared.Button():
                widget = SymbolBox() if isinstance(control, declared.CheckBox) else self._button()
                widget.clicked.connect(lambda: self._perform(self._declared[key].action))
                widget.setCheckable(control.checked is not None)
                widget.setProperty("inviting", control.inviting)
            case declared.Menu():
                widget = chip(control.text, control.tip)
                widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                widget.setMenu(menu := QMenu(widget, toolTipsVisible=True))
                menu.aboutToShow.connect(lambda: self._fill(menu, self._declared[key]))
            case declared.DropDown():
                widget = drop_down(control.label, {}, lambda value: self._perform(self._declared[key].choose(value)))
                widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
                set_tip(widget, control.tip)
            case declared.Editor(setting, placeholder):
                made: list[Any] = editors(document, setting)
                if placeholder:
                    made[0].setPlaceholderText(placeholder)
                if self._small and isinstance(made[0], SymbolBox):
                    made[0].setMinimumWidth(made[0].sizeHint().width() + 8)
                if self._small and isinstance(made[0], QComboBox):
                    made[0].setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
                if self._small and isinstance(made[-1], QSlider):
                    made[-1].setMaximumWidth(70)
                return made
            case declared.TextBox():
                widget = TextField(
                    document, control.name, control.tip, lambda scene, text: self._declared[key].sets(scene, text)
                )
                if control.width:
                    widget.setFixedWidth(control.width)
            case declared.Slider():
                widget = EditSlider(
                    document, control.name, control.ends, lambda scene, at: self._declared[key].sets(scene, at)
                )
                set_tip(widget, control.tip)
            case declared.Text():
                widget = plain_label(wrap=control.small)
                if control.small:
                    widget.setFont(theme.font(11))
            case declared.Morph():
                widget = MorphControl(self._host.morph, control)
            case declared.Run(trials):
                run = RunButton(document, trials, button := self._button())
                if isinstance(button, QToolButton):
                    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
                    run.progress.setFixedWidth(110)
                return [run.button, run.progress]
        return [widget]

    def _button(self) -> QAbstractButton:
        return chip("", "") if self._small else QPushButton()

    def _fill(self, menu: QMenu, control: declared.Menu) -> None:
        menu.clear()
        for section in control.sections:
            menu.addSeparator()  # Qt shows none at either end, and only one of several
            for item in section:
                entry = menu.addAction(item.text)
                entry.setObjectName(item.name)
                entry.setToolTip(plain_tip(item.tip))
                entry.setCheckable(item.checked is not None)
                entry.setChecked(bool(item.checked))
                entry.setEnabled(item.action is not None)
                entry.triggered.connect(lambda _=False, action=item.action: self._perform(action))


class PaneControls(QWidget):
    """The row of a pane's controls. One that its picture no longer lists is hidden."""

    added = Signal()
    """There is a widget that there was not before."""

    def __init__(self, host: ControlHost, perform: Callable[[Action], None]) -> None:
        super().__init__()
        self._workspace, self._controls = host.workspace, DeclaredControls(host, perform, small=True)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(4)
        self.setFixedHeight(ROW_HEIGHT)

    def __getitem__(self, key: str) -> Any:
        return self._controls[key]

    @property
    def widgets(self) -> dict[str, list[Any]]:
        return self._controls.widgets

    def show_controls(self, controls: Sequence[declared.Widget]) -> None:
        count, keys = len(self.widgets), [control.key for control in controls]
        for index, control in enumerate(controls):
            if keys[index] not in self.widgets:
                place = max(map(self._row.indexOf, self.widgets[keys[index - 1]])) + 1 if index else 0
                made = self._controls.make(control)
                if isinstance(control, declared.Run):  # the bar comes first, so that Stop is where Run was
                    made = made[::-1]
                for widget in reversed(made):
                    widget.setSizePolicy(widget.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Ignored)
                    self._row.insertWidget(place, widget)
            self._controls.update(control, self._workspace.display.details or not control.rare)
        for key in self.widgets.keys() - keys:
            for widget in self.widgets[key]:
                widget.hide()
        if len(self.widgets) > count:
            self.added.emit()
