"""This module holds the look that is in force, and the colours, pens and fonts that follow it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPen
from PySide6.QtWidgets import QApplication

from graphviz_svm.marks.roles import PALETTE
from graphviz_svm.marks.styles import Stroke

_HEAVY = 1.35
_FINE = 1.25
"""A line thinner than this is a guide or one of thousands, and gets no extra weight."""


_ROLE = re.compile(r"var\(--[\w-]+\)")
_TAG = re.compile(r"<[^<>]*>")


class Look(NamedTuple):
    dark: bool = False
    heavy: bool = False
    """Lines are thick, for a projector."""


class _Signals(QObject):
    changed = Signal()
    """The window has another look. Whatever keeps a colour or a picture must make it again."""


signals = _Signals()
_look = Look()
_on_paper = ContextVar("on_paper", default=False)
_PAPER = Look()


def look() -> Look:
    """Return the present look, which is a key for whatever is cached with its colours."""
    return _PAPER if _on_paper.get() else _look


def set_look(wanted: Look) -> None:
    """Set the window's look. `use` also tells the widgets."""
    global _look
    _look = wanted


@contextmanager
def on_paper() -> Iterator[None]:
    """Use the light look for a moment, without the window knowing. Figures are made in it."""
    token = _on_paper.set(True)
    try:
        yield
    finally:
        _on_paper.reset(token)


def colour(name: str, opacity: float = 1.0) -> QColor:
    """Return a role's colour in the present theme, or that of a name such as "#ff8000"."""
    made = QColor(PALETTE[name][look().dark] if name in PALETTE else name)
    made.setAlphaF(opacity)
    return made


def sheet(text: str) -> str:
    """Give each role in a style sheet its value in the present theme."""
    return _ROLE.sub(lambda name: PALETTE[name[0]][look().dark], text)


def markup(text: str) -> str:
    """Give each role in the tags of rich text its value in the present theme. The text between them stays."""
    return _TAG.sub(lambda tag: sheet(tag[0]) if "var(" in tag[0] else tag[0], text)


def pen(stroke: Stroke) -> QPen:
    return _pen(stroke, look())


@lru_cache(maxsize=512)
def _pen(stroke: Stroke, look: Look) -> QPen:
    width = stroke.width * (_HEAVY if look.heavy and stroke.width >= _FINE else 1)
    pen = QPen(colour(stroke.colour, stroke.opacity), width, c=Qt.PenCapStyle.FlatCap)
    if stroke.dashes:
        pen.setDashPattern([length / width for length in stroke.dashes])
    return pen


def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont(QApplication.font())
    made.setPixelSize(pixels)
    made.setBold(bold)
    return made
