"""A pane is a titled plot that turns mouse and keys into gestures. Subclasses say what is drawn and can be grabbed."""

import math
from collections.abc import Callable
from typing import Generic

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from graphviz_svm.model.arrays import Floats
from graphviz_svm.runtime.frame import F
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene import controls
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.buttons import chip
from graphviz_svm.widgets.canvas.easel import Easel
from graphviz_svm.widgets.canvas.gestures import Gesture, Handle, Keys, Pan
from graphviz_svm.widgets.canvas.locked import as_allowed
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.plot import Plot
from graphviz_svm.widgets.canvas.words import Caption, Message, Notice
from graphviz_svm.widgets.workspace import Workspace

REACH = 8.0
"""The mouse must be within this many pixels of something to grab it."""
_DRAG_THRESHOLD = 2.0
_PICTURE_WAIT_MS = 40
_CONTROL_HEIGHT = 22
_EXPLICIT = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
_LEFT = Qt.MouseButton.LeftButton


def _row() -> tuple[QWidget, QHBoxLayout]:
    layout = QHBoxLayout(holder := QWidget())
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    return holder, layout


class Pane(QFrame, Generic[F]):
    view_changed = Signal()
    """The pane shows another range, or has another size."""
    view_hidden = Signal()

    SKETCHED = False
    """While the job is slow, it shows the sketch from a sample of the points."""
    HEADER = 500
    """In a pane that is narrower than this, the controls leave the title's row."""

    def __init__(self, workspace: Workspace, title: str, first: F) -> None:
        super().__init__()
        self.frame, self.stopped = first, False
        self.declared_name = ""
        """Requests and frames know it by this name."""
        self.workspace, self.document = workspace, workspace.document
        self.pointer: Pointer | None = None
        """This is where the mouse is, while it is over the plot."""
        self.handle: Handle | None = None
        self.gesture: Gesture | None = None
        self._press: Pointer | None = None
        """This is where the gesture began, for as long as it has not moved."""
        self._button, self._begun = Qt.MouseButton.NoButton, False
        self.key_pointer = Keys()
        self.drags_line = False
        """The scene's own line can be dragged here."""

        self.overlay: Callable[[Easel], None] | None = None
        """A lesson draws its pointers with this."""

        self.title, self.caption = Caption(14, bold=True), Caption()
        self.title.say(title)
        self.plot = Plot(self.draw, self._draw_over)
        self.plot.setAccessibleName(title)
        self.notice = Notice(self.plot, self.document)
        self.controls, self._controls = _row()
        """This holds the pane's own buttons, beside its title."""
        self._rare, self._rare_row = _row()
        self._rare.setVisible(False)
        self._controls.addWidget(self._rare)
        self._footer, self._footer_row = _row()
        self._footer.setMinimumWidth(1)
        self._footer.hide()
        header = self._header = QHBoxLayout()
        header.setSpacing(4)
        header.addWidget(self.title, 1)
        header.addWidget(self.controls)
        self.enlarge = QToolButton()
        self.enlarge.setCheckable(True)
        self.enlarge.setFixedSize(22, 22)
        self.enlarge.setAccessibleName(f"Enlarge: {title}")
        self.enlarge.toggled.connect(self._show_enlarged)
        self._show_enlarged(False)
        header.addWidget(self.enlarge)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(7, 3, 4, 2)
        layout.setSpacing(0)
        layout.addLayout(header)
        layout.addWidget(self.caption)
        layout.addWidget(self.plot, 1)
        layout.addWidget(self._footer)

        self._overdue = QTimer(self, singleShot=True, interval=_PICTURE_WAIT_MS)
        self._overdue.timeout.connect(self.plot.picture.update)
        self.plot.resized.connect(self.lay_out)
        self.plot.pressed.connect(self._pressed)
        self.plot.moved.connect(self._moved)
        self.plot.released.connect(self._released)
        self.plot.left.connect(self._left)
        self.plot.zoomed.connect(self._zoomed)
        self.plot.scrolled.connect(self._scrolled)

        self.set_up()
        workspace.details_changed.connect(self._show_rare)
        self._show_rare()
        workspace.layers_changed.connect(self._hide_layers)
        self._hide_layers()

    # For subclasses

    def set_up(self) -> None:
        """Add the pane's buttons, and whatever else it keeps."""

    def describe(self) -> None:
        """Bring the caption, the notice, the legend and the buttons up to date with `frame`."""
        raise NotImplementedError

    def show_frame(self, frame: F, stopped: bool) -> None:
        """`stopped` says that the user has stopped the work."""
        raise NotImplementedError

    def conceal(self, concealed: bool) -> None:
        """Put the question, and show nothing that answers it."""
        advice = " R reveals it." * (controls.ANSWER not in self.document.restriction.hidden)
        self.caption.veil(f"The answer is hidden.{advice}" * concealed)

    @property
    def viewport(self) -> Viewport | None:
        """Return what the job needs to know of what is in view."""
        return None

    def choose_mapping(self, width: float, height: float) -> Mapping:
        raise NotImplementedError

    def left_axis(self) -> tuple[int, bool]:
        """Return the width of the left axis's labels, and whether it has any."""
        raise NotImplementedError

    def draw(self, easel: Easel) -> None:
        """Draw the picture. It is kept until `plot.picture.redraw()`."""
        raise NotImplementedError

    def draw_over(self, easel: Easel) -> None:
        """Draw what follows the mouse without waiting for a solve."""

    def handle_at(self, pointer: Pointer) -> Handle | None:
        return None

    def stops(self) -> list[Floats]:
        """The keys look for handles at these pixels, and then along whatever is drawn."""
        return []

    def fixture_at(self, pointer: Pointer) -> Handle | None:
        """Return the handle here if there were no points, whatever the tool."""
        return self.handle_at(pointer)

    def hovered(self) -> None:
        """Respond to a change of `pointer`."""

    def pan(self, across: float, down: float) -> None:
        """Move the view by this many pixels."""

    def zoom(self, factor: float, pointer: Pointer) -> None:
        """Zoom about the pointer."""

    def open_menu(self, pointer: Pointer) -> None:
        """Respond to a click of the right button."""

    # For subclasses to use

    @property
    def scene(self) -> Scene:
        """The picture shows this scene. It can be a moment behind the document's."""
        return self.frame.scene

    @property
    def mapping(self) -> Mapping:
        return self.plot.mapping

    def answer(self, word: str, sentence: str) -> str:
        """Put a word such as "Yes" first. A lesson or a figure has no question above it."""
        return sentence if self.workspace.details or self.workspace.teaching else f"{word}. {sentence}"

    def add_control(self, widget: QWidget, rare: bool = False) -> None:
        """A `rare` control is shown only with Details."""
        widget.setFixedHeight(_CONTROL_HEIGHT)
        if rare:
            self._rare_row.addWidget(widget)
        else:
            self._controls.insertWidget(self._controls.count() - 1, widget)

    def add_button(self, text: str, tip: str, action: Callable[[], object], rare: bool = False) -> QToolButton:
        self.add_control(button := chip(text, tip, action), rare)
        return button

    def _show_rare(self) -> None:
        self._rare.setVisible(self.workspace.details and self._rare.findChild(QWidget) is not None)

    def _hide_layers(self) -> None:
        self.plot.hide_layers(self.workspace.hidden)

    def arrange(self, rows: int, below: bool, zoom: float = 1.0) -> None:
        """Give the caption and the legend so many rows, and put the controls beside the title or `below` the plot."""
        self.caption.magnify(zoom, rows)
        self.plot.magnify(zoom, rows)
        if below == self._footer.isHidden():
            (self._header if below else self._footer_row).removeWidget(self.controls)
            hidden = self.controls.isHidden() and self.controls.testAttribute(_EXPLICIT)
            if below:
                self._footer_row.addWidget(self.controls, 0, Qt.AlignmentFlag.AlignLeft)
            else:
                self._header.insertWidget(1, self.controls)
            self.controls.setHidden(hidden)
            self._footer.setVisible(below)
        self._footer.setFixedHeight(round(_CONTROL_HEIGHT * zoom) + 6)

    def redraw_over(self) -> None:
        """Repaint what `draw_over` shows.

        In a drag a new picture is about to come. Waiting for it saves painting twice, and keeps the handles on it.
        """
        if not self.document.in_gesture:
            self.plot.picture.update()
        elif not self._overdue.isActive():
            self._overdue.start()

    def tell(self, message: Message | None) -> None:
        if message or self.notice.message:
            self.notice.tell(message, self.plot.area.toRect())

    def lay_out(self) -> None:
        before = self.mapping
        self.plot.set_left_axis(*self.left_axis())
        area = self.plot.area
        self.plot.show_mapping(self.choose_mapping(area.width(), area.height()))
        if self.mapping != before:
            self.tell(self.notice.message)
            self.view_changed.emit()

    @property
    def sentence(self) -> str:
        """Return the pane's notice, or else its caption."""
        return self.notice.message.text if self.notice.message else self.caption.shown

    def place_text(self, pixel: Floats) -> str:
        """Write a pixel's place as the axes would label it. An axis with no labels has no part in it."""
        box, texts = self.mapping.box, []
        for side, value, extent in zip(
            ("bottom", "left"), self.mapping.place(pixel), box[2:] - np.array(box[:2]), strict=True
        ):
            if (axis := self.plot.axis(side)).labelled:
                rounded = round(float(value), 3 - math.floor(math.log10(extent))) + 0.0
                texts.append(axis.text(rounded, extent / 10))
        if not texts:
            return f"{pixel[0] / self.mapping.width:.0%} across and {pixel[1] / self.mapping.height:.0%} down"
        return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"

    # Gestures, for the mouse and the keys alike

    def point(self, pointer: Pointer | None, handle: Handle | None = None) -> None:
        """Hover here, over `handle` if that is given, and else over whatever is on top."""
        self.pointer = pointer
        self.handle = None if pointer is None else as_allowed(handle or self.handle_at(pointer), self.document)
        self.plot.viewport().setCursor(self.handle.cursor if self.handle else Qt.CursorShape.ArrowCursor)
        self.workspace.hinted.emit(self.handle.hint if self.handle else "")
        self.hovered()
        self.redraw_over()

    def press(self, pointer: Pointer, handle: Handle | None = None, button: Qt.MouseButton = _LEFT) -> None:
        self._finish()
        self.point(pointer, handle)
        self._press, self._button = pointer, button
        if button != _LEFT:
            on_click = (lambda: self.open_menu(pointer)) if button == Qt.MouseButton.RightButton else None
            self.gesture = Pan(pointer, self.pan, on_click)
        elif self.handle is not None:
            self.gesture = self.handle.start(pointer)
        self._begun = self.document.in_gesture
        self.redraw_over()

    def drag(self, pointer: Pointer) -> None:
        if self._overtaken:
            self._finish()
        elif self.gesture is not None:
            self.pointer, self._press, self._begun = pointer, None, True
            if not self.document.in_gesture:
                # It edits nothing, as a pan does. Slow work must make way for it all the same.
                self.document.begin("")
                self.document.preview(lambda scene: scene)
            self.gesture.move(pointer)
            self.redraw_over()

    def let_go(self, click: bool = True) -> None:
        """End the gesture. With `click`, a press that has not moved counts as a click."""
        if click and self.gesture is not None and self._press is not None and not self._overtaken:
            self.gesture.click()
        self._finish()

    @property
    def _overtaken(self) -> bool:
        """Say whether a command, such as Undo or Delete, has ended the gesture. What was grabbed may be gone."""
        return self._begun and not self.document.in_gesture

    # The mouse

    def _pressed(self, pointer: Pointer, button: Qt.MouseButton) -> None:
        self.key_pointer.hide()
        if self.gesture is None or button == self._button:
            self.press(pointer, None, button)

    def _moved(self, pointer: Pointer) -> None:
        if self.key_pointer.shown:
            if self.key_pointer.dragging:
                return
            self.key_pointer.hide()
        if self.gesture is None:
            self.point(pointer)
        elif self._press is None or np.abs(pointer.pixel - self._press.pixel).max() > _DRAG_THRESHOLD:
            self.drag(pointer)

    def _released(self, pointer: Pointer, button: Qt.MouseButton) -> None:
        if self.gesture is None or button != self._button or self.key_pointer.shown:
            return
        if self.pointer is not None and (pointer.pixel != self.pointer.pixel).any():
            self._moved(pointer)
        self.let_go()
        inside = 0 <= pointer.pixel[0] <= self.mapping.width and 0 <= pointer.pixel[1] <= self.mapping.height
        self.point(pointer if inside else None)

    def _left(self) -> None:
        if self.gesture is None and self.pointer is not None and not self.key_pointer.shown:
            self.point(None)

    def _zoomed(self, pointer: Pointer, factor: float) -> None:
        if self.gesture is None:
            self.zoom(factor, pointer)

    def _scrolled(self, across: float, down: float) -> None:
        if self.gesture is None:
            self.pan(across, down)

    def _finish(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture is not None:
            gesture.finish()
            self.document.end()
            self.redraw_over()

    def _draw_over(self, easel: Easel) -> None:
        self._overdue.stop()
        if self.overlay is not None:
            self.overlay(easel)
        self.draw_over(easel)
        if self.gesture is not None:
            self.gesture.draw(easel)
        if self.key_pointer.shown:
            self.key_pointer.draw(easel)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not self.key_pointer.shown:
            if self.gesture is not None:
                self.document.abort()
                self._finish()
            else:
                self.workspace.select([])
        elif self.focusWidget() is not self.plot or (self.gesture is not None and not self.key_pointer.shown):
            event.ignore()  # it was meant for a button, or the mouse is busy
        else:
            event.setAccepted(self.key_pointer.press(event))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.key_pointer.release(event)
        event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        self._finish()
        self.view_hidden.emit()

    def changeEvent(self, event: QEvent) -> None:
        # When a dialog or another window takes the mouse, the release never comes.
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self._finish()
        super().changeEvent(event)

    def _show_enlarged(self, enlarged: bool) -> None:
        self.enlarge.setIcon(theme.icon("shrink" if enlarged else "enlarge"))
        self.enlarge.setToolTip("Show all panes again" if enlarged else "Fill the window with this pane")
