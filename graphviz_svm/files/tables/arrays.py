"""This module reads the variables of MATLAB, NumPy and JSON files. It runs confined."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from graphviz_svm.files.tables.errors import TableError, reported_as
from graphviz_svm.files.tables.limits import MAX_BYTES, MAX_CELLS, check_columns, check_rows, check_shape, check_size
from graphviz_svm.files.tables.parts import Reading, purpose
from graphviz_svm.files.tables.table import Table
from graphviz_svm.files.tables.variables import Key, Variable, Variables, table_of, usable

_Named = Iterator[tuple[Key, Variable]]
_MATLAB_OBJECT = (
    "is a MATLAB string, categorical array, table or other object, which cannot be read. "
    "Save labels as cellstr(y), and a table with writetable(T, 'data.csv')."
)
_PYTHON_OBJECTS = "holds Python objects, which are not read. If it is data, save it with astype(float) or astype(str)."
# Level 4 has no signature. It starts with a type, two sizes, 0 or 1 for complex, and the length of a name.
_LEVEL_4 = re.compile(
    rb"(?:[\0-\x35]\0\0\0.{8}[\0\1]\0\0\0[\2-\x40]\0\0\0|\0\0[\3\4]..{8}\0\0\0[\0\1]\0\0\0[\2-\x40])[A-Za-z]", re.DOTALL
)


def is_matlab(data: bytes) -> bool:
    return data.startswith(b"MATLAB 5.0 MAT") or data[124:128] in (b"\0\1IM", b"\1\0MI") or bool(_LEVEL_4.match(data))


def read_matlab(data: bytes, name: str, reading: Reading) -> Table:
    from scipy.io import loadmat

    with reported_as("The MATLAB file is damaged or cut short. Save it again with save -v7."):
        loaded: dict[str, Any] = loadmat(io.BytesIO(data))  # type: ignore[arg-type]
        if (opaque := loaded.get("None")) is not None and "s0" in (opaque.dtype.names or ()):
            loaded[opaque["s0"].item().decode()] = loaded.pop("None")  # SciPy leaves an object's name inside it.
        variables = _gathered({key: value for key, value in loaded.items() if not key.startswith("__")}, "MATLAB")
    return table_of(variables, name, "MATLAB", reading)


def read_numpy(data: bytes, name: str, reading: Reading) -> Table:
    """Pickled objects are never loaded, because that would run the file's code."""
    with reported_as("The NumPy file is damaged, or holds Python objects. Save arrays of numbers or strings."):
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        variables = _gathered({"": loaded}, "NumPy") if isinstance(loaded, np.ndarray) else _archived(loaded)
    return table_of(variables, name, "NumPy", reading)


def _archived(archive: Mapping[str, Any]) -> Variables:
    arrays, unread = {}, Variables()
    for name in archive:
        try:
            if isinstance(member := archive[name], np.ndarray):
                arrays[name] = member
        except ValueError as error:
            if "allow_pickle" not in str(error):
                raise
            unread["", name] = _PYTHON_OBJECTS
    return _gathered(arrays, "NumPy") | unread


def _gathered(loaded: dict[str, Any], kind: str) -> Variables:
    # A sparse matrix counts as the text that would hold all its cells.
    sizes = (
        v.nbytes if isinstance(v, np.ndarray) else np.prod(v.shape, dtype=float) * (MAX_BYTES // MAX_CELLS)
        for v in loaded.values()
    )
    check_size(sum(sizes), f"Unpacked, the {kind} file")
    return {key: array for name, value in loaded.items() for key, array in _unfolded(("", name), value)}


def _unfolded(key: Key, value: Any) -> _Named:
    """Yield a variable, or each field of a struct or of an array of records."""
    if not isinstance(value, np.ndarray):
        if value.format == "csc":
            value.check_format()  # SciPy would trust a damaged file's indices.
        yield key, usable(value.toarray(order="F"))
    elif value.dtype.names and type(value) is not np.ndarray:  # SciPy's classes for objects
        yield key, _MATLAB_OBJECT
    elif not value.dtype.names:
        yield key, usable(value)
    else:
        for field in value.dtype.names:
            inner = value[field]
            inner = inner.item() if inner.size == 1 and inner.dtype.kind == "O" else inner
            yield from _unfolded((".".join(filter(None, key)), field), inner)


def read_json(text: str, name: str, reading: Reading) -> Table:
    """Read records, one to a line or in a list, or rows, or named columns, as pandas and JavaScript write them."""
    values, end = [], 0
    try:
        decoder, gap = json.JSONDecoder(), re.compile(r"[\s\0]*")
        while (match := gap.match(text, end)) and match.end() < len(text):
            value, end = decoder.raw_decode(text, match.end())
            values.append(value)
        variables = dict(_members(("", ""), values[0] if len(values) == 1 else values))
    except json.JSONDecodeError as error:
        raise TableError(f"Line {error.lineno:,}, character {error.colno:,}, is not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise TableError("The JSON is nested too deeply to be a table.") from None
    except TableError:
        raise
    except ValueError:
        raise TableError("The JSON has a number with too many digits.") from None
    return table_of(variables, name, "JSON", reading)


def _members(key: Key, value: Any) -> _Named:
    if isinstance(value, dict) and isinstance(names := value.get("columns"), list) and _all(list, value.get("data")):
        value = [dict(zip(map(str, names), row, strict=False)) for row in value["data"]]
    elif _is_keyed(value) and _all(dict, records := [*value.values()]) and not any(map(_is_keyed, records)):
        value = records
    elif isinstance(value, dict):
        value = _joined_by_key(value)
    if _all(list, value):
        if len({*map(len, value)}) > 1:
            raise TableError("The JSON's rows are not all equally long.")
        if all(isinstance(cell, int | float | None) for row in value for cell in row):
            yield key, usable(np.array(value, dtype=float))
            return
        has_header = all(isinstance(cell, str) for cell in value[0])
        names = value[0] if has_header else [f"Column {j + 1}" for j in range(len(value[0]))]
        value = [dict(zip(names, row, strict=True)) for row in (value[1:] if has_header else value)]
    if _all(dict, value):
        check_rows(len(value))
        check_columns(len(names := list(dict.fromkeys(name for record in value for name in record))))
        value = {name: [record.get(name) for record in value] for name in names}
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _members((".".join(filter(None, key)), name.encode(errors="replace").decode()), inner)
    else:
        yield key, usable(np.fromiter(value, object)) if isinstance(value, list) else None


def _is_keyed(value: object) -> bool:
    """Say whether it is an object by row number, which is how pandas writes a column."""
    return isinstance(value, dict) and bool(value) and all(re.fullmatch(r"-?\d+", index) for index in value)


def _joined_by_key(members: dict[str, Any]) -> dict[str, Any]:
    """Turn the keyed columns into lists with the same rows in the same order. A row that one lacks is missing there."""
    columns = [name for name, inner in members.items() if _is_keyed(inner) and not _all(dict, [*inner.values()])]
    is_split = all(map(purpose, columns))  # Training and test points have rows of their own.
    groups = defaultdict(list)
    for name in columns:
        groups[purpose(name) if is_split else ""].append(name)
    joined = dict(members)
    for names in groups.values():
        rows = dict.fromkeys(row for name in names for row in members[name])
        check_shape(len(rows), len(names))
        joined |= {name: [members[name].get(row) for row in rows] for name in names}
    return joined


def _all(kind: type, values: object) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(value, kind) for value in values)
