"""This module decodes bytes into text, and splits text into lines."""

import re
from collections.abc import Iterator
from threading import Event

from graphviz_svm.files.tables.errors import TableError
from graphviz_svm.files.tables.limits import MAX_TEXT_BYTES
from graphviz_svm.model.cancel import check

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\0(?=[^\0]\0)")


def guess_encoding(data: bytes) -> str:
    """Return Python's name for the likeliest encoding."""
    import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MAX_TEXT_BYTES,
        prefer_superset=False,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def is_code_page(encoding: str) -> bool:
    """Say whether the encoding is neither Unicode nor ASCII. A file's bytes can only hint at such a one."""
    return not encoding.startswith(("utf", "ascii"))


def decode(data: bytes, encoding: str) -> str:
    """Return the text, or raise `TableError` if the bytes are not text in this encoding."""
    head = data[:8192].decode(encoding, errors="replace")
    if len(_CONTROL.findall(head)) > len(head) / 50:
        raise TableError("This is a binary file of an unknown kind. Save it as CSV or xlsx.")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, errors="replace").count("\n") + 1
        raise TableError(
            f"Line {line:,} is not {encoding} text. The file is in another encoding, is cut short, or is binary."
        ) from None


def numbered_lines(text: str, cancel: Event | None) -> Iterator[tuple[int, str]]:
    """Yield each line that is not empty, with its 1-based number. Lines end in "\\n"."""
    number, end = 1, 0
    for line in re.finditer(r"[^\n]+", text):
        check(cancel)
        number += line.start() - end
        end = line.end()
        yield number, line[0]
