"""This module gives accessible names to controls that have none, and sets the order in which Tab visits them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QFormLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QTabBar,
    QTabWidget,
    QWidget,
)

from graphviz_svm.widgets.canvas.pane import Pane


def takes_tab(widget: QWidget) -> bool:
    return bool(widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value) and widget.focusProxy() is None


def name_controls(root: QWidget) -> None:
    for widget in (root, *root.findChildren(QWidget)):
        if (
            widget.focusPolicy() != Qt.FocusPolicy.NoFocus or isinstance(widget, QAbstractButton)
        ) and not widget.accessibleName():
            face = QAccessible.queryAccessibleInterface(widget)
            if not any(map(str.isalnum, face.text(QAccessible.Text.Name) if face else "")):
                widget.setAccessibleName(_name_for(widget))


def _plain(text: str) -> str:
    return QTextDocumentFragment.fromHtml(text).toPlainText() if text.startswith("<") else text


def _name_for(widget: QWidget) -> str:
    if isinstance(widget, QTabBar | QTabWidget):
        return " or ".join(map(widget.tabText, range(widget.count())))
    inner, outer = widget, widget.parentWidget()
    if isinstance(outer, QAbstractScrollArea) and widget is outer.viewport():
        return outer.accessibleName()
    while outer is not None and not inner.isWindow():
        if isinstance(outer, QTabWidget):
            for index in range(outer.count()):
                if (page := outer.widget(index)) and page.isAncestorOf(widget):
                    return outer.tabText(index)
        for layout in outer.findChildren(QFormLayout):
            if isinstance(label := layout.labelForField(inner), QLabel) and label.text():
                return _plain(label.text())
        inner, outer = outer, outer.parentWidget()
    if isinstance(widget, QScrollArea):
        return "Read-out" if isinstance(widget.widget(), QLabel) else "Scrolling panel"
    return _plain(widget.toolTip()) or ("Details" if isinstance(widget, QAbstractScrollArea) else "")


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """Yield its controls as its layouts hold them, shown or not. A pane's plot comes before its buttons."""
    if takes_tab(widget) or isinstance(widget, QTabWidget):  # Qt moves that one whole, with its pages
        yield widget
    if isinstance(widget, Pane):
        parts: list[QWidget] = [widget.plot, widget.notice, widget.controls, widget.enlarge]
    elif isinstance(widget, QScrollArea):
        parts = [inner] if (inner := widget.widget()) else []
    elif isinstance(widget, QTabWidget):
        parts = []
    else:
        parts = list(_members(layout)) if (layout := widget.layout()) else []
    for part in parts:
        yield from in_reading_order(part)


def _members(layout: QLayout) -> Iterator[QWidget]:
    items = [layout.itemAt(index) for index in range(layout.count())]
    if isinstance(layout, QFormLayout):  # it counts its rows in the order in which they were added
        rows = [cast(tuple[int, object], layout.getItemPosition(index))[0] for index in range(len(items))]
        items = [items[index] for index in sorted(range(len(items)), key=rows.__getitem__)]
    for item in filter(None, items):
        if (widget := item.widget()) is not None:
            yield widget
        elif (inner := item.layout()) is not None:
            yield from _members(inner)


def order_tabs(*parts: QWidget) -> None:
    for first, second in pairwise(control for part in parts for control in in_reading_order(part)):
        QWidget.setTabOrder(first, second)
