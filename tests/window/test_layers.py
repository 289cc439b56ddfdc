"""A hidden layer leaves the picture and the legend, and stays hidden in a saved scene."""

import json

import pytest

from graphviz_svm.files.scenes import Display, Saved, SceneFileError, decode, encode
from graphviz_svm.lessons.staging import staged
from graphviz_svm.scene.scene import Scene
from tests.student import look_alike, pixels


def offered(window):
    window.layers_menu.aboutToShow.emit()
    return [name for name, switch in window.layers_menu.switches.items() if switch.isVisible()]


def test_each_layer_that_the_menu_offers_changes_the_picture(student):
    window, menu = student.window, student.window.layers_menu
    names, whole = offered(window), pixels(student.view)
    assert {"shading", "grid", "boundary", "widest-line", "your-line", "origin", "domain", "legend"} <= set(names)
    assert "truth" not in names
    for name in names:
        student.take_from(menu, menu.switches[name])
        assert window.workspace.display.hidden == {name}
        assert not look_alike(pixels(student.view), whole), name
        assert offered(window) == names
        student.take_from(menu, menu.show_all)
    assert look_alike(pixels(student.view), whole)


def test_a_hidden_line_has_no_legend_entry_and_cannot_be_dragged(student):
    pane, line = student.pane("line"), student.scene.line
    student.window.workspace.show(hidden=frozenset({"widest-line", "your-line"}))
    assert [key.text for key in pane.laid_out.keys] == ["+1", "−1", "widest's support vector"]
    student.drag(pane, line.place, (line.place[0] + 0.3, line.place[1] + 0.3))
    assert student.scene.line == line
    assert (
        student.window.files.open_scenes.snapshot(student.window.files.open_scenes.current).view.hidden
        == pane.workspace.display.hidden
    )


def test_hidden_layers_are_saved_and_a_lesson_can_set_them():
    data = encode(Saved(Scene(), Display(hidden=frozenset({"legend", "grid"}))))
    assert (json.loads(data)["version"], json.loads(data)["view"]["hidden"]) == (4, ["grid", "legend"])
    assert decode(data).view.hidden == {"legend", "grid"}
    with pytest.raises(SceneFileError, match="must be one of shading"):
        decode(data.replace(b'"grid"', b'"gird"'))
    first = staged({"example": "separable", "view": {"hidden": ["margins"]}}, None)
    assert staged({"model": {"C": 2}}, first).view.hidden == {"margins"}
    assert not staged({"view": {"hidden": []}}, first).view.hidden
