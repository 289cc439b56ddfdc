import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from graphviz_svm.files.scenes import Display, Saved, save_scene
from graphviz_svm.scene import examples
from graphviz_svm.window import system


@pytest.fixture
def on_a_mac(app, monkeypatch):
    monkeypatch.setattr(app, "platformName", lambda: "cocoa")


def test_a_file_announced_at_launch_is_opened(app, window, on_a_mac, tmp_path, qtbot):
    path = tmp_path / "café one.svmscene"
    save_scene(path, Saved(examples.TEXTBOOK[0], Display()))
    QApplication.postEvent(app, QFileOpenEvent(str(path)))
    system.attach(app, window)
    qtbot.waitUntil(lambda: window.document.scene.title == examples.TEXTBOOK[0].title)
    assert app.desktopFileName() == "graphviz-svm"


def test_neither_a_web_address_nor_a_word_of_the_command_is_taken_for_a_file(app, window, on_a_mac, monkeypatch):
    opened = []
    monkeypatch.setattr("sys.orig_argv", ["python", "-m", "graphviz_svm"])
    monkeypatch.setattr(window.opener, "open", opened.append)
    system.attach(app, window)
    QApplication.sendEvent(app, QFileOpenEvent(QUrl("https://example.org/a.svmscene")))
    QApplication.sendEvent(app, QFileOpenEvent("graphviz_svm"))
    assert opened == []
