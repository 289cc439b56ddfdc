"""This module makes a table of named arrays: a matrix of points and a vector of labels, one matrix, or just vectors."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.files.tables.cells import PADDING, is_number, number_text
from graphviz_svm.files.tables.column import Column, NumberColumn, Role, TextColumn
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.limits import check_columns, check_rows
from graphviz_svm.files.tables.parts import Reading, as_part, named_part, preference, purpose
from graphviz_svm.files.tables.table import Table, column_names
from graphviz_svm.files.tables.vocabulary import LABEL_NAMES
from graphviz_svm.model.arrays import Floats

Array = NDArray[Any]
Key = tuple[str, str]
"""A key is the name of the struct that holds a variable, or "", and the variable's own name."""
Variable = Array | str | None
"""A variable of a kind that cannot be used is None, or else the rest of a sentence that says why, and what to do."""
Variables = dict[Key, Variable]


def usable(array: Array) -> Array | None:
    """Return the array in two dimensions if it has real numbers or is a vector of texts, and otherwise None."""
    if array.ndim > 2 or not array.size:
        return None
    array = array.reshape(-1, 1) if array.ndim < 2 else array
    if array.dtype.kind in "biuf":
        return array
    if array.dtype.kind not in "OSUT" or 1 not in array.shape:
        return None
    check_rows(array.size)
    return np.array([_text(cell) for cell in array.ravel().tolist()], np.dtypes.StringDType()).reshape(-1, 1)


def _text(cell: object) -> str:
    if isinstance(cell, np.ndarray):  # a cell of MATLAB's
        return _text(cell.item()) if cell.size == 1 else "…" if cell.size else ""
    if isinstance(cell, float):
        return number_text(cell)
    text = cell.decode(errors="replace") if isinstance(cell, bytes) else "" if cell is None else str(cell)
    return text.encode(errors="replace").decode().strip(PADDING)


def table_of(variables: Variables, name: str, kind: str, reading: Reading) -> Table:
    """Feature k is column k. Vectors as long as the matrix follow it, each under its own name."""
    arrays = {key: value for key, value in variables.items() if isinstance(value, np.ndarray) and value.size > 1}
    vectors = {key: value.ravel() for key, value in arrays.items() if 1 in value.shape}
    parts = _parts(arrays, vectors)
    if not parts and len(vectors) == 1 and (reading.for_labels or reading.for_testing):
        parts = {"": next(iter(vectors))}
    unread = [f"{quote(_name(key))} {why}" for key, why in variables.items() if isinstance(why, str)][:3]
    if not parts and unread:
        raise TableError(" ".join(unread))
    if not parts:
        found = f" It has {listing([quote(_name(key)) for key in variables])}." if variables else ""
        raise TableError(
            f"The {kind} file has no matrix of real numbers.{found} Save the points as X, the labels as y."
        )

    def merit(part: str) -> tuple[int, bool, bool, bool, int]:
        key = parts[part]
        is_labelled = any(other != key for other in _nearest(arrays, key))
        return preference(part, reading.for_testing), key[1].lower() == "x", is_labelled, not key[0], arrays[key].size

    part = max(parts, key=merit) if reading.part is None else named_part(reading.part, [*filter(None, parts)])
    main = parts[part]
    points, notes = arrays[main], unread
    near = _nearest(arrays, main)
    lengths = {len(vector) for vector in near.values()}
    if len(points) not in lengths and points.shape[1] in lengths:
        points = points.T
        if main not in vectors:
            notes.append(f"Each column of {quote(_name(main))} is taken as one point.")
    check_rows(len(points))
    beside = {key: vector for key, vector in near.items() if len(vector) == len(points)}
    check_columns(points.shape[1] + len(beside))

    if not beside and (others := [quote(_name(key)) for key in vectors if len(vectors[key]) in points.shape]):
        notes.append(f"By their names, no labels belong to {quote(_name(main))}: {others[0]} is for other points.")

    features = [] if main in vectors else list(points.T)
    names = column_names(
        [*(main[1] and f"{main[1]}{k + 1}" for k in range(len(features))), *(own for _, own in beside)]
    )
    label = _label(list(beside), main[1]) if features else None
    roles = [Role.UNKNOWN] * len(features) + [Role.LABEL if key == label else Role.UNKNOWN for key in beside]
    columns = tuple(map(_column, names, [*features, *beside.values()], roles))
    table = Table(name, columns, range(1, len(points) + 1), "row", tuple(notes))
    used = [quote(_name(key)) for key in dict.fromkeys([main, *beside])]
    unused = [quote(_name(key)) for key in variables if key != main and key not in beside]
    note = f"Read {listing(used)}, not {listing(unused)}." if unused and reading.part is None else ""
    # Other data could be meant; or, with no labels beside the matrix, one of the unused variables could hold them.
    in_doubt = (len(parts) > 1 and main != ("", "X") and main != ("", "x")) or not beside
    return as_part(table, part, [*filter(None, parts)], note, in_doubt)


def _name(key: Key) -> str:
    return ".".join(filter(None, key))


def _parts(arrays: dict[Key, Array], vectors: dict[Key, Array]) -> dict[str, Key]:
    """Each matrix is a part. If there is none, so are the vectors of each struct, and those of each purpose."""
    numeric = [key for key, value in arrays.items() if value.dtype.kind != "T" or any(map(is_number, value[:200, 0]))]
    if matrices := {_name(key): key for key in numeric if key not in vectors}:
        return matrices
    longest = sorted(numeric if len(vectors) > 1 else [], key=lambda key: -arrays[key].size)
    purposes = {purpose(own) for _, own in numeric}
    is_split = {"train", "test"} <= purposes and all(map(purpose, (own for _, own in vectors)))
    return {key[0] or (purpose(key[1]) if is_split else ""): key for key in reversed(longest)}


def _nearest(arrays: dict[Key, Array], main: Key) -> dict[Key, Array]:
    """Return the vectors that go with the main variable: those of its own struct and purpose, if there are any."""
    shape = arrays[main].shape
    near = {key: value.ravel() for key, value in arrays.items() if 1 in value.shape and value.size in shape}
    if main not in near:
        rivals = [key for key, value in arrays.items() if 1 not in value.shape and key != main]
        near = {key: vector for key, vector in near.items() if not _is_for_others(key, main, rivals)}
    near = {key: vector for key, vector in near.items() if key[0] == main[0]} or near
    if main in near and not all(purpose(own) for _, own in near):
        return near  # These are columns, which may well have names such as "test score".
    return {key: vector for key, vector in near.items() if purpose(key[1]) == purpose(main[1])} or near


def _is_for_others(vector: Key, matrix: Key, rivals: list[Key]) -> bool:
    """Say whether a vector's name ties it to other points than the matrix's, as with yval, b.y or y2 beside X."""
    own, wanted = purpose(_name(vector)), purpose(_name(matrix))
    if own and own != (wanted or "train"):
        return True
    suffix = vector[1].lower().removeprefix("y")
    for rival in rivals:
        shares_purpose = own != wanted and own == purpose(_name(rival))
        shares_struct = vector[0] == rival[0] != matrix[0] and bool(vector[0])
        shares_suffix = rival[1].lower() == f"x{suffix}" and suffix not in matrix[1].lower()
        if shares_purpose or shares_struct or shares_suffix:
            return True
    return False


def _label(vectors: list[Key], main: str) -> Key | None:
    partners = {"y", main.lower().replace("x", "y"), *LABEL_NAMES}
    named = [key for key in vectors if key[1].lower() in partners] or vectors
    return named[0] if len(named) == 1 else None


def _column(name: str, values: Array, role: Role) -> Column:
    if values.dtype.kind == "T":
        return TextColumn(name, values, ".", role=role)
    return NumberColumn(name, partial(_as_floats, values), role=role)


def _as_floats(values: Array) -> Floats:
    with np.errstate(invalid="ignore", over="ignore"):  # A signalling NaN is missing, like any other.
        return values.astype(np.float64)
