"""The pieces of Qt rich text that the read-out is written in. No user's text is ever part of it."""

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.equation import affine
from graphviz_svm.scene.numbers import digits_for
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.fractions import result, roughly

SUB_I = "<sub>i</sub>"


def heading(text: str, colour: str) -> str:
    return f'<p style="margin:5px 0 1px 0; color:{colour}"><b>{text}</b></p>'


def formula_lines(*texts: str) -> str:
    """A line that wraps is indented, so that it reads as one formula."""
    return "".join(f'<p style="margin:0 0 1px 14px; text-indent:-14px">{text}</p>' for text in texts if text)


def note(text: str) -> str:
    return f'<p style="margin:1px 0 2px 0; color:{theme.MUTED}">{text}</p>'


def equals(value: float, scale: float = 0.0) -> str:
    return f"=&nbsp;<b>{result(value, scale=scale)}</b>" + roughly(value, scale).replace(" ", "&nbsp;")


def linear_form(scene: Scene, weights: Floats, offset: float) -> str:
    """w·(x - origin) + b, written out."""
    box, terms = scene.domain.box, []
    for weight, name, origin, extent in zip(weights, "xy", scene.origin, (box.width, box.height), strict=False):
        shifted = affine([(1.0, name, 1.0), (-origin, "", extent)], digits_for(origin, extent))
        terms.append(
            (float(weight), name if shifted == name else f"({shifted})".replace(" ", "&nbsp;"), 1 / (extent or 1))
        )
    return affine([*terms, (offset, "", 1.0)], write=result).replace(" (", "&nbsp;(")
