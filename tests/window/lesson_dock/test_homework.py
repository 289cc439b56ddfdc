from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from graphviz_svm.files.scenes import Saved, decode, encode
from graphviz_svm.lessons import pointing
from graphviz_svm.lessons.marking import mark_file
from graphviz_svm.lessons.reader import load_lesson, parse_lesson
from graphviz_svm.lessons.writer import student_copy
from graphviz_svm.marks.shapes import Fitted, Label
from graphviz_svm.scene.handout import Handout
from graphviz_svm.window.handout.dialog import HandoutDialog
from tests.lessons.classroom import HOMEWORK
from tests.student import labels

AS_A_LESSON = HOMEWORK.replace("homework = true", "").replace('"name"', "1")


def concealed(me):
    return me.view.context("line").concealed


def save_as(me, button, path):
    me.push(button)
    me.name_file(path)


def test_a_homework_is_set_done_over_two_sittings_and_marked(me, load, tmp_path):
    master, copy, sent = load(HOMEWORK), tmp_path / "copy.svmlesson", tmp_path / "sent.svmhandin"
    save_as(me, me.page.copy_button, master)
    assert ("is the homework itself" in me.box.text(), master.read_text("utf-8")) == (True, HOMEWORK)
    me.reply("Cancel")
    save_as(me, me.page.copy_button, copy)
    load(copy.read_text("utf-8"), copy.name)
    me.push(me.dock.next_button)
    assert (me.player, me.page.news.accessibleName()) == (None, "Type your name first.")
    me.enter("Your name", "Student A")

    assert (concealed(me), me.page.gauges, me.dock.help_button.isEnabled()) == (True, [], False)
    me.shift("line", (2, 2))
    me.turn("line", (0.7071, 0.7071))
    assert (me.player.done, concealed(me), me.page.outcome.isHidden()) == ([True, False, False], True, True)
    line = me.scene.line
    me.push(me.dock.next_button)
    points, number = me.scene.points, f"{1 / me.window.tabs.current.frame.solved.margin:.3f}"
    me.enter("Your answer", number)
    me.push(me.dock.close_button)

    load(copy.read_text("utf-8"), "downloaded again.svmlesson")
    me.enter("Your name", "Student A")
    assert (me.player.index, me.player.draft.name) == (2, "Student A")
    for choice in me.page.choices:
        me.push(choice)
    assert [choice.accessibleDescription() for choice in me.page.choices] == ["", "Your answer"]
    me.enter("gamma", "0.5")
    assert me.attempt.done
    me.enter("gamma", "90")
    me.push(me.dock.next_button)
    (undone,) = me.page.cards
    me.push(undone)
    me.enter("gamma", "0.5")
    me.push(me.dock.back_button)
    assert (me.scene.points, me.page.answer.field.text()) == (points, number)
    me.push(me.dock.back_button)
    assert me.scene.line == line
    me.skip_to(2)
    me.push(me.dock.next_button)
    assert me.page.cards == []
    save_as(me, me.dock.next_button, sent)
    row = mark_file(load_lesson(master), sent, "")
    assert (row.name, row.status, row.notes, sum(row.marks.values())) == ("Student A", "marked", [], 4)

    load(copy.read_text("utf-8"), copy.name)
    me.enter("Your name", "Student B")
    me.skip_to(1)
    assert (me.scene.points != points, any(me.player.done)) == (True, False)
    me.window.opener.open(sent)
    me.wait()
    assert me.page.field.text() == "Student A"
    me.push(me.dock.close_button)
    me.window.opener.open(sent)
    me.wait()
    assert "is a hand-in" in me.window.findChild(QMessageBox).text()


def test_work_that_cannot_be_written_is_kept_until_the_end(me, load, home):
    (home / "homework").touch()
    for _ in range(2):
        load(student_copy(parse_lesson(HOMEWORK)).decode())
        me.enter("Your name", "A")
        if not me.player.index:
            me.shift("line", (2, 2))
    assert me.player.done == [True, False, False]
    me.push(me.dock.back_button)
    me.push(me.dock.restart_button)
    me.reply("Start Again")
    assert (me.scene.line, any(me.player.done)) == (me.player.step.start.scene.line, False)


def test_in_a_lesson_the_answer_shows_once_it_is_found_and_a_number_is_checked(me, load):
    load(AS_A_LESSON)
    switch, pane = me.window.presenter.hide_answer, me.pane("line")
    assert (concealed(me), switch.isEnabled(), pane.caption.text) == (True, False, "The answer is hidden.")
    me.push(me.dock.help_button)
    assert (me.attempt.done, concealed(me), switch.isEnabled()) == (True, False, True)
    me.push(me.dock.next_button)
    for typed, said in (("wide", "is not a number"), ("99", "It is not 99.")):
        me.enter("Your answer", typed)
        assert said in me.page.answer.verdict.accessibleName()
        assert (me.attempt.done, me.pane("plain-svm").caption.text) == (False, "")
    me.push(me.dock.help_button)
    assert float(me.page.answer.field.text()) == pytest.approx(me.attempt.values["norm"], rel=0.01)
    assert (me.player.done[1], me.page.explanation.isVisible()) == (True, True)
    assert "support vectors" in me.pane("plain-svm").caption.text


def test_pointers_follow_what_they_name_and_layers_wait(me, load):
    def drawn():
        pane = me.pane("line")
        marks = [part for mark in pane.picture.marks if isinstance(mark, Fitted) for part in mark.parts(pane.mapping)]
        ours = [mark for mark in marks if isinstance(mark, Label) and mark.colour == pointing.INK.colour]
        return {label.text: pane.mapping.place(label.places) for label in ours if label.text in labels(pane)}

    pointers = """reveal = ["widest-line"]
    pointers = [
        { ruler = ["point 1", "your line"], label = "{length} <b>" },
        { at = "mistakes", label = "{wrong_side} wrong" },
        { dot = [2, "widest_margin"], label = "found", when = "done" },
    ]"""
    load(AS_A_LESSON.replace("hide_answer = true", pointers))
    assert list(drawn()) == ["1.5 <b>"]
    assert drawn()["1.5 <b>"] == pytest.approx((2.25, 3), abs=0.1)
    assert "widest line" not in [key.text for key in me.pane("line").laid_out.keys]
    me.shift("line", (3.5, 1.5))
    ruler, wrong = drawn()
    assert (float(ruler.split()[0]), wrong) == (pytest.approx(0.5, abs=0.02), "1 wrong")
    me.push(me.dock.help_button)
    assert list(drawn()) == ["1.41 <b>", "found"]
    assert drawn()["found"] == pytest.approx((2, 1.41), abs=0.1)
    assert me.page.text.accessibleDescription() == "Labelled in the picture: <b>; 0 wrong; found."
    assert "widest line" in [key.text for key in me.pane("line").laid_out.keys]
    me.push(me.dock.close_button)
    assert (drawn(), me.window.workspace.display.hidden) == ({}, frozenset())


def test_a_handout_keeps_the_answer_hidden_until_it_is_lifted(me):
    window = me.window
    dialog = HandoutDialog(window, Handout(), saving=True)
    dialog.hide_answer.setChecked(True)
    data = encode(Saved(replace(me.scene, handout=dialog.handout)))
    assert b'"version": 4' in data
    me.open(decode(data).scene)
    curtain, commands = window.presenter.answers.curtains["sheet"], window.exporter.copy_actions
    me.push(curtain)
    assert (curtain.drawn, concealed(me), window.presenter.hide_answer.isEnabled()) == (True, True, False)
    assert not any(command.isVisible() for command in commands)
    me.push(window.handouts.strip.lift_button)
    assert (curtain.drawn, concealed(me), commands[0].isVisible()) == (False, False, True)
