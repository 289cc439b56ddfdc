"""A sidebar shows the rows and the read-out that its view declares."""

from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel, QScrollArea, QWidget

from graphviz_svm.marks import sidebar as declared
from graphviz_svm.marks.actions import Action
from graphviz_svm.pictures.view import readout_of, rows_of
from graphviz_svm.widgets.controls.declared import DeclaredControls
from graphviz_svm.widgets.controls.fields import Collapsible, form, row, stack
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.scene_controls import DomainControls, SampleControls
from graphviz_svm.widgets.controls.strength_controls import StrengthControls
from graphviz_svm.widgets.controls.weight_controls import WeightControls
from graphviz_svm.widgets.readout_panel import ReadoutPanel
from graphviz_svm.widgets.view import PaneView


class Sidebar(QScrollArea):
    """Details shows it. It scrolls only where the screen is too low for its rows."""

    def __init__(self, view: PaneView[Any]) -> None:
        super().__init__(widgetResizable=True)
        self.view, self.workspace, self.document = view, view.workspace, view.workspace.document
        self.controls = DeclaredControls(view, self._perform, small=False)
        self.panels: dict[str, Any] = {}
        """The shared panels, by the first word of their names: "kernel", "strength", "weights", "rule" and so on."""
        self.folds: dict[str, Collapsible] = {}
        """Each fold, by the first word of its panel's name."""
        self._gates: dict[int, tuple[Gate, QWidget]] = {}
        self._urgent: set[int] = set()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = QWidget()
        self.setWidget(self._page)
        body = stack(self._page, (3, 7, 6, 0), 5, rows := QWidget())
        self._form = form(rows)

        context = view.context()
        for index, each in enumerate(rows_of(view.declaration, view.frame, context)):
            self._add(index, each)
        rows.setVisible(self._form.rowCount() > 0)
        self.readout = ReadoutPanel(self.workspace, readout_of(view.declaration, view.frame, context), self._perform)
        body.addWidget(self.readout.outer, 1)
        body.addStretch()  # for when the read-out is hidden
        self.readout.add_gate()
        view.frame_changed.connect(self._follow)
        self.document.changed.connect(self._follow_edit)
        self.document.restricted.connect(self._show_rows)
        self._show_rows()
        self._follow()

    def _add(self, index: int, entry: declared.Row | declared.Panel | declared.Fold) -> None:
        if isinstance(entry, declared.Row):
            made = [widget for control in entry.controls for widget in self.controls.make(control)]
            widget = row(*made)
            if entry.label is None:
                self._form.addRow(widget)
            else:
                self._form.addRow(entry.label, widget)
            self._gates[index] = Gate(self.document, entry.gate, widget, needs=entry.needs), widget
        elif isinstance(entry, declared.Fold):
            self._add_panel(entry.panel, form(body := QWidget()))
            fold = self.folds[_first_word(entry.panel)] = Collapsible(entry.title, body)
            self._form.addRow(fold)
            self._gates[index] = Gate(self.document, entry.gate, fold), fold
        else:
            self._add_panel(entry, self._form)

    def _add_panel(self, name: declared.Panel, rows: QFormLayout) -> None:
        document, view = self.document, self.view.declaration
        panel: Any
        if name == "kernel":
            panel = KernelControls(document, rows, view.uses_kernel)
        elif name in ("strength", "strength in full"):
            panel = StrengthControls(document, rows, brief=name == "strength", offer_hard=view.ordinary)
            if view.ordinary:
                self.panels["weights"] = WeightControls(document, rows)
        elif name in ("rule", "rule without b"):
            panel = RuleControls(document, rows, with_offset=name == "rule")
        elif name in ("domain", "sample"):
            rows.addRow(panel := DomainControls(document) if name == "domain" else SampleControls(document))
        else:
            from graphviz_svm.widgets.controls.truth_controls import TruthControls  # the first screen has none

            rows.addRow(panel := TruthControls(self.workspace))
            if name == "truth without grips":
                panel.fold.button.setText("Clouds")
        self.panels[_first_word(name)] = panel

    def _perform(self, action: Action) -> None:
        self.view.perform(action)
        self._follow()

    def _follow(self) -> None:
        if self.workspace.display.details or self.workspace.teaching:
            self._show_rows()
            self.readout.show_readout(readout_of(self.view.declaration, self.view.frame, self.view.context()))

    def _follow_edit(self) -> None:
        """A field shows an edit at once, though its results may be long in coming."""
        if self.isVisible() and not self.document.in_gesture:
            self._show_rows()

    def _show_rows(self) -> None:
        for index, entry in enumerate(rows_of(self.view.declaration, self.view.frame, self.view.context())):
            if isinstance(entry, str):
                continue
            gate, widget = self._gates[index]
            gate.show(widget, entry.shown)
            if isinstance(entry, declared.Row):
                gate.enable(widget, entry.enabled)
                if isinstance(label := self._form.labelForField(widget), QLabel):
                    label.setText(entry.label or "")
                for control in entry.controls:
                    self.controls.update(control)
            elif not entry.urgent:
                self._urgent.discard(index)
            elif index not in self._urgent:
                self._urgent.add(index)
                self.folds[_first_word(entry.panel)].button.setChecked(True)

    # For Qt

    def sizeHint(self) -> QSize:
        return self._page.sizeHint()

    def minimumSizeHint(self) -> QSize:
        bar = self.verticalScrollBar()
        return QSize(self._page.minimumSizeHint().width() + (bar.sizeHint().width() if bar.maximum() else 0), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


def _first_word(panel: declared.Panel) -> str:
    return panel.split()[0]
