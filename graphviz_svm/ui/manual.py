"""Help: the pages of `resources/manual`, offline."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QTextBrowser, QWidget

from graphviz_svm.paths import resource
from graphviz_svm.ui import theme

_FIRST = "explore.md"


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("graphviz-svm manual")
        self.resize(980, 640)
        self._paths = sorted(resource("manual").glob("*.md"), key=lambda path: (path.name != _FIRST, path.name))
        self.contents, self.page = QListWidget(), QTextBrowser(openExternalLinks=True)
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(190)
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
        names = [path.name for path in self._paths]
        if url.fileName() in names:
            self.contents.setCurrentRow(names.index(url.fileName()))
