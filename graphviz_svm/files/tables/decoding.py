"""This module decodes bytes into text, and splits text into lines."""

import codecs
import locale
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from threading import Event

from graphviz_svm.files.tables.errors import TableError
from graphviz_svm.model.cancel import check

# The UTF-32 marks come first, because one of them starts with a UTF-16 mark.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CODE_PAGES = ["cp1252", "cp1251", "cp932", "gb18030", "euc_kr", "cp950", "cp1250", "cp1253", "cp1255", "cp1256"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HEAD = 8192


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """Return the text, and a note if its encoding had to be guessed."""
    encoding = _evident_encoding(data)
    head = data[:_HEAD].decode(encoding or "latin-1", errors="replace")
    if len(_CONTROL.findall(head.replace("\0", ""))) > len(head) / 50 or head.count("\0") > len(head) / 2:
        raise TableError("This is a binary file of an unknown kind. Save the data as CSV or xlsx.")
    try:
        return data.decode(encoding or "utf-8"), ()
    except UnicodeDecodeError as error:
        if encoding or (error.reason == "unexpected end of data" and not data[: error.start].isascii()):
            raise TableError(
                f"The file is damaged or cut short: byte {error.start + 1:,} is not {error.encoding.upper()} text."
            ) from None
    encoding = _code_page(data)
    note = f"The file is not UTF-8, and was read as {encoding}. If names look wrong, save it as UTF-8."
    return data.decode(encoding, errors="replace"), (note,)


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16, every other byte of digits and separators is zero.
    head = data[:_HEAD]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _code_page(data: bytes) -> str:
    """Return the likeliest Windows encoding. Only names depend on it: digits and separators are the same in all."""
    # On Windows outside the West, the system's own code page is better evidence than a few names.
    local = locale.getencoding()
    if local.startswith("cp") and local not in ("cp1252", "cp65001"):
        with suppress(UnicodeDecodeError, LookupError):
            data.decode(local)
            return local
    cells = (match[0] for match in islice(re.finditer(rb"[^,;\t\r\n]+", data), 200_000))
    words = b" ".join(islice(dict.fromkeys(cell[:200] for cell in cells if not cell.isascii()), 200))
    # Statistics fail on a few accents among ASCII letters, which is the commonest case.
    if not re.search(rb"[\x80-\xff]{3}|[\x81\x8d\x8f\x90\x9d]", words):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(words, cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else "cp1252"


def numbered_lines(text: str, cancel: Event | None) -> Iterator[tuple[int, str]]:
    """Yield each line that is not empty, with its 1-based number. Lines end in "\\n"."""
    number, end = 1, 0
    for line in re.finditer(r"[^\n]+", text):
        check(cancel)
        number += line.start() - end
        end = line.end()
        yield number, line[0]
