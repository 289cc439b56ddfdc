"""This module sets a page of Markdown for reading. Qt alone leaves no room between paragraphs, and tables bare."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.keys import native

_MARGIN = 22
_TYPE = 15


def anchor_of(heading: str) -> str:
    """Return the heading's anchor, as web sites that show Markdown make it."""
    return "".join(c for c in heading.lower() if c.isalnum() or c in " -_").replace(" ", "-")


def style_table(table: QTextTable, padding: int = 5) -> None:
    style = table.format()
    style.setBorderCollapse(True)
    style.setBorder(1)
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setBorderBrush(theme.colour(roles.RULE))
    style.setCellSpacing(0)
    style.setCellPadding(padding)
    style.setTopMargin(4)
    style.setBottomMargin(10)
    style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(style)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        ground, cursor = cell.format(), cell.firstCursorPosition()
        ground.setBackground(theme.colour(roles.DESK))
        cell.setFormat(ground)
        line = cursor.blockFormat()
        line.setAlignment(Qt.AlignmentFlag.AlignLeft)
        cursor.setBlockFormat(line)


class HelpPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.setAccessibleName("Page")
        self.setFont(theme.font(_TYPE))
        self.document().setDocumentMargin(_MARGIN)
        self._url = QUrl()  # `source` is still the old page's while the new one is being announced
        self._pictures: dict[str, QImage] = {}
        self.sourceChanged.connect(self._set)
        theme.signals.changed.connect(self._restyle)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        path = Path(self._url.resolved(QUrl(name)).toLocalFile())
        if path.suffix == ".md" and path.is_file():
            return native(path.read_text("utf-8"))
        return super().loadResource(kind, name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _restyle(self) -> None:
        place = self.verticalScrollBar().value()
        self.reload()
        self.verticalScrollBar().setValue(place)

    def _blocks(self) -> list[QTextBlock]:
        return [self.document().findBlockByNumber(number) for number in range(self.document().blockCount())]

    def _set(self, url: QUrl) -> None:
        self._url, whole = url, QTextCursor(self.document())
        whole.beginEditBlock()
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                style_table(frame)
        for block in self._blocks():
            cursor, style = QTextCursor(block), block.blockFormat()
            if style.nonBreakableLines() or style.hasProperty(style.Property.BlockCodeLanguage):
                style.setNonBreakableLines(False)
                style.setBackground(theme.colour(roles.DESK))
            elif cursor.currentTable() is None:
                style.setTopMargin(20 if style.headingLevel() > 1 else 3 if cursor.currentList() else 8)
                style.setBottomMargin(3 if cursor.currentList() else 8)
            cursor.setBlockFormat(style)
        whole.endEditBlock()
        self._fit_pictures()
        if url.fragment():
            QTimer.singleShot(0, self, lambda: self._scroll_to(url.fragment()))  # once the page has its length

    def _scroll_to(self, anchor: str) -> None:
        layout = self.document().documentLayout()
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                end = layout.blockBoundingRect(self.document().lastBlock()).bottom()  # which lays out the whole page
                top = round(layout.blockBoundingRect(block).top()) - 12
                # A heading near the end can reach the top only with room below the page.
                style = self.document().rootFrame().frameFormat()
                style.setBottomMargin(max(_MARGIN, top + self.viewport().height() - end))
                self.document().rootFrame().setFrameFormat(style)
                layout.documentSize()  # which gives the scroll bar its new range
                self.verticalScrollBar().setValue(top)

    def _fit_pictures(self) -> None:
        """Qt would show each at its own size, or shrink it without smoothing."""
        if self._url.isEmpty():  # the first page is still being loaded
            return
        document, ratio = self.document(), self.devicePixelRatioF()
        cursor = document.find("\ufffc")
        while not cursor.isNull():
            style = cursor.charFormat().toImageFormat()
            path = self._url.resolved(QUrl(style.name())).toLocalFile()
            if path not in self._pictures:
                self._pictures[path] = QImage(path)
            if not (picture := self._pictures[path]).isNull():
                width = max(50, min(picture.width(), self.width() - 2 * _MARGIN - 24))
                fitted = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
                name = document.baseUrl().resolved(QUrl(style.name()))  # as the document will ask for it
                document.addResource(QTextDocument.ResourceType.ImageResource, name, fitted)
                style.setWidth(width)
                style.setHeight(fitted.height() / ratio)
                cursor.setCharFormat(style)
            cursor = document.find("\ufffc", cursor)
