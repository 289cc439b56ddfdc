"""This module starts and ends the program."""

import ctypes
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEvent, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from graphviz_svm.runtime.blas import use_one_blas_thread
from graphviz_svm.scene.saved import Saved
from graphviz_svm.widgets.application import application
from graphviz_svm.window import system
from graphviz_svm.window.window import Window

# Python's default lets a busy solver thread keep the interface waiting 5 ms at every call that it makes into Qt.
# On Windows it waits for whole milliseconds, so a shorter time would be no wait at all, and the threads would spin.
_SWITCH_INTERVAL = 0.001 if sys.platform == "win32" else 0.0003
_FIRST_SOLVE_SECONDS = 0.2
_LIBC: Any = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8  # of glibc's mallopt


def _qt_message(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    """The offscreen platform remarks on each thing that a real window could do. That is no fault."""
    if not text.startswith("This plugin does not support") and sys.stderr is not None:
        print(text, file=sys.stderr)


def _leave(window: Window) -> None:
    """End with no questions, whatever dialog is open. Autosave keeps any unsaved work."""
    window.shut_down()
    window.close()
    QApplication.exit(0)


def _tame_threads() -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL)
    use_one_blas_thread()
    # glibc would give each view's lane a heap of its own, and keep in each what that has freed.
    if hasattr(_LIBC, "mallopt"):
        _LIBC.mallopt(_M_ARENA_MAX, 2)


def _return_freed_memory() -> None:
    """On many points, glibc would keep a sixth of the program's memory in the gaps between arrays."""
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)


def _await_first_solve(window: Window) -> None:
    """The opening example is solved in a moment. Painting its empty panes first would flicker, and take as long."""
    deadline = time.monotonic() + _FIRST_SOLVE_SECONDS
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    while not window.explore.frame.fixed and time.monotonic() < deadline:
        QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
        time.sleep(0.001)


def run(source: Path | Saved | None = None, script: Callable[[Window], int] | None = None) -> int:
    """Show the window until it is closed, or for as long as `script` drives it. Return the exit status."""
    app = application()
    handler = qInstallMessageHandler(_qt_message)
    _tame_threads()
    collector = GarbageCollector(interval=0.5)  # collects on this thread only: Qt objects must not die on another
    collector.timer.timeout.connect(_return_freed_memory)
    window = Window()
    system.attach(app, window)
    sys.excepthook = lambda _, error, __: window.errors.report(error)
    # Python sees Ctrl+C when it next runs, which the collector's timer ensures. A delay of 0 could fire before the
    # event loop has begun, and there would be nothing to exit.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(1, window, partial(_leave, window)))
    if script is None:
        window.arrangement.restore()
    window.show()
    if script is None:
        _await_first_solve(window)
        window.files.recovery.start()
        window.slides.recovery.start()
    if isinstance(source, Saved):
        window.opener.show(source)
    elif source is not None:
        window.opener.open(source)
    try:
        return script(window) if script else app.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        window.shut_down()
        collector.timer.stop()
        window.hide()  # Or Qt would send events to Python objects that it has half destroyed, and crash.
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        qInstallMessageHandler(handler)
