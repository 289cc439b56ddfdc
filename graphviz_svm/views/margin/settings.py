"""This module holds the experiment's settings, and a scene that shows the view's point."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Recipe, Scene, UserLine
from graphviz_svm.scene.trial_settings import TrialSettings

CONTESTS = TrialSettings("study", 200)
"""In each trial, the widest line of a new sample meets its rivals."""


def example(dimension: int) -> Scene:
    """Make a small separable sample whose widest line is far from its best, with the experiment asked for."""
    scene = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 12, 0.22, 11))
    return CONTESTS.run(replace(scene, line=UserLine((1.0, 0.0), (5 / 13, 12 / 13), 0.85)))
