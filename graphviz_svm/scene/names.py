"""This module cleans the names that come from outside: those of files, columns and classes."""

import re

LONGEST_NAME = 200

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def as_name(text: str, longest: int = LONGEST_NAME) -> str:
    """Return one line of bounded length that UTF-8 can hold, which a file's name on Linux need not be."""
    shown = text if len(text) <= longest else text[: longest - 1] + "…"
    return _CONTROLS.sub(" ", shown.encode(errors="replace").decode())
