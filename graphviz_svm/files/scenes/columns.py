"""The keys `columns` and `table` hold the table that a scene's points came from. See `resources/manual/scenes.md`."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from graphviz_svm.files.scenes.rows import StoredClass, from_rows, to_rows
from graphviz_svm.model.arrays import Indices
from graphviz_svm.scene.column_edits import new_rows_of
from graphviz_svm.scene.columns import MAX_CELLS, MAX_COLUMNS, Columns, NewRows
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import SceneFileError
from graphviz_svm.scene.scene import MAX_POINTS, Points, Scene

Cells = list[list[Annotated[float, Meta(ge=-1e102, le=1e102)] | None]]
_Column = Annotated[int, Meta(ge=1, le=MAX_COLUMNS)]
_Row = Annotated[int, Meta(ge=0, le=MAX_CELLS)]


class StoredColumns(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Rows and columns count from 1. A point whose row is 0 was added by hand."""

    names: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_COLUMNS)]
    shown: tuple[_Column, _Column | None] | Literal["components", "standardised components"]
    points: tuple[_Row, ...]
    held_out: tuple[_Row, ...] = ()
    waiting: tuple[tuple[_Row, StoredClass, bool], ...] = ()
    """Each has its row, its class, and whether it is set aside."""
    unseen: tuple[Annotated[int, Meta(ge=1, le=MAX_CELLS)], ...] = ()
    new: Cells = []
    new_classes: tuple[StoredClass, ...] = ()


def to_part(scene: Scene) -> StoredColumns | None:
    if (columns := scene.columns) is None:
        return None
    shown, held, waiting = columns.shown, scene.truth.held_classes, scene.waiting
    classes = _stored(waiting.classes, scene)
    new, new_classes = new_rows_of(scene), []
    if new and new.classes is not None:
        new_classes = _stored(new.classes, scene)
    return StoredColumns(
        columns.names,
        shown if isinstance(shown, str) else (shown[0] + 1, None if shown[1] is None else shown[1] + 1),
        tuple((scene.points.source_rows + 1).tolist()),
        tuple((Points.held(held).source_rows + 1).tolist()) if held else (),
        tuple(zip((waiting.source_rows + 1).tolist(), classes, waiting.set_aside.tolist(), strict=True)),
        tuple(row + 1 for row in columns.unseen),
        np.where(np.isnan(new.values), np.array(None), new.values).tolist() if new else [],
        tuple(new_classes),
    )


def _stored(classes: Indices, scene: Scene) -> list[StoredClass]:
    return [row[2] for row in to_rows(np.zeros((len(classes), 2)), classes, len(scene.class_names))]


def _new_rows(part: StoredColumns, scene: Scene) -> NewRows | None:
    if not part.new:
        return None
    if len(part.new) > MAX_POINTS or any(len(row) != len(part.names) for row in part.new):
        raise SceneFileError(f"`columns.new` must have at most {MAX_POINTS:,} rows, of {len(part.names)} cells")
    if len(part.new_classes) not in (0, len(part.new)):
        raise SceneFileError("`columns.new_classes` must have a class for each row of `columns.new`")
    _, classes = from_rows([(0, 0, each) for each in part.new_classes], len(scene.class_names), "columns.new_classes")
    return NewRows(np.array(part.new, dtype=float), classes if part.new_classes else None)


def with_part(scene: Scene, part: StoredColumns, table: Cells) -> Scene:
    """Return the scene with its columns, or raise `SceneFileError`. It must have its points and its truth already."""
    width, shown, held = len(part.names), part.shown, scene.truth.every_held
    if not table or len(table) * width > 2 * MAX_CELLS or any(len(row) != width for row in table):
        raise SceneFileError(f"`table` must have rows of {width} cells, and at most {2 * MAX_CELLS:,} cells in all")
    if not isinstance(shown, str):
        if max(shown[0], shown[1] or 0) > width:
            raise SceneFileError("`columns.shown` names a column beyond the last")
        shown = shown[0] - 1, None if shown[1] is None else shown[1] - 1

    def sources(key: str, rows: tuple[int, ...], count: int) -> Indices:
        if len(rows) != count or max(rows, default=0) > len(table):
            raise SceneFileError(f"`columns.{key}` must name a row of `table` for each of its {count:,} points")
        return np.array(rows, dtype=np.intp) - 1

    places, classes = from_rows([(0, 0, row[1]) for row in part.waiting], len(scene.class_names), "columns.waiting")
    rows = sources("waiting", tuple(row[0] for row in part.waiting if row[0]), len(places))
    unseen = tuple(sources("unseen", part.unseen, len(part.unseen)).tolist())
    scene = replace(
        scene,
        points=replace(scene.points, sources=sources("points", part.points, len(scene.points))),
        columns=Columns(
            tuple(map(as_name, part.names)), np.array(table, dtype=float), shown, unseen, _new_rows(part, scene)
        ),
        waiting=Points(places, classes, np.array([row[2] for row in part.waiting], dtype=bool), sources=rows),
    )
    if held is None:
        return scene
    held = replace(held, sources=sources("held_out", part.held_out, len(held.classes)))
    return replace(scene, truth=scene.truth_holding(held, scene.truth.seed))
