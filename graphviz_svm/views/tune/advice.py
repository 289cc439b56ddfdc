"""The map's caption says what the map shows of these points. If they cannot show much, it offers what would."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.marks.actions import Edit
from graphviz_svm.scene import controls, edits, truth_edits, units
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.grid import Grid
from graphviz_svm.views.tune.job import Frame, is_rare, smallest_class
from graphviz_svm.views.tune.settings import SCORE

_LIKE_GUESSING = 0.7  # a least error above this share of a guess's is no success, being the luckiest of many

_RBF = Edit("Use the RBF kernel", lambda scene: edits.with_model(scene, kernel_name="rbf"))
_STANDARDISE = Edit("Standardise", units.standardise, anew=True)
_BALANCE = Edit("Balance the weights", lambda scene: edits.with_model(scene, class_weight="balanced"))
_HOLD_OUT = Edit("Hold points out", truth_edits.hold_out)


class Advice(NamedTuple):
    text: str
    remedy: Edit | None = None
    control: str = ""
    """A lesson or a handout that hides or locks this control takes the remedy away."""


def advice(frame: Frame, grid: Grid) -> Advice:
    """Speak of a map that is whole."""
    scene, least = frame.scene, grid.least
    uneven = _uneven_axes(scene)
    if least is None:
        text = "No cell can be computed reliably."
        return (
            Advice(f"{text} {uneven}", _STANDARDISE, controls.POINTS)
            if uneven
            else Advice(f"{text} Try another kernel.")
        )
    if least == 0:
        return _flawless(grid)
    if uneven and scene.model.kernel_name != "linear":
        text = f"{uneven} So the kernel all but ignores one."
        return Advice(text, _STANDARDISE, controls.POINTS)
    guess = 0.5 if SCORE.of(scene) == "balanced" else smallest_class(scene)[0] / scene.count
    if least > _LIKE_GUESSING * guess:
        return _like_guessing(scene, guess)
    if grid.flat:
        text = f"Every cell has {words.percent(least)}, so on these points there is nothing to choose."
        if scene.model.kernel_name == "linear":
            return Advice(f"{text} A kernel that can bend has more to tune.", _RBF, controls.KERNEL)
        return Advice(f"{text} Add more.")
    text = f"The best of these {grid.done.size} estimates is partly luck, so its {words.percent(least)} is optimistic."
    if frame.test:
        return Advice(f"{text} Only new points test it fairly.")
    return Advice(f"{text} Test it on other points.", _HOLD_OUT, controls.TRUTH)


def _uneven_axes(scene: Scene) -> str:
    """Say so if one axis is spread much more widely than the other."""
    deviations = scene.sample[0].std(axis=0)
    if deviations.min() > 0 and deviations.max() >= units.UNEVEN * deviations.min():
        return "The axes are in very different units."
    return ""


def _flawless(grid: Grid) -> Advice:
    count, size = int(np.count_nonzero(grid.errors == 0)), grid.done.size
    if count == 1:
        return Advice(f"One of these {size} cells makes no mistakes. That may be luck: only new points can tell.")
    which = "No cell makes a mistake" if count == size else f"{count} of the {size} cells make no mistakes"
    return Advice(f"{which}, so these points cannot choose among them. Make the classes overlap.")


def _like_guessing(scene: Scene, guess: float) -> Advice:
    text = f"No cell is far below the {words.percent(guess)} of guessing one class."
    if is_rare(scene) and scene.model.class_weight != "balanced":
        return Advice(f"{text} One class is rare.", _BALANCE, controls.WEIGHTS)
    if uneven := _uneven_axes(scene):
        return Advice(f"{text} {uneven}", _STANDARDISE, controls.POINTS)
    if scene.model.kernel_name == "linear":
        straight = "straight line" if scene.dimension == 2 else "threshold"
        return Advice(f"{text} No {straight} suits these points.", _RBF, controls.KERNEL)
    if scene.model.kernel_name == "poly":
        return Advice(f"{text} These polynomials do not suit the points.", _RBF, controls.KERNEL)
    return Advice(f"{text} Add points, or part the classes more.")
