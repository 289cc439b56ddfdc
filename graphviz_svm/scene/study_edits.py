"""Pure edits of the experiment's settings, of the penalty on distortion, and of the rescaled axis."""

from dataclasses import replace
from typing import Any

from graphviz_svm.scene import examples
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.parts.study import FACTOR_RANGE, MAX_PENALTY, MAX_SEED, MAX_TRIALS
from graphviz_svm.scene.scene import Line, Recipe, Scene

_TELLING = Recipe("overlapping", 12, 0.22, 11)


def _with(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, study=replace(scene.study, **changes))


def telling_example(scene: Scene) -> Scene:
    """A new scene, in the same mode: a small separable sample whose widest line is far from its best."""
    example = examples.redrawn(examples.generated(_TELLING.name, scene.dimension), _TELLING)
    return replace(example, line=Line((0.4, 0.0), (0.8, 0.6), 0.7), study=scene.study)


def with_trials(scene: Scene, trials: float) -> Scene:
    """An experiment that was asked for in full stays so."""
    if not 1 <= trials <= MAX_TRIALS:
        raise EditError(f"The number of samples must be from 1 to {MAX_TRIALS:,}.")
    study, count = scene.study, int(trials)
    return _with(scene, trials=count, asked=count if study.asked == study.trials else min(study.asked, count))


def with_seed(scene: Scene, seed: float) -> Scene:
    if not 0 <= seed <= MAX_SEED:
        raise EditError(f"The seed must be from 0 to {MAX_SEED:,}.")
    return _with(scene, seed=int(seed))


def run(scene: Scene) -> Scene:
    """Ask for the whole experiment. If that has been done, for another with the next seed."""
    study = scene.study
    return _with(scene, asked=study.trials, seed=(study.seed + (study.asked == study.trials)) % (MAX_SEED + 1))


def stop(scene: Scene, done: int) -> Scene:
    """Ask for no more than the trials that are done."""
    return _with(scene, asked=min(done, scene.study.asked))


def with_penalty(scene: Scene, penalty: float) -> Scene:
    if not 0 <= penalty <= MAX_PENALTY:
        raise EditError("The penalty μ must be from 0 to 1e6.")
    return _with(scene, penalty=penalty + 0.0)


def with_axis(scene: Scene, axis: int) -> Scene:
    return _with(scene, axis=axis)


def with_factor(scene: Scene, factor: float) -> Scene:
    if not FACTOR_RANGE[0] <= factor <= FACTOR_RANGE[1]:
        raise EditError("The factor must be from 0.01 to 100.")
    return _with(scene, factor=factor)
