"""Pure edits of the Experiment view's settings."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.parts.deviations import DeviationSetup
from graphviz_svm.scene.parts.study import MAX_SEED, MAX_TRIALS
from graphviz_svm.scene.scene import Model, Recipe, Scene

_TELLING = Recipe("overlapping", 400, 0.3, 1)


def _with(scene: Scene, **changes: int) -> Scene:
    return replace(scene, deviations=replace(scene.deviations, **changes))


def telling_example(scene: Scene) -> Scene:
    """A new scene, in the same mode, whose bound is below 1 and whose experiment is already asked for."""
    example = examples.redrawn(examples.generated(_TELLING.name, scene.dimension), _TELLING)
    model = Model("rbf", rbf_gamma=0.1, held="lambda", strength=1.0)
    return replace(example, model=model, deviations=DeviationSetup(asked=DeviationSetup.trials))


def with_trials(scene: Scene, trials: float) -> Scene:
    """An experiment that was asked for in full stays so."""
    if not 1 <= trials <= MAX_TRIALS:
        raise EditError(f"The number of samples must be from 1 to {MAX_TRIALS:,}.")
    setup, count = scene.deviations, int(trials)
    return _with(scene, trials=count, asked=count if setup.asked == setup.trials else min(setup.asked, count))


def with_seed(scene: Scene, seed: float) -> Scene:
    if not 0 <= seed <= MAX_SEED:
        raise EditError(f"The seed must be from 0 to {MAX_SEED:,}.")
    return _with(scene, seed=int(seed))


def run(scene: Scene) -> Scene:
    """Ask for the whole experiment. If that has been done, for another with the next seed."""
    setup = scene.deviations
    return _with(scene, asked=setup.trials, seed=(setup.seed + (setup.asked == setup.trials)) % (MAX_SEED + 1))


def stop(scene: Scene, done: int) -> Scene:
    """Ask for no more than the trials that are done."""
    return _with(scene, asked=min(done, scene.deviations.asked))
