import re
import sys
from collections import Counter

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextTable
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.canvas.keys import BINDINGS, CTRL, SHIFT
from graphviz_svm.window.commands import action
from graphviz_svm.window.help.shortcuts import ShortcutSheet
from graphviz_svm.window.preferences import Settings, preferences
from graphviz_svm.window.window import Window

Key = Qt.Key


def menus(window):
    return {title.iconText(): QMenu.menuInAction(title) for title in window.menuBar().actions()}


@pytest.fixture
def launch(app):
    """Makes windows as a person's launch does, and closes the one before."""
    made = []

    def close():
        while made:
            made[0].shut_down()
            made.pop().deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def start(welcome=True):
        close()
        made.append(window := Window())
        if welcome:
            window.arrangement.restore()
        window.show()
        app.processEvents()
        return window

    yield start
    close()


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_no_two_shortcuts_clash_and_each_system_has_its_menus(launch, monkeypatch, system):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        window = launch(welcome=False)
    commands = {*window.findChildren(QAction), *window.actions()}
    keys = [sequence for command in commands for sequence in command.shortcuts()]
    keys += [QKeySequence.mnemonic(title.text()) for title in window.menuBar().actions() if "&" in title.text()]
    # Escape is a pane's only while its crosshair shows.
    keys += [key for each in BINDINGS[:-1] for held in each.modifiers for key in each.sequences(held)]
    assert [key for key, count in Counter(key.toString() for key in keys).items() if count > 1] == []

    roles = {command.menuRole(): command.iconText() for command in commands}
    assert roles[QAction.MenuRole.QuitRole] == ("Exit" if system == "win32" else "Quit")
    assert {QAction.MenuRole.AboutRole, QAction.MenuRole.PreferencesRole} <= set(roles)
    assert ("Window" in menus(window)) == (system == "darwin")


def test_menu_items_have_letters_of_their_own_and_title_capitals(window):
    for title, menu in menus(window).items():
        menu.aboutToShow.emit()
        texts = [item.text() for item in menu.actions() if item.text()]
        letters = [found[1].lower() for text in texts if (found := re.search(r"&(\w)", text))]
        assert len(set(letters)) == len(letters) >= len(texts) - 2 * (title in ("Examples", "Lessons")), texts
        if title not in ("Examples", "Lessons"):  # which list titles
            words = {word for text in texts for word in text.replace("&", "").split() if word[0].islower()}
            assert words <= {"a", "as", "on", "or", "the", "to", "graphviz-svm"}


def test_redo_has_both_usual_keys_and_the_views_have_theirs(student):
    plot, document = student.pane("line").plot, student.window.document
    student.key(plot, Key.Key_PageUp)
    for key, held in ((Key.Key_Y, CTRL), (Key.Key_Z, CTRL | SHIFT)):
        document.undo()
        student.key(plot, key, held)
        assert student.steps == 1
    student.key(plot, Key.Key_PageUp, CTRL)
    assert student.window.tabs.current.name == "experiment"
    assert len({view.question for view in VIEWS.values()}) == len(VIEWS)


def test_the_sheet_lists_every_shortcut_even_a_new_one(student):
    window = student.window
    window.file_menu.addAction(action(window, "Brand <New>", print, "Ctrl+Alt+J"))
    student.key(student.pane("line").plot, Key.Key_Question)
    text = " ".join(page.toPlainText() for page in window.findChild(ShortcutSheet).pages)
    assert "Brand <New>\nCtrl+Alt+J" in text
    assert [each.text for each in BINDINGS if each.text not in text] == []
    with_keys = [command for command in window.actions() if command.shortcuts() and command.isVisible()]
    assert [command.text() for command in with_keys if command.text().replace("&", "") not in text] == []


def test_f1_opens_the_page_of_the_view(student):
    window = student.window
    assert all(view.manual for view in VIEWS.values())
    student.key(student.pane("line").plot, Key.Key_F1)
    manual, page = window.manual, window.manual.page
    assert page.toPlainText().startswith("Explore")
    tables = [frame for frame in page.document().rootFrame().childFrames() if isinstance(frame, QTextTable)]
    assert {table.format().cellPadding() for table in tables} == {5}
    picture = page.document().find("\ufffc").charFormat().toImageFormat()
    assert 0.8 * page.width() < picture.width() < page.viewport().width()
    drawn = page.document().resource(page.document().ResourceType.ImageResource, picture.name())
    assert drawn.width() == round(picture.width() * page.devicePixelRatioF())  # so Qt has nothing to shrink roughly
    for name, heading in (("lemmas", "Lemmas"), ("map", "Choose the map")):
        window.show_view(name)
        window.show_manual()
        student.wait()
        top = page.cursorForPosition(QPoint(40, 22))
        assert top.block().text() == heading
    manual.back.trigger()
    assert manual.contents.currentItem().text() == page.document().firstBlock().text()
    assert page.source().fileName() == "stability.md"
    manual.forward.trigger()
    assert page.source().fileName() == VIEWS["map"].manual[0].partition("#")[0] + ".md"


def test_the_contents_follow_the_index_and_the_keys_pass_over_its_headings(window):
    window.show_manual("index")
    contents = window.manual.contents
    items = [contents.item(row) for row in range(contents.count())]
    headings = [item.text() for item in items if not item.flags()]
    assert headings == ["For students", "For lecturers", "Reference", "For developers"]
    assert [item.text() for item in items[:3]] == ["The manual", "For students", "Installing"]
    QTest.keyClick(contents, Key.Key_Down)
    assert window.manual.page.source().fileName() == "installing.md"


def test_search_goes_through_all_pages(window):
    window.show_manual()
    manual = window.manual
    QTest.keyClicks(manual.search, "HOMEOMORPHISM")
    shown = [row for row in range(manual.contents.count()) if not manual.contents.isRowHidden(row)]
    listed = [row for row in shown if manual.contents.item(row).flags()]
    headings = {manual.contents.item(row).text() for row in shown if row not in listed}
    assert ("Reference" in headings, "For developers" in headings) == (True, False)
    visited = set()
    for _ in range(20):
        assert manual.page.textCursor().selectedText().lower() == "homeomorphism"
        visited.add(manual.contents.currentRow())
        QTest.keyClick(manual.search, Key.Key_Return)
    assert 1 < len(listed) < 6
    assert visited == set(listed)
    manual.search.setText("<b>no such (thing")
    assert (manual.found.text(), manual.next_match.isEnabled()) == ("No page has that.", False)


def test_the_layout_is_remembered_for_people_only_and_can_be_reset(launch):
    window = launch()
    window.tabs.details.trigger()
    QApplication.processEvents()
    usual = window.size(), window.tabs.sizes()
    window.resize(window.width() - 6, 610)
    window.tabs.moveSplitter(window.tabs.sizes()[0] + 9, 1)
    QApplication.processEvents()
    chosen = window.size(), window.tabs.sizes()
    assert chosen != usual
    window = launch(welcome=False)
    assert not window.tabs.details.isChecked()
    window.tabs.details.setChecked(True)
    QApplication.processEvents()
    assert (window.size(), window.tabs.sizes()) == usual
    window = launch()
    assert (window.height(), window.tabs.sizes()[1]) == (610, chosen[1][1])
    window.showMaximized()
    window = launch()
    assert window.isMaximized()
    window.show_settings()
    window.findChild(Settings).findChildren(QPushButton)[-1].click()
    QApplication.processEvents()
    assert (window.isMaximized(), window.height()) == (False, usual[0].height())


@pytest.mark.parametrize("width", ["wide", "-5", "99999999999999999999", "²", "@Variant(\\0)", "1, 2"])
def test_a_corrupt_layout_gives_the_usual_one(launch, home, width):
    usual = launch(welcome=False).size()
    (home / "preferences.ini").write_text(f"[layout]\ngeometry=@ByteArray(junk)\nwidths\\sidebar={width}\n", "utf-8")
    window = launch()
    assert preferences().contains("layout/widths/sidebar")
    assert window.size() == usual
    window.tabs.details.trigger()
    QApplication.processEvents()
    assert 200 < window.tabs.sizes()[1] < 400
