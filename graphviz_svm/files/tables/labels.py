"""This module joins a table of points to classes that are in a file of their own."""

from dataclasses import replace
from pathlib import Path
from threading import Event

import numpy as np

from graphviz_svm.files.tables.cells import folded, tidy
from graphviz_svm.files.tables.column import Column, Role, TextColumn
from graphviz_svm.files.tables.errors import TableError, quote
from graphviz_svm.files.tables.options import resolve_label
from graphviz_svm.files.tables.parts import Reading
from graphviz_svm.files.tables.reader import read_file
from graphviz_svm.files.tables.table import Table, unnamed
from graphviz_svm.files.tables.vocabulary import is_identifier
from graphviz_svm.scene.numbers import counted


def read_labels(path: Path, encoding: str | None = None, cancel: Event | None = None) -> Table:
    """Read a column or a row of labels, or a table that has them among its columns."""
    table = read_file(path, cancel, reading := Reading(encoding=encoding, for_labels=True))
    if not table.top:
        return table
    if table.header and _header_is_a_label(table):
        table = read_file(path, cancel, reading._replace(header=0))
    elif not table.header and table.top[0].cells == ["", "0"]:  # pandas' header for a series that has no name
        table = read_file(path, cancel, reading._replace(header=table.top[0].line))
    if table.row_count == 1 and not table.header:
        cells = np.array(table.preview(1)[0], np.dtypes.StringDType())
        return Table(table.name, (TextColumn(unnamed(0), cells),), range(1, len(cells) + 1), "label")
    return table


def _header_is_a_label(table: Table) -> bool:
    """Words have no numbers below them to show up a header. But a label, unlike a name, occurs again."""
    return any(
        not column.is_numeric() and folded(column.name) in map(folded, column.spellings) for column in table.columns
    )


def with_labels(points: Table, labels: Table, label: str | None = None) -> Table:
    """Return the points with the labels as a last column. `label` chooses among the columns of `labels`."""
    column = labels.columns[0 if len(labels.columns) == 1 and label is None else resolve_label(labels, label)]
    if labels.row_count != points.row_count:
        header = f", below the header {quote(column.name)}" if labels.header else ""
        advice = "Each point needs one, in the same order."
        if labels.top and not labels.header and labels.row_count == points.row_count + 1:
            advice += " If the first line is a header, change it to a word such as label."
        raise TableError(
            f"{points.name} has {counted(points.row_count, 'point')}, but {labels.name} has "
            f"{counted(labels.row_count, 'label')}{header}. {advice}"
        )
    for own in points.columns:
        if is_identifier(own.name) and own.name in labels.names:
            _refuse_other_order(own, labels.columns[labels.names.index(own.name)])
    name = column.name if labels.header else unnamed(len(points.columns))
    if name in points.names:
        name = f"{name} ({tidy(labels.name)})"
    others = (
        replace(own, role=Role.IGNORED) if own.role is Role.LABEL or _is_copy(own, column) else own
        for own in points.columns
    )
    return replace(points, columns=(*others, replace(column, name=name, role=Role.LABEL)))


def _is_copy(column: Column, label: Column) -> bool:
    return all(column.texts(rows) == label.texts(rows) for rows in (slice(20), slice(None)))


def _refuse_other_order(own: Column, other: Column) -> None:
    for row, (first, second) in enumerate(zip(own.texts(slice(None)), other.texts(slice(None)), strict=True), 1):
        if first != second:
            raise TableError(
                f"In data row {row:,}, {quote(own.name)} is {quote(first)} for the point but {quote(second)} for the "
                "label. Sort both files in the same way."
            )
