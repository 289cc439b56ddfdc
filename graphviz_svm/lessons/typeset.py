"""A lesson's formulas are all set as it is read, off the interface thread, and cached."""

from graphviz_svm.files.formulas import Formula, FormulaError, set_formula
from graphviz_svm.lessons.errors import LessonError

known: dict[tuple[str, bool], Formula] = {}
"""These formulas have been set, here or in a confined process."""


def typeset(latex: str, displayed: bool) -> Formula:
    """Typeset the formula, or raise `LessonError`."""
    if (latex, displayed) not in known:
        known[latex, displayed] = typeset_afresh(latex, displayed)
    return known[latex, displayed]


def typeset_afresh(latex: str, displayed: bool) -> Formula:
    """Typeset the formula without remembering it, or raise `LessonError`."""
    try:
        return set_formula(latex, displayed)
    except FormulaError as error:
        raise LessonError(str(error)) from None
