"""This module holds the range of the charts, and the edit that a drag in them makes."""

from graphviz_svm.scene.edits import with_model
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.shared_settings import OFFSET_RULE

WHOLE_RANGE = Setting("rule.show_all_offsets", False, "range of b", label="Chart all of U_λ")
"""Without it the charts show only the offsets near the rules' choices."""


def with_fixed_offset(scene: Scene, offset: float) -> Scene:
    return OFFSET_RULE.set(with_model(scene, offset=offset), "fixed")
