"""Every test runs without a display, and away from the user's own settings and files."""

import gc
import os
import threading

import pytest
from hypothesis import settings
from PySide6.QtCore import QEvent
from PySide6.QtGui import QCursor

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The folder of the program's own files, new for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GRAPHVIZ_SVM_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """No job is interrupted for a sketch, however slow the machine is, unless a test asks for that."""
    for name in ("PATIENCE", "SKETCH_PATIENCE"):
        monkeypatch.setattr(f"graphviz_svm.runtime.sketch.{name}", float("inf"))


@pytest.fixture(scope="session")
def app(qapp):
    from graphviz_svm.widgets.application import application

    # As in the program itself: a collection on a worker thread would destroy Qt objects there.
    gc.disable()
    yield application()
    gc.enable()


@pytest.fixture
def window(app, qtbot, request):
    """The real window, with More and Details on and the sheet pulled, or in a `calm` test as a new student finds it.

    A test fails if it logs an exception or leaks a thread.
    """
    from graphviz_svm.scene import examples
    from graphviz_svm.window.window import Window

    calm = request.node.get_closest_marker("calm")
    threads = set(threading.enumerate())
    QCursor.setPos(-1, -1)  # a move to where the last test left the mouse would send no event
    window = Window(None if calm else examples.generated("separable"))
    for switch in (window.tabs.more, window.tabs.details):
        switch.setChecked(not calm)
    if not calm:
        window.workspace.show(morph=1.0)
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
    from tests.student import Student

    student = Student(window)
    student.wait()
    return student
