"""Pure edits of the experiment's settings, of the penalty on distortion, and of the rescaled axis."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.parts.study import FACTOR_RANGE, MAX_PENALTY, MAX_SEED, MAX_TRIALS
from graphviz_svm.scene.scene import Line, Recipe, Scene
from graphviz_svm.scene.trial_edits import TrialEdits

_TELLING = Recipe("overlapping", 12, 0.22, 11)

_EDITS = TrialEdits("study", MAX_TRIALS, MAX_SEED)
with_trials, with_seed, run, stop = _EDITS.with_trials, _EDITS.with_seed, _EDITS.run, _EDITS.stop


def telling_example(scene: Scene) -> Scene:
    """A new scene, in the same mode: a small separable sample whose widest line is far from its best."""
    example = examples.redrawn(examples.generated(_TELLING.name, scene.dimension), _TELLING)
    return replace(example, line=Line((0.4, 0.0), (0.8, 0.6), 0.7), study=scene.study)


def with_penalty(scene: Scene, penalty: float) -> Scene:
    if not 0 <= penalty <= MAX_PENALTY:
        raise EditError("The penalty μ must be from 0 to 1e6.")
    return _EDITS.changed(scene, penalty=penalty + 0.0)


def with_axis(scene: Scene, axis: int) -> Scene:
    return _EDITS.changed(scene, axis=axis)


def with_factor(scene: Scene, factor: float) -> Scene:
    if not FACTOR_RANGE[0] <= factor <= FACTOR_RANGE[1]:
        raise EditError("The factor must be from 0.01 to 100.")
    return _EDITS.changed(scene, factor=factor)
