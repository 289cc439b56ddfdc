"""This module reads MATLAB files that hold a matrix of points and a vector of labels, or one matrix with both."""

from functools import partial
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.files.tables.column import Column, NumberColumn, Role, TextColumn
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.limits import check_columns, check_rows
from graphviz_svm.files.tables.matfile import read_variables
from graphviz_svm.files.tables.table import Table, column_names
from graphviz_svm.files.tables.vocabulary import LABEL_NAMES
from graphviz_svm.model.arrays import Floats

_Arrays = dict[str, NDArray[Any]]


def is_matlab(data: bytes) -> bool:
    return data.startswith((b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"\x89HDF")) or data[124:128] == b"\0\1IM"


def read_matlab(data: bytes, name: str, cancel: Event | None) -> Table:
    """Feature k is column k. Vectors as long as the matrix follow it, each under its own name."""
    if data.startswith((b"MATLAB 7.3", b"\x89HDF")):
        raise TableError("This is an HDF5 (MATLAB 7.3) file, which cannot be read. Save it again with save -v7.")
    variables = read_variables(data, cancel)
    arrays = {key: value for key, value in variables.items() if value is not None and value.size > 1}
    numeric = [key for key, value in arrays.items() if value.dtype.kind != "T"]
    if not numeric:
        found = f" It has {listing([quote(key) for key in variables])}." if variables else ""
        raise TableError(
            f"The MATLAB file has no matrix of real numbers.{found} Save the points as X, the labels as y."
        )
    vectors = {key: value.ravel() for key, value in arrays.items() if 1 in value.shape}
    matrices = [key for key in numeric if key not in vectors]
    main = max(matrices or numeric, key=lambda key: (key.lower() == "x", "train" in key.lower(), arrays[key].size))
    points, notes = arrays[main], []
    lengths = {len(vector) for vector in vectors.values()}
    if len(points) not in lengths and points.shape[1] in lengths:
        points = points.T
        if matrices:
            notes.append(f"Each column of {quote(main)} is taken as one point.")
    check_rows(len(points))
    beside = {key: vector for key, vector in vectors.items() if len(vector) == len(points)}
    check_columns(points.shape[1] + len(beside))

    features = list(points.T) if matrices else []
    names = column_names([*(f"{main}{k + 1}" for k in range(len(features))), *beside])
    label = _label(beside, main) if matrices else None
    roles = [Role.UNKNOWN] * len(features) + [Role.LABEL if key == label else Role.UNKNOWN for key in beside]
    columns = tuple(map(_column, names, [*features, *beside.values()], roles))
    unused = [quote(key) for key in variables if key != main and key not in beside]
    if unused:
        notes.append(f"Read {listing([quote(key) for key in dict.fromkeys([main, *beside])])}, not {listing(unused)}.")
    # Other data could be meant; or, with no labels beside the matrix, one of the unused variables could hold them.
    is_unclear = unused and ((len(matrices) > 1 and main.lower() != "x") or not beside)
    return Table(name, columns, range(1, len(points) + 1), "row", tuple(notes), (notes[-1],) if is_unclear else ())


def _label(vectors: _Arrays, main: str) -> str | None:
    partners = {"y", main.lower().replace("x", "y"), *LABEL_NAMES}
    named = [key for key in vectors if key.lower() in partners] or list(vectors)
    return named[0] if len(named) == 1 else None


def _column(name: str, values: NDArray[Any], role: Role) -> Column:
    if values.dtype.kind == "T":
        return TextColumn(name, values, ".", role=role)
    return NumberColumn(name, partial(_as_floats, values), role=role)


def _as_floats(values: NDArray[Any]) -> Floats:
    with np.errstate(invalid="ignore"):  # A signalling NaN is reported like any other, once its column is chosen.
        return values.astype(np.float64)
