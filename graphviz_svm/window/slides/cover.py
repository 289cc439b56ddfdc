"""The cover shows a slide's page in front of the panes: for a slide that is not live, and as a preview."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from graphviz_svm.export.figures import SMALLEST_SIDE, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.export.runner import Runner
from graphviz_svm.export.surfaces import Raster
from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.markup import filled
from graphviz_svm.marks import roles
from graphviz_svm.runtime.cache import Cache
from graphviz_svm.widgets import theme
from graphviz_svm.window.lesson_dock.prose import read_aloud
from graphviz_svm.window.slides.deck import PAGE
from graphviz_svm.window.slides.pages import SlideTemplate, paint_slide


class Cover(QLabel):
    """Words are painted at once. A picture is made in the background, and the page shows its words meanwhile."""

    clicked = Signal()

    def __init__(self, target: QWidget) -> None:
        super().__init__(target.parentWidget())
        self._target, self._cache = target, Cache()
        self.runner = Runner("slide", self)
        self.runner.lane.busy_changed.connect(self._make_page)
        self.template: SlideTemplate | None = None
        self.page: QImage | None = None
        self._values: Values = {}
        self._previewing = self._due = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        target.installEventFilter(self)
        self.hide()

    def show_page(self, template: SlideTemplate | None, previewing: bool = False) -> None:
        """A preview has the shape of the printed page. With None the panes are seen again."""
        before, self.template, self._previewing = self.template, template, previewing
        if not (template and before and template.slide.snapshot is before.slide.snapshot):
            self.page, self._due, self._cache = None, False, Cache()
            self.runner.lane.stop()
        self.setVisible(template is not None)
        self._follow()

    def show_values(self, values: Values) -> None:
        self._values = values
        if self.template:
            words = read_aloud(filled(self.template.text, values))
            self.setAccessibleName(". ".join(filter(None, (self.template.slide.heading, words))))
            self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._follow()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.template is None:
            return
        area = self._area
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(roles.DESK))
            if self.page is not None and self.template.pictured:
                painter.drawImage(area, self.page)
            else:
                painter.fillRect(area, theme.colour(roles.PAPER))
                painter.translate(area.topLeft())
                self.template.paint(painter, QRectF(0, 0, area.width(), area.height()), self._values)

    @property
    def _area(self) -> QRectF:
        if not self._previewing:
            return QRectF(self.rect())
        scale = min((self.width() - 24) / PAGE.width, (self.height() - 24) / PAGE.height)
        width, height = round(scale * PAGE.width), round(scale * PAGE.height)
        return QRectF((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    def _follow(self) -> None:
        if self.template is not None:
            self.setGeometry(self._target.geometry())
            self.raise_()
            self.show_values(self._values)
            self._due = self.template.pictured
            self._make_page()

    def _make_page(self) -> None:
        """A page that is under way is finished first, or steady typing would never show one."""
        if not self._due or self.template is None or self.runner.lane.busy:
            return
        self._due, template, cache = False, self.template, self._cache
        pixels = self._area.size() * self.devicePixelRatio()
        size = Size(max(SMALLEST_SIDE, round(pixels.width())), max(SMALLEST_SIDE, round(pixels.height())))

        def work(maker: FigureMaker) -> QImage:
            surface = paint_slide(template.slide, template.number, maker, "png", size, cache)
            assert isinstance(surface, Raster)
            return QImage(surface.pixels.data, *size, QImage.Format.Format_RGB32).copy()

        self.runner.start(work, self._take_page)

    def _take_page(self, page: QImage) -> None:
        self.page = page
        self.update()
