"""A pane shows the picture that its view gives it: a title, controls, a caption, a plot and a legend."""

from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QPushButton, QToolButton, QVBoxLayout, QWidget

from graphviz_svm.marks.actions import Action, Edit, Offer, Pan, Show, WithMapping
from graphviz_svm.marks.axes import BLANK, Axes
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Mark, Shown
from graphviz_svm.runtime.declaration import PaneEntry
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.request import Viewport
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.key_pointer import KeyPointer
from graphviz_svm.widgets.canvas.legend import Legend
from graphviz_svm.widgets.canvas.painting import label_width
from graphviz_svm.widgets.canvas.plot import Plot
from graphviz_svm.widgets.canvas.pointer_input import PointerInput
from graphviz_svm.widgets.controls.declared import ROW_HEIGHT, ControlHost, PaneControls
from graphviz_svm.widgets.text import symbols
from graphviz_svm.widgets.text.words import CaptionLabel, NoticeBox

_PICTURE_WAIT_MS = 40
_RESULT_TITLE = 240  # pixels for a title that states a result
_EXPLICIT = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
_SIDES = ("left", "right"), ("bottom", "top")


class PaneHost(ControlHost, Protocol):
    """As much of a view as its panes need."""

    def picture(self, pane: str) -> Picture: ...

    def perform(self, action: Action) -> None: ...

    def interrupt(self) -> None: ...


class Pane(QFrame):
    view_changed = Signal()
    """The pane shows another range, or has another size."""
    _outdated = Signal()

    def __init__(self, host: PaneHost, entry: PaneEntry) -> None:
        super().__init__()
        self._host, self.name, self.workspace, self.document = host, entry.name, host.workspace, host.workspace.document
        self._laid_out: Layout | None = None
        self.stale = True
        """The picture is to be made again."""
        self._declared_title = entry.title
        self._headroom = 0
        self._box = BLANK.box
        """The picture had this range before any gesture that holds it."""

        self.title, self.caption, self.plot, self.legend = CaptionLabel(14, bold=True), CaptionLabel(), Plot(), Legend()
        self.title.say(entry.title)
        self.plot.setAccessibleName(entry.title)
        self.controls = PaneControls(host, self.perform)
        self.enlarge = QToolButton()
        self.enlarge.setCheckable(True)
        self.enlarge.setFixedSize(22, 22)
        self.enlarge.setAccessibleName(f"Enlarge: {entry.title}")
        self.enlarge.toggled.connect(self._show_enlarged)
        self._show_enlarged(False)
        self._place_parts()
        self.reset_zoom = QPushButton("Reset zoom", self)
        self.reset_zoom.clicked.connect(self._reset_zoom)
        self.reset_zoom.hide()
        self.notice = NoticeBox(self)  # the last child lies on top

        self.input = PointerInput(self)
        self.key_pointer = KeyPointer(self)
        self.view_changed.connect(self.key_pointer.follow)
        self._overdue = QTimer(self, singleShot=True, interval=_PICTURE_WAIT_MS)
        self._overdue.timeout.connect(self._catch_up)
        self._outdated.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        self.notice.clicked.connect(lambda: self.perform(notice.action if (notice := self.picture.notice) else None))
        self.plot.resized.connect(self.refresh)
        self.plot.pressed.connect(self._pressed)
        self.plot.moved.connect(self._moved)
        self.plot.released.connect(self._released)
        self.plot.left.connect(self._left)
        self.plot.interrupted.connect(self.input.abandon)
        self.plot.zoomed.connect(self._zoomed)
        self.plot.scrolled.connect(self._scrolled)

    def _place_parts(self) -> None:
        self._header = QHBoxLayout()
        self._header.setSpacing(4)
        self._header.addWidget(self.title, 1)
        self._header.addWidget(self.controls)
        self._header.addWidget(self.enlarge)
        self._footer = QWidget()
        self._footer.setMinimumWidth(1)
        self._footer.hide()
        self._footer_row = QHBoxLayout(self._footer)
        self._footer_row.setContentsMargins(0, 0, 0, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(7, 3, 4, 2)
        column.setSpacing(0)
        column.addLayout(self._header)
        column.addWidget(self.caption)
        column.addWidget(self.plot, 1)
        column.addWidget(self.legend)
        column.addWidget(self._footer)

    # What it shows

    @property
    def laid_out(self) -> Layout:
        """Return the picture as it is laid out in the plot, brought up to date."""
        return self._show_picture() if self.stale or self._laid_out is None else self._laid_out

    @property
    def picture(self) -> Picture:
        return self.laid_out.picture

    @property
    def frame(self) -> BaseFrame:
        return self._host.frame

    @property
    def mapping(self) -> Mapping:
        return self.plot.mapping

    @property
    def viewport(self) -> Viewport | None:
        """Return what the job needs to know of what is in view."""
        layout = self._laid_out or self.laid_out
        return layout.mapping.viewport if layout.picture.axes.sampled else None

    @property
    def header_width(self) -> float:
        """Return the width that it needs to have its controls beside its title, whatever result that states."""
        title = max(symbols.width(self._declared_title, theme.font(14, bold=True)), _RESULT_TITLE)
        return title + self.controls.sizeHint().width() + 42

    def refresh(self) -> None:
        """Show the picture afresh. A pane that is out of sight waits until it is shown, or asked."""
        self.stale = True
        self._catch_up()

    def forget(self) -> None:
        """Let go of the picture, while out of sight."""
        self._laid_out, self.stale = None, True
        self.plot.forget()

    def invalidate(self) -> None:
        """Show the picture afresh soon, once for any number of changes.

        In a drag a new frame is about to come. Waiting for it saves painting twice, and keeps the handles on it.
        A gesture that draws itself brings no frame to wait for.
        """
        was_stale, self.stale = self.stale, True
        if not self.isVisible():
            return
        if not self.document.in_gesture or isinstance(self.input.gesture, Shown):
            if not was_stale or self._overdue.isActive():
                self._overdue.stop()
                self._outdated.emit()
        elif not self._overdue.isActive():
            self._overdue.start()

    def arrange(self, rows: int, below: bool, zoom: float = 1.0) -> None:
        """Give the caption and the legend so many rows, and put the controls beside the title or `below` the plot."""
        self.caption.magnify(zoom, rows)
        self.legend.magnify(zoom, rows)
        self.plot.magnify(zoom)
        if below == self._footer.isHidden():
            (self._header if below else self._footer_row).removeWidget(self.controls)
            hidden = self.controls.isHidden() and self.controls.testAttribute(_EXPLICIT)
            if below:
                self._footer_row.addWidget(self.controls, 0, Qt.AlignmentFlag.AlignLeft)
            else:
                self._header.insertWidget(1, self.controls)
            self.controls.setHidden(hidden)
            self._footer.setVisible(below)
        self._footer.setFixedHeight(round(ROW_HEIGHT * zoom) + 6)

    def _catch_up(self) -> None:
        if self.stale and self.isVisible():
            self._show_picture()

    def _show_picture(self) -> Layout:
        self.stale = False
        self._overdue.stop()
        picture, before, plot = self._host.picture(self.name), self._laid_out, self.plot
        if marks := self._pointer_marks():
            picture = replace(picture, marks=[*picture.marks, *marks])
        axes = self._steady(picture.axes)
        mapping = plot.fit(axes, self._headroom)
        self.notice.show_notice(picture.notice, plot.pos(), plot.area, plot.magnification)
        headroom = self.notice.height() if picture.notice and picture.notice.above else 0
        if headroom != self._headroom and self.input.gesture is None:  # under the mouse, nothing may shift
            self._headroom, mapping = headroom, plot.fit(axes, headroom)
        layout = self._laid_out = Layout(
            picture, mapping, label_width, self.workspace.display.hidden, True, before, self.document.in_gesture
        )
        plot.show_layout(layout)
        self.legend.show_keys(layout.keys)
        self.title.say(picture.title)
        self.caption.say(*picture.caption)
        self.controls.show_controls(picture.controls)
        self._offer_reset(axes)
        if before is None or (mapping, axes.sampled) != (before.mapping, before.picture.axes.sampled):
            self.view_changed.emit()
        return layout

    def _moved_ranges(self, axes: Axes) -> frozenset[str]:
        """Name the fields of the display that these axes show, and that the user has zoomed or panned."""
        moved = self.workspace.moved
        action = axes.navigate(axes.box) if moved and axes.navigate else None
        return moved.intersection(action.changes) if isinstance(action, Show) else frozenset()

    def _offer_reset(self, axes: Axes) -> None:
        """After a zoom or a pan, the way back stands in the plot's bottom left corner, where no text does."""
        button, moved = self.reset_zoom, bool(self._moved_ranges(axes))
        if moved:
            button.adjustSize()
            corner = self.plot.pos() + (self.plot.area.bottomLeft() * self.plot.magnification).toPoint()
            button.move(corner.x() + 4, corner.y() - button.height() - 4)
        button.setVisible(moved)

    def _pointer_marks(self) -> list[Mark]:
        marks = [*self.input.gesture.marks()] if isinstance(self.input.gesture, Shown) else []
        return [replace(mark, screen_only=True) for mark in (*marks, *self.key_pointer.marks())]

    def _steady(self, axes: Axes) -> Axes:
        """Keep the ranges that a gesture holds."""
        if self.input.gesture is None or not self.input.gesture.holds:
            self._box = axes.box
            return axes
        sides = {side: getattr(self._box, side) for axis in self.input.gesture.holds for side in _SIDES[axis]}
        return replace(axes, box=axes.box._replace(**sides))

    # What it does

    def perform(self, action: Action) -> None:
        """Carry out an action of its picture. What does not concern this pane alone is passed to the view."""
        match action:
            case tuple():
                for each in action:
                    self.perform(each)
            case Edit(text, change, repeats=repeats) if self.input.gesture is not None:
                self.document.preview((lambda _: change(self.document.scene)) if repeats else change, text)
            case Pan(across, down):
                self.pan(across, down)
            case WithMapping(make):
                self.perform(make(self.mapping))
            case Offer():
                self._open_menu(action)
            case "focus plot":
                self.key_pointer.hide()
                self.plot.setFocus()
            case _:
                self._host.perform(action)
        self.invalidate()  # a control that the user has switched goes back if that was refused

    def _open_menu(self, offer: Offer) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for section in offer.sections():
            menu.addSeparator()
            for option in section:
                entry = menu.addAction(option.text.replace("&", "&&"))
                entry.setCheckable(True)
                entry.setChecked(option.checked)
                entry.triggered.connect(lambda _=False, action=option.action: self.perform(action))
        pixel = self.input.pointer.pixel if self.input.pointer else self.mapping.size / 2
        menu.popup(self.plot.mapToGlobal(self.plot.spot(pixel)))

    def pan(self, across: float, down: float) -> None:
        """Move the picture by so many pixels."""
        if turn := (self._laid_out or self.laid_out).picture.turn:  # a turn needs no picture that is up to date
            self.perform(turn(across, down))
        elif navigate := self.picture.axes.navigate:
            self._navigate(navigate(self.plot.item.panned(across, down)))

    def zoom(self, factor: float, pointer: Pointer) -> None:
        """Magnify the picture about the pointer."""
        if navigate := self.picture.axes.navigate:
            self._navigate(navigate(self.plot.item.zoomed(factor, pointer.place)))

    def _navigate(self, action: Action) -> None:
        if isinstance(action, Show):
            self.workspace.navigate(**action.changes)
        else:
            self.perform(action)

    def _reset_zoom(self) -> None:
        self.perform(("focus plot", Show(**dict.fromkeys(self._moved_ranges(self.picture.axes)))))

    # The mouse and the keys take turns

    def _pressed(self, pointer: Pointer, button: Qt.MouseButton) -> None:
        self.key_pointer.hide()
        self.input.mouse_pressed(pointer, button)

    def _moved(self, pointer: Pointer) -> None:
        if not self.key_pointer.dragging:
            self.key_pointer.hide()
            self.input.mouse_moved(pointer)

    def _released(self, pointer: Pointer, button: Qt.MouseButton) -> None:
        if not self.key_pointer.shown:
            self.input.mouse_released(pointer, button)

    def _left(self) -> None:
        if self.input.gesture is None and self.input.pointer is not None and not self.key_pointer.shown:
            self.input.point(None)

    def _zoomed(self, pointer: Pointer, factor: float) -> None:
        if self.input.gesture is None:
            self.zoom(factor, pointer)

    def _scrolled(self, across: float, down: float) -> None:
        if self.input.gesture is None:
            self.pan(across, down)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        escape, busy = event.key() == Qt.Key.Key_Escape, self.input.gesture is not None
        if escape and not busy:
            self._host.interrupt()
        if escape and not self.key_pointer.shown:
            if busy:
                self.input.abandon()
            else:
                self.workspace.select([])
        elif self.focusWidget() is not self.plot or (busy and not self.key_pointer.shown):
            event.ignore()  # it was meant for a button, or the mouse is busy
        else:
            event.setAccepted(self.key_pointer.press(event))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.key_pointer.release(event)
        event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self.input.finish()

    def changeEvent(self, event: QEvent) -> None:
        # When a dialog or another window takes the mouse, the release never comes.
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.input.finish()
        super().changeEvent(event)

    def _show_enlarged(self, enlarged: bool) -> None:
        self.enlarge.setIcon(theme.icon("shrink" if enlarged else "enlarge"))
        self.enlarge.setToolTip("Show all panes again" if enlarged else "Fill the window with this pane")
