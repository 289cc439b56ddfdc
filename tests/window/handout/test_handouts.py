import json
from dataclasses import replace
from pathlib import Path

import pytest

from graphviz_svm.cli import main
from graphviz_svm.files.scenes import Display, Saved, load_scene, save_scene
from graphviz_svm.scene import examples
from graphviz_svm.scene.handout import Handout
from graphviz_svm.views import all_controls
from graphviz_svm.window.handout.dialog import HIDDEN, LOCKED
from graphviz_svm.window.handout.presets import presets

SAMPLE = Path(__file__).parents[2] / "files" / "scenes" / "version-2.svmscene"
NOTE = "Is <b>w</b> < 1 & b > 0?\nSay why."


def fill_in(user):
    user.do(user.window.handouts.save_action)
    user.dialog.note.insertPlainText(NOTE)
    user.dialog.states["points"].button(LOCKED).click()
    user.dialog.states["kernel"].button(HIDDEN).click()
    user.dialog.accept_button.click()
    user.wait()


def open_handout(user, handout, tab="explore"):
    path = user.folder / "given.svmscene"
    save_scene(path, Saved(replace(examples.TEXTBOOK[0], handout=handout), Display(tab=tab)))
    user.load(path)
    return user.window.handouts.strip


def test_a_handout_is_a_copy_that_opens_with_its_note_and_restrictions(user):
    own = user.save_as("own")
    user.add_point()
    before = user.scene
    fill_in(user)
    user.name_file("given")
    assert (user.scene, user.files.open_scenes.current.file.path) == (before, own)
    assert user.window.isWindowModified()
    assert user.window.handouts.strip is None

    user.load(user.folder / "given.svmscene")
    strip, kernel = user.window.handouts.strip, user.window.tabs.sidebars["explore"].panels["kernel"].choice
    assert (strip.note.toPlainText(), strip.note.isVisible()) == (NOTE, True)
    assert strip.sentence.text == "Locked: the points. Hidden: 1 control."
    user.add_point()
    assert (user.scene.points, kernel.isVisible()) == (before.points, False)

    user.push(strip.lift_button)
    assert kernel.isVisible()
    assert strip.note.isVisible()
    user.do(user.window.commands.undo)
    assert not kernel.isVisible()
    user.do(user.window.commands.undo)
    assert kernel.isVisible()
    assert not strip.isVisible()


def test_the_lecturers_own_file_is_not_replaced_and_what_was_typed_is_kept(user):
    own = user.save_as("own")
    fill_in(user)
    user.name_file("own")
    assert "the scene that you are working on" in user.dialog.text()
    user.answer("Cancel")
    assert not load_scene(own).scene.handout
    user.do(user.window.handouts.save_action)
    assert user.dialog.handout == Handout(NOTE, frozenset({"kernel"}), frozenset({"points"}))


def test_after_a_failed_save_the_next_try_is_still_a_handout(user, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    fill_in(user)
    with monkeypatch.context() as patch:
        patch.setattr("graphviz_svm.window.handout.handouts.save_scene", full)
        user.name_file("first")
    user.answer("Save As…")
    user.name_file("second")
    assert load_scene(user.folder / "second.svmscene").scene.handout.note == NOTE
    assert user.files.open_scenes.current.file is None


def test_an_open_handout_can_be_edited_and_removed(user):
    strip = open_handout(user, Handout("Look.", locked=frozenset({"line"})))
    for preset in presets():
        user.push(strip.edit_button)
        user.pick(user.dialog.presets, preset.title)
        assert user.dialog.presets.currentText() == preset.title
        user.push(user.dialog.accept_button)
        assert user.scene.handout == Handout("Look.", preset.hidden, preset.locked)
    user.push(strip.edit_button)
    user.push(user.dialog.remove_button)
    assert not any((user.scene.handout, user.document.restriction, strip.isVisible()))


def test_a_long_note_scrolls_and_folds(user):
    strip = open_handout(user, Handout("word " * 20_000 + "\nthe end"))
    assert strip.height() < 160
    assert user.window.width() == 1366
    assert strip.note.toPlainText().endswith("the end")
    assert not strip.lift_button.isVisible()
    user.push(strip.fold)
    assert not strip.note.isVisible()
    user.push(strip.fold)
    assert strip.note.verticalScrollBar().isVisible()


def test_undo_returns_to_the_view_of_a_handout_without_tabs(user):
    open_handout(user, Handout(hidden=frozenset({"views"})), "map")
    user.open(examples.TEXTBOOK[1])
    user.visit("explore")
    user.do(user.window.commands.undo)
    assert user.window.tabs.current.name == "map"


def test_the_command_line_ignores_restrictions(app, tmp_path, capsys):
    assert main(["solve", str(SAMPLE), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["offset"] == pytest.approx(-2)
    assert main(["solve", str(SAMPLE), "--kernel", "rbf"]) == 0
    assert main(["export", str(SAMPLE), "--output", str(tmp_path / "figure.png")]) == 0
    assert (tmp_path / "figure.png").stat().st_size > 5000


def test_every_name_is_in_the_manual():
    page = (Path(__file__).parents[3] / "resources" / "manual" / "teaching.md").read_text("utf-8")
    assert [name for name in all_controls() if f"`{name}`" not in page] == []
