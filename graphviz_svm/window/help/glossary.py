"""The glossary page is read as data, so it is the one source of what symbols and terms mean."""

import re
from functools import cache
from typing import NamedTuple

from graphviz_svm.paths import resource
from graphviz_svm.views import VIEWS

_LETTER = r"[α-ωΑ-Ω]|(?<![A-Za-z'’_])[A-Za-z](?![A-Za-z]|(?<=\de)[−+-]?\d)"
_MARKS = r"[\u0302\u0303]?(?:_lin|_[A-Za-zλ]|[₀-₉ᵢⱼ′*¹])*"
_SYMBOL = re.compile(rf"θ[ab]\b|\b(?:yf|sup|ln|exp)\b|(?<![\w)])\(\d\d?\)|(?:{_LETTER}){_MARKS}|[‖∂∘⌈⌉⇒∞]")
_INDEX = re.compile(r"_[ij]|[ᵢⱼ]")
_NO_SYMBOL = re.compile(r"(?<![\w(=])[aA](?= [\w“(−±])|(?<=[123]-)D|n_support_|(?<=Shift\+)[A-Z]")


class GlossaryEntry(NamedTuple):
    name: str
    meaning: str


class Mention(NamedTuple):
    start: int
    end: int
    name: str


@cache
def _tables() -> tuple[dict[tuple[str, str], GlossaryEntry], dict[str, GlossaryEntry]]:
    """Return the symbols by name and view's title, and the terms by name in lower case."""
    symbols: dict[tuple[str, str], GlossaryEntry] = {}
    terms: dict[str, GlossaryEntry] = {}
    for line in resource("manual", "glossary.md").read_text("utf-8").splitlines():
        cells = [cell.strip().replace("\\", "") for cell in line.strip("|").split("|")]
        if line.startswith("| ") and cells[0] not in ("Symbol", "Term"):
            names = cells[0].split(", ")
            if len(cells) == 2:
                terms |= {name.lower(): GlossaryEntry(names[0], cells[1]) for name in names}
            else:
                symbols |= {
                    (name, view): GlossaryEntry(cells[0], cells[2]) for name in names for view in cells[1].split(", ")
                }
    return symbols, terms


@cache
def _term_pattern() -> re.Pattern[str]:
    names = sorted(_tables()[1], key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, names))})s?\b", re.IGNORECASE)


def symbols_in(text: str) -> list[Mention]:
    """Find all that looks like a symbol, whether it is defined or not. A subscript is written as in U_λ."""
    found = (match for match in _SYMBOL.finditer(text) if not _NO_SYMBOL.match(text, match.start()))
    return [Mention(*match.span(), _INDEX.sub("", match[0])) for match in found]


def symbol(name: str, view: str) -> GlossaryEntry | None:
    """Return what the symbol means in the view of this name."""
    symbols = _tables()[0]
    return symbols.get((name, VIEWS[view].title)) or symbols.get((name, "All"))


def symbol_entries(text: str, view: str) -> list[GlossaryEntry]:
    return list(dict.fromkeys(entry for found in symbols_in(text) if (entry := symbol(found.name, view))))


def term_entries(text: str) -> list[GlossaryEntry]:
    return list(dict.fromkeys(_tables()[1][match[1].lower()] for match in _term_pattern().finditer(text)))


def entry_at(text: str, index: int, view: str) -> GlossaryEntry | None:
    """Return the entry for the symbol or term at this character. A symbol is small, so its neighbours count too."""
    mentions = symbols_in(text)
    for slack in (0, 1):
        for found in mentions:
            if found.start - slack <= index < found.end + slack and (entry := symbol(found.name, view)):
                return entry
        for match in _term_pattern().finditer(text):
            if match.start() <= index < match.end():
                return _tables()[1][match[1].lower()]
    return None
