"""Whose points are shown: a view's example, the student's own, or none. And the way back after a zoom."""

import pytest

from graphviz_svm.runtime.open_scenes import OpenScene
from graphviz_svm.scene import edits, units
from graphviz_svm.scene.examples import with_dimension, with_family
from graphviz_svm.views import VIEWS
from graphviz_svm.views.draw.edits import clear, move_vertex
from graphviz_svm.views.draw.settings import OPENING, VERTICES
from graphviz_svm.views.feature import settings as feature
from graphviz_svm.window.guide import example_of
from tests.student import RIGHT
from tests.window.files.user import CLEAN, User

pytestmark = pytest.mark.calm


@pytest.fixture
def user(window, tmp_path):
    (user := User(window, tmp_path)).wait()
    return user


def test_playing_with_an_example_leaves_it_an_example(user):
    user.drag(user.pane("line"), user.scene.line.place, (2.0, 0.0))
    user.document.edit("C", lambda scene: edits.with_strength(scene, "C", 5))
    played = user.scene
    user.visit("plain")
    assert user.scene == example_of(VIEWS["plain"], 2)
    user.visit("explore")
    assert user.scene is played
    assert (user.window.isWindowModified(), user.window.close(), user.dialog) == (False, True, None)


@pytest.mark.parametrize("name", VIEWS)
def test_no_example_becomes_the_students_by_its_units_or_its_dimension(name):

    example = example_of(VIEWS[name], 2)
    for scene in (units.standardise(example), with_dimension(example, 1)):
        assert OpenScene(scene, "view", example).is_example
    for scene in (edits.flip_points(example, [0]), edits.set_aside(example, [0]), edits.remove_points(example, [0])):
        assert OpenScene(scene, "view", example).modified


def test_a_shape_made_by_hand_is_work_but_a_choice_is_not():
    moons, rings = example_of(VIEWS["draw"], 2), example_of(VIEWS["feature"], 2)
    moved = move_vertex(moons, 0, [-2.4, -1.7])
    bent = feature.WEIGHTS.set(feature.BUMPS.set(rings, [(1.0, 0.5)]), (1.0,))
    for scene, example in ((moved, moons), (units.standardise(moved), moons), (bent, rings)):
        assert OpenScene(scene, "view", example).modified
    for scene in (clear(moons), OPENING.set(moons, 0.3), with_family(moons, "xor")):
        assert not OpenScene(scene, "view", moons).modified
    for scene in (feature.with_hyperplane(rings, 0.3, 0.1), feature.with_place(rings, [1.0, 0.5])):
        assert not OpenScene(scene, "view", rings).modified


def test_a_drawn_boundary_outlasts_a_change_of_example_and_is_asked_about(user):
    user.visit("draw")
    example, pane = user.scene, user.pane("draw-curve")
    user.push(pane.controls["draw"])
    user.drag(pane, (-2.0, -1.0), (2.0, 1.0))
    drawn = user.scene
    assert (drawn.points, VERTICES.of(drawn) != VERTICES.of(example)) == (example.points, True)
    assert user.window.isWindowModified()
    user.choose(user.window.commands.undo)
    assert not user.window.isWindowModified()
    user.choose(user.window.commands.redo)
    user.visit("plain")
    user.push(user.window.tabs.heading.example_button)
    assert [work.scene for work in user.files.open_scenes.unsaved] == [drawn]
    assert not user.window.close()
    user.answer("Don’t Save")


def test_own_points_wait_through_other_examples_and_are_asked_about_once(user):
    back = user.window.tabs.heading.return_button
    user.add_point()
    mine = user.scene
    user.visit("plain")
    assert not back.isVisible()
    user.window.tabs.current.perform("show example")
    user.visit("lift")
    assert [work.scene for work in user.files.open_scenes.unsaved] == [mine]
    user.push(back)
    assert (user.scene, user.window.tabs.current.name, back.isVisible()) == (mine, "lift", False)
    user.push(user.window.tabs.heading.example_button)
    assert not user.window.close()
    assert f"You changed “{mine.title}” before you opened other points" in user.dialog.text()
    user.answer("Don’t Save")
    assert not user.window.isVisible()


def test_a_saved_example_is_the_students(user):
    user.save_as("kept")
    user.document.edit("C", lambda scene: edits.with_strength(scene, "C", 5))
    mine = user.scene
    user.visit("plain")
    assert (user.scene, user.window.isWindowModified()) == (mine, True)


def test_a_data_file_opens_in_the_plain_picture_and_stays(user):
    user.load(user.write(CLEAN))
    assert (user.window.tabs.current.name, user.scene.count) == ("plain", 4)
    user.visit("explore")
    assert (user.scene.count, user.window.close()) == (4, True)


def test_start_empty_gives_a_canvas_that_takes_clicks_and_undo_brings_the_points_back(user):
    before, pane = user.scene, user.pane("line")
    user.push(user.window.tabs.heading.blank_button)
    assert pane.notice.isVisible()
    user.click(pane, (0.0, -1.0))
    assert user.scene.count == 1
    for _ in range(2):
        user.choose(user.window.commands.undo)
    assert user.scene is before


def test_the_way_back_shows_only_after_a_zoom_or_a_pan(user):
    user.visit("plain")
    pane, workspace = user.pane("plain-svm"), user.window.workspace
    user.add_point(30, 30)
    user.wait()
    assert not pane.reset_zoom.isVisible()
    for move in (user.window.commands.zoom_out.trigger, lambda: user.drag(pane, (0, 0), (5, 5), RIGHT)):
        move()
        user.wait()
        assert user.pane("plain-hulls").reset_zoom.isVisible()
        user.push(pane.reset_zoom)
        assert workspace.camera.holds(user.scene.points.places).all()
        assert not pane.reset_zoom.isVisible()


def test_a_chapter_leads_with_two_views(user):
    texts = [entry.text().split("\t")[-1] for entry in user.entries(user.window.tabs.bar.buttons["plain"].menu())]
    assert texts[:4] == ["The plain picture", "The lift", "Going further", VIEWS["tune"].title]
