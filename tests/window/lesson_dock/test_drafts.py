"""A student's answers are never lost without a word, and are shown to nobody else."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from graphviz_svm.lessons.hand_in import load_hand_in
from graphviz_svm.lessons.homework import seed_of
from graphviz_svm.lessons.reader import parse_lesson
from graphviz_svm.lessons.writer import student_copy
from tests.lessons.classroom import HOMEWORK

TESTS = Path(__file__).parents[2]


@pytest.fixture
def begin(me, load):
    def begin(source=HOMEWORK, name="Ann", password=""):
        load(student_copy(parse_lesson(source)).decode())
        assert (me.page.field.text(), me.page.password.text()) == ("", "")
        me.page.password.setText(password)
        me.enter("Your name", name)

    return begin


def answer_two_steps(me):
    me.shift("line", (2, 2))
    me.push(me.dock.next_button)
    me.enter("Your answer", "1.25")


def drafts(home):
    return sorted((home / "homework").iterdir())


def test_another_homework_of_the_same_title_leaves_the_draft_alone(me, begin):
    begin()
    answer_two_steps(me)
    begin(HOMEWORK.replace("[3, 3, 1]", "[3, 4, 1]").replace("Measure the margin", "Another step"))
    assert "Those answers are kept" in me.box.text()
    me.reply("Start Afresh")
    assert me.player.done == [False, False, False]
    me.shift("line", (2, 2))
    me.window.lessons.restart.trigger()
    me.reply("Start Again")
    begin()
    assert (me.box, me.player.done, me.player.draft.work_by_title["Measure the margin"].number) == (
        None,
        [True, True, False],
        "1.25",
    )


def test_a_reissue_offers_the_answers_that_still_fit(me, begin):
    begin()
    answer_two_steps(me)
    begin(HOMEWORK.replace("[3, 3, 1]", "[3, 4, 1]"))
    assert "In 1 step the title and the points are the same" in me.box.text()
    me.reply("Copy Those Answers")
    assert (me.player.done, me.player.draft.work_by_title["Measure the margin"].number) == (
        [False, True, False],
        "1.25",
    )
    begin()
    assert me.player.done == [True, True, False]


def test_restart_asks_only_if_there_is_an_answer_to_lose(me, begin):
    begin()
    me.push(me.dock.restart_button)
    assert me.box is None
    me.shift("line", (2, 2))
    line = me.scene.line
    me.push(me.dock.restart_button)
    me.reply("Cancel")
    assert (me.scene.line, me.player.done[0]) == (line, True)


@pytest.mark.parametrize("part", ["file", "scene"])
def test_a_damaged_draft_is_told_of_and_kept(me, begin, home, part):
    begin()
    answer_two_steps(me)
    me.push(me.dock.close_button)
    (path,) = drafts(home)
    draft = json.loads(path.read_bytes())
    draft["steps"][0] = {"title": "Find the widest line", "scene": {"points": 1}}
    path.write_bytes(damaged := path.read_bytes()[:900] if part == "file" else json.dumps(draft).encode())
    begin()
    _, kept = drafts(home)
    assert ("cannot be read" in me.box.text(), str(kept) in me.box.text()) == (True, True)
    me.reply("OK")
    assert me.player.done == [False, part == "scene", False]
    if part == "file":
        assert kept.read_bytes() == damaged
    else:
        assert json.loads(kept.read_bytes())["steps"] == draft["steps"]


def test_damaged_progress_is_told_of_and_kept(me, home):
    (home / "lessons.json").write_text("{ cut")
    me.push(me.window.lessons.button)
    assert "Your progress in the lessons cannot be read" in me.box.text()
    assert (home / "lessons.json.damaged-1").read_text() == "{ cut"


@pytest.mark.parametrize("ending", ["room again", "hand-in", "given up"])
def test_on_a_full_disk_nothing_says_kept_and_closing_asks(me, begin, home, tmp_path, monkeypatch, ending):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    begin()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        answer_two_steps(me)
        assert (me.page.answer.verdict.isVisible(), me.page.unkept.isVisible()) == (False, True)
        assert "The disk is full" in me.page.unkept.accessibleName()
        assert not me.window.close()
        assert "could not keep your answers" in me.box.text()
        me.reply({"room again": "Cancel", "hand-in": "Save", "given up": "Don’t Save"}[ending])
    (path,) = drafts(home)
    if ending == "room again":
        assert me.window.close()
    elif ending == "hand-in":
        me.name_file(path := tmp_path / "sent.svmhandin")
    assert not me.window.isVisible()
    assert [work.number for work in load_hand_in(path).steps] == ([""] if ending == "given up" else ["", "1.25"])


def test_the_next_student_sees_no_name_and_a_password_keeps_them_from_the_answers(me, begin, home):
    begin()
    answer_two_steps(me)
    begin(password="sesame")  # which now guards the answers that had none
    assert me.player.done == [True, True, False]
    for guess, reply in (("Sesame", "Try Again"), ("", "Start Afresh")):
        begin(password=guess)
        assert (me.player, "another password" in me.box.text()) == (None, True)
        me.reply(reply)
    assert me.player.done == [False, False, False]
    begin(name=" ANN", password="sesame")
    assert me.player.done == [True, True, False]
    assert json.loads((home / "lessons.json").read_bytes()).keys() == {"edition", "last", "lessons"}


def test_a_released_draft_opens_whole_with_the_points_that_it_had(me, load, home):
    shutil.copytree(TESTS / "window" / "files" / "released-home" / "homework", home / "homework")
    load((TESTS / "lessons" / "version-2-copy.svmlesson").read_text("utf-8"))
    me.page.field.setText("Zoë Ode")
    me.push(me.dock.next_button)
    assert (me.box, me.player.done, list(me.scene.hyperplane.place)) == (None, [True, True], [2, 2])
    me.push(me.dock.next_button)
    assert (me.box, me.page.answer.field.text()) == (None, "12.5")
    (path,) = drafts(home)
    assert (load_hand_in(path).version, load_hand_in(path).seed) == (2, seed_of(me.player.lesson, "Zoë Ode"))
