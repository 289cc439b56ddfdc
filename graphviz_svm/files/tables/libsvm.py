"""This module reads LIBSVM's `label index:value ...` lines. An omitted feature is 0, and the label goes last."""

import re
from array import array
from functools import partial
from threading import Event

import numpy as np

from graphviz_svm.files.tables.column import Column, NumberColumn, Role, TextColumn
from graphviz_svm.files.tables.decoding import numbered_lines
from graphviz_svm.files.tables.errors import TableError, quote
from graphviz_svm.files.tables.grid import pack
from graphviz_svm.files.tables.limits import check_columns, check_rows
from graphviz_svm.files.tables.table import Table
from graphviz_svm.model.arrays import Floats, Indices

_LINE = re.compile(r"([^\s:,;]++)(?:\s++qid:\d++)?((?:\s++\d{1,15}:[^\s:_]++)*+)")


def is_libsvm(head: str) -> bool:
    """Return whether the first line that has more than a label has only index:value pairs."""
    for line in head.split("\n", 200)[:200]:
        words = line.partition("#")[0].split(maxsplit=20)[:20]
        if len(words) > 1:
            match = _LINE.fullmatch(" ".join(words))
            return bool(match and match[2])
    return False


def read_libsvm(text: str, name: str, cancel: Event | None) -> Table:
    lines: list[int] = []
    labels, lengths, entries = [], [], array("d")
    for number, line in numbered_lines(text, cancel):
        content = line.partition("#")[0].strip()
        if content and not content.startswith("```"):
            label, pairs = _parse(content, number)
            lines.append(number)
            labels.append([label])
            lengths.append(len(pairs) // 2)
            entries.extend(pairs)
            check_rows(len(lines))

    indices, values = np.array(entries[::2], dtype=np.intp), np.array(entries[1::2])
    first, last = int(indices.min(initial=1)), int(indices.max(initial=1))
    check_columns(last - first + 1)
    order = np.argsort(indices, kind="stable")
    rows, values = np.repeat(np.arange(len(lines)), lengths)[order], values[order]
    edges = np.searchsorted(indices[order], np.arange(first, last + 2))
    columns: list[Column] = [
        NumberColumn(f"Feature {index}", partial(_dense, len(lines), rows[start:end], values[start:end]))
        for index, start, end in zip(range(first, last + 1), edges[:-1], edges[1:], strict=True)
    ]
    columns.append(TextColumn("Label", pack(labels, 1)[:, 0], ".", role=Role.LABEL))
    notes = ("The file counts its features from 0, so feature 0 is column 1.",) if first == 0 else ()
    return Table(name, tuple(columns), lines, notes=notes, omits_zeros=True)


def _parse(content: str, line: int) -> tuple[str, list[float]]:
    """Return the label, and a list in which indices alternate with their values."""
    match = _LINE.fullmatch(content)
    try:
        pairs = list(map(float, match[2].replace(":", " ").split())) if match else []
    except ValueError:
        match = None
    if not match:
        word = next((word for word in content.split()[1:] if not _is_pair(word)), content)
        raise TableError(
            f"Line {line:,}: {quote(word)} does not fit LIBSVM's form, a label and then pairs such as 3:0.5."
        )
    if len(set(pairs[::2])) < len(pairs) // 2:
        raise TableError(f"Line {line:,}, {quote(content)}, gives the same feature twice.")
    return match[1], pairs


def _is_pair(word: str) -> bool:
    return bool(re.fullmatch(r"(?:\d+|qid):[+-]?[\d.]+(?:[eE][+-]?\d+)?", word))


def _dense(length: int, rows: Indices, values: Floats) -> Floats:
    column = np.zeros(length)
    column[rows] = values
    return column
