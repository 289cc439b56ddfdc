"""The preview is the figure drawn small. The layout depends on a figure's shape alone, so it is the same picture."""

from dataclasses import replace

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QAccessible, QMovie, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.export.runner import Runner
from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.accessible_role import set_role

_WIDTHS, _HEIGHT = (480, 720), 405
_BESIDE = 410  # pixels of the screen that the dialog's choices need


class Preview(QWidget):
    refused = Signal()
    drawn = Signal(list)
    """The figure has these layers, whether or not they are hidden."""

    def __init__(self, snapshot: SceneSnapshot) -> None:
        super().__init__()
        self._room = QSize(min(max(self.screen().availableSize().width() - _BESIDE, _WIDTHS[0]), _WIDTHS[1]), _HEIGHT)
        self.setFixedSize(self._room + QSize(2, 2))
        self.setAccessibleName("Preview")
        self._snapshot = snapshot
        self.picture, self.text = QPixmap(), ""
        self._buffer = QBuffer(self)
        self.movie = QMovie(self)
        self.movie.frameChanged.connect(self._show_movie)
        self.runner = Runner("preview", self)
        self.runner.progressed.connect(self._show_progress)
        self.runner.refused.connect(self.refuse)
        set_role(self, QAccessible.Role.Graphic)

    def show_figure(self, figure: Figure) -> None:
        fitted = QSizeF(*figure.size).scaled(QSizeF(self._room), Qt.AspectRatioMode.KeepAspectRatio)
        size = Size(*(max(1, round(side * self.devicePixelRatioF())) for side in (fitted.width(), fitted.height())))
        animated, snapshot = figure.animated, self._snapshot
        small = replace(figure, format="gif" if animated else "png", size=size)
        self.movie.stop()
        self._say("Drawing…")

        def show(made: tuple[bytes, list[str]]) -> None:
            (self._play if animated else self._show_still)(made[0])
            self.drawn.emit(made[1])

        self.runner.start(lambda work: (work.file(snapshot, small), work.layers()), show)

    def close_down(self) -> None:
        self.movie.stop()
        self.runner.close()

    def _say(self, text: str) -> None:
        self.text = text
        self.setAccessibleDescription(text)
        self.update()

    def _show_progress(self, stage: str) -> None:
        self._say(f"Drawing: {stage}…")

    def refuse(self, reason: str) -> None:
        """Say why there can be no figure."""
        self.runner.lane.stop()
        self.movie.stop()
        self.picture = QPixmap()
        self._say(reason)
        self.refused.emit()

    def _show_still(self, png: bytes) -> None:
        self.picture = QPixmap()
        self.picture.loadFromData(png)
        self._say("")

    def _play(self, gif: bytes) -> None:
        self._buffer.close()
        self._buffer.setData(QByteArray(gif))
        self.movie.setDevice(self._buffer)
        self.movie.start()
        self._say("")

    def _show_movie(self) -> None:
        self.picture = self.movie.currentPixmap()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.picture.isNull():
                target = QRectF(self.picture.rect())
                target.setSize(target.size() / self.devicePixelRatioF())
                target.moveCenter(QRectF(self.rect()).center())
                painter.fillRect(target.adjusted(-1, -1, 1, 1), theme.colour(roles.RULE))
                painter.drawPixmap(target, self.picture, QRectF(self.picture.rect()))
            if self.text:
                painter.fillRect(self.rect(), theme.colour(roles.PAPER, 0.8))
                painter.setFont(theme.font(14))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(90, 0, -90, 0), flags, self.text)
