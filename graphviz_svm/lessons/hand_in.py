"""A `.svmhandin` file holds a student's name, answers and scenes. `resources/manual/homework.md` documents it."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from graphviz_svm.files.scenes.schema import Header
from graphviz_svm.lessons.sniff import HAND_IN_FORMAT
from graphviz_svm.scene.names import as_name

VERSION = 2
LONGEST_NAME = 100
LONGEST_WRITTEN = 5000
MAX_BYTES = 50 * 2**20


class HandInError(ValueError):
    """The message is a sentence about the file."""


class NotAHandInError(HandInError):
    """The file is something else."""


class StepWork(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """This is what a student made of one step."""

    title: str
    scene: msgspec.Raw
    """It is a whole scene file."""
    choice: Annotated[int, Meta(ge=1)] | None = None
    number: Annotated[str, Meta(max_length=100)] = ""
    """The number is kept as it was typed."""
    done: bool = False
    """This only colours the student's trail of steps. Marking never reads it."""
    written: Annotated[str, Meta(max_length=LONGEST_WRITTEN)] = ""


class HandIn(Struct, forbid_unknown_fields=True, kw_only=True):
    format: str = HAND_IN_FORMAT
    version: int = VERSION
    lesson: str
    edition: str
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    student_number: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    saved: Annotated[datetime, Meta(tz=True)]
    seed: int | None = None
    """The seed that was dealt to the student. Version 1 has none, and used the first of the name's list."""
    steps: Annotated[list[StepWork], Meta(max_length=100)]

    def work_on(self, title: str) -> StepWork | None:
        return next((work for work in self.steps if work.title == title), None)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def encode_hand_in(hand_in: HandIn) -> bytes:
    return msgspec.json.encode(hand_in) + b"\n"


def load_hand_in(path: Path) -> HandIn:
    """Read a hand-in, though not yet its scenes. Raise only `HandInError`."""
    try:
        if not path.is_file():  # reading a pipe would wait for ever
            raise NotAHandInError("It is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(4096)
            encoding = json.detect_encoding(data)  # an editor may have added a BOM, or saved as UTF-16
            if "graphviz-svm" in data.decode(encoding, errors="ignore"):  # reordered keys may put a scene first
                data += file.read(MAX_BYTES)
    except OSError as error:
        raise HandInError(f"It cannot be opened: {error.strerror or error}.") from None
    if HAND_IN_FORMAT not in data.decode(encoding, errors="ignore"):
        raise _unknown(path, data)
    if len(data) > MAX_BYTES:
        raise HandInError("It is larger than a hand-in's limit of 50 MB.")
    return decode_hand_in(data)


def decode_hand_in(data: bytes) -> HandIn:
    """Decode a hand-in or a draft, though not yet its scenes. Raise only `HandInError`."""
    try:
        text = data.decode(json.detect_encoding(data))
        header = msgspec.json.decode(text, type=Header)
        if header.format != HAND_IN_FORMAT:
            raise NotAHandInError("It is not a hand-in.")
        if header.version > VERSION:
            raise HandInError("It was saved by a newer version of graphviz-svm. Update the program to read it.")
        return msgspec.json.decode(text, type=HandIn)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HandInError(f"It is cut short or has been changed: {as_name(str(error))}.") from None


def _unknown(path: Path, head: bytes) -> HandInError:
    """Say what a student has sent instead."""
    if head.startswith(b"PK\x03\x04"):
        return NotAHandInError("It is a zip file or an office document. Unpack any hand-in that is in it.")
    for kind in ("scene", "lesson"):
        if f"graphviz-svm {kind}".encode() in head:
            return NotAHandInError(f"It is a {kind}, not a hand-in. A hand-in is saved after the last step.")
    if path.suffix.lower() == ".svmhandin":
        return HandInError("It is empty." if not head else "Its beginning is not that of a hand-in.")
    return NotAHandInError("It is not a hand-in.")
