"""Help: the pages of `resources/manual`, offline."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QTextBrowser, QWidget

from graphviz_svm.paths import resource
from graphviz_svm.ui import theme

ORDER = (
    "explore", "feature-space", "drawn-boundary", "margin-and-error", "distributions", "solutions", "offset-rules",
    "stability", "bounds", "experiment", "data-files", "scenes", "export", "mathematics", "rubber-sheet-paper",
    "stability-paper", "solver", "python", "developing",
)  # fmt: skip


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("graphviz-svm manual")
        self.resize(1100, 660)
        self._paths = [path for name in ORDER if (path := resource("manual", f"{name}.md")).is_file()]
        self.contents, self.page = QListWidget(), QTextBrowser(openExternalLinks=True)
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(250)
        self.contents.addItems([path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in self._paths])
        self.page.setFont(theme.font(14))
        self.page.document().setDocumentMargin(16)
        layout = QHBoxLayout(self)
        layout.addWidget(self.contents)
        layout.addWidget(self.page, 1)
        self.contents.currentRowChanged.connect(self._open)
        self.page.sourceChanged.connect(self._follow)
        self.contents.setCurrentRow(0)

    def _open(self, row: int) -> None:
        if self.page.source().fileName() != self._paths[row].name:
            self.page.setSource(QUrl.fromLocalFile(self._paths[row]))

    def _follow(self, url: QUrl) -> None:
        self._space_out()
        names = [path.name for path in self._paths]
        if url.fileName() in names:
            self.contents.setCurrentRow(names.index(url.fileName()))

    def _space_out(self) -> None:
        """Qt sets Markdown's paragraphs and headings with no room between them."""
        block = self.page.document().begin()
        while block.isValid():
            cursor, style = QTextCursor(block), block.blockFormat()
            if cursor.currentTable() is None and not style.nonBreakableLines():
                style.setTopMargin(16 if style.headingLevel() > 1 else 6)
                style.setBottomMargin(8)
                cursor.setBlockFormat(style)
            block = block.next()
