"""LaTeX is set as outlines. A short formula can take for ever, so one that a user wrote is set `confined`."""

import re
import threading
import unicodedata
from typing import NamedTuple
from xml.etree import ElementTree

from graphviz_svm.scene.names import as_name

INK = "black"
"""This is the only colour in a formula's picture."""

_EM = 20.0  # the size at which formulas are set
_LARGEST = 100  # ems, of either side
_SHAPES = {"svg", "g", "path", "rect", "line", "ellipse"}
_REFUSED = re.compile(
    r"\\(?:href|url|includegraphics|[a-z]*color[a-z]*|style|class|html[A-Za-z]*|def|let|(?:re)?new[a-z]+|Declare[A-Za-z]+)"
    r"(?![A-Za-z])"
)
# The typesetter would space the sign of "y = -1" as if it were a subtraction.
_SIGN = re.compile(r"([=<>(,]|\\[lg]eq?\b|\\approx\b) *([-+]|\\pm(?![a-z]))")
_FONT_LOCK = threading.Lock()  # the typesetter's fonts keep state


class FormulaError(ValueError):
    """The message is for the user. It begins in lower case, so that a place can come before it."""


class Formula(NamedTuple):
    svg: str
    spoken: str
    """This is the formula as one line of plain text, for a screen reader."""
    width: float
    ascent: float
    descent: float
    """The three sizes are in ems. The ascent and the descent are measured from the baseline."""


def set_formula(latex: str, displayed: bool) -> Formula:
    """Typeset the formula, or raise `FormulaError`."""
    from ziamath.config import config
    from ziamath.zmath import Latex

    config.svg2 = False  # Qt does not read SVG 2's symbols
    name = f"the formula “{as_name(latex, 60)}”"
    if refused := _REFUSED.search(latex):
        raise FormulaError(f"{name} uses {refused[0]}. A formula has no links, pictures, colours or macros.")
    plain = re.sub(r"\\.", "", latex)
    if plain.count("{") != plain.count("}"):
        raise FormulaError(f"{name} has a brace without its partner.")
    try:
        with _FONT_LOCK:
            made = Latex(_SIGN.sub(r"\1{\2}", latex), size=_EM, inline=not displayed)
            svg = made.svg()
        picture = ElementTree.fromstring(svg)
    except Exception:  # the typesetter has no error type of its own
        raise FormulaError(f"{name} cannot be typeset. Check its braces, and what follows each ^ and _.") from None
    # A command that the typesetter does not know is left as it is, and would be drawn so.
    if stray := re.search(r"\\[A-Za-z]+", "".join(made.mathml.itertext())):
        raise FormulaError(f"{name} has the unknown command {stray[0]}.")
    _, top, width, height = (float(number) / _EM for number in picture.attrib["viewBox"].split())
    if not (0 < width < _LARGEST and 0 < height < _LARGEST):
        raise FormulaError(f"{name} is too large to show.")
    if any(part.tag.rpartition("}")[2] not in _SHAPES for part in picture.iter()):
        raise FormulaError(f"{name} holds more than mathematics.")
    return Formula(svg, unicodedata.normalize("NFKC", _spoken(made.mathml)), width, -top, height + top)


def _spoken(node: ElementTree.Element) -> str:
    parts, tag = [_spoken(child) for child in node], node.tag.rpartition("}")[2]
    wrapped = [part if len(part) < 2 else f"({part})" for part in parts]
    if tag == "mfrac":
        return "/".join(wrapped)
    if tag == "msqrt":
        return f"√({''.join(parts)})"
    if marks := {"msub": "_", "munder": "_", "msup": "^", "msubsup": "_^", "munderover": "_^"}.get(tag):
        return "".join(parts[:1] + [mark + part for mark, part in zip(marks, wrapped[1:], strict=False)])
    return (node.text or "") + "".join(parts)
