"""This module shows a lesson's text. The document is built span by span, so no text is ever read as HTML."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QLabel, QSizePolicy

from graphviz_svm.files.formulas import Formula
from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.markup import Paragraph, Span, Text, filled, formulas_of
from graphviz_svm.lessons.typeset import typeset
from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.formulas import FORMULA_SCALE, paint_formula

_GAP = "gap"


def words(text: str, strong: bool = False) -> Text:
    """Return plain text as a `Text`, without reading any markup in it."""
    return (Paragraph((Span("words", text, strong),)),)


def read_aloud(text: Text) -> str:
    def said(span: Span) -> str:
        return (
            span.content if span.kind in ("words", "number") else typeset(span.content, span.kind == "display").spoken
        )

    return " ".join("".join(map(said, paragraph.spans)).strip() for paragraph in text)


def least_width(text: Text, pixels: int) -> float:
    """Return the width in which type of this size shrinks none of the text's formulas."""
    widest = max((typeset(*formula).width for formula in formulas_of(text)), default=0)
    indent = pixels if any(paragraph.bullet for paragraph in text) else 0
    return widest * pixels * FORMULA_SCALE + indent + 2


class Prose(QLabel):
    """This label wraps its text and leaves a gap for each formula, drawn there as outlines that stay sharp."""

    def __init__(self, text: Text, pixels: int, colour: str = roles.INK) -> None:
        super().__init__()
        self._text, self._pixels, self._colour = text, pixels, colour
        self._shown: Text = ()
        self._document = QTextDocument(self)
        self._document.setDefaultFont(theme.font(pixels))
        self._document.setDocumentMargin(0)
        self._document.setUndoRedoEnabled(False)
        self._formulas: list[tuple[int, Formula, float, bool]] = []
        """Each entry is a position in the document, the formula, its em in pixels, and whether it is displayed."""
        self._width = -1
        self.show_values({})

    def show_values(self, values: Values) -> None:
        if (shown := filled(self._text, values)) != self._shown:
            before = self.heightForWidth(self.width()) if self._shown else None
            self._shown, self._width = shown, -1
            self.setAccessibleName(read_aloud(shown))
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            policy.setHeightForWidth(True)
            self.setSizePolicy(policy)
            if before != self.heightForWidth(self.width()):
                self.updateGeometry()
            self.update()

    def say(self, text: Text, colour: str) -> None:
        self._text, self._colour = text, colour
        self.show_values({})

    @property
    def pixels(self) -> int:
        """Return the size of its type."""
        return self._pixels

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        self._set(width)
        # A fraction in the last line hangs below the letters.
        return math.ceil(max([self._document.size().height(), *(box.bottom() for _, box in self._boxes())])) + 1

    def sizeHint(self) -> QSize:
        return QSize(200, self._pixels)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._pixels)

    def _set(self, width: int) -> None:
        if width == self._width:
            return
        self._width, self._formulas = width, []
        self._document.clear()
        self._document.setTextWidth(width)
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        self._document.addResource(QTextDocument.ResourceType.ImageResource, _GAP, blank)
        cursor = QTextCursor(self._document)
        for index, paragraph in enumerate(self._shown):
            block = QTextBlockFormat()
            block.setTopMargin(self._pixels * (0.3 if paragraph.bullet else 0.55) if index else 0)
            if paragraph.spans[0].kind == "display":
                block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            indent = QFontMetricsF(theme.font(self._pixels)).horizontalAdvance("•  ") if paragraph.bullet else 0
            block.setLeftMargin(indent)
            block.setTextIndent(-indent)
            cursor.insertBlock(block) if index else cursor.setBlockFormat(block)
            if paragraph.bullet:
                self._insert(cursor, Span("words", "•  "), width - indent)
            for span in paragraph.spans:
                self._insert(cursor, span, width - indent)

    def _insert(self, cursor: QTextCursor, span: Span, room: float) -> None:
        if span.kind in ("words", "number"):
            style = QTextCharFormat()
            style.setFontWeight(QFont.Weight.Bold if span.strong or span.kind == "number" else QFont.Weight.Normal)
            style.setFontItalic(span.emphasised)
            cursor.insertText(span.content, style)
            return
        displayed = span.kind == "display"
        formula = typeset(span.content, displayed)
        em = min(self._pixels * FORMULA_SCALE, max(room - 2, 1) / formula.width)  # one that is too wide shrinks
        self._formulas.append((cursor.position(), formula, em, displayed))
        gap = QTextImageFormat()
        gap.setName(_GAP)
        gap.setWidth(formula.width * em)
        gap.setHeight(max(1, (formula.ascent + (formula.descent if displayed else 0)) * em))
        cursor.insertImage(gap)

    def _boxes(self) -> Iterator[tuple[Formula, QRectF]]:
        """Yield each formula, with the box in which it is drawn."""
        for position, formula, em, displayed in self._formulas:
            block = self._document.findBlock(position)
            within = position - block.position()
            line = block.layout().lineForTextPosition(within)
            left = line.cursorToX(within)[0]  # type: ignore[index, unused-ignore]
            rise = (formula.ascent + (formula.descent if displayed else 0)) * em
            corner = block.layout().position() + QPointF(left, line.y() + line.ascent() - rise)
            yield formula, QRectF(corner, QSizeF(formula.width * em, (formula.ascent + formula.descent) * em))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._set(self.width())
        with QPainter(self) as painter:
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        """Paint it at the width for which it was last laid out."""
        ink, layout = theme.colour(self._colour), self._document.documentLayout()
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, ink)
        context.palette = palette  # type: ignore[attr-defined, unused-ignore]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        layout.draw(painter, context)
        for formula, box in self._boxes():
            paint_formula(painter, formula, box, ink)


def fitted_prose(text: Text, values: Values, width: int, height: int, sizes: range) -> Prose:
    """Return the text in the first of these sizes of type at which it and its formulas fit, or else in the last."""
    for pixels in [size for size in sizes if least_width(text, size) <= width] or sizes[-1:]:
        prose = Prose(text, pixels)
        prose.show_values(values)
        if prose.heightForWidth(width) <= height:
            break
    return prose
