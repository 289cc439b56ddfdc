"""This module tells a file's format from its content, and hands the file to that format's reader.

The readers of text are our own, take time in proportion to it, and look at the cancel flag. The others run confined.
"""

import io
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TypeVar
from zipfile import ZipFile

from graphviz_svm.files.tables.arff import is_arff, read_arff
from graphviz_svm.files.tables.arrays import is_matlab, read_json, read_matlab, read_numpy
from graphviz_svm.files.tables.decoding import decode, guess_encoding, is_code_page
from graphviz_svm.files.tables.delimited import read_delimited
from graphviz_svm.files.tables.errors import TableError, reported_as
from graphviz_svm.files.tables.libsvm import is_libsvm, read_libsvm
from graphviz_svm.files.tables.limits import MAX_TEXT_BYTES, check_size
from graphviz_svm.files.tables.parts import Reading, named_part
from graphviz_svm.files.tables.table import Table
from graphviz_svm.files.tables.workbook import read_workbook
from graphviz_svm.model.cancel import check

Content = TypeVar("Content", bytes, str)

_AS_IT_SEEMS = Reading()
_AROUND_JSON = re.compile(r"^(?:```|//).*", re.MULTILINE)
_AS_CSV = "Save the data as CSV or xlsx."
_UNSUPPORTED = {
    rb"RD[ABX][23]\n|X\n\0\0\0": ("one of R's data files", 'In R, load it and run write.csv(data, "data.csv").'),
    rb"MATLAB 7|\x89HDF": ("an HDF5 (MATLAB 7.3) file", "Save it again with save -v7 data.mat."),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ": ("a compressed file", "Unpack it. If it is R's, use write.csv there."),
    rb"%PDF-": ("a PDF document", _AS_CSV),
    rb"\x89PNG|\xff\xd8\xff": ("a picture", _AS_CSV),
    rb"\{\\rtf": ("a rich-text document", _AS_CSV),
}


def read_file(path: Path, cancel: Event | None = None, reading: Reading = _AS_IT_SEEMS) -> Table:
    """Read a data file of any supported format. Raise only `TableError` and `Cancelled`."""
    data = _contents(path)
    check(cancel)
    _refuse_unsupported(data)
    read = _binary_reader(data)
    if read is None:
        return _checked(_read_encoded(data, path.name, reading, cancel), reading)
    if reading.encoding is not None:
        raise TableError("This is not a text file, so there is no encoding to choose.")
    return _checked(_confined(read, data, path.name, reading, cancel), reading)


def read_text(
    text: str, name: str = "Pasted data", cancel: Event | None = None, reading: Reading = _AS_IT_SEEMS
) -> Table:
    """Read text, such as cells copied from a spreadsheet. Raise only `TableError` and `Cancelled`."""
    check_size(len(text), "The text")
    # A clipboard can hold half of a surrogate pair, which no array or file can.
    return _checked(_read_decoded(text.encode(errors="replace").decode(), name, reading, cancel), reading)


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise TableError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)  # A pipe does not state its size.
    except OSError as error:
        raise TableError(f"Cannot open {path}: {error.strerror or error}.") from None
    if b"\0" in data[:8192]:
        check_size(len(data))
    check_size(len(data), limit=MAX_TEXT_BYTES)
    return data


def _refuse_unsupported(data: bytes) -> None:
    inside = b""
    with suppress(zlib.error):  # R compresses its files with gzip.
        inside = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data[:4096], 8)
    for signature, (kind, advice) in _UNSUPPORTED.items():
        if re.match(signature, data) or re.match(signature, inside):
            raise TableError(f"This is {kind}, which cannot be read. {advice}")


def _binary_reader(data: bytes) -> Callable[[bytes, str, Reading], Table] | None:
    readers = {b"PK\3\4": _read_archive, b"\xd0\xcf\x11\xe0": read_workbook, b"\x93NUMPY": read_numpy}
    for signature, read in readers.items():
        if data.startswith(signature):
            return read
    return read_matlab if is_matlab(data) else None


def _checked(table: Table, reading: Reading) -> Table:
    """Refuse an option that the file's format has no use for."""
    if reading.part is not None and not table.parts:
        named_part(reading.part, ())
    if reading.header is not None and not table.top:
        raise TableError("This kind of file names its columns itself, so there is no header row to choose.")
    return table


def _confined(
    read: Callable[[Content, str, Reading], Table], content: Content, name: str, reading: Reading, cancel: Event | None
) -> Table:
    from graphviz_svm.files.confined import Overrun, confined

    try:
        return confined(read, content, name, reading, cancel=cancel)
    except Overrun as error:
        raise TableError(error.sentences("The file", "Save just the cells that you need as CSV.")) from None


def _read_archive(data: bytes, name: str, reading: Reading) -> Table:
    with (
        reported_as("The workbook or archive is damaged or cut short. Save it again."),
        ZipFile(io.BytesIO(data)) as archive,
    ):
        members = {member.filename: member.file_size for member in archive.infolist()}
    check_size(sum(members.values()), "Unpacked, the file")
    if any(member.endswith(".npy") for member in members):
        return read_numpy(data, name, reading)
    if any(re.fullmatch(r"xl/.*workbook\.(xml|bin)|content\.xml", member) for member in members):
        return read_workbook(data, name, reading)
    raise TableError(f"This is a zip archive, but not a workbook. Unpack it. {_AS_CSV}")


def _read_encoded(data: bytes, name: str, reading: Reading, cancel: Event | None) -> Table:
    encoding = reading.encoding or guess_encoding(data)
    table = replace(_read_decoded(decode(data, encoding), name, reading, cancel), encoding=encoding)
    if reading.encoding or not is_code_page(encoding):
        return table
    note = f"The file is not UTF-8, so its encoding is a guess: {encoding}. Check the names."
    return replace(table, notes=(note, *table.notes), ways_out=table.ways_out | {note: "encoding"})


def _read_decoded(text: str, name: str, reading: Reading, cancel: Event | None) -> Table:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    head = text[:200_000]
    if is_arff(head):
        check_size(len(text))
        return read_arff(text, name, cancel)
    if is_libsvm(head):
        check_size(len(text))
        return read_libsvm(text, name, cancel)
    start = "".join(_AROUND_JSON.sub("", head[:2000]).split()).lower()
    if start.startswith(("<!doctype", "<html", "<?xml")):
        raise TableError("This is a web page or XML, not a table. If it is a download, fetch the raw file instead.")
    if start.startswith(('{"', "[{", "[[")):
        return _confined(read_json, _AROUND_JSON.sub("", text), name, reading, cancel)
    if len(re.findall(r"(?m)^# type: ", text)) > 1:
        raise TableError("This is Octave's text format, with several variables. Save it again with save -v7 data.mat.")
    return read_delimited(text, name, reading, cancel)
