"""Every read-out is written in these pieces of rich text. No user's text is ever part of it."""

from collections.abc import Sequence
from itertools import starmap

from graphviz_svm.marks import roles
from graphviz_svm.marks.notation import Notation

SUB_I = "<sub>i</sub>"


def heading(text: str, colour: str = roles.INK) -> str:
    return f'<b style="color:{colour}">{text}</b>'


def coloured(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{text}</span>' if text else ""


def paragraphs(*texts: str) -> str:
    """Make each text a paragraph. Empty ones are left out, here and below."""
    return "".join(f'<p style="margin:0 0 6px 0">{text}</p>' for text in texts if text)


def section(title: str, *lines: str, colour: str = roles.INK) -> str:
    """Put lines under a heading, as the text of one paragraph."""
    return "<br>".join(filter(None, (heading(title, colour), *lines)))


def formulas(*lines: str, title: str = "", colour: str = roles.INK) -> str:
    """A line that wraps is indented, so that it reads as one formula."""
    above = f'<p style="margin:5px 0 1px 0">{heading(title, colour)}</p>' if title else ""
    return above + "".join(f'<p style="margin:0 0 1px 14px; text-indent:-14px">{line}</p>' for line in lines if line)


def note(text: str) -> str:
    return f'<p style="margin:1px 0 2px 0">{coloured(text, roles.MUTED)}</p>' if text else ""


def table(*rows: Sequence[str], right_from: int | None = None, marked: int | None = None, width: int = 100) -> str:
    """Columns from `right_from` on are aligned right. A table with a `marked` row is set close, to shade that whole."""

    def line(index: int, cells: Sequence[str]) -> str:
        sides = ("right" if right_from is not None and at >= right_from else "left" for at in range(len(cells)))
        shade = f' bgcolor="{roles.DESK}"' if index == marked else ""
        return (
            f"<tr{shade}>"
            + "".join(map('<td align="{}" style="padding-right:4px">{}</td>'.format, sides, cells))
            + "</tr>"
        )

    close = ' cellspacing="0" cellpadding="1" style="margin-bottom:6px"' if marked is not None else ""
    return f'<table width="{width}%"{close}>{"".join(starmap(line, enumerate(rows)))}</table>'


def equals(notation: Notation, value: float, scale: float = 0.0) -> str:
    return f"=&nbsp;<b>{notation.result(value, scale=scale)}</b>" + notation.roughly(value, scale).replace(
        " ", "&nbsp;"
    )
