"""A title or an axis's name that the user wrote is text with $formulas$ in it."""

import re
from threading import Event

from graphviz_svm.export.figures import ExportError
from graphviz_svm.files.confined import Overrun, confined
from graphviz_svm.files.formulas import Formula, FormulaError, set_formula
from graphviz_svm.scene.names import as_name

Phrase = tuple[str | Formula, ...]

# Pandoc's rule, which leaves prices alone: no space inside either sign, and no digit after the second.
# Nor is the "$) and ($" between two units a formula.
_TOKEN = re.compile(r"\\\$|\$(?![\s),;])((?:\\.|[^$\\])+)(?<![\s(/])\$(?!\d)")
_MAX_SECONDS = 8.0
_known: dict[str, Formula] = {}


def set_formulas(text: str, cancel: Event | None) -> None:
    """Typeset the text's formulas, which can be slow. Raise `ExportError` for one that is wrong."""
    for latex in _TOKEN.findall(as_name(text)):
        if latex and latex not in _known:
            try:
                _known[latex] = confined(set_formula, latex, False, cancel=cancel, seconds=_MAX_SECONDS)
            except FormulaError as error:
                raise ExportError(f"T{str(error)[1:]} Write \\$ for a dollar sign.") from None
            except Overrun as error:
                subject = f"The formula “{as_name(latex, 60)}”"
                raise ExportError(error.sentences(subject, "Nest it less deeply.")) from None


def phrase(text: str) -> Phrase:
    """Split a text that has passed `set_formulas` into its words and its formulas."""
    pieces: list[str | Formula] = []
    for index, piece in enumerate(_TOKEN.split(as_name(text))):
        if index % 2:
            pieces.append("$" if piece is None else _known[piece])
        elif piece:
            pieces.append(piece)
    return joined(*pieces)


def joined(*pieces: str | Formula) -> Phrase:
    """Return the pieces with no two texts side by side, and none empty."""
    merged: list[str | Formula] = []
    for piece in filter(None, pieces):
        if isinstance(piece, str) and merged and isinstance(before := merged[-1], str):
            merged[-1] = before + piece
        else:
            merged.append(piece)
    return tuple(merged)


def spoken(words: Phrase) -> str:
    """Return a phrase as plain text."""
    return "".join(piece if isinstance(piece, str) else piece.spoken for piece in words)
