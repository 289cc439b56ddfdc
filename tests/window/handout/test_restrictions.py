import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider, QWidget

from graphviz_svm.files.scenes import SceneFileError
from graphviz_svm.lessons.player import only
from graphviz_svm.marks.context import Tool
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.views import VIEWS, all_controls
from tests.sections import read


def inputs(panel):
    """What can be typed in, dragged, chosen or pressed in it now, apart from the headings of folds."""
    return [
        widget
        for widget in panel.findChildren(QWidget)
        if isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QSlider)
        and widget.isVisible()
        and widget.isEnabled()
        and widget.objectName() != "fold"
    ]


def test_every_view_is_restricted_even_if_it_is_built_later(user):
    window = user.window
    for name in VIEWS:
        user.document.restrict(only([]))
        view = window.show_view(name)
        user.wait()
        sidebar = window.tabs.sidebars[name]
        assert not sidebar.isVisible(), name
        assert view.width() == window.tabs.width()
        assert not any(pane.controls.isVisible() for pane in view.panes.values())
        user.document.restrict(only(["readout"]))
        user.wait()
        assert sidebar.isVisible()
        assert inputs(sidebar) == [], name
        user.document.restrict(only(all_controls(), all_controls()))
        for fold in sidebar.findChildren(QAbstractButton, "fold"):
            fold.setChecked(True)
        assert inputs(sidebar) == [], name
        user.document.restrict(Restriction())
        assert inputs(sidebar)


def test_hiding_outlasts_a_widgets_own_changes_and_lifting_respects_them(user):
    sidebar = user.window.tabs.sidebars["explore"]
    kernel, strength = sidebar.panels["kernel"], sidebar.panels["strength"]
    sample = sidebar.folds["sample"]
    user.document.restrict(only(["strength"], ["strength"]))
    user.document.edit("Kernel", lambda scene: edits.with_model(scene, kernel_name="rbf", hard=True))
    user.open(examples.generated("moons"))
    assert not any(widget.isVisible() for widget in (kernel.choice, kernel.rbf_gamma, sample))
    assert (strength.lam.isVisible(), strength.lam.isEnabled()) == (True, False)
    user.open(examples.TEXTBOOK[2])  # polynomial, hard, and with no recipe
    user.document.restrict(Restriction())
    assert [each.isVisible() for each in (kernel.degree, kernel.rbf_gamma, sample)] == [True, False, False]
    assert not strength.lam.isEnabled()


def test_the_read_out_and_the_table_are_hidden_one_by_one(user):
    readout = user.window.tabs.sidebars["explore"].readout
    for names, shown in ((["table"], (False, True)), (["readout"], (True, False)), (["kernel"], (False, False))):
        user.document.restrict(only(names))
        assert (readout.isVisible(), readout.table.isVisible()) == shown
    user.document.restrict(Restriction())
    assert readout.tabs.isTabVisible(0)
    assert readout.tabs.isTabVisible(1)


def test_hidden_commands_lose_their_shortcuts(user):
    window, plot, before = user.window, user.pane("line").plot, user.scene
    window.workspace.set_tool(Tool.ERASE)
    window.workspace.select([0])
    user.document.restrict(only([]))
    user.key(plot, Qt.Key.Key_A)
    user.key(plot, Qt.Key.Key_Delete)
    user.key(plot, Qt.Key.Key_1, Qt.KeyboardModifier.ControlModifier)
    window.workspace.view_wanted.emit("draw")
    assert (window.workspace.tool, user.scene, window.tabs.current) == (Tool.SELECT, before, window.explore)
    assert not window.examples_menu.menuAction().isVisible()
    user.document.restrict(Restriction())
    user.key(plot, Qt.Key.Key_Delete)
    assert user.scene.count == before.count - 1


def test_no_drag_key_or_button_moves_what_is_locked(user):
    before, pane = user.scene, user.pane("line")
    user.document.restrict(only(all_controls(), ["points", "line", "offset"]))
    start = user.point(pane, 0)
    user.drag(pane, start, start + 1)
    assert user.window.status.text.text == "The points are locked in this step of the lesson."
    user.key(pane.plot, Qt.Key.Key_Right)
    user.push(pane.controls["snap"])
    user.select(user.pane("svm").controls["offset"], "best")
    assert (user.scene, user.steps) == (before, 0)
    assert user.pane("svm").controls["offset"].currentData() == "line"


def test_an_unknown_name_is_refused():
    with pytest.raises(SceneFileError, match="Did you mean “points”"):
        read(version=2, handout={"locked": ["point"]})
