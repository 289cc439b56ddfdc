"""These are a lesson file's keys. As with scenes, unknown keys are refused, and a new key needs a new `VERSION`."""

import re
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.scene.names import as_name

VERSION = 3
_SINCE_2 = {"slides", "homework", "student_copy", "details", "captions", "hide_answer", "reveal", "answer", "pointers"}
_SINCE_3 = {"deals", "layout", "compare", "marks", "written", "student_number"}
SINCE = dict.fromkeys(_SINCE_2, 2) | dict.fromkeys(_SINCE_3, 3)
"""The version that each of these keys of a file or a step needs."""
ONLY_OF_A_SLIDE = "layout", "compare"
ONLY_OF_A_HOMEWORK = "marks", "written", "student_number"
OF_A_SLIDE = "title", "text", "panes", "hide_answer", "scene", *ONLY_OF_A_SLIDE
MAX_STEPS, LONGEST_TITLE, LONGEST_TEXT = 100, 120, 5000
GROUPS = 1000
"""`deals` has an entry for each of so many groups of names."""

T = TypeVar("T")
Title = Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)]
Words = Annotated[str, Meta(max_length=LONGEST_TEXT)]
_Marks = Annotated[float, Meta(ge=0, le=1000)]
SlideLayout = Literal["beside", "wide", "text", "title"]
_Coordinate = Annotated[float, Meta(ge=-1e100, le=1e100)] | str
Target = str | tuple[_Coordinate, _Coordinate]
_PLAIN_TYPES = {
    "`str`": "text in quotes",
    " of length >= 1": " that is not empty",
    "`float`": "a number",
    "`int`": "a whole number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


class _Part(Struct, forbid_unknown_fields=True):
    pass


class StoredOption(_Part):
    text: Annotated[str, Meta(min_length=1, max_length=500)]
    correct: bool = False
    feedback: Words = ""


class StoredPointer(_Part):
    at: Target | None = None
    dot: Target | None = None
    arrow: tuple[Target, Target] | None = None
    ruler: tuple[Target, Target] | None = None
    line: tuple[Target, Target] | None = None
    label: Annotated[str, Meta(max_length=80)] = ""
    pane: str = ""
    side: Literal["", "above", "below", "left", "right"] = ""
    when: Literal["always", "question", "task", "done"] = "always"


class Comparison(Struct, frozen=True, forbid_unknown_fields=True):
    """A slide shows its picture at each of these values of one setting."""

    setting: str
    values: tuple[float | str, ...]


class Marks(Struct, frozen=True, forbid_unknown_fields=True):
    """What a step's question and its task are worth."""

    question: _Marks = 1
    task: _Marks = 1


class StoredStep(_Part):
    title: Title
    text: Words = ""
    panes: tuple[str, ...] | None = None
    controls: tuple[str, ...] = ()
    best_offset: bool = False
    scene: dict[str, Any] = {}
    question: Words = ""
    question_panes: tuple[str, ...] | None = None
    choice: Annotated[tuple[StoredOption, ...], Meta(max_length=8)] = ()
    task: Words = ""
    goal: str | Annotated[tuple[str, ...], Meta(max_length=4)] = ()
    gauge: bool = True
    hints: Annotated[tuple[Words, ...], Meta(max_length=8)] = ()
    solution: dict[str, Any] = {}
    explanation: Words = ""
    details: bool | None = None
    captions: bool | None = None
    hide_answer: bool = False
    reveal: tuple[str, ...] = ()
    answer: Annotated[str, Meta(max_length=200)] | None = None
    pointers: Annotated[tuple[StoredPointer, ...], Meta(max_length=12)] = ()
    marks: _Marks | Marks = 1
    written: Words = ""
    layout: SlideLayout = "beside"
    compare: Comparison | None = None


class File(_Part):
    format: str
    version: int
    title: Title
    step: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MAX_STEPS)]
    """Each is checked by itself, so that an error can name it."""
    summary: Annotated[str, Meta(max_length=300)] = ""
    part: Annotated[str, Meta(max_length=120)] = ""
    minutes: Annotated[int, Meta(ge=1, le=600)] | None = None
    details: bool = True
    homework: bool = False
    student_copy: bool = False
    student_number: bool = False
    deals: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=GROUPS, max_length=GROUPS)] | None = None
    slides: bool = False


def converted(table: object, kind: type[T]) -> T:
    """Convert the table to `kind`, or raise `LessonError` with a clause that names the key at fault."""
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        fault = re.sub(r" - at `\$\.?", " at `", str(error)).replace(" | null", "")
    fault = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", fault)  # authors count from 1
    fault = fault.replace("Object contains unknown field", "there is no key")
    fault = fault.replace("Object missing required field", "it needs the key").replace("enum value", "value")
    for technical, plain in _PLAIN_TYPES.items():
        fault = fault.replace(technical, plain)
    raise LessonError(as_name(fault[:1].lower() + fault[1:], 300) + ".")
