"""A lesson's text has paragraphs and bullets, *emphasis*, **strong words**, $formulas$ and {live} numbers."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from graphviz_svm.lessons.errors import LessonError, unknown
from graphviz_svm.lessons.goals import Values
from graphviz_svm.scene.names import as_name
from graphviz_svm.views import all_quantities

MAX_FORMULA = 500

_TOKEN = re.compile(
    r"\\(?P<escaped>[*${}\\])|\$\$(?P<display>[^$]+)\$\$|\$(?P<formula>[^$]+)\$|\{(?P<number>\w+)\}"
    r"|(?P<stars>\*{1,2})|(?P<lone>\$)|(?P<words>[^\\${*]+|.)",
    re.DOTALL,
)
# In double quotes TOML reads the start of \beta, \frac, \rho, \theta and \nu as a control character.
_EATEN = re.compile(r"[\x00-\x08\x0b-\x1f]|\t(?:heta|au|ext|imes|ilde|o|frac)\b|\n(?:u|e|eq|abla|ot)\b")
_QUOTES = "TOML reads a backslash between double quotes as an escape. Put the text between ''' and '''."


class Span(NamedTuple):
    kind: Literal["words", "formula", "display", "number"]
    content: str
    """This holds the words, the formula in LaTeX, or the name of the quantity."""
    strong: bool = False
    emphasised: bool = False


class Paragraph(NamedTuple):
    spans: tuple[Span, ...]
    bullet: bool = False


Text = tuple[Paragraph, ...]


def parse_text(source: str) -> Text:
    if re.search(r"[\x00-\x08\x0b-\x1f]", source):
        raise LessonError(f"it has a control character. {_QUOTES}")
    blocks = (block.strip() for block in re.split(r"\n\s*\n|\n(?=[ \t]*- )", source))
    return tuple(paragraph for block in blocks if block for paragraph in _paragraphs(block))


def _paragraphs(block: str) -> Iterator[Paragraph]:
    """A displayed formula is a paragraph of its own."""
    bullet, waiting = block.startswith("- "), list[Span]()
    for span in (*_spans(block[2:] if bullet else block), None):
        if span is not None and span.kind != "display":
            waiting.append(span if waiting else span._replace(content=span.content.lstrip()))
            continue
        if any(each.content.strip() for each in waiting):
            yield Paragraph(tuple(waiting), bullet)
        bullet, waiting = False, []
        if span is not None:
            yield Paragraph((span,))


def _spans(block: str) -> Iterator[Span]:
    opened = {"**": False, "*": False}
    for token in _TOKEN.finditer(block):
        kind, style = token.lastgroup, (opened["**"], opened["*"])
        content = token[kind or 0]
        if kind == "lone":
            raise LessonError(f"a $ is never closed, at “{_near(block, token.start())}”. Write \\$ for a dollar sign.")
        if kind == "stars" and (opened[content] or block[token.end() : token.end() + 1].strip()):
            opened[content] = not opened[content]
        elif kind in ("formula", "display"):
            yield Span("display" if kind == "display" else "formula", _formula(content))
        elif kind == "number":
            if content not in all_quantities():
                raise unknown("quantity", content, all_quantities())
            yield Span("number", content, *style)
        else:
            yield Span("words", _unbroken(re.sub(r"[ \t\n]+", " ", content)), *style)
    if any(opened.values()):
        raise LessonError(f"a * is never closed, in “{_near(block, 0)}”. Write \\* for a star.")


def _unbroken(words: str) -> str:
    """Keep a line from ending within "95 %", or between "$b$ = " and its number."""
    return words.replace(" %", "\u00a0%").replace(" = ", "\u00a0=\u00a0")


def _near(block: str, start: int) -> str:
    return as_name(block[start:], 40)


def _formula(source: str) -> str:
    if _EATEN.search(source):
        raise LessonError(f"the formula “{_near(source, 0)}” has lost a backslash. {_QUOTES}")
    if len(source) > MAX_FORMULA:
        raise LessonError(f"the formula “{_near(source, 0)}” is longer than {MAX_FORMULA} characters.")
    return " ".join(source.split())


def spans_of(*texts: Text) -> Iterator[Span]:
    return (span for text in texts for paragraph in text for span in paragraph.spans)


def formulas_of(*texts: Text) -> list[tuple[str, bool]]:
    """Return each formula's LaTeX, and whether it is displayed."""
    return [(span.content, span.kind == "display") for span in spans_of(*texts) if span.kind in ("formula", "display")]


def filled(text: Text, values: Values) -> Text:
    """Return the text with the numbers written in, each still a span of its kind."""

    def written(span: Span) -> Span:
        if span.kind != "number":
            return span
        return span._replace(content=all_quantities()[span.content].text(values.get(span.content)))

    return tuple(paragraph._replace(spans=tuple(map(written, paragraph.spans))) for paragraph in text)
