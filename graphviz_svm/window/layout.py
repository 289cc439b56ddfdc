"""The window's size and place, More, Details, and the widths of the sidebar and the dock are remembered."""

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow

from graphviz_svm.widgets.tabs import SIDEBAR_WIDTH, Tabs
from graphviz_svm.window.preferences import preferences

_SIZE = 1366, 768
_TITLE_BAR = 32
_NARROWEST = 200
_ACROSS = Qt.Orientation.Horizontal


class WindowLayout(QObject):
    """Nothing is read or kept until `restore`, so a script's window is the same for everyone."""

    def __init__(self, window: QMainWindow, tabs: Tabs) -> None:
        super().__init__(window)
        self._window, self._tabs = window, tabs
        self._remembering = False
        self._widths: dict[str, int] = {}
        """These are the widths that the user has chosen: the sidebar's, and each dock's by its name."""
        self._usual: dict[QDockWidget, int] = {}
        self._resize()
        tabs.splitterMoved.connect(self._sidebar_moved)

    def restore(self) -> None:
        """Call this before the window is shown. Whatever cannot be used is left as it is by default."""
        self._remembering, saved, window = True, preferences(), self._window
        # Qt brings a window back from a screen that has gone or shrunk.
        if isinstance(geometry := saved.value("layout/geometry"), QByteArray) and window.restoreGeometry(geometry):
            window.setWindowState(window.windowState() & Qt.WindowState.WindowMaximized)
        for switch in (self._tabs.more, self._tabs.details):
            switch.setChecked(str(saved.value(key := f"layout/{switch.text().lower()}")).lower() == "true")
            # A scene can turn one on for the time being. Only the user's own choice lasts.
            switch.triggered.connect(lambda on, key=key: preferences().setValue(key, on))
        saved.beginGroup("layout/widths")
        for name in saved.childKeys():
            text = str(saved.value(name))
            if text.isdecimal() and len(text) < 6 and int(text) >= _NARROWEST:
                self._widths[name] = min(int(text), 2 * window.width() // 3)
        if "sidebar" in self._widths:
            self._set_sidebar(self._widths["sidebar"])

    def save(self) -> None:
        if self._remembering:
            self._remembering, saved = False, preferences()
            if not self._window.isFullScreen():  # a presentation is no layout
                saved.setValue("layout/geometry", self._window.saveGeometry())
            saved.remove("layout/widths")
            for name, width in self._widths.items():
                saved.setValue(f"layout/widths/{name}", width)

    def reset(self) -> None:
        window = self._window
        if not window.isFullScreen():
            window.showNormal()
            self._resize()
            frame = window.frameGeometry()
            frame.moveCenter((room := window.screen().availableGeometry()).center())
            window.move(max(frame.left(), room.left()), max(frame.top(), room.top()))
        self._tabs.workspace.show(enlarged=None)
        self._set_sidebar(SIDEBAR_WIDTH)
        window.resizeDocks(list(self._usual), list(self._usual.values()), _ACROSS)
        self._widths.clear()

    def watch(self, dock: QDockWidget) -> None:
        dock.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QDockWidget) and not self._window.isFullScreen():
            if event.type() == QEvent.Type.Show and not event.spontaneous():
                QTimer.singleShot(0, watched, lambda: self._dock_shown(watched))  # once it has chosen its own width
            elif event.type() == QEvent.Type.Resize and self._window.cursor().shape() == Qt.CursorShape.SplitHCursor:
                self._widths[watched.objectName()] = watched.width()
        return False

    def _dock_shown(self, dock: QDockWidget) -> None:
        self._usual.setdefault(dock, dock.width())
        if width := self._widths.get(dock.objectName()):
            self._window.resizeDocks([dock], [width], _ACROSS)

    def _resize(self) -> None:
        room = self._window.screen().availableSize()
        self._window.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height() - _TITLE_BAR))

    def _set_sidebar(self, width: int) -> None:
        self._tabs.setSizes([self._window.width() - width - self._tabs.handleWidth(), width])

    def _sidebar_moved(self) -> None:
        self._widths["sidebar"] = self._tabs.sizes()[-1]
