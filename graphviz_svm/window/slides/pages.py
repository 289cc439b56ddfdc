"""A deck is printed as one PDF, with a page for each slide: its title, its picture and its text."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter

from graphviz_svm.export.figure_pane import within
from graphviz_svm.export.figures import Figure, SceneSnapshot, usual_size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.export.page import LEADING, lines_of, paint_lines
from graphviz_svm.lessons.markup import Text, parse_text
from graphviz_svm.marks import roles
from graphviz_svm.scene import layers
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols
from graphviz_svm.window.slides.deck import Deck, Slide
from graphviz_svm.window.slides.wording import check_markup
from graphviz_svm.window.slides.words import TEXT_SHARE, fitted_prose

# These are shares of the page's height, so that all pages are alike however their panes are magnified.
_EDGE, _TITLE, _NUMBER = 0.03, 0.048, 0.024
_TEXT_PAGE, _TEXT_SIZES = 1080, range(38, 7, -2)  # the text is set for a page of this height


@dataclass(frozen=True)
class _SlideTemplate:
    slide: Slide
    number: int

    @cached_property
    def _text(self) -> Text:
        return parse_text(self.slide.source)

    def _title(self, page: QRectF) -> tuple[list[str], QFont]:
        font, room = theme.font(round(_TITLE * page.height()), True), page.width() - 5 * _EDGE * page.height()
        return lines_of(self.slide.heading, font, room), font

    def room(self, page: QRectF) -> QRectF:
        (lines, font), edge = self._title(page), round(_EDGE * page.height() / 2)
        top, right = edge + len(lines) * LEADING * font.pixelSize(), TEXT_SHARE * page.width() if self._text else edge
        return page.adjusted(edge, round(top + edge / 2), -round(right), 0)

    def paint(self, painter: QPainter, page: QRectF, values: dict[str, float]) -> None:
        edge, room = _EDGE * page.height(), self.room(page)
        paint_lines(painter, QPointF(room.left() + 13, edge / 2), *self._title(page), roles.INK)
        font = theme.font(round(_NUMBER * page.height()))
        corner = QPointF(page.right() - edge - symbols.width(str(self.number), font), edge)
        paint_lines(painter, corner, [str(self.number)], font, roles.MUTED)
        if self._text:
            box = QRectF(QPointF(room.right() + edge / 2, room.top() + 6), page.bottomRight() - QPointF(edge, edge))
            scale = page.height() / _TEXT_PAGE
            prose = fitted_prose(self._text, values, int(box.width() / scale), int(box.height() / scale), _TEXT_SIZES)
            with within(painter, box):
                painter.scale(scale, scale)
                prose.paint(painter)


def _page(slide: Slide, number: int) -> tuple[SceneSnapshot, Figure, _SlideTemplate]:
    """A page has the marks that the slide has on the screen. One that hides its answer has only the question."""
    display = slide.snapshot.display
    panes = tuple(name for name in display.panes if not display.concealed or VIEWS[display.tab].pane(name).asks)
    figure = Figure(
        display.tab,
        "pdf",
        usual_size("pdf"),
        title="" if len(panes) == 1 else None,
        caption=not display.concealed,
        show=frozenset({layers.ORIGIN, layers.DOMAIN}) - display.hidden,
    )
    return slide.snapshot.displayed(panes=panes), figure, _SlideTemplate(slide, number)


def deck_pdf(deck: Deck, title: str, maker: FigureMaker) -> bytes:
    for slide in deck:
        if slide.marked:
            check_markup(slide.text, maker.cancel)
    return maker.document(title, [_page(slide, number) for number, slide in enumerate(deck, 1)])
