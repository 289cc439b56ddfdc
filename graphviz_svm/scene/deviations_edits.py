"""Pure edits of the Experiment view's settings."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.parts.deviations import DeviationSetup
from graphviz_svm.scene.parts.study import MAX_SEED, MAX_TRIALS
from graphviz_svm.scene.scene import Model, Recipe, Scene
from graphviz_svm.scene.trial_edits import TrialEdits

_TELLING = Recipe("overlapping", 400, 0.3, 1)

_EDITS = TrialEdits("deviations", MAX_TRIALS, MAX_SEED)
with_trials, with_seed, run, stop = _EDITS.with_trials, _EDITS.with_seed, _EDITS.run, _EDITS.stop


def telling_example(scene: Scene) -> Scene:
    """A new scene, in the same mode, whose bound is below 1 and whose experiment is already asked for."""
    example = examples.redrawn(examples.generated(_TELLING.name, scene.dimension), _TELLING)
    model = Model("rbf", rbf_gamma=0.1, held="lambda", strength=1.0)
    return replace(example, model=model, deviations=DeviationSetup(asked=DeviationSetup.trials))
