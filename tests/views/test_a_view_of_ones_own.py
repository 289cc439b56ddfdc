"""The folder `reach` and one registration are all that a new view takes."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from graphviz_svm.cli import main
from graphviz_svm.export.figure_layers import with_layers
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode
from graphviz_svm.lessons import opening
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.settings import Setting
from graphviz_svm.views import VIEWS, all_layers
from tests.student import scene_of
from tests.views.reach import LOCK, RADIUS, VIEW
from tests.window.files.user import User

SCENE = scene_of([[0.5, 0], [0, 2], [-3, 0], [0, -4]], [1, 1, -1, -1])
LESSON = """
format = "graphviz-svm lesson"
version = 1
title = "Reach"

[[step]]
title = "Take in three"
panes = ["reach-chart"]
controls = ["radius"]
scene.points = [[0.5, 0, 1], [0, 2, 1], [-3, 0, -1], [0, -4, -1]]
scene.reach.radius = 0.1
task = "There are {inside} inside. Make that three."
goal = "inside >= 3"
solution.reach.radius = 3.5
"""


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setitem(VIEWS, VIEW.name, VIEW)


@pytest.fixture
def user(registered, window, tmp_path):
    user = User(window, tmp_path)
    user.open(SCENE)
    user.visit("reach")
    return user


def radius_field(user):
    return user.window.tabs.sidebars["reach"].controls[RADIUS.key]


def test_its_handle_and_its_field_set_its_setting_and_its_quantity_follows(user):
    chart, steps = user.pane("reach-chart"), user.steps
    assert chart.caption.text == "Points inside: 1"
    user.drag(chart, np.array([1, 0.5]), np.array([3.5, 0.5]))
    assert RADIUS.of(user.scene) == pytest.approx(3.5, abs=0.02)
    assert (chart.caption.text, user.steps) == ("Points inside: 3", steps + 1)
    user.type(radius_field(user), "2,5")
    assert "Points inside: <b>2</b>" in user.window.tabs.sidebars["reach"].readout.label.text()
    user.type(radius_field(user), "11")
    assert RADIUS.of(user.scene) == 2.5
    assert user.window.status.text.text == "The radius must be from 0 to 10."


def test_it_is_saved_and_opened(user):
    user.type(radius_field(user), "3.5")
    path = user.save_as("mine")
    assert json.loads(path.read_bytes())["reach"] == {"radius": 3.5}
    user.visit("explore")
    user.open(SCENE)
    user.load(path)
    assert (user.window.tabs.current.name, user.pane("reach-chart").caption.text) == ("reach", "Points inside: 3")
    with pytest.raises(SceneFileError, match="from 0 to 10"):
        decode(path.read_bytes().replace(b'"radius": 3.5', b'"radius": 35').replace(b'"radius":3.5', b'"radius":35'))


def test_a_handout_locks_it(user):
    handout = Saved(replace(SCENE, handout=Handout(locked=frozenset({LOCK}))))
    user.open(decode(encode(handout)).scene)
    user.visit("reach")
    user.click(user.pane("reach-chart"), (5, 0.5))
    assert (RADIUS.of(user.scene), radius_field(user).isEnabled()) == (1, False)
    assert "The radius is locked" in user.window.status.text.text


def test_the_keyboard_drives_it(user):
    plot = user.pane("reach-chart").plot
    user.key(plot, Qt.Key.Key_L)
    for _ in range(6):
        user.key(plot, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert 2 < RADIUS.of(user.scene) < 3
    assert "Points inside: 2" in plot.accessibleDescription()


@pytest.mark.parametrize("name", ["reach", "reach-chart"])
def test_the_command_line_exports_it(registered, app, tmp_path, name):
    scene, figure = tmp_path / "mine.svmscene", tmp_path / "figure.svg"
    scene.write_bytes(encode(Saved(RADIUS.set(SCENE, 3.5))))
    assert main(["export", str(scene), "--view", name, "--output", str(figure)]) == 0
    assert "Points inside: 3" in figure.read_text("utf-8")


def test_a_figure_switches_a_layer_that_it_declares(monkeypatch):
    ring = Setting("reach.ring", False, "ring", label="Ring")
    view = replace(VIEW, panes=(replace(VIEW.panes[0], optional_layers={"ring": ring}),), settings=(RADIUS, ring))
    monkeypatch.setitem(VIEWS, view.name, view)
    figure = Figure("reach-chart", "png", Size(400, 300), show=frozenset({"ring"}))
    assert all_layers()["ring"] == "Ring"
    assert ring.of(with_layers(SceneSnapshot(SCENE), figure).scene)
    assert not ring.of(with_layers(SceneSnapshot(SCENE), replace(figure, show=frozenset())).scene)


def test_a_lesson_makes_a_goal_of_its_quantity(user, monkeypatch):
    # A lesson is first read in a child process, in which this view is not registered.
    monkeypatch.setattr(opening, "confined", lambda function, *arguments, **_: function(*arguments))
    user.load(user.write(LESSON, "reach.svmlesson"))
    player = user.window.lessons.dock.player
    assert (player.attempt.values["inside"], player.attempt.done) == (0, False)
    user.click(user.pane("reach-chart"), (3.5, 0.5))
    assert (player.attempt.values["inside"], player.attempt.done) == (3, True)
