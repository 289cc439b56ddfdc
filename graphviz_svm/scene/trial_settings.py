"""This module holds the three settings of an experiment on many samples, and the edits that run and stop it."""

from dataclasses import dataclass, field

from graphviz_svm.scene import controls
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Number

MAX_TRIALS, MAX_SEED = 10_000, 2**32 - 1
QUICK_POINTS = 100


@dataclass(frozen=True, eq=False)
class _Count(Number[int]):
    asked: Number[int] = field(kw_only=True)

    def set(self, scene: Scene, value: int) -> Scene:
        """Set the count. An experiment that was asked for in full stays so."""
        asked = self.asked.of(scene)
        return self.asked.set(super().set(scene, value), value if asked == self.of(scene) else min(asked, value))

    def conflict(self, scene: Scene) -> str:
        count, asked = self.of(scene), self.asked.of(scene)
        return f"The experiment has {count:,} samples, so it cannot show {asked:,}." if asked > count else ""


class TrialSettings:
    def __init__(self, section: str, count: int, run: Control | None = None) -> None:
        """Declare the settings in this section of a scene file. A whole run has `count` trials at first."""
        self.asked = Number(f"{section}.samples_shown", 0, "samples shown", (0, MAX_TRIALS), control=run)
        """The scene asks for this many trials: none before Run, and fewer than `count` after Stop."""
        self.count = _Count(
            f"{section}.samples",
            count,
            "number of samples",
            (1, MAX_TRIALS),
            asked=self.asked,
            tip="How many samples a run draws.",
            control=controls.TRIALS,
        )
        self.seed = Number(
            f"{section}.seed",
            1,
            "experiment's seed",
            (0, MAX_SEED),
            tip="The same seed gives the same result.",
            control=controls.TRIALS,
        )
        self.settings = self.count, self.asked, self.seed

    def quick(self, scene: Scene) -> bool:
        """Say whether the experiment is small enough to start without being asked."""
        return scene.count <= QUICK_POINTS and self.count.of(scene) <= self.count.default

    def run(self, scene: Scene) -> Scene:
        """Ask for the whole experiment. If that has been done, ask for another with the next seed."""
        count = self.count.of(scene)
        seed = (self.seed.of(scene) + (self.asked.of(scene) == count)) % (MAX_SEED + 1)
        return self.seed.set(self.asked.set(scene, count), seed)

    def stop(self, scene: Scene, done: int) -> Scene:
        """Ask for no more than the trials that are done."""
        return self.asked.set(scene, min(done, self.asked.of(scene)))
