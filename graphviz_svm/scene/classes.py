"""These pure edits add and remove classes, and choose the two sides that the two-class views work on."""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations, count

import numpy as np

from graphviz_svm.model.multiclass import MAX_CLASSES, Pairing, Scheme
from graphviz_svm.scene.column_edits import centred_on_sides, new_rows_of, with_new_rows
from graphviz_svm.scene.columns import NewRows
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.locks import broken_lock
from graphviz_svm.scene.scene import BOTH_CLASSES, Scene
from graphviz_svm.scene.settings import Choice
from graphviz_svm.scene.truth import Truth

SCHEME: Choice[Scheme] = Choice(
    "voting.scheme",
    "ovo",
    "scheme",
    {"ovo": "One against one", "ovr": "One against the rest"},
    label="Scheme",
    tip="An SVM for each pair of classes, which casts a vote. Or one for each class, and the largest score wins.",
    control=Control("scheme", "One against one, or the rest", "The scheme is"),
)


def pairing_name(scene: Scene, pairing: Pairing) -> str:
    negative, positive = scene.sides_of(pairing)
    return f"{positive} against {negative}"


def pairing_names(scene: Scene) -> dict[Pairing, str]:
    """Name every pair of classes, and then each class against the rest. The chosen pair keeps its order."""
    numbers, chosen = range(len(scene.class_names)), scene.points.pairing
    pairs = [chosen if {*pair} == {*chosen} else Pairing(*pair) for pair in combinations(numbers, 2)]
    return {each: pairing_name(scene, each) for each in (*pairs, *(Pairing(None, number) for number in numbers))}


def with_pairing(scene: Scene, pairing: Pairing) -> Scene:
    """Choose the two sides. A true distribution describes the old ones, so it goes."""
    if pairing == scene.points.pairing:
        return scene
    truth = Truth.holding(scene.truth.held_classes, pairing, scene.truth.seed)
    return replace(scene, points=replace(scene.points, pairing=pairing), truth=truth, recipe=None)


def with_sides(scene: Scene, pairing: Pairing, locked: Collection[str] = ()) -> Scene:
    """Choose the two sides. The user's line and the origin suited the old ones, so they follow, unless `locked`."""
    paired = with_pairing(scene, pairing)
    if paired is scene or not paired.count:
        return paired
    centred = centred_on_sides(paired)
    return paired if broken_lock(paired, centred, locked) else centred


def with_positive(scene: Scene, number: int) -> Scene:
    """Make this class the + side, which is the one that Add + adds to. Two classes keep their sides."""
    negative, positive = scene.points.pairing
    if not scene.multiclass or number == positive:
        return scene
    return with_pairing(scene, Pairing(positive if negative == number else negative, number))


def add_class(scene: Scene) -> Scene:
    """Add a class with no points, as the + side. Classes that had only signs for names get letters."""
    names = ("A", "B") if scene.class_names == Scene().class_names else scene.class_names
    if len(names) == MAX_CLASSES:
        raise EditError(f"A scene holds at most {MAX_CLASSES} classes.")
    letters = (chr(ord("A") + number) for number in count(len(names)))
    truth = replace(scene.truth, held_classes=scene.truth.every_held)
    grown = replace(scene, class_names=(*names, next(each for each in letters if each not in names)), truth=truth)
    return with_positive(grown, len(names))


def empty_classes(scene: Scene) -> list[int]:
    """Return the classes that can be removed: those with no points, held out or not, as long as two are left."""
    sizes = np.bincount(np.append(scene.points.classes, scene.waiting.classes), minlength=len(scene.class_names))
    if held := scene.truth.held_classes:
        sizes[held.classes] += 1
    return np.flatnonzero(sizes == 0)[::-1][: len(sizes) - 2].tolist()


def remove_empty_classes(scene: Scene) -> Scene:
    """Renumber the classes that are left, and choose the first two."""
    if not (empty := empty_classes(scene)):
        return scene
    kept = np.delete(np.arange(len(scene.class_names)), empty)
    points = replace(scene.points, classes=kept.searchsorted(scene.points.classes), pairing=BOTH_CLASSES)
    scene = replace(scene, waiting=replace(scene.waiting, classes=kept.searchsorted(scene.waiting.classes)))
    if (new := new_rows_of(scene)) and new.classes is not None:
        known = np.isin(new.classes, kept)  # a row that waits with a gap may be of a class that goes
        scene = with_new_rows(scene, NewRows(new.values[known], kept.searchsorted(new.classes[known])))
    held = scene.truth.held_classes
    held = held and replace(held, classes=kept.searchsorted(held.classes))
    scene = replace(scene, points=points, class_names=tuple(scene.class_names[number] for number in kept))
    return replace(scene, truth=scene.truth_holding(held, scene.truth.seed))
