"""The SVM gives a class to each point of a file that has no labels, and the result is a table."""

from typing import NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.ordinary.verdicts import Verdicts
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene import units
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.spreadsheet import csv_bytes, inert
from graphviz_svm.scene.unlabelled import GAPS, UNLABELLED


class Classified(NamedTuple):
    X: Floats
    scores: Floats

    @property
    def labels(self) -> Floats:
        return np.where(self.scores > 0, 1.0, -1.0)


def classify(scene: Scene, svm: Solution, context: JobContext) -> Classified | None:
    """Apply the SVM to the scene's unlabelled points, if it has any."""
    if not (stored := UNLABELLED.of(scene)):
        return None
    X = context.cache.get("unlabelled", stored, lambda: UNLABELLED.array(scene))[:, : scene.dimension]
    scores = context.cache.get("classified", (svm, stored), lambda: Verdicts.of(svm, X, np.ones(len(X))).scores)
    return Classified(X, scores)


def classified_csv(scene: Scene, classified: Classified) -> bytes:
    """Write a row for each of the file's, in its own units. One that lacked a value is empty."""
    zero, one = units.own_units(scene)
    names = {label: inert(scene.class_name(label)) for label in (-1, 1)}
    columns = (zero + one * classified.X).tolist(), classified.labels.tolist(), classified.scores.tolist()
    rows = [
        [*(f"{value:.13g}" for value in place), names[label], repr(score)]
        for place, label, score in zip(*columns, strict=True)
    ]
    header = [*map(inert, scene.axis_names[: scene.dimension]), "class", "f(x)"]
    for before in sorted(GAPS.of(scene), reverse=True):
        rows.insert(before, [""] * len(header))
    return csv_bytes([header, *rows])
