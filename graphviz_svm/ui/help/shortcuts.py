"""The shortcut sheet. It is read off the menus and the panes' table of keys each time that it opens."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QTextTable
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMenu, QMenuBar, QTextBrowser, QWidget

from graphviz_svm.ui import theme
from graphviz_svm.ui.access.keys import BINDINGS, written
from graphviz_svm.ui.commands import action
from graphviz_svm.ui.help.page import style_table

_ARROWS = "Left", "Right", "Up", "Down"


class Row(NamedTuple):
    text: str
    keys: str


def _commands(actions: list[QAction]) -> Iterator[QAction]:
    for command in actions:
        if isinstance(menu := command.menu(), QMenu):
            yield from _commands(menu.actions())
        elif command.shortcuts() and command.isVisible():
            yield command


def _keys(sequences: list[QKeySequence]) -> str:
    """Some keyboards have a key called Save or Undo, which needs no listing."""
    names = {sequence.toString(): written(sequence).replace("Backtab", "Tab") for sequence in sequences}
    usual = [text for name, text in names.items() if "+" in name or len(name) <= 2 or name in ("Del", "Backspace")]
    return ",  ".join(usual[:2] or names.values())


def sections(bar: QMenuBar) -> dict[str, list[Row]]:
    in_pane = []
    for binding in BINDINGS:
        keys = ",  ".join(map(written, binding.sequences(binding.modifiers[0])))
        if len(binding.keys) == len(_ARROWS):
            keys = keys.partition(",")[0].replace(written(_ARROWS[0]), "Arrows")
        in_pane.append(Row(binding.text, keys))
    in_pane += [Row("Ten times the step", "Shift"), Row("A tenth of the step", written("Alt+X")[:-1].rstrip("+"))]
    found = {"In a pane": in_pane}
    for title in bar.actions():
        # Undo and Redo name the step in their text, and only themselves on the toolbar.
        texts = (
            (item, item.iconText() if item.objectName() == "history" else item.text()) for item in _commands([title])
        )
        if rows := [Row(text.replace("&", ""), _keys(item.shortcuts())) for item, text in texts]:
            found[title.iconText()] = rows
    return found


def _table(title: str, rows: list[Row]) -> str:
    cells = (f"<tr><td>{escape(text)}</td><td><b><nobr>{escape(keys)}</nobr></b></td></tr>" for text, keys in rows)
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
        columns: list[list[str]] = [[next(iter(found))], [], []]
        rest, passed = list(found)[1:], 0
        for title in rest:
            columns[1 + (2 * passed + len(found[title]) > sum(len(found[each]) + 1 for each in rest))].append(title)
            passed += len(found[title]) + 1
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
