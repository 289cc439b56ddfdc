"""This module opens a lesson that anyone may have written. A short formula can take for ever to typeset."""

from collections.abc import Iterable
from pathlib import Path
from threading import Event

from graphviz_svm.files.confined import Overrun, confined
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.markup import formulas_of
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.lessons.typeset import known, typeset, typeset_afresh
from graphviz_svm.model.cancel import check, report
from graphviz_svm.paths import resource
from graphviz_svm.scene.names import as_name

MAX_SECONDS = 8.0
"""Each formula that a person types gets this long, however many there are. An ordinary one takes 0.01."""
_SLOWER = 10
"""The formulas of slides and of a student's copy passed that test where they were typed. They get this many times as
long, so that a slower computer opens them too."""


def open_lesson(path: Path, cancel: Event | None = None) -> Lesson:
    """Read a lesson and set all its formulas. Unless it is one of the program's own, it is first tried confined."""
    if path.resolve().parent not in (resource("lessons").resolve(), resource("slides").resolve()):
        try:
            formulas, seconds = confined(_formulas_and_limit, path.absolute(), MAX_SECONDS, cancel=cancel)
        except Overrun as error:
            raise LessonError(error.sentences(f"“{as_name(path.name)}”", "Split it into shorter lessons.")) from None
        set_formulas(formulas, cancel, seconds)

    def set_formula(latex: str, displayed: bool) -> None:
        check(cancel)
        typeset(latex, displayed)

    return load_lesson(path, set_formula)


def set_formulas(formulas: Iterable[tuple[str, bool]], cancel: Event | None, seconds: float = MAX_SECONDS) -> None:
    """Typeset each formula confined, and raise `LessonError` at one that needs more than so many seconds.

    It stops without a word at a formula that is merely wrong. `typeset` is then safe to call, and says why.
    """
    new = [formula for formula in dict.fromkeys(formulas) if formula not in known]
    for done, formula in enumerate(new):
        report(cancel, done / len(new))
        try:
            known[formula] = confined(typeset_afresh, *formula, cancel=cancel, seconds=seconds)
        except Overrun as error:
            subject = f"The formula “{as_name(formula[0], 60)}”"
            raise LessonError(error.sentences(subject, "Nest it less deeply.")) from None
        except LessonError:
            break
    report(cancel, None)


def _formulas_and_limit(path: Path, seconds: float) -> tuple[list[tuple[str, bool]], float]:
    """Read the lesson without typesetting. Return its formulas, and how many seconds each of them gets."""
    lesson = load_lesson(path)
    formulas = [formula for step in lesson.steps for formula in formulas_of(*step.texts)]
    if lesson.student_copy or lesson.table.get("slides"):
        return formulas, _SLOWER * seconds
    return formulas, seconds
