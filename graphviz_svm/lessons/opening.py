"""This module opens a lesson that anyone may have written. A short formula can take for ever to typeset."""

from contextlib import suppress
from pathlib import Path
from threading import Event

from graphviz_svm.files.confined import Overrun, confined
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.lessons.typeset import Formula, known, typeset
from graphviz_svm.model.cancel import check
from graphviz_svm.paths import resource
from graphviz_svm.scene.names import as_name

MAX_SECONDS = 8.0


def open_lesson(path: Path, cancel: Event | None = None) -> Lesson:
    """Read a lesson and set all its formulas. Unless it is one of the program's own, it is first tried confined."""
    if not path.resolve().is_relative_to(resource("lessons").resolve()):
        try:
            known.update(confined(_formulas, path.absolute(), cancel=cancel, seconds=MAX_SECONDS))
        except Overrun as error:
            advice = "Look for a formula that is nested very deeply, or for very large examples."
            raise LessonError(error.sentences(f"“{as_name(path.name)}”", advice)) from None

    def set_formula(latex: str, displayed: bool) -> None:
        check(cancel)
        typeset(latex, displayed)

    return load_lesson(path, set_formula)


def _formulas(path: Path) -> dict[tuple[str, bool], Formula]:
    known.clear()
    with suppress(LessonError):  # Only the cost is on trial. Reading it again will meet the same fault.
        load_lesson(path, typeset)
    return known
