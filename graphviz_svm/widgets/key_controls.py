"""The two or three controls that matter most in a view stand in a row under its panes."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QProgressBar, QPushButton, QSlider, QWidget

from graphviz_svm.scene import controls
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.trial_settings import TrialSettings
from graphviz_svm.widgets.controls.editors import add_row, editors
from graphviz_svm.widgets.controls.fields import form, row
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import KernelControls
from graphviz_svm.widgets.controls.rule_controls import RuleControls
from graphviz_svm.widgets.controls.run_button import RunButton
from graphviz_svm.widgets.controls.standardising import StandardiseRow
from graphviz_svm.widgets.controls.strength_controls import StrengthRow
from graphviz_svm.widgets.controls.weight_controls import WeightControls
from graphviz_svm.widgets.view import PaneView


class KeyControls(QWidget):
    def __init__(self, view: PaneView[Any]) -> None:
        super().__init__()
        self._line, document = QHBoxLayout(self), view.workspace.document
        self._line.setContentsMargins(0, 5, 5, 1)
        self._line.setSpacing(0)
        self._view = view
        self.editors: list[QWidget] = []
        """The fields and sliders of the settings."""
        for each in view.declaration.key_controls:
            if isinstance(each, TrialSettings):
                self.run = RunButton(document, each, QPushButton())
                self.addRow("", running := row(self.run.button, self.run.progress))
                view.frame_changed.connect(lambda: self.run.show_frame(view.frame))
                Gate(document, each.asked.control or controls.PANE_BUTTONS, running)
            elif isinstance(each, Setting):
                made = editors(document, each)
                add_row(self, document, each, row(*made))
                self.editors += made
            elif each == controls.STRENGTH:
                StrengthRow(document, self, "C")
                if view.declaration.ordinary:
                    WeightControls(document, self)
            elif each == controls.KERNEL:
                KernelControls(document, self, view.declaration.uses_kernel, brief=True)
            else:
                RuleControls(document, self)
        if controls.KERNEL not in view.declaration.key_controls:
            StandardiseRow(document, self)
        self._line.addStretch(1)
        for slider in self.findChildren(QSlider):
            slider.setMaximumWidth(slider.sizeHint().width())
        for box in self.findChildren(QComboBox):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for bar in self.findChildren(QProgressBar):
            bar.setFixedWidth(160)
        self.setMinimumWidth(1)
        view.frame_changed.connect(self._follow_frame)
        self._follow_frame()

    def _follow_frame(self) -> None:
        used = self._view.declaration.uses_key_settings(self._view.frame)
        for editor in self.editors:
            editor.setEnabled(used)

    def addRow(self, label: str, widget: QWidget, /) -> None:
        """Each row is a form of its own, so that a `Gate` hides the label with the field."""
        self._line.addWidget(holder := QWidget())
        rows = form(holder)
        rows.setFormAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        rows.addRow(label, widget)
        (rows.labelForField(widget) or rows).setContentsMargins(13, 0, 0, 0)  # a hidden row then leaves no gap
