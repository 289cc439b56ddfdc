"""The rule that chooses the offset, and its setting, as rows of a form."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout

from graphviz_svm.model.stability.rules import RULES
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene.rule_edits import rule_of, with_rule, with_rule_clip
from graphviz_svm.widgets.canvas.words import plain_tip
from graphviz_svm.widgets.controls.fields import NumberField, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import setting


class RuleControls(QObject):
    def __init__(self, document: Document, form: QFormLayout, with_offset: bool = True) -> None:
        """A form that has its own field for b leaves this one's out."""
        super().__init__(form)
        self._document, self._with_offset = document, with_offset
        self.choice = QComboBox()
        self.choice.setAccessibleName("Offset rule")
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for index, (name, about) in enumerate(RULES.items()):
            self.choice.addItem(about.title, name)
            self.choice.setItemData(index, plain_tip(f"{about.choice} {about.cover}"), Qt.ItemDataRole.ToolTipRole)
        self.choice.activated.connect(self._choose_rule)
        self.offset = NumberField(document, "offset", "The b that the rule keeps for any sample.", setting("offset"))
        tip = "The width of the clipped loss that the rule minimises. 0 is the 0–1 loss."
        self.clip = NumberField(document, "the rule's clip width", tip, with_rule_clip)
        self.clip.setFixedWidth(70)
        self.linked = QCheckBox("same as γ")
        self.linked.setToolTip(plain_tip("The rule may minimise a loss of another width than the γ it is judged by."))
        self.linked.clicked.connect(self._link)
        self._clip_row = row(self.clip, self.linked)
        form.addRow("Offset rule", self.choice)
        form.addRow("Fixed b", self.offset)
        form.addRow("Rule's γ̂", self._clip_row)
        self._gate = Gate(document, "rule", self.choice, self._clip_row)
        self._offset_gate = Gate(document, "offset", self.offset)
        on_change(self, document, lambda scene: (scene.rule, scene.model, scene.bounds), self._show_scene)

    def _choose_rule(self) -> None:
        name = self.choice.currentData()
        self._document.edit("Change offset rule", lambda scene: with_rule(scene, name))

    def _link(self, linked: bool) -> None:
        self._document.edit(
            "Change the rule's clip width", lambda scene: with_rule_clip(scene, None if linked else scene.bounds.clip)
        )
        self._show_scene()

    def _show_scene(self) -> None:
        scene = self._document.scene
        rule = rule_of(scene)
        self.choice.setCurrentIndex(self.choice.findData(rule.name))
        self.choice.setToolTip(plain_tip(f"{rule.about.choice} {rule.about.cover}"))
        self._offset_gate.show(self.offset, rule.name == "fixed" and self._with_offset)
        self._gate.show(self._clip_row, rule.name == "least-clipped")
        self.offset.display_number(rule_of(scene, "fixed").offset)
        self.clip.display_number(rule_of(scene, "least-clipped").clip)
        self.linked.setChecked(scene.rule.clip is None)
