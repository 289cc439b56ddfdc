"""This module holds the palette and the style sheet of Qt's own widgets, and the switch from one look to another."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from graphviz_svm.marks.roles import (
    ACCENT,
    ACCENT_EDGE,
    ACCENT_GROUND,
    BUTTON,
    DESK,
    FAINT,
    HOVER,
    INK,
    MUTED,
    NOTE_EDGE,
    NOTE_GROUND,
    OUTLINE,
    PAPER,
    RULE,
    STRIPE,
    WARNING,
    WARNING_GROUND,
)
from graphviz_svm.paths import resource
from graphviz_svm.widgets.theme.current import Look, colour, look, set_look, sheet, signals
from graphviz_svm.widgets.theme.icons import icon

FAMILIES = "Noto Sans", "DejaVu Sans"
"""They come with the program. The second has the mathematical signs that the first lacks."""
INDICATOR = 12
"""This is the side of a check box, in pixels."""
_STYLE_SHEET = f"""
Pane {{ background: {PAPER}; border: 1px solid {RULE}; border-radius: 6px; }}
NoticeBox {{ background: {NOTE_GROUND}; border: 1px solid {NOTE_EDGE}; border-radius: 6px; }}
Banner {{ background: {NOTE_GROUND}; border-bottom: 1px solid {NOTE_EDGE}; }}
Strip {{ background: {PAPER}; border-bottom: 2px solid {ACCENT}; }}
QLabel#muted {{ color: {MUTED}; }}
QLineEdit[wrong="true"] {{ color: {WARNING}; background: {WARNING_GROUND}; }}
QToolBar {{ background: {PAPER}; border: none; border-bottom: 1px solid {RULE}; padding: 2px 4px; spacing: 1px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 2px 3px; }}
QToolButton:hover {{ background: {HOVER}; }}
QToolButton:focus {{ border-color: {ACCENT}; }}
QToolButton:checked, QToolButton:pressed {{ background: {ACCENT_GROUND}; border-color: {ACCENT_EDGE}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton#chip {{ border-color: {RULE}; padding: 0px 3px; }}
QToolButton#chip[inviting="true"] {{ color: {ACCENT}; font-weight: bold; }}
QToolButton#chip[inviting="true"]:disabled {{ color: {FAINT}; }}
QToolButton#chip:focus {{ border-color: {ACCENT}; }}
QToolButton#remedy {{ color: {PAPER}; background: {ACCENT}; padding: 0px 3px; }}
QToolButton#remedy:disabled {{ color: {MUTED}; background: {RULE}; }}
QToolButton#fold {{ background: transparent; border-color: transparent; padding: 1px 0px; }}
QToolButton#fold:focus {{ color: {ACCENT}; }}
QToolButton#chapter {{ background: transparent; color: {MUTED}; border: none; border-radius: 0px;
    border-bottom: 2px solid transparent; padding: 4px 4px 3px 4px; }}
QToolButton#chapter:hover, QToolButton#chapter:focus {{ color: {INK}; border-bottom-color: {OUTLINE}; }}
QToolButton#chapter:checked {{ color: {ACCENT}; border-bottom-color: {ACCENT}; }}
QToolButton#switch {{ border-color: {RULE}; padding: 0px 6px; margin-top: 2px; }}
QToolButton#switch:focus {{ border-color: {ACCENT}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QStatusBar::item {{ border: none; }}
QCheckBox::indicator, QRadioButton::indicator {{ width: {INDICATOR}px; height: {INDICATOR}px; background: {PAPER};
    border: 1px solid {OUTLINE}; border-radius: 3px; }}
QRadioButton::indicator {{ border-radius: {INDICATOR // 2 + 1}px; }}
QCheckBox::indicator:hover, QRadioButton::indicator:hover {{ border-color: {ACCENT}; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked {{ background: {ACCENT}; border-color: {ACCENT}; }}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ background: {DESK}; border-color: {RULE}; }}
QCheckBox::indicator:checked:disabled, QRadioButton::indicator:checked:disabled {{ background: {FAINT}; }}
"""
# Fusion derives its outlines and its gloss from the window's colour, which works on a light one only.
_DARK_SHEET = f"""
QLineEdit, QPlainTextEdit {{ background: {PAPER}; border: 1px solid {RULE}; border-radius: 3px; }}
QLineEdit {{ padding: 1px 0px; }}
QPushButton, QComboBox {{ background: {BUTTON}; border: 1px solid {RULE}; border-radius: 3px; }}
QPushButton {{ padding: 3px 8px; }}
QDialogButtonBox QPushButton {{ min-width: 62px; }}
QPushButton:default {{ background: {ACCENT_GROUND}; border-color: {ACCENT_EDGE}; }}
QPushButton:hover, QComboBox:hover {{ border-color: {OUTLINE}; }}
QPushButton:pressed {{ background: {ACCENT_GROUND}; }}
QPushButton:disabled, QComboBox:disabled, QLineEdit:disabled {{ background: {DESK}; }}
QLineEdit:focus, QPlainTextEdit:focus, QPushButton:focus, QComboBox:focus {{ border-color: {ACCENT}; }}
QComboBox {{ padding: 2px 0px 2px 4px; }}
QComboBox::drop-down {{ border: none; width: 18px; }}
QMenu {{ background: {STRIPE}; border: 1px solid {RULE}; }}
QMenu::item:selected {{ color: {PAPER}; background: {ACCENT}; }}
QToolBar::separator {{ width: 1px; margin: 5px 3px 5px 2px; background: {RULE}; }}
QMenu::separator {{ height: 1px; margin: 3px 6px; background: {RULE}; }}
QMenu::item:disabled {{ color: {FAINT}; }}
QToolTip {{ color: {INK}; background: {BUTTON}; border: 1px solid {OUTLINE}; }}
QTabWidget::pane {{ border: 1px solid {RULE}; top: -1px; }}
QTabWidget QTabBar::tab {{ color: {MUTED}; border: 1px solid transparent; padding: 3px 10px; }}
QTabWidget QTabBar::tab:selected {{ color: {INK}; background: {PAPER}; border-color: {RULE};
    border-bottom-color: {PAPER}; }}
QHeaderView::section {{ background: {BUTTON}; border: none; border-right: 1px solid {RULE}; padding: 2px 3px; }}
QTableView {{ gridline-color: {RULE}; }}
QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {RULE}; }}
QSlider::sub-page:horizontal {{ border-radius: 2px; background: {ACCENT}; }}
QSlider::handle:horizontal {{ width: 14px; margin: -5px 0px; border-radius: 7px; background: {INK}; }}
QSlider::handle:horizontal:focus {{ background: {ACCENT}; }}
QSlider::sub-page:horizontal:disabled, QSlider::handle:horizontal:disabled {{ background: {FAINT}; }}
QProgressBar {{ background: {PAPER}; border: 1px solid {RULE}; border-radius: 3px; text-align: center; }}
QProgressBar::chunk {{ background: {ACCENT_EDGE}; border-radius: 2px; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {RULE}; border-radius: 4px; margin: 2px; min-width: 8px; min-height: 8px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:hover {{ background: {OUTLINE}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0px; height: 0px; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


def _palette() -> QPalette:
    palette = QPalette(colour(BUTTON), colour(DESK))
    roles, disabled = QPalette.ColorRole, QPalette.ColorGroup.Disabled
    for role in (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText):
        palette.setColor(role, colour(INK))
        palette.setColor(disabled, role, colour(FAINT))
    for role, name in (
        (roles.Base, PAPER),
        (roles.ToolTipBase, PAPER),
        (roles.AlternateBase, STRIPE),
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
    app.setStyleSheet("")  # Qt takes twice as long to replace a sheet as to drop it and take another
    app.setPalette(_palette())
    dark = look().dark
    marks = {"QCheckBox::indicator:checked": "tick", "QRadioButton::indicator:checked": "dot"}
    marks |= {"QComboBox::down-arrow": "arrow"} if dark else {}
    suffix = "-dark.svg" if dark else ".svg"
    images = "".join(
        f'{part} {{ image: url("{resource("icons", name + suffix).as_posix()}"); }}\n' for part, name in marks.items()
    )
    app.setStyleSheet(sheet(_DARK_SHEET + _STYLE_SHEET if dark else _STYLE_SHEET) + images)


@cache
def _load_fonts() -> None:
    for path in resource("fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(path))


def apply(app: QApplication) -> None:
    """Give every system one style and one typeface, so that colours and words have the room that they were made for."""
    app.setStyle("Fusion")
    _load_fonts()
    font = app.font()
    font.setFamilies(FAMILIES)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # widths then do not depend on the system
    app.setFont(font)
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
