"""The notice for points of both classes in one place, which nobody could find by eye among many others."""

import numpy as np

from graphviz_svm.model.separators.clash import clashing
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.canvas.words import Message


def about_clashes(scene: Scene, separator: str, document: Document) -> Message | None:
    """`separator` names what cannot separate them. None if no place has both classes."""
    X, y = scene.sample
    found = clashing(X, y)
    if not found.any():
        return None
    places = np.unique(X[found], axis=0)
    first = ", ".join(show(value, 6) for value in places[0].tolist())
    first = f"({first})" if scene.dimension == 2 else first
    where = f"The place {first} has" if len(places) == 1 else f"{len(places):,} places, such as {first}, have"

    def set_aside() -> None:
        if scene.points is document.scene.points:
            document.edit("Set points aside", lambda now: edits.set_aside(now, now.points.rows[found]))

    text = f"{where} points of both classes, so no {separator} separates them."
    if len(set(y[~found].tolist())) < 2:
        return Message(f"{text} Move or erase one.")
    return Message(text, f"Set {counted(int(found.sum()), 'point')} aside", set_aside)
