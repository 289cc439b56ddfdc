"""One colour and one line style for each idea, in every view."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette, QPen
from PySide6.QtWidgets import QApplication

from graphviz_svm.paths import resource

INK = "#232838"
MUTED = "#636b7e"
RULE = "#d5d9e2"
PAPER = "#ffffff"
DESK = "#eef0f5"
ACCENT = "#1560bd"
WARNING = "#b3261e"
TEAL = "#00796b"
SELECTED = "#ffe600"

# Purple and orange stay apart under every common colour blindness. The classes differ in shape too.
CLASS_INK = {1: "#4b2c91", -1: "#d2640a"}
CLASS_GROUND = {1: "#cfc9e8", -1: "#fcd39b"}
NO_GROUND = "#dfe2ea"


def colour(name: str, opacity: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(opacity)
    return made


class Stroke(NamedTuple):
    colour: str
    width: float = 1.0
    dashes: tuple[float, ...] = ()
    """In pixels."""
    opacity: float = 1.0

    @lru_cache(maxsize=256)  # noqa: B019 (a stroke is a small value)
    def pen(self) -> QPen:
        pen = QPen(colour(self.colour, self.opacity), self.width, c=Qt.PenCapStyle.FlatCap)
        if self.dashes:
            pen.setDashPattern([length / self.width for length in self.dashes])
        return pen


YOUR_LINE = Stroke(TEAL, 3.2, opacity=0.85)
YOUR_MARGIN = Stroke(TEAL, 1.0, opacity=0.75)
WIDEST = Stroke(INK, 1.6, (7, 4))
OLD_WIDEST = Stroke("#b0267a", 2.0, (7, 4))
WIDEST_MARGIN = Stroke(INK, 1.0, (2, 3), 0.8)
SOFT_LINE = Stroke(MUTED, 1.6, (8, 3, 2, 3))
STANDARD = SOFT_LINE
YOUR_SVM = Stroke(ACCENT, 2.4)
SVM_MARGIN = Stroke(ACCENT, 1.0, (5, 3))
FROZEN = Stroke(ACCENT, 1.6, (2, 3))
SLACK = Stroke(WARNING, 1.0, opacity=0.8)
DOMAIN = Stroke(MUTED, 1.0, (1, 3), 0.8)
GUIDE = Stroke(MUTED, 1.0, (3, 3))
HAIRLINE = Stroke(INK, 1.0, opacity=0.55)
OBJECTIVE = Stroke(INK, 2.2)
PENALTY = "#8fb8de"
LOSS = "#eeb0a8"
OPTIMAL = "#2e9e4f"

_STYLE_SHEET = f"""
Pane {{ background: {PAPER}; border: 1px solid {RULE}; border-radius: 6px; }}
Notice {{ background: rgba(255, 251, 235, 245); border: 1px solid #e2cf92; border-radius: 6px; }}
QToolBar {{ background: {PAPER}; border: none; border-bottom: 1px solid {RULE}; padding: 2px 4px; spacing: 1px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 2px 3px; }}
QToolButton:hover {{ background: {DESK}; }}
QToolButton:focus {{ border-color: {ACCENT}; }}
QToolButton:checked, QToolButton:pressed {{ background: #dce8f8; border-color: #a9c5ea; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#chip {{ border-color: {RULE}; padding: 0px 3px; }}
QToolButton#remedy {{ color: {PAPER}; background: {ACCENT}; padding: 0px 3px; }}
QToolButton#remedy:disabled {{ background: {RULE}; }}
QToolButton#fold {{ background: transparent; border-color: transparent; padding: 1px 0px; }}
QToolButton#fold:focus {{ color: {ACCENT}; }}
QTabBar#views::tab {{ background: transparent; color: {MUTED}; border: none; border-bottom: 2px solid transparent;
    padding: 3px 7px 2px 7px; margin-left: 6px; }}
QTabBar#views::tab:hover {{ color: {INK}; }}
QTabBar#views::tab:selected {{ color: {ACCENT}; border-bottom-color: {ACCENT}; }}
QStatusBar::item {{ border: none; }}
"""


def icon(name: str) -> QIcon:
    return QIcon(str(resource("icons", f"{name}.svg")))


def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont(QApplication.font())
    made.setPixelSize(pixels)
    made.setBold(bold)
    return made


def apply(app: QApplication) -> None:
    """The same light look on every system, so that the panes' colours always have the ground they were chosen for."""
    app.setStyle("Fusion")
    palette = QPalette(QColor("#f7f8fb"), QColor(DESK))
    roles = QPalette.ColorRole
    for role in (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText):
        palette.setColor(role, QColor(INK))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#a3a9b7"))
    for role, name in (
        (roles.Base, PAPER),
        (roles.ToolTipBase, PAPER),
        (roles.AlternateBase, "#f6f7fa"),
        (roles.Highlight, ACCENT),
        (roles.HighlightedText, PAPER),
        (roles.Link, ACCENT),
    ):
        palette.setColor(role, QColor(name))
    palette.setColor(QPalette.ColorGroup.Disabled, roles.Highlight, QColor(RULE))
    app.setPalette(palette)
    app.setStyleSheet(_STYLE_SHEET)
    app.setWindowIcon(icon("app"))
