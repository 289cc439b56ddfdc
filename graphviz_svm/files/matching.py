"""This module takes new points out of a file, on the training points' axes and, for a test, in their classes.

Columns are matched by name, and a feature that a LIBSVM file never mentions is 0. If either file has no header, they
are in the training file's order, with the label in its place or at either end. A file of just the axes and the label
will do, unless the axes were chosen in reverse order. It is the only kind for a saved scene, which does not remember
its training file. One class may be absent, if the training file has all those that are there.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np

from graphviz_svm.files.tables import (
    NO_LAYOUT,
    Dataset,
    MulticlassDataset,
    Reading,
    Table,
    TableChoice,
    TableError,
    TableLayout,
    UnlabelledRows,
    extract,
    extract_classes,
    extract_points,
    read_file,
)
from graphviz_svm.files.tables.cells import folded, number_text, readings
from graphviz_svm.files.tables.choice import describe_classes, find_axes, find_label
from graphviz_svm.files.tables.column import EMPTY, NumberColumn, TextColumn
from graphviz_svm.files.tables.decoding import is_code_page
from graphviz_svm.files.tables.errors import listing, quote
from graphviz_svm.files.tables.parts import without_purpose
from graphviz_svm.files.tables.table import unnamed
from graphviz_svm.files.tables.vocabulary import is_identifier
from graphviz_svm.model.arrays import Indices
from graphviz_svm.model.multiclass import MAX_CLASSES
from graphviz_svm.scene.columns import NewRows
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.scene import MAX_COORDINATE, THE_REST

_UNNAMED = re.compile(r"Column (\d{1,9})")
_FEATURE = re.compile(r"Feature \d+")


def read_test_table(path: Path, part: str | None, training: TableLayout, cancel: Event | None = None) -> Table:
    """Read the part that is for testing. Text that is not Unicode is taken to be in the training file's code page."""
    table = read_file(path, cancel, reading := Reading(part, for_testing=True))
    if is_code_page(table.encoding) and is_code_page(training.encoding):
        return read_file(path, cancel, reading._replace(encoding=training.encoding))
    return table


def matching_points(
    table: Table, axis_names: Sequence[str], class_names: Sequence[str], training: TableLayout = NO_LAYOUT
) -> Dataset:
    """Return the table's points on these axes and in these two classes, or raise `TableError`."""
    table, axes, label, notes = _matched(table, axis_names, class_names, training)
    data = _points(table, axes, label, class_names, training)
    return replace(data, notes=(*notes, *data.notes))


def matching_classes(
    table: Table, axis_names: Sequence[str], class_names: Sequence[str], training: TableLayout = NO_LAYOUT
) -> MulticlassDataset:
    """Return the table's points on these axes, or raise `TableError`. Each must be in one of these classes."""
    table, axes, label, notes = _matched(table, axis_names, class_names, training)
    data = _classes(table, axes, label, class_names)
    return replace(data, notes=(*notes, *data.notes))


def _classes(table: Table, axes: list[int], label: int, class_names: Sequence[str]) -> MulticlassDataset:
    if EMPTY not in class_names:
        table = _with_empty_as_missing(table, label)
    data = extract_classes(table, axes, label)
    code_of = {own: code for code, name in enumerate(class_names) for own in _spellings(table, label, [name])}
    if not code_of.keys() >= set(data.class_names):
        raise _other_classes(table, label, class_names)
    classes = np.array([code_of[name] for name in data.class_names])[data.classes]
    return replace(data, classes=classes, class_names=tuple(class_names))


def matching_unlabelled(table: Table, axis_names: Sequence[str], training: TableLayout = NO_LAYOUT) -> UnlabelledRows:
    """Return all the table's points on these axes, or raise `TableError`. Any labels are ignored."""
    if table.omits_zeros:
        table = _with_omitted_features(table, axis_names, training)
    if axes := _by_name(table, axis_names):
        return extract_points(table, axes)
    axes = _unlabelled_by_place(table, axis_names, training)
    rows = extract_points(table, axes)
    return rows._replace(notes=(*_place_notes(table, axes, axis_names), *rows.notes))


def matching_columns(
    table: Table, axis_names: Sequence[str], names: Sequence[str], class_names: Sequence[str], training: TableLayout
) -> NewRows:
    """Return the values in the columns of all these `names`, for a table that is known to have the axes.

    With `class_names`, only the rows of those classes are returned, with their classes.
    """
    if table.omits_zeros:
        table = _with_omitted_features(table, names, training)
    rows, classes = np.arange(table.row_count), None
    if class_names:
        table, axes, label, _ = _matched(table, axis_names, class_names, training)
        rows, classes = _labelled_rows(table, label, class_names, training)
    else:
        axes = _by_name(table, axis_names) or _unlabelled_by_place(table, axis_names, training)
    found = {name: column for name in names for column in _by_name(table, [name])}
    with suppress(TableError):
        if len(found) < len(names) == len(places := _unlabelled_by_place(table, names, training)):
            found = dict(zip(names, places, strict=True))
    found |= zip(axis_names, axes, strict=True)
    values = np.full((len(rows), len(names)), np.nan)
    for place, name in enumerate(names):
        if name in found:
            values[:, place] = table.columns[found[name]].numbers().values[rows]
    return NewRows(np.where(np.abs(values) <= MAX_COORDINATE, values, np.nan), classes)


def _labelled_rows(
    table: Table, label: int, class_names: Sequence[str], training: TableLayout
) -> tuple[Indices, Indices]:
    """Return the rows that are in these classes, whatever gaps they have, and the class of each."""
    numbered = replace(table, columns=(*table.columns, NumberColumn("", lambda: np.arange(float(table.row_count)))))
    numbers = [len(table.columns)]
    if len(class_names) > 2:
        every = _classes(numbered, numbers, label, class_names)
        return every.X[:, 0].astype(np.intp), every.classes
    pair = _points(numbered, numbers, label, class_names, training)
    return pair.X[:, 0].astype(np.intp), (pair.y > 0).astype(np.intp)


def lacks_labels(table: Table, axis_names: Sequence[str], class_names: Sequence[str], training: TableLayout) -> bool:
    """Say whether the table has these axes, and no column that is meant for classes, even misspelt ones."""
    try:
        axes = _by_name(table, axis_names) or _unlabelled_by_place(table, axis_names, training)
    except TableError:
        return False
    width = len(table.columns)
    if table.names[0] == unnamed(0) and width == len(training.columns) - 1:
        return True
    features = [name for name in training.columns if name != training.label and not _UNNAMED.fullmatch(name)]
    for column, name in enumerate(table.names):
        if column in axes or name in features or is_identifier(name):
            continue
        count = sum(each != EMPTY for each, _ in table.classes(column))
        likely = name == training.label or (column in (0, width - 1) and count <= MAX_CLASSES)
        if count and (likely or _spellings(table, column, class_names)):
            return False
    return True


def _matched(
    table: Table, axis_names: Sequence[str], class_names: Sequence[str], training: TableLayout
) -> tuple[Table, list[int], int, tuple[str, ...]]:
    """Return the table with any features that it omits, its axes, its label, and a note if they were found by place."""
    if table.omits_zeros:
        table = _with_omitted_features(table, axis_names, training)
    if axes := _by_name(table, axis_names):
        label, notes = _label(table, axes, class_names, training.label), tuple[str, ...]()
    else:
        axes, label = _by_place(table, axis_names, class_names, training)
        notes = _place_notes(table, axes, axis_names)
    if not table.classes(label):
        raise TableError(f"Column {table.describe([label])[0]} has no labels, and test points need them.")
    return table, axes, label, notes


def _by_name(table: Table, names: Sequence[str]) -> list[int]:
    """Return the columns of these names, or none unless they are all there."""
    named = [j for name in names if not _UNNAMED.fullmatch(name) and (j := _column(table.names, name)) is not None]
    return named if len(named) == len(names) else []


def _place_notes(table: Table, axes: list[int], names: Sequence[str]) -> tuple[str, ...]:
    if [table.names[j] for j in axes] == list(names):
        return ()
    pairs = [f"column {table.describe([j])[0]} is {quote(name)}" for j, name in zip(axes, names, strict=True)]
    return (f"The columns are matched by place: {listing(pairs)}.",)


def _lacks_header(table: Table, names: Sequence[str]) -> bool:
    """Say whether this table has no names for its columns, or the training table had none for the axes."""
    is_bare = (table.names[0], table.names[-1]) == (unnamed(0), unnamed(len(table.columns) - 1))
    return is_bare or all(map(_UNNAMED.fullmatch, names))


def _unlabelled_by_place(table: Table, names: Sequence[str], training: TableLayout) -> list[int]:
    """Return the axes of a table that has the training table's columns or just the axes, with or without a label."""
    if not _lacks_header(table, names):
        raise _other_columns(table, names)
    width = len(table.columns)
    places = [j for name in names if (j := _column(training.columns, name)) is not None]
    if len(places) == len(names) and width == len(training.columns):
        return _in_training_order(table, places, training)[0]
    ends = (width - 1, 0) if width == len(names) + 1 else ()
    label = next((j for j in ends if _holds_classes(table, j, training)), None)
    if len(places) == len(names) and width == len(training.columns) - 1:
        if label is None:
            return [place - (place > training.columns.index(training.label)) for place in places]
        if table.is_numeric(label):
            raise TableError(
                f"With no header, column {label + 1} could hold labels or a feature. Give both files the same header."
            )
    if label is None and width != len(names):
        raise _other_columns(table, names)
    _refuse_reordered(places)
    return [j for j in range(width) if j != label]


def _holds_classes(table: Table, column: int, training: TableLayout) -> bool:
    """Say whether most of the column's cells are among the training table's classes."""
    known = _spellings(table, column, training.classes)
    return 2 * sum(count for name, count in table.classes(column) if name in known) > table.row_count


def _refuse_reordered(places: list[int]) -> None:
    if places != sorted(places):
        which, other = ("these two columns", "the reverse") if len(places) == 2 else ("these columns", "another")
        raise TableError(
            f"With no header, {which} could be in the axes' order or in the training file's, "
            f"which is {other}. Give both files the same header."
        )


def _other_columns(table: Table, names: Sequence[str]) -> TableError:
    missing = [quote(name) for name in names if name not in table.names]
    lacks = f" It lacks {listing(missing)}." if len(names) > 2 and len(missing) < len(names) else ""
    return TableError(
        f"The training points' axes are {listing([quote(name) for name in names])}, but this table's columns are "
        f"{listing(table.describe(range(len(table.columns))))}.{lacks} Give both files the same header."
    )


def _other_classes(table: Table, label: int, class_names: Sequence[str]) -> TableError:
    return TableError(
        f"The training points' classes are {listing([quote(name) for name in class_names])}, "
        f"but this table has others. {describe_classes(table, label)}"
    )


def _with_omitted_features(table: Table, axis_names: Sequence[str], training: TableLayout) -> Table:
    """Add a column of zeros for each axis that a LIBSVM file never mentions."""
    omitted = [name for name in axis_names if _FEATURE.fullmatch(name) and name not in table.names]
    ours, theirs = set(filter(_FEATURE.fullmatch, training.columns or axis_names)), set(table.names[:-1])
    is_known = bool(omitted or training.columns)
    if is_known and "Feature 0" in ours ^ theirs and ours - theirs and theirs - ours:
        raise TableError("One file counts its features from 0 and the other from 1. Save both in the same way.")
    zeros = (NumberColumn(name, partial(np.zeros, table.row_count)) for name in omitted)
    return replace(table, columns=(*table.columns[:-1], *zeros, table.columns[-1]))


def _by_place(
    table: Table, names: Sequence[str], class_names: Sequence[str], training: TableLayout
) -> tuple[list[int], int]:
    """Return the axes and the label where either file has no header, and otherwise refuse."""
    width = len(table.columns)
    numbered = [int(match[1]) - 1 for name in names if (match := _UNNAMED.fullmatch(name))]
    if _lacks_header(table, names):
        places = [j for name in names if (j := _column(training.columns, name)) is not None]
        if len(places) == len(names) and len(training.columns) == width:
            return _in_training_order(table, places, training)
        likeliest, doubt = find_axes(table, find_label(table, numbered)[0][:1], max(2, len(names)))
        if numbered and not training.columns:
            if max(numbered) < width and (doubt or set(numbered) <= set(likeliest)):
                return numbered, _label(table, numbered, class_names, "")
        elif not doubt and len(likeliest) == len(names):
            _refuse_reordered(places)
            return likeliest, _label(table, likeliest, class_names, training.label)
    raise _other_columns(table, names)


def _in_training_order(table: Table, places: list[int], training: TableLayout) -> tuple[list[int], int]:
    """Return the axes and the label of a table as wide as the training table. Its label may be at the other end."""
    width, usual = len(table.columns), training.columns.index(training.label)
    candidates = (usual, width - 1, 0) if table.classes(usual) else ()
    label = next((j for j in candidates if _holds_classes(table, j, training)), usual)
    others = [j for j in range(width) if j != label]
    return [others[place - 1 if place > usual else place] for place in places], label


def _points(table: Table, axes: list[int], label: int, class_names: Sequence[str], training: TableLayout) -> Dataset:
    """If one of the two classes is absent, it may be misspelt. So every class there has to be known."""
    known = {EMPTY, *_spellings(table, label, (*class_names, *training.classes))}
    absent = [name for name in class_names if name != THE_REST and not _spellings(table, label, [name])]
    if absent and any(name not in known for name, _ in table.classes(label)):
        raise _other_classes(table, label, class_names)
    if EMPTY not in (*class_names, *training.classes):
        table = _with_empty_as_missing(table, label)
    negative, positive = (next(iter(_spellings(table, label, [name])), name) for name in class_names)
    sign = 1.0
    if positive == THE_REST:
        negative, positive, sign = positive, negative, -1.0
    data = extract(table, TableChoice.of(axes, label, None if negative == THE_REST else negative, positive))
    notes = [f"No test point is of class {quote(name)}." for name in absent if THE_REST in class_names]
    return replace(data, y=sign * data.y, notes=(*data.notes, *notes))


def _with_empty_as_missing(table: Table, label: int) -> Table:
    """A test file may well have only one class, and then a gap in its labels is not a second one."""
    column = table.columns[label]
    if not isinstance(column, TextColumn) or table.classes(label)[0][0] != EMPTY:
        return table
    column = replace(column, strings=np.where(column.strings == "", "?", column.strings))
    return replace(table, columns=(*table.columns[:label], column, *table.columns[label + 1 :]))


def _column(names: Sequence[str], name: str) -> int | None:
    if name in names:
        return names.index(name)
    for key in (as_name, lambda text: folded(as_name(text)), without_purpose):
        if len(alike := [j for j, other in enumerate(names) if key(other) == key(name)]) == 1:
            return alike[0]
    return None


def _label(table: Table, axes: list[int], class_names: Sequence[str], name: str) -> int:
    """Return the column that has the training label's name, or else the one that holds the classes."""
    if (
        name
        and not _UNNAMED.fullmatch(name)
        and (named := _column(table.names, name)) is not None
        and named not in axes
    ):
        return named
    free = [j for j in range(len(table.columns)) if j not in axes]
    hits = {j: len(_spellings(table, j, class_names)) for j in free}
    best = [j for j in free if hits[j] == max(hits.values())]
    if name in (table.names[j] for j in best):
        return table.names.index(name)
    labels, _ = find_label(table, set(range(len(table.columns))) - set(best))
    if len(labels) > 1:
        raise TableError(f"The classes could be in any of columns {listing(table.describe(sorted(labels)))}. Keep one.")
    return labels[0]


def _spellings(table: Table, column: int, names: Sequence[str]) -> set[str]:
    """Return the names that these classes have in this column, for those that are there."""
    exact = {as_name(each): each for each, _ in table.classes(column)}
    loose = {folded(shown): each for shown, each in exact.items()}
    found = set()
    for name in names:
        forms = [folded(name), *map(number_text, readings(name).values())]
        if own := exact.get(as_name(name)) or next((loose[form] for form in forms if form in loose), None):
            found.add(own)
    return found
