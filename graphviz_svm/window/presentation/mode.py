"""Presentation mode fills the screen or keeps to its window, with type and lines as large as the room allows."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QToolBar, QWidget

from graphviz_svm.widgets import theme
from graphviz_svm.widgets.tabs import SIDEBAR_WIDTH
from graphviz_svm.widgets.text.words import CaptionLabel
from graphviz_svm.widgets.view import PaneView
from graphviz_svm.window.presentation.bar import PresenterBar
from graphviz_svm.window.presentation.magnify import magnify_view, magnify_widgets
from graphviz_svm.window.presentation.parts import PresentationParts

_Type = QEvent.Type
_BAR = 850  # its usual width
_SIDEBAR_SHARE = 0.35  # of the screen, at most
_UNLIMITED = 2**24 - 1


def _watched(view: PaneView[Any]) -> list[QWidget]:
    """Return the widgets whose coming, going or size can change the zoom."""
    buttons = (each for pane in view.panes.values() for each in pane.controls.findChildren(QAbstractButton))
    return [view, *view.panes.values(), *buttons]


class Presentation(QObject):
    switched = Signal(bool)

    def __init__(self, parts: PresentationParts, hide_answer: QAction) -> None:
        super().__init__(window := parts.window)
        self._window, self._tabs, self._lessons, self._strips = window, parts.tabs, parts.lessons, parts.strips
        self.on = self._in_window = False
        self._tabs.details.toggled.connect(self._refit)
        self.leave = QAction("Leave (Esc)", self)
        self.leave.setToolTip("Leave presentation mode.")
        self.leave.triggered.connect(self.end)
        self._escape = QAction("Leave Presentation Mode", self)
        self._escape.setShortcut(Qt.Key.Key_Escape)
        self._escape.triggered.connect(self._escaped)
        self.bar = PresenterBar(parts, hide_answer, self.leave)
        self._holder = QToolBar("Presentation", window, movable=False)
        self._holder.setObjectName("presenter")
        self._holder.toggleViewAction().setVisible(False)
        self._holder.addWidget(self.bar)
        self._holder.hide()
        self._state, self._sizes, self._toolbars = window.windowState(), list[int](), list[QToolBar]()
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fit)
        self._size_fitted = (0, 0)
        self._tabs.built.connect(self._watch)

    def begin(self, in_window: bool = False) -> None:
        window = self._window
        if self.on:
            return
        self.on, self._state, self._sizes, self._size_fitted = True, window.windowState(), self._split, (0, 0)
        self._toolbars = [bar for bar in window.findChildren(QToolBar) if bar.isVisible()]
        for bar in self._toolbars:
            bar.hide()
        # Flattened and not hidden, the menus and the tabs keep their shortcuts.
        for strip in self._flattened:
            strip.setMaximumHeight(0)
        window.addToolBar(self._holder)
        self._holder.show()
        window.addAction(self._escape)
        window.installEventFilter(self)
        for view in self._tabs.views.values():
            self._watch(view)
        theme.use(theme.look()._replace(heavy=True))
        self._lessons.set_large(True)
        self._in_window = in_window
        if not in_window:
            window.setWindowState(self._state | Qt.WindowState.WindowFullScreen)
        self._soon.start()
        self.switched.emit(True)

    def end(self) -> None:
        window = self._window
        if not self.on:
            return
        self.on = False
        self._soon.stop()
        window.removeEventFilter(self)
        window.removeAction(self._escape)
        window.removeToolBar(self._holder)
        for view in self._tabs.views.values():
            for part in _watched(view):
                part.removeEventFilter(self)
            view.setMinimumSize(0, 0)
            magnify_view(view, 1)
        self._magnify_controls(1)
        for strip in self._flattened:
            strip.setMaximumHeight(_UNLIMITED)
        for bar in self._toolbars:
            bar.show()
        theme.use(theme.look()._replace(heavy=False))
        self._lessons.set_large(False)
        self._split = [self._tabs.width() - self._sizes[1] - self._tabs.handleWidth(), self._sizes[1]]
        if not self._in_window:
            window.setWindowState(self._state & ~Qt.WindowState.WindowFullScreen)
        self.switched.emit(False)

    @property
    def settled(self) -> bool:
        return not self._soon.isActive()

    @property
    def _flattened(self) -> tuple[QWidget, ...]:
        return self._window.menuBar(), self._tabs.bar

    @property
    def _split(self) -> list[int]:
        """Return the widths of the panes and the sidebar, or while the lessons are open, the widths to restore."""
        return self._lessons.dock.sizes if self._lessons.is_open else self._tabs.sizes()

    @_split.setter
    def _split(self, sizes: list[int]) -> None:
        if self._lessons.is_open:
            self._lessons.dock.sizes = sizes
        else:
            self._tabs.setSizes(sizes)

    def _watch(self, view: PaneView[Any]) -> None:
        if self.on:
            view.setMinimumSize(1, 1)  # the room decides the zoom, and never the other way round
            for part in _watched(view):
                part.installEventFilter(self)
            self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.WindowStateChange:
            if not (self._in_window or self._window.isFullScreen() or self._window.isMinimized()):
                self.end()
        elif isinstance(watched, QAbstractButton):
            # A result can bring a button into a pane's header. The zoom must not change under a drag, though.
            if kind in (_Type.Show, _Type.Hide) and not self._tabs.workspace.document.in_gesture:
                self._soon.start()
        elif kind in (_Type.Resize, _Type.Show, _Type.Hide):
            self._soon.start()
        return False

    def _escaped(self) -> None:
        """Esc first calls off a drag or a half-typed number, as it always does."""
        focus = QApplication.focusWidget()
        busy = [pane for pane in self._tabs.current.panes.values() if pane.input.gesture is not None]
        target = busy[0] if busy else focus if isinstance(focus, QLineEdit) and focus.isModified() else None
        if target is None:
            self.end()
        else:
            target.event(QKeyEvent(_Type.KeyPress, Qt.Key.Key_Escape, Qt.KeyboardModifier.NoModifier))

    @property
    def _zoom(self) -> float:
        """Return the factor by which the controls are magnified."""
        return max(1.0, round(12 * min(self._window.width() / _BAR, self._window.height() / 620)) / 12)

    def _refit(self) -> None:
        if self.on:
            self._size_fitted = (0, 0)
            self._soon.start()

    def _fit(self) -> None:
        self._magnify_controls(self._zoom)
        if (size := (self._window.width(), self._window.height())) != self._size_fitted:
            self._size_fitted = size
            self._place_sidebar()
        magnify_view(self._tabs.current, max(1.01, self._window.height() / 340))

    def _magnify_controls(self, zoom: float) -> None:
        for widget in filter(None, (self.bar, self._window.menuBar(), *self._strips())):
            magnify_widgets(widget, zoom)
            for caption in widget.findChildren(CaptionLabel):
                caption.magnify(zoom)
        for name in self._tabs.views:
            magnify_widgets(self._tabs.sidebars[name], min(zoom, self._sidebar_zoom))

    @property
    def _sidebar_zoom(self) -> float:
        return max(1.0, min(self._zoom, round(12 * _SIDEBAR_SHARE * self._window.width() / SIDEBAR_WIDTH) / 12))

    def _place_sidebar(self) -> None:
        width = round(SIDEBAR_WIDTH * self._sidebar_zoom)
        self._split = [self._window.width() - width, width]
