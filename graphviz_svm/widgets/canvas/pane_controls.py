"""The widgets of the controls that a picture declares are made here, and follow it from frame to frame."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QComboBox, QHBoxLayout, QMenu, QSizePolicy, QToolButton, QWidget

from graphviz_svm.marks.actions import Action
from graphviz_svm.marks.controls import Button, DropDown, Editor, Menu, Morph, PaneControl, Run
from graphviz_svm.widgets.canvas.buttons import chip
from graphviz_svm.widgets.canvas.morph import MorphControl, MorphPlayer
from graphviz_svm.widgets.canvas.words import plain_label, plain_tip
from graphviz_svm.widgets.controls.editors import editors
from graphviz_svm.widgets.controls.fields import drop_down, row
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.run_button import RunButton
from graphviz_svm.widgets.workspace import Workspace

ROW_HEIGHT = 22


class ControlHost(Protocol):
    """As much of a view as its panes' controls need."""

    workspace: Workspace
    morph: MorphPlayer
    frame: Any


class PaneControls(QWidget):
    """A row of controls. `controls[name]` is a control's widget, which stays, hidden, once it is no longer listed."""

    added = Signal()
    """There is a widget that there was not before."""

    def __init__(self, host: ControlHost, perform: Callable[[Action], None]) -> None:
        super().__init__()
        self._host, self._perform = host, perform
        self._widgets: dict[str, QWidget] = {}
        self._declared: dict[str, Any] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(4)
        self.setFixedHeight(ROW_HEIGHT)

    def __getitem__(self, name: str) -> Any:
        return self._widgets[name]

    @property
    def has_any(self) -> bool:
        return bool(self._widgets)

    def show_controls(self, controls: Sequence[PaneControl]) -> None:
        before, self._declared = self._declared, {control.name: control for control in controls}
        place, added = 0, False
        for control in controls:
            if new := control.name not in self._widgets:
                widget = self._widgets[control.name] = self._make(control)
                widget.setSizePolicy(widget.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Ignored)
                self._row.insertWidget(place, widget)
            self._update(widget := self._widgets[control.name], control, before.get(control.name))
            place, added = self._row.indexOf(widget) + 1, added or new
        for name, widget in self._widgets.items():
            shown = name in self._declared and (self._host.workspace.details or not self._declared[name].rare)
            if added or shown == widget.isHidden():
                widget.setVisible(shown)
        if added:
            self.added.emit()

    def _make(self, control: PaneControl) -> QWidget:
        document, name = self._host.workspace.document, control.name
        match control:
            case Button():
                button = chip(control.text, "", lambda: self._perform(self._declared[name].action))
                button.setCheckable(control.checked is not None)
                button.setProperty("inviting", control.inviting)
                return button
            case Menu():
                button = chip(control.text, control.tip, lambda: None)
                button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                button.setMenu(menu := QMenu(button, toolTipsVisible=True))
                menu.aboutToShow.connect(lambda: self._fill(menu, self._declared[name]))
                return button
            case DropDown():
                box = drop_down(control.label, {}, lambda value: self._perform(self._declared[name].choose(value)))
                box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
                box.setToolTip(plain_tip(control.tip))
                return box
            case Editor(setting, label):
                made = editors(document, setting)
                if isinstance(made[0], QAbstractButton):
                    made[0].setMinimumWidth(made[0].sizeHint().width() + 8)
                widget = row(*([plain_label(label)] if label else []), *made)
                if setting.control:
                    Gate(document, setting.control, *made)
                return widget
            case Morph():
                self._host.morph.milliseconds = control.milliseconds
                return MorphControl(self._host.morph, control.tip)
            case Run(trials):
                run = RunButton(document, trials, chip("", "", lambda: None))
                run.progress.setMaximumWidth(130)
                return row(run.progress, run.button)

    def _update(self, widget: Any, control: PaneControl, before: Any) -> None:
        match control:
            case Button():
                if before is None or (before.text, before.tip) != (control.text, control.tip):
                    widget.setText(control.text)
                    widget.setToolTip(plain_tip(control.tip))
                widget.setEnabled(control.action is not None)
                widget.setChecked(bool(control.checked))
            case DropDown():
                if before is None or before.options != control.options:
                    widget.clear()
                    for value, text in control.options.items():
                        widget.addItem(text, value)
                widget.setCurrentIndex(list(control.options).index(control.value))
            case Morph():
                widget.setEnabled(control.enabled)
            case Run():
                widget.findChild(RunButton).show_frame(self._host.frame)

    def _fill(self, menu: QMenu, declared: Menu) -> None:
        menu.clear()
        for section in declared.sections:
            menu.addSeparator()  # Qt shows none at either end, and only one of several
            for item in section:
                entry = menu.addAction(item.text)
                entry.setObjectName(item.name)
                entry.setToolTip(plain_tip(item.tip))
                entry.setCheckable(item.checked is not None)
                entry.setChecked(bool(item.checked))
                entry.setEnabled(item.action is not None)
                entry.triggered.connect(lambda _=False, action=item.action: self._perform(action))
