"""This module tells lessons and hand-ins from other files, without loading their readers."""

import json
import re
from pathlib import Path

SUFFIX = ".svmlesson"
HAND_IN_SUFFIX = ".svmhandin"
HAND_IN_FORMAT = "graphviz-svm hand-in"
FORMAT = "graphviz-svm lesson"

_HEAD_BYTES = 8192
_MARK = re.compile(rf"(?:^|[\r\n\ufeff])\s*format\s*=\s*.{FORMAT}")
_HAND_IN_MARK = re.compile(rf'"format"\s*:\s*"{HAND_IN_FORMAT}"')


def is_lesson_file(path: Path) -> bool:
    """Judge by the suffix, or else by the content, since an editor may have added ".txt"."""
    return path.suffix.lower() == SUFFIX or bool(_MARK.search(_head(path)))


def is_hand_in_file(path: Path) -> bool:
    """Judge by the suffix, or else by the content, since a course's website may have renamed it."""
    return path.suffix.lower() == HAND_IN_SUFFIX or bool(_HAND_IN_MARK.search(_head(path)))


def _head(path: Path) -> str:
    try:
        if not path.is_file():  # looking into a pipe would use it up
            return ""
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        return ""
    return head.decode(json.detect_encoding(head), errors="replace")
