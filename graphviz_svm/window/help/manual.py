"""Help shows the pages of `resources/manual` offline, with search and history."""

import re
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextEdit,
    QToolButton,
    QWidget,
)

from graphviz_svm.marks import roles
from graphviz_svm.paths import resource
from graphviz_svm.scene.numbers import counted
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.keys import native
from graphviz_svm.widgets.text.words import plain_label
from graphviz_svm.window.commands import action
from graphviz_svm.window.help.page import HelpPage

_Keys = QKeySequence.StandardKey
_MOST_MARKED = 500


def pages_by_reader() -> dict[str, list[str]]:
    """Return the pages that index.md links to under each of its headings. The index itself comes first, under none."""
    pages = {"": ["index"]}
    for section in resource("manual", "index.md").read_text("utf-8").split("\n## ")[1:]:
        reader, _, text = section.partition("\n")
        pages[reader] = re.findall(r"\]\(([\w-]+)\.md\)", text)
    return pages


def _as_read(markdown: str) -> str:
    """Return the text without its markup, which a search must neither find nor trip over."""
    text = re.sub(r"!\[.*?\]\(.*?\)|\]\([^)\s]*\.md[^)]*\)|\*\*|`|\\|^#+ ", "", markdown, flags=re.MULTILINE)
    return " ".join(text.split()).lower()


class _Entry(NamedTuple):
    path: Path
    reader: str
    title: str
    text: str


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("graphviz-svm manual")
        room = self.screen().availableSize()
        self.resize(min(1100, room.width()), min(680, room.height() - 40))
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        for button in self.search.findChildren(QToolButton):
            button.setAccessibleName("Clear the search")
        self.contents, self.page, self.found = QListWidget(), HelpPage(), plain_label()
        self.contents.setAccessibleName("Contents")
        self._entries: dict[int, _Entry] = {}
        """These are the pages, by their rows in the contents. The other rows are headings."""
        self._list_pages()
        self._colour_headings()
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back = action(self, "← Back", self.page.backward, _Keys.Back)
        self.forward = action(self, "Forward →", self.page.forward, _Keys.Forward)
        self.next_match = action(self, "Next match", self._next_match, _Keys.FindNext)
        action(self, "Search", self._start_search, _Keys.Find)
        action(self, "Close", self.close, _Keys.Close)

        bar, layout = QHBoxLayout(), QGridLayout(self)
        for command in (self.back, self.forward, self.next_match):
            command.setEnabled(False)
            command.setToolTip(command.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
            bar.addWidget(button := QToolButton())
            button.setObjectName("chip")
            button.setDefaultAction(command)
        bar.addWidget(self.found, 1)
        for row, widget in enumerate((self.search, self.contents)):
            widget.setFixedWidth(250)
            layout.addWidget(widget, row, 0)
        layout.addLayout(bar, 0, 1)
        layout.addWidget(self.page, 1, 1)
        self.contents.currentRowChanged.connect(self._open)
        self.page.sourceChanged.connect(self._follow)
        self.page.backwardAvailable.connect(self.back.setEnabled)
        self.page.forwardAvailable.connect(self.forward.setEnabled)
        theme.signals.changed.connect(self._colour_headings)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._next_match)

    def _list_pages(self) -> None:
        for reader, names in pages_by_reader().items():
            if reader:
                heading = QListWidgetItem(reader, self.contents)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(theme.font(13, bold=True))
                heading.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
                heading.setSizeHint(QSize(0, 30))
            for path in (resource("manual", f"{name}.md") for name in names):
                if path.is_file():
                    text = native(path.read_text("utf-8"))
                    title = text.partition("\n")[0].lstrip("# ")
                    self._entries[self.contents.count()] = _Entry(path, reader, title, _as_read(text))
                    self.contents.addItem(title)

    def _colour_headings(self) -> None:
        """Qt would grey them, as they cannot be chosen."""
        for row in set(range(self.contents.count())) - self._entries.keys():
            self.contents.item(row).setForeground(theme.colour(roles.INK))

    def open_page(self, name: str) -> None:
        """Open the page of this name, which may end in # and one of its headings."""
        name, _, heading = name.partition("#")
        url = QUrl.fromLocalFile(resource("manual", f"{name}.md"))
        if heading:
            url.setFragment(heading)
        self.search.clear()
        self.show()  # a heading's place depends on the page's width
        self.page.setSource(url)
        self.page.setFocus()
        self.raise_()
        self.activateWindow()

    def _open(self, row: int) -> None:
        if (entry := self._entries.get(row)) and self.page.source().fileName() != entry.path.name:
            self.page.setSource(QUrl.fromLocalFile(entry.path))

    def _follow(self, url: QUrl) -> None:
        rows = {entry.path.name: row for row, entry in self._entries.items()}
        if url.fileName() in rows:
            with QSignalBlocker(self.contents):
                self.contents.setCurrentRow(rows[url.fileName()])
        self._mark()

    # Searching

    @property
    def _wanted(self) -> str:
        return " ".join(self.search.text().split()).lower()

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _filter(self) -> None:
        wanted = self._wanted
        counts = {row: entry.text.count(wanted) if wanted else 0 for row, entry in self._entries.items()}
        readers = {entry.reader for row, entry in self._entries.items() if counts[row]}
        for row in range(self.contents.count()):
            item = self.contents.item(row)
            if entry := self._entries.get(row):
                item.setText(f"{entry.title} ({counts[row]:,})" if counts[row] else entry.title)
            item.setHidden(bool(wanted) and not (counts[row] if entry else item.text() in readers))
        pages = sum(map(bool, counts.values()))
        self.found.setText(
            "" if not wanted else f"Found on {counted(pages, 'page')}." if pages else "No page has that."
        )
        self.next_match.setEnabled(pages > 0)
        if pages and not counts.get(self.contents.currentRow()):
            self.contents.setCurrentRow(max(counts, key=counts.__getitem__))
        self._mark()

    def _mark(self) -> None:
        """Colour every match on the page, and go to the first."""
        document, marks = self.page.document(), list[QTextEdit.ExtraSelection]()
        cursor = document.find(self._wanted)
        while not cursor.isNull() and len(marks) < _MOST_MARKED:
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = cursor
            mark.format.setBackground(theme.colour(roles.SELECTED, 0.45))
            cursor = document.find(self._wanted, cursor)
        self.page.setExtraSelections(marks)
        if marks:
            self.page.setTextCursor(QTextCursor(marks[0].cursor))
        elif (cursor := self.page.textCursor()).hasSelection():
            cursor.clearSelection()
            self.page.setTextCursor(cursor)

    def _next_match(self) -> None:
        """Go to the next match. After a page's last comes the next page's first."""
        if self.next_match.isEnabled() and not self.page.find(self._wanted):
            here, count = self.contents.currentRow(), self.contents.count()
            rows = ((here + step) % count for step in range(1, count + 1))
            found = (row for row in rows if row in self._entries and not self.contents.isRowHidden(row))
            self.contents.setCurrentRow(next(found))
            self._mark()
