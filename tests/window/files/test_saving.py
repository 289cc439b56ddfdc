import errno
import json
import os
import random
from threading import Event

import pytest

from graphviz_svm.files.scenes import Display, Saved, encode, load_scene, save_scene
from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Scene
from tests.window.files.user import CLEAN


def test_a_scene_and_its_view_come_back(user):
    view = Display(Box(-2, -1, 3, 4), 0.4, True, (-3, 2), "objective", more=True, details=True)
    user.window.tabs.restore_display(view)
    user.add_point()
    assert user.title == "Separable* — graphviz-svm"
    scene, path = user.scene, user.save_as("lecture")
    assert (load_scene(path), user.title) == ((scene, view), "lecture.svmscene — graphviz-svm")
    user.window.start_blank()
    user.window.tabs.restore_display(Display(enlarged="line"))
    user.do(user.entries(user.files.recent_menu)[0])
    assert (user.scene, user.window.tabs.saved_display()) == (scene, view)
    assert [pane.isVisible() for pane in user.view.panes.values()] == [False, False, False, True]


def test_the_mark_follows_undo(user):
    path = user.save_as("a")
    user.add_point()
    user.do(user.files.save)
    assert (user.dialog, load_scene(path).scene.count, user.window.isWindowModified()) == (None, 25, False)
    user.document.undo()
    assert user.window.isWindowModified()
    user.document.redo()
    assert not user.window.isWindowModified()


@pytest.mark.parametrize("other", ["example", "new", "import", "edit"])
def test_a_file_follows_its_own_picture_through_undo(user, other):
    user.open(examples.TEXTBOOK[0])
    user.add_point()
    path = user.save_as("a")
    {
        "example": lambda: user.open(examples.TEXTBOOK[0]),
        "new": user.window.start_blank,
        "import": lambda: user.load(user.write(CLEAN)),
        "edit": lambda: user.document.edit("Replace", lambda _: Scene(), anew=True),
    }[other]()
    second = user.scene
    user.do(user.files.save)
    user.name_file("b")
    user.document.undo()
    user.add_point(1, 1)
    user.do(user.files.save)
    assert (load_scene(path).scene.count, load_scene(user.folder / "b.svmscene").scene) == (5, second)


def test_a_picture_loses_its_file_to_one_that_is_saved_over_it(user):
    path = user.save_as("a")
    user.open(examples.TEXTBOOK[0])
    user.save_as("a")
    user.document.undo()
    assert user.title == "Separable* — graphviz-svm"
    user.do(user.files.save)
    user.name_file("b")
    assert load_scene(path).scene == examples.TEXTBOOK[0]


def test_a_file_that_changed_elsewhere_is_not_overwritten_unasked(user):
    path = user.save_as("a")
    save_scene(path, Saved(examples.TEXTBOOK[0]))
    user.do(user.files.save)
    assert "changed by another window" in user.dialog.text()
    assert load_scene(path).scene.count == 3
    user.answer("Replace")
    assert load_scene(path).scene == user.scene


def test_a_full_disk_keeps_the_old_file_and_the_window(user, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = user.save_as("a")
    old = path.read_bytes()
    user.add_point()
    user.window.close()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        user.answer("Save")
    assert "The disk is full" in user.dialog.text()
    assert (path.read_bytes(), user.window.isVisible(), user.window.isWindowModified()) == (old, True, True)
    user.answer("Save As…")
    user.name_file("b")
    assert (load_scene(user.folder / "b.svmscene").scene.count, user.window.isVisible()) == (25, False)


def test_edits_during_a_save_stay_unsaved_and_closing_waits(user, monkeypatch):
    path, go_on = user.save_as("a"), Event()
    monkeypatch.setattr(
        "graphviz_svm.window.files.scene_files.save_scene", lambda *both: go_on.wait(20) and save_scene(*both)
    )
    for x in (1, 2):
        user.add_point(x)
        user.files.save.trigger()
    user.add_point(3)
    assert (user.window.close(), user.dialog) == (False, None)
    go_on.set()
    user.wait()
    user.wait()
    assert load_scene(path).scene.count == 26
    assert "Save “a.svmscene” before closing?" in user.dialog.text()


def test_closing_asks_only_about_changes(user):
    user.add_point()
    assert not user.window.close()
    user.answer("Cancel")
    assert not user.window.close()
    user.answer("Save")
    user.dialog.reject()
    user.wait()
    assert user.window.isVisible()
    user.document.undo()
    assert user.window.close()


def test_points_left_behind_are_asked_about_but_a_played_with_example_is_not(user):
    user.document.edit("C", lambda scene: edits.with_strength(scene, "C", 5))
    user.document.edit("1-D", lambda scene: examples.with_dimension(scene, 1))
    user.open(Scene())
    user.add_point(7, 8)
    user.open(examples.TEXTBOOK[0])
    user.add_point()
    user.document.history.clear()
    assert [action.text() for action in user.entries(user.files.unsaved_menu)] == ["Untitled (1 point)"]
    user.window.close()
    assert "Save your 2 scenes before closing?\n\n“Three points”\n“Untitled”" in user.dialog.text()
    user.answer("Save All")
    user.name_file("three")
    assert load_scene(user.folder / "three.svmscene").scene.count == 4
    user.name_file("mine")
    assert load_scene(user.folder / "mine.svmscene").scene.points.places.tolist() == [[7, 8]]
    assert not user.window.isVisible()


def test_the_recent_list_is_short_and_survives_damage(user, home):
    recent = user.files.recent
    for damage in ("[1, ", "{}", "[null]"):
        (home / "recent.json").write_text(damage)
        assert recent.paths == []
    for number in (*range(12), 5):
        recent.add(user.folder / str(number))
    assert [path.name for path in recent.paths] == ["5", "11", "10", "9", "8", "7", "6", "4", "3", "2"]
    user.do(user.entries(user.files.recent_menu)[0])
    assert ("Cannot open" in user.dialog.text(), recent.paths[0].name) == (True, "11")


@pytest.mark.parametrize("seed", range(8))
def test_extreme_files_do_not_trouble_the_window(user, seed):
    """The window's fixture fails on any exception."""
    pick = random.Random(seed).choice

    def number():
        return pick([0, 1, -2, 1e-9, 5e-324, 1e-100, 1e100, -1e100])

    def ends():
        return sorted([number(), number()])

    def size():
        return pick([1, 5e-324, 1.7e308])

    file = json.loads(encode(Saved(examples.TEXTBOOK[1])))
    changes = {
        "origin": ends(),
        "line": {"through": ends(), "normal": [number(), 1], "threshold": number()},
        "domain": {"x": ends(), "y": ends(), "locked": pick([True, False])},
        "view": {"camera": {"x": ends(), "y": ends()}, "explore": {"offsets": ends()}},
        "points": [[number(), number(), pick([1, -1])] for _ in range(pick([0, 1, 2, 5]))],
        "model": {
            "kernel": pick(["linear", "poly", "rbf"]),
            "poly": {"degree": 10, "gamma": size(), "coef0": size()},
            "rbf": {"gamma": size()},
            "value": pick([1e-100, 1, 1e100]),
            "hard_margin": pick([True, False]),
            "offset": pick([None, number()]),
        },
    }
    file |= {key: value for key, value in changes.items() if pick([True, False])} | {"dimension": pick([1, 2])}
    user.load(user.write(json.dumps(file), "extreme.svmscene"))
    user.window.grab()
    assert (user.title, len(user.scene.points)) == ("extreme.svmscene — graphviz-svm", len(file["points"]))


def test_closing_during_an_export_asks_first(user, monkeypatch):
    window, release = user.window, Event()

    def press(text):
        next(button for button in user.dialog.buttons() if button.text() == text).click()

    monkeypatch.setattr("graphviz_svm.export.points_csv.points_csv", lambda *_: release.wait(20) and b"x")
    window.exporter.save_points(user.folder / "points.csv")
    assert not window.close()
    assert "“points.csv” has not finished" in user.dialog.text()
    press("Keep Exporting")
    release.set()
    user.wait()
    assert (window.isVisible(), (user.folder / "points.csv").read_bytes()) == (True, b"x")

    release.clear()
    window.exporter.save_points(user.folder / "again.csv")
    assert not window.close()
    press("Close Anyway")
    release.set()
    user.wait()
    assert not window.isVisible()
