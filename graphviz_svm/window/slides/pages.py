"""A slide is painted as a page, with its title, its picture and its text. A deck's PDF and HTML are of these."""

from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter

from graphviz_svm.export.figure_pane import within
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size, usual_size
from graphviz_svm.export.maker import FigureMaker, WebFigure
from graphviz_svm.export.page import lines_of, paint_lines
from graphviz_svm.export.phrases import LEADING
from graphviz_svm.export.surfaces import Surface
from graphviz_svm.export.web_page import allowance
from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.markup import Text, filled, parse_text, spans_of
from graphviz_svm.marks import roles
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text import symbols
from graphviz_svm.window.lesson_dock.prose import Prose, fitted_prose, least_width, read_aloud
from graphviz_svm.window.slides.deck import PAGE, Deck, Slide
from graphviz_svm.window.slides.wording import check_markup
from graphviz_svm.window.slides.words import TEXT_SHARE, WIDE_SHARE

# These are shares of the page's height, so that all pages are alike however their panes are magnified.
_EDGE, _TITLE, _LONE_TITLE, _NUMBER = 0.03, 0.048, 0.085, 0.024
# The text is set for a page of the usual height, in type of these sizes.
_WITH_PICTURE, _ALONE, _READABLE, _SMALLEST = 38, 46, 28, 8


@dataclass(frozen=True)
class SlideTemplate:
    """The words of a slide's page, and the room that they leave to its picture."""

    slide: Slide
    number: int

    @property
    def pictured(self) -> bool:
        return self.slide.pictured

    @cached_property
    def text(self) -> Text:
        return parse_text(self.slide.source)

    def room(self, page: QRectF) -> QRectF:
        edge = round(_EDGE * page.height() / 2)
        room = QRectF(QPointF(edge, round(self._title(page)[0].bottom() + edge / 2)), page.bottomRight())
        room.setRight(page.right() - edge)
        if self.text and self.pictured and self.slide.wide:
            box, scale = self._box(page), page.height() / PAGE.height
            height = self._prose(page, {}).heightForWidth(int(box.width() / scale)) * scale
            room.setTop(round(box.top() + min(height, box.height()) + edge / 2))
        elif self.text and self.pictured:
            room.setRight(round((1 - TEXT_SHARE) * page.width()))
        return room

    def paint(self, painter: QPainter, page: QRectF, values: Values) -> None:
        edge, (title, lines, font) = _EDGE * page.height(), self._title(page)
        paint_lines(painter, title.topLeft(), lines, font, roles.INK)
        if self.slide.layout == "title":
            painter.fillRect(
                QRectF(title.left(), title.bottom() + edge, 5 * edge, edge / 4), theme.colour(roles.ACCENT)
            )
        else:
            font = theme.font(round(_NUMBER * page.height()))
            corner = QPointF(page.right() - edge - symbols.width(str(self.number), font), edge)
            paint_lines(painter, corner, [str(self.number)], font, roles.MUTED)
        if self.text:
            scale = page.height() / PAGE.height
            with within(painter, self._box(page)):
                painter.scale(scale, scale)
                self._prose(page, values).paint(painter)

    def spoken(self, values: Values) -> str:
        return f"{self.slide.heading}\n{read_aloud(filled(self.text, values))}".strip()

    def fault(self) -> str:
        """Say why the text is too small for a hall, or return ""."""
        page = QRectF(0, 0, *PAGE)
        if not self.text or self._prose(page, {}).pixels >= _READABLE:
            return ""
        if least_width(self.text, _READABLE) > self._box(page).width():
            return "A formula is too long for one line, so the type is small. Break it into two."
        return "There is so much text that its type is small. Shorten it, or give it a slide of its own."

    def _title(self, page: QRectF) -> tuple[QRectF, list[str], QFont]:
        """Return the title's rectangle, its lines and its font."""
        edge, alone = _EDGE * page.height(), self.slide.layout == "title"
        font = theme.font(round((_LONE_TITLE if alone else _TITLE) * page.height()), True)
        left = 3 * edge if alone else 1.3 * edge
        width = page.width() - left - 3 * edge
        lines = lines_of(self.slide.heading, font, width)
        height = len(lines) * LEADING * font.pixelSize()
        top = max(edge, 0.46 * page.height() - height) if alone else edge / 2
        return QRectF(left, top, width, height), lines, font

    def _box(self, page: QRectF) -> QRectF:
        """Return the room that the text may take."""
        edge, title = _EDGE * page.height(), self._title(page)[0]
        box = QRectF(title.bottomLeft() + QPointF(0, edge / 2), page.bottomRight() - QPointF(edge, edge))
        if not self.pictured:
            return box.adjusted(0, 2 * edge if self.slide.layout == "title" else edge, -edge, 0)
        if self.slide.wide:
            box.setHeight(WIDE_SHARE * page.height())
        else:
            box.setLeft((1 - TEXT_SHARE) * page.width() + edge / 2)
        return box

    def _prose(self, page: QRectF, values: Values) -> Prose:
        box, scale = self._box(page), page.height() / PAGE.height
        sizes = range(_WITH_PICTURE if self.pictured else _ALONE, _SMALLEST - 1, -2)
        return fitted_prose(self.text, values, int(box.width() / scale), int(box.height() / scale), sizes)


def _page(
    slide: Slide, number: int, maker: FigureMaker, format_: str, size: Size
) -> tuple[SceneSnapshot, Figure, SlideTemplate]:
    if slide.marked:
        check_markup(slide.text, maker.cancel)
    template = SlideTemplate(slide, number)
    if slide.pictured:
        return *slide.figure(format_, size), template
    snapshot, figure = replace(slide, compare=None).figure(format_, size)
    if all(span.kind != "number" for span in spans_of(template.text)):  # so nothing needs solving
        snapshot = replace(snapshot, scene=Scene())
    return snapshot, figure, template


def paint_slide(
    slide: Slide, number: int, maker: FigureMaker, format_: str, size: Size = PAGE, cache: Cache | None = None
) -> Surface:
    """Paint one slide as a "png", an "svg" or a "pdf". The surface's `data` is the file."""
    return maker.document(slide.heading, [_page(slide, number, maker, format_, size)], cache)


def deck_pdf(deck: Deck, title: str, maker: FigureMaker) -> bytes:
    pages = [_page(slide, number, maker, "pdf", PAGE) for number, slide in enumerate(deck, 1)]
    return maker.document(title, pages).data()


def deck_html(deck: Deck, title: str, maker: FigureMaker) -> bytes:
    """Return the deck as a web page. A slide that hides its answer is followed by itself with the answer."""
    pages = []
    for number, slide in enumerate(deck, 1):
        versions = {slide.heading: slide}
        if slide.live and slide.snapshot.display.concealed:
            versions[f"{slide.heading} (the answer)"] = replace(
                slide, snapshot=slide.snapshot.displayed(concealed=False)
            )
        for heading, each in versions.items():
            pages.append(WebFigure(f"{number}. {heading}", *_page(each, number, maker, "html", usual_size("html"))))
    return maker.web_page(title, pages, allowance(len(deck)))


DECK_FORMATS = {"pdf": deck_pdf, "html": deck_html}
