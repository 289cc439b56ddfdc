"""These rows of a form choose the offset rule and its setting."""

from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QCheckBox

from graphviz_svm.model.stability.rules import RULES
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import controls
from graphviz_svm.scene.shared_settings import CLIP, OFFSET_RULE, RULE_CLIP, rule_of
from graphviz_svm.widgets.controls.editors import change
from graphviz_svm.widgets.controls.fields import Form, NumberField, drop_down, row
from graphviz_svm.widgets.controls.following import on_change
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.controls.kernel_controls import setting
from graphviz_svm.widgets.text.words import plain_tip, set_tip


class RuleControls(QObject):
    def __init__(self, document: Document, form: Form, with_offset: bool = True) -> None:
        """A form that has its own field for b leaves this one's out."""
        super().__init__(cast(QObject, form))
        self._document, self._with_offset = document, with_offset
        self.choice = drop_down("Offset rule", OFFSET_RULE.options, partial(change, document, OFFSET_RULE))
        for index, about in enumerate(RULES.values()):
            self.choice.setItemData(index, plain_tip(f"{about.choice} {about.cover}"), Qt.ItemDataRole.ToolTipRole)
        self.offset = NumberField(document, "offset", "The b that the rule keeps for any sample.", setting("offset"))
        self.offset.setMaximumWidth(140)
        self.clip = NumberField(document, RULE_CLIP.name, RULE_CLIP.tip, RULE_CLIP.set)
        self.clip.setFixedWidth(70)
        self.linked = QCheckBox("the clip width")
        set_tip(self.linked, "The rule may minimise a loss of another width than the one it is judged by.")
        self.linked.clicked.connect(self._link)
        self._clip_row = row(self.clip, self.linked)
        form.addRow(OFFSET_RULE.label, self.choice)
        form.addRow("Fixed b", self.offset)
        form.addRow(RULE_CLIP.label, self._clip_row)
        self._gate = Gate(document, controls.RULE, self.choice, self._clip_row)
        self._offset_gate = Gate(document, controls.OFFSET, self.offset)
        on_change(self, document, lambda scene: (scene.settings, scene.model), self._show_scene)

    def _link(self, linked: bool) -> None:
        change(self._document, RULE_CLIP, None if linked else CLIP.of(self._document.scene))
        self._show_scene()

    def _show_scene(self) -> None:
        scene = self._document.scene
        rule = rule_of(scene)
        self.choice.setCurrentIndex(self.choice.findData(rule.name))
        set_tip(self.choice, f"{rule.about.choice} {rule.about.cover}")
        self._offset_gate.show(self.offset, rule.name == "fixed" and self._with_offset)
        self._gate.show(self._clip_row, rule.name == "least-clipped")
        self.offset.display_number(rule_of(scene, "fixed").offset)
        self.clip.display_number(rule_of(scene, "least-clipped").clip)
        self.linked.setChecked(RULE_CLIP.of(scene) is None)
