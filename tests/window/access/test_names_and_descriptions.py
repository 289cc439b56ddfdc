"""The window without eyes."""

import re

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAccessible, QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from graphviz_svm.export.preview import Preview
from graphviz_svm.marks import description
from graphviz_svm.scene import edits
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.controls.fields import Collapsible
from graphviz_svm.window.files.scatter import ScatterPreview
from tests.student import legend, scene_of

_Role = QAccessible.Role
CONTROLS = {
    _Role.Button, _Role.ButtonMenu, _Role.ButtonDropDown, _Role.CheckBox, _Role.RadioButton, _Role.ComboBox,
    _Role.EditableText, _Role.Slider, _Role.SpinBox, _Role.PageTab, _Role.List, _Role.Table, _Role.ProgressBar,
}  # fmt: skip


def walk(face):
    """All that a screen reader is shown. The rows and parts of a list or a field are Qt's to name."""
    if face is not None and not face.state().invisible:
        yield face
        if face.role() not in (_Role.List, _Role.Table, _Role.ComboBox, _Role.SpinBox):
            for index in range(face.childCount()):
                yield from walk(face.child(index))


def unnamed(window):
    faces = [
        face
        for face in walk(QAccessible.queryAccessibleInterface(window))
        if face.role() in CONTROLS or face.state().focusable
    ]
    assert faces
    return [
        (face.role().name, face.object(), face.object() and face.object().parent())
        for face in faces
        if not any(map(str.isalnum, face.text(QAccessible.Text.Name)))
    ]


def in_markup(window):
    """The names and descriptions that have tags in them."""
    parts = QAccessible.Text.Name, QAccessible.Text.Description
    texts = [each.text(part) for each in walk(QAccessible.queryAccessibleInterface(window)) for part in parts]
    return [text for text in texts if re.search(r"</\w+>", text)]


def heard(widget):
    face = QAccessible.queryAccessibleInterface(widget)
    return face.role(), face.text(QAccessible.Text.Name)


def checked_chapters(window):
    faces = walk(QAccessible.queryAccessibleInterface(window.tabs.bar.chapters))
    return [face.object() for face in faces if face.state().checked]


def test_every_view_has_names_descriptions_and_a_tab_order(student):
    window = student.window
    window.access.describing.trigger()
    for name in VIEWS:
        view, sidebar = student.visit(name), window.tabs.sidebars[name]
        for fold in sidebar.findChildren(Collapsible):
            fold.button.setChecked(True)
        window.access.tidy()
        assert unnamed(window) == [], name
        assert in_markup(window) == [], name
        assert checked_chapters(window) == [window.tabs.bar.buttons[name]]
        for key, pane in view.panes.items():
            assert heard(pane.plot) == (_Role.Graphic, view.declaration.pane(key).title)
            for words in (pane.title, pane.caption):
                assert heard(words) == (_Role.StaticText, words.text)
            role, entries = heard(pane.legend)
            assert role == _Role.StaticText
            assert entries.removeprefix("Legend: ") == "; ".join(legend(pane))
            text = QAccessible.queryAccessibleInterface(pane.plot).text(QAccessible.Text.Description)
            assert pane.caption.text in text
            assert len(text) > len(pane.caption.text) + 20, key

        (last := window.tabs.bar.switches[window.tabs.details]).setFocus()
        visited = []
        while len(visited) < 300 and last not in visited:
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
            visited.append(QApplication.focusWidget())
        plots = [view.panes[key].plot for key in sorted(view.cells, key=view.cells.get)]
        assert [widget for widget in visited if widget in plots] == plots, name
        assert visited[-1] is last, name
        assert any(map(sidebar.isAncestorOf, visited))


def _import(window, folder):
    (folder / "wide.csv").write_text("a,b,c,d\n1,2,3,x\n2,1,5,y\n4,4,1,z\n5,3,2,x\n")
    window.opener.open(folder / "wide.csv")


DIALOGS = {
    "manual": lambda window, _: window.show_manual(),
    "shortcuts": lambda window, _: window.show_shortcuts(),
    "preferences": lambda window, _: window.show_settings(),
    "figure": lambda window, _: window.exporter.ask_figure(),
    "animation": lambda window, _: window.exporter.ask_figure(animated=True),
    "handout": lambda window, _: window.handouts.save_action.trigger(),
    "import": _import,
}


@pytest.mark.parametrize("name", DIALOGS)
def test_every_control_of_a_dialog_has_a_name(student, qtbot, tmp_path, name):
    DIALOGS[name](student.window, tmp_path)
    student.wait()
    (dialog,) = (each for each in student.window.findChildren(QDialog) if each.isVisible())
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    assert unnamed(dialog) == []
    assert in_markup(dialog) == []
    pictures = [*dialog.findChildren(Preview), *dialog.findChildren(ScatterPreview)]
    assert [heard(each)[0] for each in pictures] == [_Role.Graphic] * len(pictures)
    dialog.reject()


def test_the_lessons_and_the_table_have_names(student):
    student.window.tabs.sidebars["explore"].readout.tabs.setCurrentIndex(1)
    student.window.access.tidy()
    assert unnamed(student.window) == []
    for command in (student.window.lessons.overview, student.window.lessons.resume):
        command.trigger()
        student.wait()
        assert unnamed(student.window) == []
        assert in_markup(student.window) == []


def test_a_screen_reader_that_toggles_a_chapter_opens_it_and_cannot_leave_none_checked(student):
    bar = student.window.tabs.bar
    name = next(name for name, button in bar.buttons.items() if not button.menu())
    student.visit(next(other for other in VIEWS if other != name))
    for _ in range(2):
        bar.buttons[name].toggle()
        assert (student.window.tabs.current.name, checked_chapters(student.window)) == (name, [bar.buttons[name]])


def test_a_hovered_caption_and_a_mended_field_are_described_in_plain_words(student):
    caption, field = student.pane("line").caption, student.window.tabs.sidebars["explore"].panels["strength"].C
    QApplication.sendEvent(caption, QEnterEvent(QPointF(), QPointF(), QPointF()))
    tip = field.accessibleDescription()
    student.type(field, "-1")
    assert field.accessibleDescription() == field.error
    student.type(field, "2")
    assert field.accessibleDescription() == tip
    assert in_markup(student.window) == []


def test_a_hidden_answer_is_not_described(student):
    access, verdict = student.window.access, student.pane("line").caption.text
    for command in (access.describing, student.window.presenter.hide_answer):
        command.trigger()
    student.wait()
    assert "Class +1 has 12 points" in access.strip.toPlainText()
    assert verdict not in access.strip.toPlainText()
    assert "widest" not in access.strip.toPlainText()
    assert student.pane("objective").plot.accessibleDescription() == "Covered, until the answer is revealed."


def test_a_description_follows_the_scene_but_sits_out_a_drag(student, monkeypatch):
    scene = scene_of([[2, 1], [-3, 0], [3, -1], [-2, 1], [9, 0]], [1, -1, 1, -1, 1])
    student.open(edits.set_aside(scene, [4]))
    access, pane = student.window.access, student.pane("line")
    access.describing.trigger()
    student.wait()
    text = access.strip.toPlainText()
    assert text == f"Your line. {pane.plot.accessibleDescription()}"
    assert pane.caption.text in text
    assert "Class +1 has 2 points, with x₁ from 2 to 3 and x₂ from −1 to 1." in text
    assert "Set aside: 1." in text
    assert "“widest line” runs from about (0, " in text

    calls, describe = [], description.describe
    monkeypatch.setattr(description, "describe", lambda pane: calls.append(pane) or describe(pane))
    student.press(pane, student.point(pane, 2))
    for x in (3.5, 4):
        student.move(pane, (x, -1))
        student.wait()
    assert calls == []
    student.release(pane, (4, -1))
    assert "x from 2 to 3 " not in access.strip.toPlainText()
    access.next_pane.trigger()
    student.wait()
    assert access.strip.toPlainText().startswith("The rubber sheet. ")
