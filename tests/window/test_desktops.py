"""The wheel, the keys and the menus do what each desktop's users expect. Windows and macOS are imitated."""

import re
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

import graphviz_svm
from graphviz_svm.lessons.course import course
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.widgets.canvas.keys import CTRL
from tests.student import PLAIN

Key, Keys = Qt.Key, QKeySequence.StandardKey


@pytest.fixture
def mac(app, monkeypatch, request):
    """A student whose window was made on macOS."""
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        request.getfixturevalue("window")
    return request.getfixturevalue("student")


def scroll(widget, angle, milliseconds=0, keys=PLAIN):
    spot, phase = QPointF(widget.rect().center()), Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(spot, spot, QPoint(), QPoint(0, angle), Qt.MouseButton.NoButton, keys, phase, False)
    wheel.setTimestamp(milliseconds)
    QApplication.sendEvent(widget, wheel)
    return wheel.isAccepted()


def test_the_wheel_passes_over_every_list(student):
    before, boxes = student.scene, student.window.findChildren(QComboBox)
    assert boxes
    for box in boxes:
        box.setEnabled(True)  # Qt gives a disabled list, such as a hidden one in the toolbar, no wheel at all
        index = box.currentIndex()
        assert not scroll(box, 120 if index else -120)
        assert box.currentIndex() == index
        assert box.focusPolicy() != Qt.FocusPolicy.WheelFocus
    assert student.scene is before
    sources = Path(graphviz_svm.__file__).parent.rglob("*.py")
    assert [file.name for file in sources if "QComboBox(" in file.read_text("utf-8")] == []


def test_text_keeps_only_its_editing_keys_from_the_menus(window):
    class Greedy(QLineEdit):
        """Off the screen Qt has no Emacs keys. On X11 it claims Ctrl+E like this."""

        def event(self, event):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            return super().event(event)

    (box := Greedy(window)).show()
    box.setFocus()
    QTest.keyClick(box, Key.Key_A, CTRL)
    assert not len(window.workspace.selection)
    QTest.keyClick(box, Key.Key_E, CTRL)
    assert window.exporter.dialog is not None


def test_on_windows_two_fingers_pan_and_a_pinch_or_the_wheel_zooms(student, monkeypatch):
    pane = student.pane("line")
    before, viewport = pane.mapping, pane.plot.viewport()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        for milliseconds, angle in ((1000, 30), (1020, 120), (1040, -60)):
            scroll(viewport, angle, milliseconds)
        assert pane.mapping.pixel(1, 0) - before.pixel(1, 0) == pytest.approx((0, 30), abs=0.5)
        assert pane.mapping.unit == pytest.approx(before.unit)
        scroll(viewport, 60, 2000, CTRL)
        scroll(viewport, 120, 3000)
    assert pane.mapping.unit == pytest.approx(before.unit / 1.2**1.5, rel=0.02)


def test_a_macs_menu_bar_closes_the_window_in_front(mac, qtbot):
    window = mac.window
    window.show_manual()
    qtbot.waitUntil(window.manual.isActiveWindow)
    next(item for item in window.file_menu.actions() if item.iconText() == "Close Window").trigger()
    assert (window.manual.isVisible(), window.isVisible()) == (False, True)


def test_a_macs_edit_menu_has_the_items_that_file_dialogs_need(mac):
    guessed = QAction.MenuRole.TextHeuristicRole
    items = {item.iconText(): item for item in mac.window.edit_menu.actions() if item.menuRole() == guessed}
    for text, keys in {"Cut": Keys.Cut, "Copy": Keys.Copy, "Paste": Keys.Paste, "Select All": Keys.SelectAll}.items():
        assert items[text].shortcut() == QKeySequence(keys)
    (field := QLineEdit("words", mac.window)).show()
    field.setFocus()
    field.selectAll()
    items["Cut"].trigger()
    assert (field.text(), QApplication.clipboard().text()) == ("", "words")


def test_on_a_mac_no_hint_or_page_names_a_key_that_it_lacks(mac, monkeypatch):
    window, hints = mac.window, []
    window.workspace.hinted.connect(hints.append)
    window.show_manual()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        QTest.keyClick(mac.pane("line").plot, Key.Key_L)
        window.manual.open_page("keyboard")
        window.lessons.dock.play(load_lesson(course()[0].path), course()[0].path)
    tips = [widget.toolTip() for widget in window.findChildren(QWidget) if widget.window() is window]
    texts = [*hints, *tips, window.manual.page.toPlainText()]
    assert [text for text in texts if re.search(r"\b(Ctrl|Alt)\b", text)] == []
    assert all(words in " ".join(texts) for words in ("Command+L", "Option fine", "Command with scrolling"))
