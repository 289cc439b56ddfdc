"""This module lays out the entries of a legend."""

from functools import lru_cache
from typing import NamedTuple

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import symbols

ROW = 15
"""This is the least height of a row, in pixels."""
_LONGEST_NAME = 170
_LEAST_GAP, _GAP = 7, 14


class Entry(NamedTuple):
    left: float
    row: int
    text: str


@lru_cache(maxsize=64)
def lay_out(texts: tuple[str, ...], samples: tuple[int, ...], width: float, rows: int) -> tuple[int, list[Entry]]:
    """Return the size of the type, and the entries, given the widths of their samples.

    Where room is short the type gets smaller, and then the longest names shorter.
    """
    longest = _LONGEST_NAME
    for size in (12, 11, 10, *[10] * 16):
        font = theme.font(size)
        shown = [symbols.elided(text, font, longest) for text in texts]
        widths = [sample + 4 + symbols.width(text, font) for sample, text in zip(samples, shown, strict=True)]
        lines = _lines(widths, width, rows)
        if all(sum(line) + _LEAST_GAP * len(line) <= width for line in lines):
            break
        longest -= 8 * (size == 10)
    entries: list[Entry] = []
    for row, line in enumerate(lines):
        left = 2.0
        for each in line:
            entries.append(Entry(left, row, shown[len(entries)]))
            left += each + min(_GAP, (width - sum(line)) / len(line))
    return size, entries


def _lines(widths: list[float], room: float, rows: int) -> list[list[float]]:
    """Break the widths into rows. The last row takes all that is left."""
    lines: list[list[float]] = [[]]
    for each in widths:
        if len(lines) < rows and lines[-1] and sum(lines[-1]) + each + _LEAST_GAP * (len(lines[-1]) + 1) > room:
            lines.append([])
        lines[-1].append(each)
    return lines
