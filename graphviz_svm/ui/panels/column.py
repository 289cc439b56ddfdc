"""A sidebar: controls above a read-out."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QVBoxLayout, QWidget

from graphviz_svm.runtime.document import Document
from graphviz_svm.ui import theme
from graphviz_svm.ui.panels.gate import Gate


def heading(text: str, colour: str = theme.INK) -> str:
    return f'<b style="color:{colour}">{text}</b>'


def paragraphs(*texts: str) -> str:
    return "".join(f'<p style="margin:0 0 6px 0">{text}</p>' for text in texts if text)


class Column(QWidget):
    """Controls above a read-out that scrolls. The read-out is markup, so no user's text may go into it."""

    def __init__(self, document: Document, *controls: QWidget) -> None:
        super().__init__()
        self.readout = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText, margin=6)
        self.readout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.readout.setFont(theme.font(12))
        self.readout.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(self.readout)
        area.setBackgroundRole(QPalette.ColorRole.Base)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(3, 7, 6, 0)
        layout.setSpacing(5)
        for widget in controls:
            layout.addWidget(widget)
        layout.addWidget(area, 1)
        layout.addStretch()  # for when the read-out is hidden
        Gate(document, "readout", area)
