"""Pure edits that every experiment shares. Its part of the scene has the fields `trials`, `seed` and `asked`."""

from dataclasses import replace
from typing import Any, NamedTuple

from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.scene import Scene


class TrialEdits(NamedTuple):
    part: str
    max_trials: int
    max_seed: int

    def changed(self, scene: Scene, **changes: Any) -> Scene:
        return replace(scene, **{self.part: replace(getattr(scene, self.part), **changes)})

    def with_trials(self, scene: Scene, trials: float) -> Scene:
        """An experiment that was asked for in full stays so."""
        if not 1 <= trials <= self.max_trials:
            raise EditError(f"The number of samples must be from 1 to {self.max_trials:,}.")
        setup, count = getattr(scene, self.part), int(trials)
        return self.changed(
            scene, trials=count, asked=count if setup.asked == setup.trials else min(setup.asked, count)
        )

    def with_seed(self, scene: Scene, seed: float) -> Scene:
        if not 0 <= seed <= self.max_seed:
            raise EditError(f"The seed must be from 0 to {self.max_seed:,}.")
        return self.changed(scene, seed=int(seed))

    def run(self, scene: Scene) -> Scene:
        """Ask for the whole experiment. If that has been done, for another with the next seed."""
        setup = getattr(scene, self.part)
        seed = (setup.seed + (setup.asked == setup.trials)) % (self.max_seed + 1)
        return self.changed(scene, asked=setup.trials, seed=seed)

    def stop(self, scene: Scene, done: int) -> Scene:
        """Ask for no more than the trials that are done."""
        return self.changed(scene, asked=min(done, getattr(scene, self.part).asked))
