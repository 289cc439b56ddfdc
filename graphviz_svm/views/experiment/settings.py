"""This module holds the experiment's settings, and a scene that shows the view's point."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Model, Recipe, Scene
from graphviz_svm.scene.trial_settings import TrialSettings


def _asks_for_more(before: Scene, after: Scene) -> bool:
    """What is running can always be stopped."""
    return DEVIATIONS.asked.of(after) > DEVIATIONS.asked.of(before)


RUN = Control("run", "Run, in Experiment", "The experiment is", _asks_for_more)
DEVIATIONS = TrialSettings("deviations", 100, RUN)


def example(dimension: int) -> Scene:
    """Make a scene whose bound is below 1, with a short experiment already asked for."""
    scene = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 400, 0.3, 3))
    scene = replace(scene, model=Model("rbf", rbf_gamma=0.1, strength_name="lambda", strength=1.0))
    return DEVIATIONS.run(DEVIATIONS.count.set(scene, 75))
