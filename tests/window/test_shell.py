"""The window as a new student finds it: chapters, one question, few controls, and an example for each view."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QPushButton, QSlider

from graphviz_svm.files.scenes import load_scene
from graphviz_svm.lessons.course import course
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.handout import Handout
from graphviz_svm.views import VIEWS
from graphviz_svm.widgets.canvas.legend import ROW, lay_out
from graphviz_svm.widgets.text.words import CaptionLabel
from graphviz_svm.window.guide import example_of
from tests.student import labels, scene_of
from tests.window.files.user import User

pytestmark = pytest.mark.calm
SAMPLES = Path(__file__).parents[1] / "files" / "scenes"


@pytest.fixture
def user(window, tmp_path):
    (user := User(window, tmp_path)).wait()
    return user


def shown(window, *kinds):
    found = (each for kind in kinds for each in window.findChildren(kind))
    return [each for each in found if each.isVisible() and not each.visibleRegion().isEmpty()]


def panes(window):
    return [name for name, pane in window.tabs.current.panes.items() if pane.isVisible()]


def cut_text(window):
    cut = [caption.text for caption in shown(window, CaptionLabel) if caption.clipped]
    for name in panes(window):
        legend = window.tabs.current.panes[name].legend
        texts = tuple(key.text for key in legend.keys)
        entries = lay_out(texts, (14,) * len(texts), legend.width() - 4, legend.height() // ROW)[1]
        cut += [entry.text for entry in entries if entry.text not in texts]
    return cut + [each.text() for each in shown(window, QAbstractButton) if each.text() and _squeezed(each)]


def _squeezed(button):
    if isinstance(button, QPushButton):  # Qt's own least width is generous
        return button.width() < button.fontMetrics().horizontalAdvance(button.text()) + 8
    return button.width() < button.minimumSizeHint().width() - 2


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_opens_calmly_on_its_example_and_fits_a_small_screen(user, name):
    window, view = user.window, VIEWS[name]
    window.resize(1024, 730)
    user.visit(name)
    assert (user.scene, user.steps, window.isWindowModified()) == (example_of(view, 2), 0, False)
    assert (set(panes(window)), window.tabs.heading.question.text) == (set(view.first), view.question)
    assert len(view.first) <= (3 if name == "explore" else 2)
    assert len(shown(window, QAbstractButton, QComboBox, QLineEdit, QSlider)) <= 30
    assert not any(window.tabs.current.panes[each].notice.isVisible() for each in view.first)
    assert any(entry.path.stem.endswith(view.lesson) for entry in course())
    for switch in (window.tabs.details, window.tabs.more, window.tabs.details, None):
        assert (window.size().toTuple(), cut_text(window)) == ((1024, 730), [])
        if switch:
            user.push(window.tabs.bar.switches[switch])
    assert panes(window) == list(view.pane_names)


def test_edited_points_stay_and_the_example_is_offered(user):
    button = user.window.tabs.heading.example_button
    user.visit("rules")
    assert not button.isVisible()
    user.add_point()
    mine = user.scene
    user.visit("stability")
    assert user.scene is mine
    user.push(button)
    assert (user.scene, button.isVisible()) == (example_of(VIEWS["stability"], 2), False)
    user.choose(user.window.commands.undo)
    assert (user.scene, button.isVisible()) == (mine, True)


def test_an_example_that_the_student_chose_stays(user):
    user.open(moons := examples.generated("moons"))
    user.visit("map")
    assert user.scene is moons


def test_the_examples_follow_a_switch_to_one_dimension(user):
    user.choose(user.window.commands.modes[1])
    user.visit("rules")
    assert user.scene == example_of(VIEWS["rules"], 1)


def test_the_link_opens_the_views_lesson_and_leaving_it_brings_the_calm_back(user):
    window = user.window
    user.visit("stability")
    user.push(window.tabs.heading.lesson_button)
    assert window.lessons.dock.player.path.stem.endswith(VIEWS["stability"].lesson)
    assert not window.tabs.heading.isVisible()
    user.do(window.lessons.leave)
    assert (set(panes(window)), window.workspace.display.details) == (set(VIEWS["stability"].first), False)
    assert window.tabs.key_controls["stability"].isVisible()


def test_the_slider_under_the_panes_sets_c_and_obeys_a_handout(user):
    user.choose(user.window.tabs.more)
    (slider,) = shown(user.window.tabs.key_controls["explore"], QSlider)
    slider.triggerAction(QSlider.SliderAction.SliderToMaximum)
    assert user.scene.C == 1e4
    user.open(replace(user.scene, handout=Handout(hidden=frozenset({"strength"}))))
    assert not slider.isVisible()


def test_nothing_moves_while_the_line_is_dragged_out_of_the_gap(user):
    def places():
        return [(pane.geometry(), pane.plot.area) for pane in user.panes if pane.isVisible()]

    before = places()
    user.drag(user.pane("line"), np.array(user.scene.line.place), np.array([2.0, 0.0]))
    assert user.frame.lines.wrong.any()
    assert places() == before


@pytest.mark.parametrize("name", ["version-1", "version-2"])
def test_a_scene_of_an_earlier_version_opens_on_all_that_it_showed(user, name):
    saved = load_scene(path := SAMPLES / f"{name}.svmscene")
    user.load(path)
    assert (user.scene, user.window.tabs.current.name) == (saved.scene, saved.view.tab)
    assert panes(user.window) == (
        [saved.view.enlarged] if saved.view.enlarged else list(VIEWS[saved.view.tab].pane_names)
    )
    assert user.window.workspace.display.details


def test_a_calm_scene_opens_calmly(user):
    path = user.save_as("calm")
    assert json.loads(path.read_bytes())["version"] == 4
    user.open(examples.generated("moons"))
    user.load(path)
    assert (panes(user.window), user.window.workspace.display.details) == (["line", "sheet", "svm"], False)


def test_the_sample_of_version_3_opens_whole(user):
    user.load(SAMPLES / "version-3.svmscene")
    assert (user.scene.model.best_offset, len(user.frame.rain[0].labels)) == (True, 100)
    assert (user.window.tabs.more.isChecked(), user.window.tabs.details.isChecked()) == (True, False)


@pytest.mark.parametrize(
    ("X", "fraction"),
    [
        ([[0, 0], [3, 0.5]], "2/3"),
        ([[0.1, 0], [2.35, 1]], "2/3"),
        ([[0, 0], [237 / 650, 1]], "0.667"),
        (np.arange(200).reshape(100, 2) / 10, "0.667"),
    ],
)
def test_fractions_are_for_typed_and_grid_placed_points(user, X, fraction):
    user.open(edits.with_model(scene_of(X, np.resize([1, -1], len(X))), hard=False))
    assert user.view.context().notation.result(2 / 3) == fraction


def test_points_out_of_view_are_counted(user):
    user.add_point(40, 0)
    user.wait()
    assert "1 point out of view" in labels(user.pane("line"))
