"""The tooltip for a place in the window says what the symbols there mean in the present view."""

import re
from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextDocument, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QLabel, QWidget

from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.text.words import CaptionLabel, plain_tip
from graphviz_svm.window.help import glossary
from graphviz_svm.window.help.glossary import GlossaryEntry

_SHORT = 40  # characters: a label up to this long is explained as a whole


def block_text(block: QTextBlock) -> tuple[str, list[int]]:
    """Return a paragraph with subscripts written as in U_λ, and where each of its own characters is in that."""
    text, places = "", list[int]()
    for run in block.textFormats() or ():
        part = block.text()[run.start : run.start + run.length].replace("\xa0", " ")
        if run.format.verticalAlignment() == QTextCharFormat.VerticalAlignment.AlignSubScript:
            text += "_"
        places += range(len(text), len(text) + len(part))
        text += part
    return text, places


def laid_out(label: QLabel) -> tuple[QTextDocument, QPointF]:
    """Return the label's text as it stands on the screen, and its top left corner."""
    document, margin = QTextDocument(), label.margin()
    room = label.contentsRect().adjusted(margin, margin, -margin, -margin)
    document.setDefaultFont(label.font())
    document.setDocumentMargin(0)
    rich = label.textFormat() == Qt.TextFormat.RichText or (
        label.textFormat() == Qt.TextFormat.AutoText and "</" in label.text()
    )
    (document.setHtml if rich else document.setPlainText)(label.text())
    document.setTextWidth(room.width() if label.wordWrap() else -1)
    spare = max(0.0, room.height() - document.size().height())
    centred = label.alignment() & Qt.AlignmentFlag.AlignVCenter
    return document, QPointF(room.left(), room.top() + (spare / 2 if centred else 0))


def _in_label(label: QLabel, spot: QPoint, view: str) -> list[GlossaryEntry]:
    document, corner = laid_out(label)
    if len(text := document.toPlainText()) <= _SHORT and "<sub>" not in label.text():
        return _explained(text, view)
    position = document.documentLayout().hitTest(QPointF(spot) - corner, Qt.HitTestAccuracy.ExactHit)
    if position < 0:
        return []
    block = document.findBlock(position)
    text, places = block_text(block)
    index = position - block.position()
    entry = glossary.entry_at(text, places[index], view) if index < len(places) else None
    return [entry] if entry else []


def _explained(text: str, view: str) -> list[GlossaryEntry]:
    return glossary.symbol_entries(text, view) or glossary.term_entries(text)


def _in_pane(pane: Pane, widget: QWidget, spot: QPoint, view: str) -> list[GlossaryEntry]:
    """Explain the legend, or the label under the mouse. The user's own names are no symbols of ours."""
    layout, scene = pane.laid_out, pane.document.scene
    if widget is pane.legend:
        keys = layout.keys[len(layout.scatter.keys) if layout.scatter else 0 :]
        return list(dict.fromkeys(entry for key in keys for entry in _explained(key.text, view)))
    if pane.workspace.hovered is not None and pane.input.pointer is not None:
        return []  # the point's own card is showing
    pixel, theirs = QPointF(*pane.plot.pixel(QPointF(spot))), {*scene.axis_names} - {"x", "y"}
    under = [label.text for label in layout.labels if QRectF(*label.rect).contains(pixel) and label.text not in theirs]
    return _explained(under[-1], view) if under else []


def _written(entries: Iterable[GlossaryEntry]) -> str:
    lines = (f'<p style="margin:2px 0"><b>{escape(name)}</b>: {escape(meaning)}.</p>' for name, meaning in entries)
    return re.sub(r"_(\w+)", r"<sub>\1</sub>", "".join(lines))


def tip_at(widget: QWidget, spot: QPoint, view: str) -> str:
    """Return the tooltip as markup. It is empty where the glossary has nothing to add to the widget's own."""
    entries: list[GlossaryEntry] = []
    own = widget.toolTip()
    if isinstance(widget, QLabel):
        entries, own = _in_label(widget, spot, view), own if len(widget.text()) <= _SHORT else ""
    elif isinstance(widget, CaptionLabel):
        entries, own = glossary.symbol_entries(widget.text, view), plain_tip(widget.text)
    elif isinstance(widget, QAbstractButton):
        entries = glossary.symbol_entries(widget.text(), view)
    elif isinstance(holder := widget.parentWidget(), QHeaderView):
        title = holder.model().headerData(holder.logicalIndexAt(spot), holder.orientation())
        entries = glossary.symbol_entries(str(title or ""), view)
    elif holder is not None and isinstance(pane := holder.parentWidget(), Pane) and holder is pane.plot:
        entries = _in_pane(pane, widget, spot, view)
    elif isinstance(holder, Pane) and widget is holder.legend:
        entries = _in_pane(holder, widget, spot, view)
    own = plain_tip(QTextDocumentFragment.fromHtml(own).toPlainText() if own.startswith("<") else own)
    return own + _written(entries) if entries else ""
