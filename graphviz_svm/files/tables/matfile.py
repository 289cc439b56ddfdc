"""This module parses the variables in a MATLAB level 5 file (`save -v6` or `-v7`).

SciPy's reader is not used: it unpacks without limit, and one changed byte can make it crash the process.
"""

import struct
import zlib
from collections.abc import Iterator
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.files.tables.errors import TableError
from graphviz_svm.files.tables.limits import MAX_BYTES, MAX_CELLS, check_rows, check_size
from graphviz_svm.model.cancel import check

_HEADER = 128
_MATRIX, _COMPRESSED = 14, 15
_NUMBER_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_TEXT_TYPES = {1: "latin-1", 2: "latin-1", 4: "utf-16", 16: "utf-8", 17: "utf-16", 18: "utf-32"}
_CELL, _CHAR, _SPARSE, _NUMBER_CLASSES = 1, 4, 5, range(6, 16)
_LOGICAL, _COMPLEX = 0x200, 0x800

_Element = tuple[int, memoryview]


def read_variables(data: bytes, cancel: Event | None) -> dict[str, NDArray[Any] | None]:
    """Return each variable as a 2-D array of numbers or of strings, or None if it is of another kind."""
    try:
        return dict(_Parser({b"IM": "<", b"MI": ">"}[data[_HEADER - 2 : _HEADER]], cancel).variables(data))
    except TableError:
        raise
    except (ValueError, LookupError, TypeError, struct.error, zlib.error):
        raise TableError("The MATLAB file is damaged or cut short. Save it again with save -v7.") from None


class _Parser:
    def __init__(self, byte_order: str, cancel: Event | None) -> None:
        self._order, self._cancel = byte_order, cancel
        self._unpacked = 0

    def variables(self, data: bytes) -> Iterator[tuple[str, NDArray[Any] | None]]:
        for kind, body in self._elements(memoryview(data)[_HEADER:]):
            if kind == _COMPRESSED:
                kind, body = next(self._elements(self._unpack(body)), (0, body))
            if kind != _MATRIX:
                raise ValueError("not a variable")
            name, value = self._matrix(body, nested=False)
            if name:
                yield name, value

    def _grow(self, size: int) -> None:
        self._unpacked += size
        check_size(self._unpacked, "Unpacked, the MATLAB file")

    def _unpack(self, packed: memoryview) -> memoryview:
        stream = zlib.decompressobj()
        data = stream.decompress(packed, MAX_BYTES + 1 - self._unpacked)
        self._grow(len(data))
        if not stream.eof:
            raise ValueError("the stream is cut short")
        return memoryview(data)

    def _elements(self, data: memoryview) -> Iterator[_Element]:
        position = 0
        while position < len(data):
            check(self._cancel)
            kind, size = struct.unpack_from(self._order + "II", data, position)
            if kind >> 16:  # Up to four bytes are stored inside the tag.
                kind, size, start, end = kind & 0xFFFF, kind >> 16, position + 4, position + 8
            else:
                start = position + 8
                end = start + size + (0 if kind == _COMPRESSED else -size % 8)
            if not kind or start + size > min(end, len(data)):
                raise ValueError("the element is cut short")
            yield kind, data[start : start + size]
            position = end

    def _numbers(self, element: _Element) -> NDArray[Any]:
        return np.frombuffer(element[1], self._order + _NUMBER_TYPES[element[0]])

    def _matrix(self, body: memoryview, *, nested: bool) -> tuple[str, NDArray[Any] | None]:
        parts = self._elements(body)

        def take() -> _Element:
            if (element := next(parts, None)) is None:
                raise ValueError("the variable is cut short")
            return element

        (flags,) = struct.unpack_from(self._order + "I", take()[1])
        kind = flags & 0xFF
        if kind > _NUMBER_CLASSES[-1]:  # Objects, such as tables, have their name where others have a shape.
            return bytes(take()[1]).decode("latin-1"), None
        shape = np.frombuffer(take()[1], self._order + "u4").tolist()
        name = bytes(take()[1]).decode("latin-1")
        if len(shape) != 2 or 0 in shape or flags & _COMPLEX:
            return name, None
        if kind in _NUMBER_CLASSES:
            return name, self._numbers(take()).reshape(shape, order="F")
        if kind == _SPARSE:
            rows, starts = self._numbers(take()), self._numbers(take())
            # MATLAB tags the values of a logical matrix with the wrong type. They are all true.
            values = np.ones(len(rows), dtype=np.uint8) if flags & _LOGICAL else self._numbers(take())
            return name, self._sparse(shape, rows, starts, values)
        if kind == _CHAR:
            return name, self._strings(take(), shape)
        if kind == _CELL and not nested and 1 in shape:
            check_rows(max(shape))
            return name, self._cells([take() for _ in range(max(shape))])
        return name, None

    def _sparse(self, shape: list[int], rows: NDArray[Any], starts: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
        self._grow(shape[0] * shape[1] * (MAX_BYTES // MAX_CELLS))
        if rows.dtype.kind not in "iu" or starts.dtype.kind not in "iu" or len(starts) != shape[1] + 1:
            raise ValueError("not indices")
        if starts.min() != 0 or starts.max() > len(rows) or rows.min(initial=0) < 0:
            raise ValueError("indices out of range")
        columns = np.repeat(np.arange(shape[1]), np.diff(starts.astype(np.intp)).tolist())
        dense = np.zeros(shape, dtype=values.dtype)
        dense[rows[: len(columns)], columns] = values[: len(columns)]
        return dense

    def _strings(self, element: _Element, shape: list[int]) -> NDArray[Any] | None:
        """Return a matrix of characters as a column of its rows."""
        encoding = _TEXT_TYPES[element[0]]
        if encoding in ("utf-16", "utf-32"):
            encoding += "-le" if self._order == "<" else "-be"
        text = bytes(element[1]).decode(encoding)
        if len(text) != shape[0] * shape[1]:
            return None
        check_rows(shape[0])
        return _column([text[row :: shape[0]].strip(" \0") for row in range(shape[0])])

    def _cells(self, elements: list[_Element]) -> NDArray[Any] | None:
        """Return a vector of cells as a column of strings, if each holds one string or nothing."""
        values = [self._matrix(body, nested=True)[1] if body else None for _, body in elements]
        if any(value is not None and (value.dtype.kind != "T" or value.size != 1) for value in values):
            return None
        return _column(["" if value is None else value.item() for value in values])


def _column(texts: list[str]) -> NDArray[Any]:
    return np.array(texts, dtype=np.dtypes.StringDType()).reshape(-1, 1)
