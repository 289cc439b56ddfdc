"""This module tells whether a cell's text is a number, however it is written, a missing value or a word."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

# Fixed-width exports pad with NUL, and joined files carry a byte-order mark in the middle.
PADDING = " \t\n\r\f\v\0\xa0\u2009\u200b\u202f\u3000\ufeff"

_MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "null", "<null>"})
# In a column of words these are classes: "-" against "+", "none" against "some".
_MISSING_NUMBER = _MISSING | {"-", "--", "–", "—", ".", "~", "none", "nan", "-nan"}

UNSAVED = "#FORMULA"
"""This stands in a workbook's cell whose formula has no saved value."""
_FAILED = frozenset({UNSAVED, "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"})

_PLAIN = re.compile(r"[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|nan|inf|infinity)", re.IGNORECASE | re.ASCII)
_WITH_COMMA = re.compile(r"[+-]?\d*,\d+(?:e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?", re.ASCII)
_UNIT = re.compile(r"([+-]?)([$€£¥₹]) ?([+-]?[\d.,].*)|(.*[\d.,]) ?([$€£¥₹%])", re.ASCII)
PAIR = re.compile(r"[(\[] *[-+−]?[\d.]+ *[,;] *[-+−]?[\d.]+ *[)\]]")
"""A point such as (23,61) looks just like an accountant's −23.61."""
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "\xa0": " ", "\u2009": " ", "\u202f": " "}
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
)


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING or cell in ("nan", "NaN", "NAN")  # Nan may be a name.


def is_missing_number(cell: str) -> bool:
    return cell.lower() in _MISSING_NUMBER


def is_failed_formula(cell: str) -> bool:
    return cell.upper() in _FAILED


def readings(cell: str) -> dict[str, float]:
    """Return the cell's value for each decimal mark, "." or ",", under which it is a number.

    "1.5" has one reading and "cat" none. "12" has two that agree, and "1,234" two that differ.
    """
    text = cell if cell.isascii() else cell.translate(_TYPOGRAPHY)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if unit := _UNIT.fullmatch(text):
        found = _bare_readings(unit[4] or unit[1] + unit[3])
        if unit[5] == "%":  # As in a spreadsheet, 15% is 0.15.
            return {mark: float(Decimal(repr(value)) / 100) for mark, value in found.items()}
        return {".": found["."]} if unit[2] in ("$", "£", "¥", "₹") and is_ambiguous(found) else found
    return _bare_readings(text)


def _bare_readings(text: str) -> dict[str, float]:
    found = {}
    if _PLAIN.fullmatch(text):
        found["."] = float(text)
        if "." not in text:
            return {".": found["."], ",": found["."]}
    elif _WITH_COMMA.fullmatch(text):
        found[","] = float(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        whole, separator, mark, fraction = grouped.groups("")
        for possible in mark or ".,".replace(separator, ""):
            found[possible] = float(f"{whole.replace(separator, '')}.{fraction}")
    return found


def has_unit(cell: str) -> bool:
    return any(sign in cell for sign in "$€£¥₹%")


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def is_word(cell: str) -> bool:
    return not is_missing_number(cell) and not is_number(cell)


def is_ambiguous(found: dict[str, float]) -> bool:
    """Return whether the value depends on the decimal mark. NaN's two readings count as agreeing."""
    return len(found) == 2 and abs(found["."] - found[","]) > 0


def proven_marks(all_readings: Iterable[dict[str, float]]) -> set[str]:
    """Return the decimal marks that some cell cannot be read without."""
    return {mark for found in all_readings if len(found) == 1 for mark in found}


def number_text(value: float) -> str:
    """Return the shortest text that reads back as `value`, with no ".0"."""
    return repr(float(value) + 0.0).removesuffix(".0")


def tidy(text: str) -> str:
    """Return a name as it is shown: one line, single spaces, composed accents and no control characters."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) == "Cc" else c for c in re.sub(r"\x1b\[[\d;]*m", "", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """Return a name as it is compared: tidied, and without regard to letter case and width."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()
