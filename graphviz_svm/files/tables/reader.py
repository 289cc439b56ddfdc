"""This module tells a file's format from its content, and hands the file to that format's reader."""

from dataclasses import replace
from pathlib import Path
from threading import Event

from graphviz_svm.files.tables.arff import is_arff, read_arff
from graphviz_svm.files.tables.decoding import decode
from graphviz_svm.files.tables.delimited import read_delimited
from graphviz_svm.files.tables.errors import TableError
from graphviz_svm.files.tables.libsvm import is_libsvm, read_libsvm
from graphviz_svm.files.tables.limits import MAX_BYTES, check_size
from graphviz_svm.files.tables.matlab import is_matlab, read_matlab
from graphviz_svm.files.tables.table import Table
from graphviz_svm.files.tables.xlsx import read_xlsx
from graphviz_svm.model.cancel import check

_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected Office file",
    b"\x1f\x8b": "a compressed (gzip) file",
    b"%PDF-": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x93NUMPY": "a NumPy array file",
    b"{\\rtf": "a rich-text document",
}


def read_file(path: Path, cancel: Event | None = None) -> Table:
    """Read a data file of any supported format. Raise only `TableError` and `Cancelled`."""
    data = _contents(path)
    check(cancel)
    if data.startswith(b"PK\x03\x04"):
        return read_xlsx(data, path.name, cancel)
    if is_matlab(data):
        return read_matlab(data, path.name, cancel)
    for signature, kind in _UNSUPPORTED.items():
        if data.startswith(signature):
            raise TableError(f"This is {kind}, which cannot be read. Save the data as CSV or xlsx.")
    text, notes = decode(data)
    table = _read_decoded(text, path.name, cancel)
    return replace(table, notes=notes + table.notes)


def read_text(text: str, name: str = "Pasted data", cancel: Event | None = None) -> Table:
    """Read text, such as cells copied from a spreadsheet. Raise only `TableError` and `Cancelled`."""
    check_size(len(text), "The text")
    # A clipboard can hold half of a surrogate pair, which no array or file can.
    return _read_decoded(text.encode(errors="replace").decode(), name, cancel)


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise TableError(f"{path} is a folder, not a file.")
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # A pipe does not state its size.
    except OSError as error:
        raise TableError(f"Cannot open {path}: {error.strerror or error}.") from None
    check_size(len(data))
    return data


def _read_decoded(text: str, name: str, cancel: Event | None) -> Table:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    head = text[:200_000]
    if is_arff(head):
        return read_arff(text, name, cancel)
    if is_libsvm(head):
        return read_libsvm(text, name, cancel)
    start = "".join(head[:200].split()).lower()
    if start.startswith(("<!doctype", "<html", "<?xml")):
        raise TableError("This is a web page or XML, not a table. If it is a download, fetch the raw file instead.")
    if start.startswith(('{"', "[{", "[[")):
        raise TableError("This is JSON, not a table. Save the data as CSV or xlsx.")
    return read_delimited(text, name, cancel)
