"""A scene that was made from a table is given the table's other columns of numbers, and its rows with gaps."""

from dataclasses import replace
from threading import Event

import numpy as np

from graphviz_svm.files.tables import Table, TableChoice
from graphviz_svm.files.tables.choice import find_features
from graphviz_svm.model.cancel import check
from graphviz_svm.scene.columns import MAX_CELLS, MAX_COLUMNS, Columns
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.scene import MAX_COORDINATE, MAX_POINTS, Points, Scene


def with_other_columns(
    scene: Scene, table: Table, choice: TableChoice, cancel: Event | None = None
) -> tuple[Scene, tuple[str, ...]]:
    """Return the scene that was made from this choice, with as many columns as it can keep, and a note if not all."""
    others = [j for j in find_features(table, {choice.label, *choice.axes}) if table.is_numeric(j)]
    names = [name for name, _ in table.classes(choice.label)]
    numbers = np.array([*(_class_number(scene, choice, name) for name in names), -1])
    classes = numbers[table.columns[choice.label].classes.codes]
    rows = np.flatnonzero(classes >= 0)
    if not others or len(rows) > MAX_POINTS:
        return scene, ()
    room = min(MAX_COLUMNS, MAX_CELLS // len(rows)) - len(choice.axes)
    kept = sorted([*choice.axes, *others[:room]])
    values = np.empty((len(rows), len(kept)))
    for place, column in enumerate(kept):
        check(cancel)
        values[:, place] = table.columns[column].numbers().values[rows]
    values[~(np.abs(values) <= MAX_COORDINATE)] = np.nan
    shown = kept.index(choice.x), None if choice.y is None else kept.index(choice.y)
    columns = Columns(tuple(as_name(table.names[j]) for j in kept), values, shown)
    gap = np.isnan(columns.places(np.arange(len(rows)))).any(axis=1)
    waiting = replace(Points.of_classes(np.zeros((gap.sum(), 2)), classes[rows][gap]), sources=np.flatnonzero(gap))
    scene = replace(scene, points=replace(scene.points, sources=np.flatnonzero(~gap)), columns=columns, waiting=waiting)
    if len(others) <= room:
        return scene, ()
    count = len(others) + len(choice.axes)
    return scene, (f"The axes' menus have {len(kept)} of the {count:,} columns. File ▸ Choose Columns has them all.",)


def _class_number(scene: Scene, choice: TableChoice, name: str) -> int:
    """Return the scene's number for one of the table's classes, or −1 if it does not have the class."""
    if scene.multiclass:
        return scene.class_names.index(as_name(name)) if as_name(name) in scene.class_names else -1
    if name == choice.positive:
        return 1
    return 0 if choice.negative in (None, name) else -1
