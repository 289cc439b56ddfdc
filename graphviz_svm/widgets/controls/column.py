"""A sidebar: controls above a read-out."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.words import RichLabel
from graphviz_svm.widgets.controls.gate import Gate


def heading(text: str, colour: str = theme.INK) -> str:
    return f'<b style="color:{colour}">{text}</b>'


def paragraphs(*texts: str) -> str:
    return "".join(f'<p style="margin:0 0 6px 0">{text}</p>' for text in texts if text)


class Side(QScrollArea):
    """A sidebar's frame. It scrolls only where the screen is too low for the controls in `body`."""

    answers: QWidget
    """The part that tells results."""

    def __init__(self, spacing: int) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = QWidget()
        self.body = QVBoxLayout(self._page)
        self.body.setContentsMargins(3, 7, 6, 0)
        self.body.setSpacing(spacing)
        self.setWidget(self._page)

    def sizeHint(self) -> QSize:
        return self._page.sizeHint()

    def minimumSizeHint(self) -> QSize:
        bar = self.verticalScrollBar()
        return QSize(self._page.minimumSizeHint().width() + bool(bar.maximum()) * bar.sizeHint().width(), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class Column(Side):
    """Controls above a read-out that scrolls. The read-out is markup, so no user's text may go into it."""

    def __init__(self, document: Document, *controls: QWidget) -> None:
        super().__init__(5)
        self.readout = RichLabel(margin=6)
        self.readout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.answers = area = QScrollArea(widgetResizable=True)
        area.setWidget(self.readout)
        area.setBackgroundRole(QPalette.ColorRole.Base)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for widget in controls:
            self.body.addWidget(widget)
        self.body.addWidget(area, 1)
        self.body.addStretch()  # for when the read-out is hidden
        Gate(document, "readout", area)
