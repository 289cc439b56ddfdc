import gc
import threading

import pytest
from PySide6.QtCore import QEvent

from graphviz_svm.ui.app import application
from graphviz_svm.ui.window import Window
from tests.ui.student import Student


@pytest.fixture(scope="session")
def app(qapp):
    # As in the program itself: a collection on a worker thread would destroy Qt objects there.
    gc.disable()
    yield application()
    gc.enable()


@pytest.fixture
def window(app, qtbot):
    """The real window on the opening example. A test fails if it logs an exception or leaks a thread."""
    threads = set(threading.enumerate())
    window = Window()
    window.resize(1366, 730)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    yield window
    window.shut_down()
    errors, log = window.errors.count, window.errors.log_path
    window.hide()
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    assert not errors, log.read_text("utf-8")
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def student(window):
    student = Student(window)
    student.wait()
    return student
