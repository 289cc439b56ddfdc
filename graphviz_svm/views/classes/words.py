"""The view's sentences and cards say how the SVMs decide."""

import numpy as np

from graphviz_svm.marks.picture import Notice
from graphviz_svm.marks.scatter import Facts
from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.pictures.empty_states import no_points, no_svm, offer_soft_margin, uncertain, unsolved
from graphviz_svm.scene.classes import SCHEME, pairing_name
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.classes.job import Frame


def obstacle(frame: Frame) -> Notice | None:
    """Say why the frame has no verdicts, if it has none."""
    scene = frame.scene
    if frame.verdicts is not None:
        return None
    if not len(frame.rows):
        return Notice(no_points(scene))
    if len(np.unique(frame.classes)) == 1:
        return Notice("All the points are of one class, so there is nothing to choose. Add points of another.")
    if frame.machines is None:
        return Notice(unsolved(scene, frame.stopped))
    pairing, svm = next(each for each in frame.machines.solutions.items() if each[1].status != "optimal")
    text = f"{pairing_name(scene, pairing)}: {no_svm(scene, svm.status) or uncertain(scene)}"
    return offer_soft_margin(text) if scene.model.hard else Notice(text)


def about_winners(frame: Frame) -> str:
    if frame.verdicts is None:
        return ""
    found, wrong = frame.territories, int(frame.wrong.sum())
    mistakes = f"{counted(wrong, 'mistake')}." if wrong else "No mistakes."
    if len(np.unique(frame.classes)) == 2:
        return f"Two classes need only one SVM. For a third, choose Add points ▸ New class. {mistakes}"
    if SCHEME.of(frame.scene) == "ovo":
        ties = "" if found is None else " In the grey, they tie." if found.tied else " No place in view is tied."
        return f"Each SVM votes, and the most votes win.{ties} {mistakes}"
    doubts = []
    if found and found.unclaimed:
        doubts.append("nobody claims")
    if found and found.tied:
        doubts.append("several claim")
    even = f", even a place that {' or '.join(doubts)}" if doubts else ""
    return f"The SVM with the largest score wins{even}. {mistakes}"


def about_svms(frame: Frame) -> str:
    if frame.machines is None or frame.verdicts is None:
        return ""
    scene, solutions = frame.scene, frame.machines.solutions
    if flat := [pairing for pairing, svm in solutions.items() if svm.flat]:
        name = pairing_name(scene, frame.chosen if frame.chosen in flat else flat[0])
        return f"For {name}, no boundary does better than none, so w = 0. Try another kernel."
    if len(solutions) == 1:
        return "There is one pair, and so one SVM."
    if SCHEME.of(scene) == "ovo":
        some = "" if len(frame.drawn) == len(solutions) else f", of which {len(frame.drawn)} are drawn"
        return f"{len(solutions)} SVMs, one for each pair{some}. The bold one never sees the faint points."
    return f"{len(solutions)} SVMs, one for each class. The bold one claims the shaded ground."


def about_confusion(frame: Frame, counts: Indices) -> str:
    mixed, names = counts * (1 - np.eye(len(counts), dtype=int)), frame.scene.class_names
    if not mixed.any():
        return "Every training point is given its own class."
    truly, called = np.unravel_index(mixed.argmax(), mixed.shape)
    return f"Most often, {names[truly]} is called {names[called]}: {counted(mixed.max(), 'training point')}."


def votes(frame: Frame, place: Floats) -> tuple[str, Facts]:
    """Return the verdict at a place, and each class's votes or score."""
    assert frame.machines is not None
    names, verdict = frame.scene.class_names, frame.machines.at(place[None, : frame.scene.dimension])
    winner, tied = names[verdict.winners[0]], verdict.tied[0]
    if SCHEME.of(frame.scene) == "ovo":
        lines = [(names[number], counted(verdict.votes[0, number], "vote")) for number in np.unique(frame.classes)]
        return f"A tie: it goes to the first, {winner}" if tied else f"{winner} wins", lines
    scores = zip(frame.machines.solutions, verdict.values[0], strict=True)
    lines = [(names[each.positive], f"{'yes' if f > 0 else 'no'}, {show(f, 2, 1)}") for each, f in scores]
    doubt = "Several claim it: " if tied else "Nobody claims it: " if verdict.unclaimed[0] else ""
    return f"{doubt}{winner} wins", lines


def ballots(frame: Frame, place: Floats) -> Facts:
    """Return what each SVM that is drawn says of a place."""
    assert frame.machines is not None
    scene, verdict = frame.scene, frame.machines.at(place[None, : frame.scene.dimension])
    values = dict(zip(frame.machines.solutions, verdict.values[0], strict=True))
    return [(pairing_name(scene, each), scene.sides_of(each)[int(values[each] > 0)]) for each in frame.drawn]
