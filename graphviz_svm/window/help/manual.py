"""Help shows the pages of `resources/manual` offline, with search and history."""

import re

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QTextEdit,
    QToolButton,
    QWidget,
)

from graphviz_svm.paths import resource
from graphviz_svm.scene.numbers import counted
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.window.commands import action
from graphviz_svm.window.help.page import Page

_BEFORE_VIEWS = "installing", "lessons"
_AFTER_VIEWS = (
    "data-files", "scenes", "export", "teaching", "writing-lessons", "glossary", "mathematics", "rubber-sheet-paper",
    "stability-paper", "solver", "speed", "python", "developing", "releasing",
)  # fmt: skip
_Keys = QKeySequence.StandardKey
_MOST_MARKED = 500


def page_order() -> list[str]:
    of_views = (page.partition("#")[0] for view in VIEWS.values() for page in view.manual)
    return list(dict.fromkeys((*_BEFORE_VIEWS, *of_views, *_AFTER_VIEWS)))


def _as_read(markdown: str) -> str:
    """Return the text without its markup, which a search must neither find nor trip over."""
    text = re.sub(r"!\[.*?\]\(.*?\)|\]\([^)\s]*\.md[^)]*\)|\*\*|`|\\|^#+ ", "", markdown, flags=re.MULTILINE)
    return " ".join(text.split()).lower()


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("graphviz-svm manual")
        room = self.screen().availableSize()
        self.resize(min(1100, room.width()), min(680, room.height() - 40))
        self._paths = [path for name in page_order() if (path := resource("manual", f"{name}.md")).is_file()]
        texts = [path.read_text("utf-8") for path in self._paths]
        self._titles = [text.partition("\n")[0].lstrip("# ") for text in texts]
        self._texts = [_as_read(text) for text in texts]
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        for button in self.search.findChildren(QToolButton):
            button.setAccessibleName("Clear the search")
        self.contents, self.page, self.found = QListWidget(), Page(), plain_label()
        self.contents.setAccessibleName("Contents")
        self.contents.addItems(self._titles)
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
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._next_match)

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
        if row >= 0 and self.page.source().fileName() != self._paths[row].name:
            self.page.setSource(QUrl.fromLocalFile(self._paths[row]))

    def _follow(self, url: QUrl) -> None:
        names = [path.name for path in self._paths]
        if url.fileName() in names:
            with QSignalBlocker(self.contents):
                self.contents.setCurrentRow(names.index(url.fileName()))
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
        counts = [text.count(wanted) if wanted else 0 for text in self._texts]
        for row, (title, count) in enumerate(zip(self._titles, counts, strict=True)):
            self.contents.item(row).setText(f"{title} ({count:,})" if count else title)
            self.contents.setRowHidden(row, bool(wanted) and not count)
        pages = sum(map(bool, counts))
        self.found.setText(
            "" if not wanted else f"Found on {counted(pages, 'page')}." if pages else "No page has that."
        )
        self.next_match.setEnabled(pages > 0)
        if pages and not counts[self.contents.currentRow()]:
            self.contents.setCurrentRow(counts.index(max(counts)))
        self._mark()

    def _mark(self) -> None:
        """Colour every match on the page, and go to the first."""
        document, marks = self.page.document(), list[QTextEdit.ExtraSelection]()
        cursor = document.find(self._wanted)
        while not cursor.isNull() and len(marks) < _MOST_MARKED:
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = cursor
            mark.format.setBackground(theme.colour(theme.SELECTED, 0.45))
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
            self.contents.setCurrentRow(next(row for row in rows if not self.contents.isRowHidden(row)))
            self._mark()
