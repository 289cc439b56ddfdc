"""This module holds the experiment's settings, and a scene that shows the view's point."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Line, Recipe, Scene
from graphviz_svm.scene.trial_settings import TrialSettings

CONTESTS = TrialSettings("study", 200)
"""In each trial, the widest line of a new sample meets its rivals."""


def telling_example(scene: Scene) -> Scene:
    """Make a new scene, in the same mode: a small separable sample whose widest line is far from its best."""
    example = examples.redrawn(examples.generated("overlapping", scene.dimension), Recipe("overlapping", 12, 0.22, 11))
    kept = {setting: value for setting, value in scene.settings.items() if setting.key.startswith("study.")}
    return replace(example, line=Line((0.4, 0.0), (0.8, 0.6), 0.7), settings=kept)
