"""A slide's text is kept as it was typed. Each line is a paragraph, and nothing is markup unless the user says so."""

import re
from contextlib import suppress
from threading import Event

from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.markup import formulas_of, parse_text
from graphviz_svm.lessons.opening import set_formulas
from graphviz_svm.lessons.typeset import known, typeset

_KEPT = r"(\\.|\$\$[^$]+\$\$|\$[^$]+\$)"  # a line break inside a formula begins no paragraph
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def _escaped(typed: str) -> str:
    return re.sub(r"[*${\\]", r"\\\g<0>", typed)


def _paragraphs(text: str) -> str:
    text = _CONTROLS.sub(" ", text).encode(errors="replace").decode().strip()
    return re.sub(rf"{_KEPT}|\n\s*", lambda found: found[1] or "\n\n", text)


def source_of(typed: str, marked: bool) -> str:
    """Return the text as a lesson file has it. Markup stays plain text until it has passed `check_markup`."""
    with suppress(LessonError):
        if marked and known.keys() >= set(formulas_of(parse_text(_paragraphs(typed)))):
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
        formulas = formulas_of(parse_text(_paragraphs(typed)))
        set_formulas(formulas, cancel)
        for formula in formulas:
            typeset(*formula)
    except LessonError as error:
        return str(error)[:1].upper() + str(error)[1:]
    return ""
