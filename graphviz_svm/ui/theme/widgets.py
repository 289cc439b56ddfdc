"""The palette and the style sheet of Qt's own widgets, and the switch from one look to another."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from graphviz_svm.ui.theme import tones
from graphviz_svm.ui.theme.current import Look, colour, look, set_look, sheet, signals
from graphviz_svm.ui.theme.icons import icon
from graphviz_svm.ui.theme.tones import ACCENT, BUTTON, DESK, INK, MUTED, PAPER, RULE

_HOVER = tones.paired("#e9ecf3", "#2a3040")
_STYLE_SHEET = f"""
Pane {{ background: {PAPER}; border: 1px solid {RULE}; border-radius: 6px; }}
Notice {{ background: {tones.NOTE_GROUND}; border: 1px solid {tones.NOTE_EDGE}; border-radius: 6px; }}
Banner {{ background: {tones.NOTE_GROUND}; border-bottom: 1px solid {tones.NOTE_EDGE}; }}
Strip {{ background: {PAPER}; border-bottom: 2px solid {ACCENT}; }}
QLabel#muted {{ color: {MUTED}; }}
QLineEdit[wrong="true"] {{ color: {tones.WARNING}; background: {tones.WARNING_GROUND}; }}
QToolBar {{ background: {PAPER}; border: none; border-bottom: 1px solid {RULE}; padding: 2px 4px; spacing: 1px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 2px 3px; }}
QToolButton:hover {{ background: {_HOVER}; }}
QToolButton:focus {{ border-color: {ACCENT}; }}
QToolButton:checked, QToolButton:pressed {{ background: {tones.ACCENT_GROUND}; border-color: {tones.ACCENT_EDGE}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#chip {{ border-color: {RULE}; padding: 0px 3px; }}
QToolButton#chip[inviting="true"] {{ color: {ACCENT}; font-weight: bold; }}
QToolButton#chip[inviting="true"]:disabled {{ color: {tones.FAINT}; }}
QToolButton#chip:focus {{ border-color: {ACCENT}; }}
QToolButton#remedy {{ color: {PAPER}; background: {ACCENT}; padding: 0px 3px; }}
QToolButton#remedy:disabled {{ color: {MUTED}; background: {RULE}; }}
QToolButton#fold {{ background: transparent; border-color: transparent; padding: 1px 0px; }}
QToolButton#fold:focus {{ color: {ACCENT}; }}
QTabBar#views::tab {{ background: transparent; color: {MUTED}; border: none; border-bottom: 2px solid transparent;
    padding: 3px 7px 2px 7px; margin-left: 6px; }}
QTabBar#views::tab:hover {{ color: {INK}; }}
QTabBar#views::tab:selected {{ color: {ACCENT}; border-bottom-color: {ACCENT}; }}
QStatusBar::item {{ border: none; }}
"""


def _palette() -> QPalette:
    palette = QPalette(colour(BUTTON), colour(DESK))
    roles, disabled = QPalette.ColorRole, QPalette.ColorGroup.Disabled
    for role in (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText):
        palette.setColor(role, colour(INK))
        palette.setColor(disabled, role, colour(tones.FAINT))
    for role, name in (
        (roles.Base, PAPER),
        (roles.ToolTipBase, PAPER),
        (roles.AlternateBase, tones.STRIPE),
        (roles.PlaceholderText, MUTED),
        (roles.Highlight, ACCENT),
        (roles.Accent, ACCENT),
        (roles.HighlightedText, PAPER),
        (roles.Link, ACCENT),
        (roles.LinkVisited, ACCENT),
    ):
        palette.setColor(role, colour(name))
    palette.setColor(disabled, roles.Highlight, colour(RULE))
    return palette


def _dress(app: QApplication) -> None:
    app.setPalette(_palette())
    app.setStyleSheet(sheet(_STYLE_SHEET))


def apply(app: QApplication) -> None:
    """One style on every system, so that the panes' colours always have the ground they were chosen for."""
    app.setStyle("Fusion")
    _dress(app)
    app.setWindowIcon(icon("app"))


def use(wanted: Look) -> None:
    """Give every window this look."""
    before, app = look(), QApplication.instance()
    if wanted != before:
        set_look(wanted)
        if isinstance(app, QApplication) and wanted.dark != before.dark:
            _dress(app)
        signals.changed.emit()
