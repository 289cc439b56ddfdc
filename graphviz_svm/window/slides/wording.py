"""A slide's text is kept as it was typed. Each line is a paragraph, and nothing is markup unless the user says so."""

import re
from contextlib import suppress
from threading import Event

from graphviz_svm.files.confined import Overrun, confined
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.markup import Text, parse_text, spans_of
from graphviz_svm.lessons.opening import MAX_SECONDS
from graphviz_svm.lessons.typeset import Formula, known, typeset

_KEPT = r"(\\.|\$\$[^$]+\$\$|\$[^$]+\$)"  # a line break inside a formula begins no paragraph
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def _escaped(typed: str) -> str:
    return re.sub(r"[*${\\]", r"\\\g<0>", typed)


def _paragraphs(text: str) -> str:
    text = _CONTROLS.sub(" ", text).encode(errors="replace").decode().strip()
    return re.sub(rf"{_KEPT}|\n\s*", lambda found: found[1] or "\n\n", text)


def _formulas(text: Text) -> list[tuple[str, bool]]:
    return [(span.content, span.kind == "display") for span in spans_of(text) if span.kind in ("formula", "display")]


def source_of(typed: str, marked: bool) -> str:
    """Return the text as a lesson file has it. Markup stays plain text until it has passed `check_markup`."""
    with suppress(LessonError):
        if marked and known.keys() >= set(_formulas(parse_text(_paragraphs(typed)))):
            return _paragraphs(typed)
    return _paragraphs(_escaped(typed))


def as_typed(source: str) -> tuple[str, bool]:
    """Return a lesson's text with one line for each paragraph, and say whether it has any markup."""
    lines = re.sub(
        rf"{_KEPT}|(\n\s*\n|\n(?=[ \t]*- ))|\n", lambda found: found[1] or ("\n" if found[2] else " "), source.strip()
    )
    plain = re.sub(r"\\([*${\\])", r"\1", lines)
    return (plain, False) if _escaped(plain) == lines else (lines, True)


def check_markup(typed: str, cancel: Event | None = None) -> str:
    """Set the text's formulas, which can be slow. Return what is wrong with its markup, or ""."""
    try:
        if new := [formula for formula in _formulas(parse_text(_paragraphs(typed))) if formula not in known]:
            known.update(confined(_set, new, cancel=cancel, seconds=MAX_SECONDS))
    except Overrun as error:
        return error.sentences("A formula", "It may be nested too deeply.")
    except LessonError as error:
        return str(error)[:1].upper() + str(error)[1:]
    return ""


def _set(formulas: list[tuple[str, bool]]) -> dict[tuple[str, bool], Formula]:
    return {formula: typeset(*formula) for formula in formulas}
