"""This module holds the experiment's settings, and a scene that shows the view's point."""

from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.trial_settings import TrialSettings


def _asks_for_more(before: Scene, after: Scene) -> bool:
    """What is running can always be stopped."""
    return DEVIATIONS.asked.of(after) > DEVIATIONS.asked.of(before)


RUN = Control("run", "Run, in Experiment", "The experiment is", _asks_for_more)
DEVIATIONS = TrialSettings("deviations", 100, RUN)


def example(dimension: int) -> Scene:
    """Make a scene whose bound is below 1, with a short experiment already asked for."""
    return DEVIATIONS.run(DEVIATIONS.count.set(examples.guaranteed(dimension), 75))
