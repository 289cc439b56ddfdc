"""New points are given classes: by the SVM or, among more than two classes, by all the SVMs together."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.ordinary.verdicts import Verdicts
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.machines import machines_of
from graphviz_svm.scene import units
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.spreadsheet import csv_bytes, inert
from graphviz_svm.scene.unlabelled import GAPS, UNLABELLED


class Classified(NamedTuple):
    X: Floats
    classes: Indices
    scores: Floats | None = None
    """These are f, where one SVM decides."""


def classify(scene: Scene, svm: Solution, context: JobContext) -> Classified | None:
    """Give the scene's unlabelled points their classes, if it has any."""
    if not (stored := UNLABELLED.of(scene)):
        return None
    X = context.cache.get("unlabelled", stored, lambda: UNLABELLED.array(scene))[:, : scene.dimension]
    if scene.multiclass:
        winners = _winners(scene, X, stored, context)
        return None if winners is None else Classified(X, winners)
    scores = context.cache.get("classified", (svm, stored), lambda: Verdicts.of(svm, X, np.ones(len(X))).scores)
    return Classified(X, (scores > 0).astype(np.intp), scores)


def tested_on_all_classes(scene: Scene, context: JobContext) -> Mask | None:
    """With more than two classes, mark the test points of any class that all the SVMs together get wrong."""
    if not scene.multiclass or (held := scene.truth.held_classes) is None:
        return None
    winners = _winners(scene, held.places[:, : scene.dimension], held, context)
    return None if winners is None else winners != held.classes


def _winners(scene: Scene, X: Floats, key: object, context: JobContext) -> Indices | None:
    machines = machines_of(scene, context)
    if machines is None or not machines.sound or not machines.can_predict:
        return None
    return context.cache.get("winners", (*machines.solutions.values(), key), lambda: machines.at(X).winners)


def classified_csv(scene: Scene, classified: Classified) -> bytes:
    """Write a row for each of the file's, in its own units. One that lacked a value is empty."""
    zero, one = units.own_units(scene)
    names, places = [*map(inert, scene.class_names)], (zero + one * classified.X).tolist()
    rows = [
        [*(f"{value:.13g}" for value in place), names[number]]
        for place, number in zip(places, classified.classes.tolist(), strict=True)
    ]
    header = [*map(inert, scene.axis_names[: scene.dimension]), "class"]
    if classified.scores is not None:
        header.append("f(x)")
        rows = [[*row, repr(score)] for row, score in zip(rows, classified.scores.tolist(), strict=True)]
    for before in sorted(GAPS.of(scene), reverse=True):
        rows.insert(before, [""] * len(header))
    return csv_bytes([header, *rows])
