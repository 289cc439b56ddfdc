"""This module works out what a choice of columns gives. It runs on a lane, as a long column is too slow for a click."""

from collections.abc import Iterator
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from graphviz_svm.files.tables import (
    Dataset,
    MulticlassDataset,
    Table,
    TableChoice,
    TableError,
    default_classes,
    extract,
)
from graphviz_svm.model.cancel import check
from graphviz_svm.window.files.reading import all_classes, notes_on

PREVIEW_ROWS = 100
_PREVIEW_COLUMNS = 40
_MOST_CLASSES = 200


class ImportPreview(NamedTuple):
    asked: TableChoice
    choice: TableChoice
    """This is `asked` with the classes filled in."""
    classes: tuple[tuple[str, int], ...]
    """These are the class names to offer, with their numbers of rows."""
    cells: dict[int, list[str]]
    """This holds the first rows of the first columns and of the chosen ones, by column."""
    data: Dataset | None
    every: MulticlassDataset | None
    """These are the points of all the classes, if a scene would keep more than the two of `data`."""
    notes: tuple[str, ...]
    """With no `data`, the first note says why."""


def preview(table: Table, asked: TableChoice, cancel: Event) -> Iterator[ImportPreview]:
    """An empty positive class asks for the label's default classes."""
    choice, data, every = asked, None, None
    try:
        if not asked.positive:
            negative, positive = default_classes(table, asked.label)
            choice = replace(asked, negative=negative, positive=positive)
        check(cancel)
        data = extract(table, choice)
        notes = notes_on(table, data)
        if every := all_classes(table, choice):
            kept = f"All {len(every.class_names)} classes are kept, {len(every.X):,} points. This pair is shown first."
            notes = (*notes_on(table, every), kept)
    except TableError as error:
        notes = (str(error), *table.notes)
    check(cancel)
    chosen = {column for column in (choice.x, choice.y, choice.label) if column is not None}
    shown = sorted({*range(min(_PREVIEW_COLUMNS, len(table.columns))), *chosen})
    cells = {column: table.columns[column].texts(slice(PREVIEW_ROWS)) for column in shown}
    yield ImportPreview(asked, choice, _on_offer(table, choice), cells, data, every, notes)


def _on_offer(table: Table, choice: TableChoice) -> tuple[tuple[str, int], ...]:
    counts = dict(table.classes(choice.label))
    if choice.positive:
        counts.setdefault(choice.positive, 0)  # a file of one class may have no positive rows
    kept = {*sorted(counts, key=lambda name: -counts[name])[:_MOST_CLASSES], choice.negative, choice.positive}
    return tuple((name, count) for name, count in counts.items() if name in kept)
