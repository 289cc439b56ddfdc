"""The shortcut sheet is read off the menus and the panes' table of keys each time that it opens."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QTextTable
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMenu, QMenuBar, QTextBrowser, QWidget

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.keys import BINDINGS, written
from graphviz_svm.window.commands import action
from graphviz_svm.window.help.page import style_table

_ARROWS = "Left", "Right", "Up", "Down"


class Shortcut(NamedTuple):
    text: str
    keys: str


def _rows(menu: QMenu, path: str = "") -> Iterator[Shortcut]:
    for item in menu.actions():
        if isinstance(inner := QMenu.menuInAction(item), QMenu):
            yield from _rows(inner, f"{item.iconText()} ▸ ")
        elif item.shortcuts() and item.isVisible():
            # Undo and Redo name the step in their text, and only themselves on the toolbar.
            text = item.iconText() if item.objectName() == "history" else item.text().replace("&", "")
            yield Shortcut(path + text, _keys(item.shortcuts()))


def _keys(sequences: list[QKeySequence]) -> str:
    """Some keyboards have a key called Save or Undo, which needs no listing."""
    names = {sequence.toString(): written(sequence).replace("Backtab", "Tab") for sequence in sequences}
    usual = [text for name, text in names.items() if "+" in name or len(name) <= 2 or name in ("Del", "Backspace")]
    return " or ".join(usual[:2] or names.values())


def sections(bar: QMenuBar) -> dict[str, list[Shortcut]]:
    in_pane = []
    for binding in BINDINGS:
        keys = [written(sequence) for sequence in binding.sequences(binding.modifiers[0])]
        if len(keys) == len(_ARROWS):
            keys = [keys[0].replace(written(_ARROWS[0]), "Arrows")]
        in_pane.append(Shortcut(binding.text, " or ".join(keys)))
    in_pane += [
        Shortcut("Ten times the step", "Shift"),
        Shortcut("A tenth of the step", written("Alt+X")[:-1].rstrip("+")),
    ]
    found = {"In a pane": in_pane}
    for title in bar.actions():
        if isinstance(menu := QMenu.menuInAction(title), QMenu) and (rows := list(_rows(menu))):
            found[title.iconText()] = rows
    return found


def _lines(rows: list[Shortcut]) -> int:
    return 2 + sum(1 + len(row.text) // 36 for row in rows)


def _table(title: str, rows: list[Shortcut]) -> str:
    cells = (f'<tr><td width="56%">{escape(text)}</td><td><b>{escape(keys)}</b></td></tr>' for text, keys in rows)
    return f'<table><tr><th colspan="2">{escape(title)}</th></tr>{"".join(cells)}</table>'


class ShortcutSheet(QDialog):
    def __init__(self, window: QWidget, bar: QMenuBar) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setWindowTitle("Keyboard shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = self.screen().availableSize()
        self.resize(min(1240, room.width()), min(690, room.height() - 40))
        action(self, "Close", self.close, QKeySequence.StandardKey.Close)
        found = sections(bar)
        columns: list[list[str]] = [[], [], []]
        for title in found:
            min(columns, key=lambda titles: sum(_lines(found[each]) for each in titles)).append(title)
        layout = QHBoxLayout(self)
        self.pages = [QTextBrowser() for _ in columns]
        for page, titles in zip(self.pages, columns, strict=True):
            page.setAccessibleName(", ".join(titles))
            page.setFont(theme.font(13))
            page.setHtml("".join(_table(title, found[title]) for title in titles))
            for frame in page.document().rootFrame().childFrames():
                if isinstance(frame, QTextTable):
                    style_table(frame, padding=2)
            layout.addWidget(page)
