"""This module makes panes and controls larger, by as much as their room allows.

Explore is magnified 1.1 times at 1024×768, 1.5 at 1366×768 and 2.2 at 1920×1080. One pane alone gets 2.25, 2.25 and
3.2.
"""

import math
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QPlainTextEdit, QWidget

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.pane import Pane
from graphviz_svm.widgets.pane_grid import rows_of_words
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.view import PaneView

_USUAL_VIEW = QSize(1054, 640)
"""The views' sentences and legends were written to fit this size."""
_LEAST_SHARE = 0.75  # of its usual size that a pane needs, measured in its own type
_TALL_SHARE = 0.55  # of its usual width that a tall pane needs, which has room for more rows of words
_ALONE_SHARE = 0.55  # of the usual view, each way: a pane that is alone counts as no larger than this
_UNLIMITED = 2**24 - 1
_STEPS = 12  # to a unit of zoom, so that type has whole sizes


def magnify_widgets(root: QWidget, zoom: float) -> None:
    """Magnify the widget's type, and every size in it that has been fixed. A zoom of 1 puts them all back."""
    if (root.property("zoom") or 1) == zoom:
        return
    root.setProperty("zoom", zoom)
    pixels, box = round(QFontInfo(QApplication.font()).pixelSize() * zoom), round(theme.INDICATOR * zoom)
    sheet = f"* {{ font-size: {pixels}px; }} ::indicator {{ width: {box}px; height: {box}px; }}"
    sheet += f" QRadioButton::indicator {{ border-radius: {box // 2 + 1}px; }}"
    for widget in (root, *root.findChildren(QWidget)):
        if not isinstance(widget, QMenu | QPlainTextEdit):  # which size themselves
            _magnify_limits(widget, zoom)
    root.setStyleSheet("" if zoom == 1 else sheet)


def _magnify_limits(widget: QWidget, zoom: float) -> None:
    icon = widget.iconSize() if isinstance(widget, QAbstractButton) else QSize()
    least, most, icon = usual = widget.property("usual") or (widget.minimumSize(), widget.maximumSize(), icon)
    widget.setProperty("usual", None if zoom == 1 else list(usual))
    if least.width() == most.width():
        widget.setFixedWidth(round(least.width() * zoom))
    if most.height() < _UNLIMITED:
        widget.setMinimumHeight(round(least.height() * zoom))
        widget.setMaximumHeight(round(most.height() * zoom))
    if isinstance(widget, QAbstractButton):
        widget.setIconSize(icon * zoom)


def magnify_view(view: PaneView[Any], most: float) -> None:
    """Magnify all the view's panes alike, by up to `most`. With a `most` of 1 they are as usual."""
    shown = {name: pane for name, pane in view.panes.items() if not pane.isHidden()}
    usual = {entry.name: entry.cell for entry in view.declaration.panes}
    rows = max(top + span for top, _, span, _ in usual.values())
    columns = max(left + span for _, left, _, span in usual.values())
    zoom, rooms = most, {name: view.room_of(name) for name in shown}
    tall_panes = all(height > view.height() * 0.9 for _, height in rooms.values())
    in_a_row = tall_panes and len(shown) > 1
    largest = _ALONE_SHARE if len(shown) == 1 else 1
    for name, pane in shown.items():
        (width, height), (_, _, down, across) = rooms[name], usual[name]
        wide = width / (_USUAL_VIEW.width() * min(across / columns, largest))
        tall = height / (_USUAL_VIEW.height() * min(down / rows, largest))
        least = _TALL_SHARE if in_a_row else _LEAST_SHARE
        header = max(_title_width(pane), _controls_width(pane) + 14)
        zoom = min(zoom, wide / least, tall / _LEAST_SHARE, width / header)
    zoom = max(1.0, int(zoom * _STEPS) / _STEPS)
    crowded = any(_header_width(pane) * zoom > rooms[name][0] for name, pane in shown.items())
    for name, pane in view.panes.items():
        room = rooms[name][0] / zoom if name in rooms and most > 1 else math.inf
        pane.title.magnify(zoom, 1 if _title_width(pane) <= room else 2)
        for part in (pane.controls, pane.enlarge, pane.notice):
            magnify_widgets(part, zoom)
        pane.arrange(
            rows_of_words(room, tall_panes) if room < math.inf else 1,
            crowded if in_a_row else _header_width(pane) > room,
            zoom,
        )
    view.magnified = most > 1
    view.fit_words()


def _title_width(pane: Pane) -> float:
    """Return the title's unmagnified width in its smallest type, with the margins and the enlarge button."""
    return symbols.width(pane.title.text, theme.font(13, bold=True)) + 42


def _controls_width(pane: Pane) -> float:
    controls = pane.controls
    return 0.0 if controls.isHidden() else float(controls.sizeHint().width() / (controls.property("zoom") or 1))


def _header_width(pane: Pane) -> float:
    return _title_width(pane) + _controls_width(pane)
