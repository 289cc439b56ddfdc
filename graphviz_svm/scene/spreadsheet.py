"""Tables are written so that a spreadsheet opens them as they are, and runs none of the user's text as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import plain_minus

_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
# Where the list separator is a semicolon, a spreadsheet also starts a cell after each of those, quoted or not.
_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[-+=@＝＋－＠])')


def inert(name: str) -> str:
    """Return the name on one line, with an apostrophe before whatever a spreadsheet would take for a formula."""
    name = " ".join(as_name(name, len(name)).split())
    return plain_minus(name) if _NUMBER.fullmatch(plain_minus(name)) else _FORMULA_START.sub(r"\1'", name)


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """Write the rows as CSV. The byte-order mark tells Excel that this is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
