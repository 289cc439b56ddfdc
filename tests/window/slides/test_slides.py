"""A lecturer makes slides in the window, saves them, presents them and prints them."""

import re

import pytest
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from graphviz_svm.cli import main
from graphviz_svm.export import animation
from graphviz_svm.lessons.course import course
from graphviz_svm.lessons.reader import load_lesson
from graphviz_svm.scene import examples
from graphviz_svm.window.lesson_dock.prose import least_width
from graphviz_svm.window.slides.pages import SlideTemplate
from graphviz_svm.window.window import Window
from tests.window.files.user import User

pytestmark = pytest.mark.calm
Key = Qt.Key


@pytest.fixture
def student(window, tmp_path):
    return User(window, tmp_path)


@pytest.fixture
def slides(student):
    """They are Explore's line, the plain picture with text and no margins, and that with its answer hidden."""
    window, slides = student.window, student.window.slides

    def add(title, text=""):
        student.wait()
        QTest.keyClick(
            window.focusWidget(), Key.Key_N, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
        )
        QTest.keyClicks(window.focusWidget(), title)
        QTest.keyClick(window.focusWidget(), Key.Key_Return)
        QTest.keyClicks(window.focusWidget(), text)

    student.push(student.pane("line").enlarge)
    add("A line")
    student.visit("plain")
    window.workspace.show(hidden=frozenset({"margins"}))
    add("<b>Rings", "Save $5 *now")
    window.presenter.hide_answer.trigger()
    add("Guess")
    window.presenter.hide_answer.trigger()
    return slides


def titles(slides):
    return [slide.title for slide in slides.editor.deck]


def test_slides_are_shown_changed_and_ordered_and_leave_ones_own_scene_alone(student, slides):
    window, panel, own = student.window, slides.editor.panel, student.scene
    assert titles(slides) == ["A line", "<b>Rings", "Guess"]
    panel.list.setCurrentRow(0)
    student.wait()
    assert (window.tabs.current.shown, window.workspace.display.hidden) == (("line",), set())
    pane = student.pane("line")
    student.drag(pane, student.point(pane, 0), student.point(pane, 0) + 0.3)
    moved = student.scene.points
    student.push(panel.buttons["Update"])
    student.push(panel.buttons["↓"])
    panel.list.model().moveRow(QModelIndex(), 2, QModelIndex(), 0)
    assert titles(slides) == ["Guess", "<b>Rings", "A line"]
    student.key(panel.list, Key.Key_Delete)
    assert (titles(slides), window.workspace.display.hidden) == (["<b>Rings", "A line"], {"margins"})
    slides.undo.trigger()
    assert [panel.list.item(row).text() for row in range(3)] == ["1.  Guess", "2.  <b>Rings", "3.  A line"]
    assert window.presenter.hide_answer.isChecked()
    assert slides.editor.deck[2].snapshot.scene.points == moved != own.points
    student.push(panel.buttons["Close"])
    assert (student.scene, window.tabs.current.name) == (own, "plain")
    assert not window.presenter.hide_answer.isChecked()


def test_a_clicker_turns_the_slides_and_they_stay_live(student, slides, qtbot):
    window, screen = student.window, slides.editor.screen

    def click(key):
        qtbot.waitUntil(lambda: window.presenter.presentation.settled)
        student.key(next(pane for pane in window.tabs.current.panes.values() if pane.isVisible()).plot, key)
        return screen.strip.title.text(), screen.strip.place.text()

    window.tabs.details.setChecked(True)
    window.presenter.hide_answer.trigger()
    slides.update.trigger()
    slides.present.trigger()
    line = student.scene.line
    assert click(Key.Key_PageUp) == ("A line", "1 / 3")
    assert (student.scene.line, window.tabs.current.width()) == (line, window.width())
    assert click(Key.Key_PageDown) == ("<b>Rings", "2 / 3")
    assert (screen.text.prose.accessibleName(), screen.text.isVisible()) == ("Save $5 *now", True)
    qtbot.waitUntil(lambda: screen.text.prose.width() > window.width() / 4)
    student.open(examples.generated("moons"))
    assert (window.tabs.current.name, screen.strip.isVisible(), student.scene.title) == ("plain", True, "Moons")
    assert click(Key.Key_PageDown) == ("Guess", "3 / 3")
    assert (window.workspace.display.details, window.tabs.current.width()) == (True, window.width())
    assert window.tabs.current.context("plain-svm").concealed
    assert click(Key.Key_PageDown) == ("Guess", "3 / 3")
    assert not window.tabs.current.context("plain-svm").concealed
    assert not window.document.restriction
    click(Key.Key_Escape)
    assert [part.isVisible() for part in (screen.strip, slides.editor.panel, window.tabs.heading)] == [
        False,
        True,
        True,
    ]
    assert not slides.forward.isEnabled()
    window.opener.open(course()[0].path)
    student.wait()
    window.presenter.present.trigger()
    click(Key.Key_PageDown)
    assert (window.lessons.dock.player.index, screen.strip.isVisible()) == (1, False)


def test_a_deck_is_saved_opened_again_and_printed(student, slides, tmp_path, monkeypatch):
    window, path = student.window, tmp_path / "Week 1.svmlesson"
    assert not window.close()
    student.answer("Cancel")
    slides.new.trigger()
    student.answer("Save")
    student.name_file("Week 1")
    assert not titles(slides)
    assert [step.title for step in load_lesson(path).steps] == ["A line", "<b>Rings", "Guess"]
    window.opener.open(path)
    student.wait()
    assert (len(titles(slides)), window.lessons.playing, window.tabs.current.shown) == (3, False, ("line",))
    assert not slides.editor.store.unsaved()
    slides.down.trigger()
    path.write_text(path.read_text("utf-8") + "# by hand\n", "utf-8")
    slides.save.trigger()
    student.wait()
    student.answer("Replace")
    assert load_lesson(path).steps[1].title == "A line"
    slides.export.trigger()
    student.name_file("window.pdf")
    assert main(["export", str(path), "--output", str(tmp_path / "command.pdf")]) == 0
    for name in ("window.pdf", "command.pdf"):
        pdf = (tmp_path / name).read_bytes()
        assert (len(re.findall(rb"/Type /Page\b", pdf)), b"/Subtype /Image" in pdf) == (3, False)
    monkeypatch.setattr(animation, "_PICTURES", 3)
    slides.export_page.trigger()
    student.name_file("window.html")
    assert "<h2>1. &lt;b&gt;Rings</h2>" in (tmp_path / "window.html").read_text("utf-8")


def test_a_deck_that_was_never_asked_about_is_offered_back(student, slides, home, tmp_path):
    folder = home / "autosave-slides"
    slides.recovery.start()
    student.wait()
    student.window.shut_down()
    later = User(Window(), tmp_path)
    try:
        later.window.show()
        later.window.slides.recovery.start()
        later.wait()
        assert "3 slides, from “A line”" in later.dialog.text()
        later.answer("Restore")
        assert (titles(later.window.slides), later.window.slides.editor.store.modified) == (titles(slides), True)
        assert not later.window.close()
        later.answer("Don’t Save")
        assert (later.window.isVisible(), list(folder.iterdir())) == (False, [])
    finally:
        later.window.shut_down()
        later.window.deleteLater()


def test_closing_asks_about_the_deck_and_then_the_scene_and_cancel_gives_up_neither(student, slides):
    student.add_point()
    for answer in ("Cancel", "Don’t Save"):
        assert not student.window.close()
        assert "Save your 3 slides before closing?" in student.dialog.text()
        student.answer("Don’t Save")
        assert "as a scene before closing?" in student.dialog.text()
        student.answer(answer)
    assert not student.window.isVisible()


def test_a_shipped_lecture_opens_as_a_copy_and_is_given_in_a_window_with_the_arrows(student, qtbot):
    window, slides = student.window, student.window.slides
    slides.lectures.actions()[0].trigger()
    student.wait()
    editor, screen = slides.editor, slides.editor.screen
    assert (editor.store.file, editor.store.unsaved()) == (None, [])
    assert editor.store.suggestion().name == "SVM 1 - Margins and the dual.svmlesson"
    slides.present_in_window.trigger()
    assert (window.presenter.present.isChecked(), window.isFullScreen(), screen.cover.isVisible()) == (
        True,
        False,
        True,
    )

    def press(key):
        QTest.keyClick(window.focusWidget(), key)
        return editor.index

    assert [press(key) for key in (Key.Key_Right, Key.Key_Right, Key.Key_Space)] == [1, 1, 2]  # one reveals
    qtbot.waitUntil(lambda: window.presenter.presentation.settled)
    student.wait()
    pane, before = student.pane("line"), student.scene.points
    student.drag(pane, student.point(pane, 0), student.point(pane, 0) + 0.3)
    pane.plot.setFocus()
    assert (student.scene.points != before, screen.cover.isVisible()) == (True, False)
    press(Key.Key_P)  # with a point taken, the pane would have the arrows
    assert press(Key.Key_Right) == 3
    window.tabs.key_controls["plain"].findChild(QComboBox).setFocus()
    assert [press(key) for key in (Key.Key_Space, Key.Key_Left)] == [4, 3]
    editor.show(titles(slides).index("The dual problem"))
    window.resize(1024, 768)
    qtbot.waitUntil(lambda: screen.wide_text.prose.pixels == 22)  # as large as any other text at this size
    assert least_width(SlideTemplate(editor.deck[editor.index], 1).text, 22) < screen.wide_text.width()
    assert press(Key.Key_Left) == titles(slides).index("The dual problem") - 1
    press(Key.Key_Escape)
    assert (window.presenter.present.isChecked(), slides.forward.shortcuts()) == (False, [])


def test_the_page_is_previewed_as_it_is_typed_and_compares_two_values(student):
    slides = student.window.slides
    student.visit("plain")
    slides.add.trigger()
    panel, cover = slides.editor.panel, slides.editor.screen.cover
    assert not cover.isVisible()
    QTest.keyClicks(panel.title, "Cost")
    student.wait()
    assert (cover.isVisible(), cover.accessibleName()) == (True, "Cost")
    single = cover.page
    QTest.keyClick(panel.compare_box, Key.Key_Down)
    panel.values.selectAll()
    QTest.keyClicks(panel.values, "0,5; 20")
    QTest.keyClick(panel.values, Key.Key_Return)
    student.wait()
    assert (slides.editor.deck[0].compare.values, panel.values.text()) == ((0.5, 20), "0.5, 20")
    assert cover.page != single
    panel.compared.emit("gamma", "")
    assert "linear kernel has no gamma" in student.dialog.text()
    student.answer("OK")
    assert panel.compare_box.currentData() == "C"
    student.visit("lift")
    assert not cover.isVisible()


def test_a_lesson_that_interrupts_a_slide_leaves_ones_own_switches(student, slides):
    window = student.window
    slides.editor.panel.list.setCurrentRow(0)
    student.wait()
    window.tabs.more.setChecked(True)
    window.opener.open(course()[0].path)
    student.wait()
    assert window.tabs.current.shown == window.lessons.dock.player.step.panes
    window.lessons.leave.trigger()
    student.wait()
    assert (window.tabs.more.isChecked(), window.workspace.display.panes) == (False, ())
