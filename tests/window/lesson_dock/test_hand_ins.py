"""Hand-ins are marked, looked through and gone on with in the window."""

import msgspec
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from graphviz_svm.cli import main
from graphviz_svm.lessons.hand_in import decode_hand_in, encode_hand_in, load_hand_in
from graphviz_svm.lessons.reader import parse_lesson
from graphviz_svm.lessons.writer import student_copy
from graphviz_svm.window.lesson_dock.marks_window import MarksWindow
from tests.lessons.classroom import WEIGHED, hand_in

LESSON = parse_lesson(WEIGHED)
COPY = student_copy(LESSON).decode()


@pytest.fixture
def sent(tmp_path):
    (folder := tmp_path / "in").mkdir()
    work = hand_in(LESSON, "Ada", number="1.5", written="<b>Short</b> w", student_number="007")
    (path := folder / "ada.json").write_bytes(work)
    return path


def open_file(me, path):
    me.window.opener.open(path)
    me.wait()
    me.wait()


def test_a_teacher_marks_a_folder_and_looks_through_a_hand_in(me, load, sent, tmp_path, home):
    master, before = load(WEIGHED), sent.read_bytes()
    altered = decode_hand_in(hand_in(LESSON, "Bo", edits={0: {"points": [[9, 9, 1], [1, 1, -1]]}}))
    (sent.parent / "bo.svmhandin").write_bytes(
        encode_hand_in(msgspec.structs.replace(altered, steps=altered.steps[:1]))
    )
    (sent.parent / "cut.svmhandin").write_bytes(before[:300])
    me.push(me.page.mark_button)
    me.name_file(sent.parent)
    marks = me.window.findChild(MarksWindow)
    assert marks.summary.text() == "3 files: 1 marked, 1 to check, 1 damaged."
    marks.save_button.click()
    me.name_file(tmp_path / "window.csv")
    main(["mark", str(master), str(sent.parent), "--output", str(tmp_path / "command.csv")])
    assert (tmp_path / "window.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()

    marks.table.selectRow(0)
    assert not marks.open_button.isEnabled()
    marks.table.selectRow(1)
    assert "Step 2, written: <b>Short</b> w" in marks.details.toPlainText()
    marks.open_button.click()
    me.wait()
    me.wait()
    line = me.scene.line
    assert marks.isHidden()
    assert (line, me.view.context("line").concealed) == (LESSON.steps[0].solution.scene.line, True)
    me.shift("line", (1.5, 1.5))
    assert (me.scene.line, me.dock.help_button.isEnabled()) == (line, False)
    me.push(me.dock.next_button)
    fields = me.page.answer.field, me.page.writing.field
    assert (fields[0].text(), fields[1].toPlainText()) == ("1.5", "<b>Short</b> w")
    assert all(field.isReadOnly() for field in fields)
    assert (me.pane("plain-svm").caption.text, me.page.outcome.isHidden()) == ("", True)
    me.push(me.dock.next_button)
    me.push(me.page.choices[0])
    assert (me.attempt.picked, me.scene.model.rbf_gamma) == ([1], 0.5)

    open_file(me, sent.parent / "bo.svmhandin")
    assert (len(me.scene.points), "not as the homework set" in me.player.fault) == (2, True)
    me.skip_to(2)
    assert "did not begin" in me.player.fault
    me.push(me.dock.next_button)
    assert (me.page.mark_button.isVisible(), marks.isVisible()) == (True, True)
    assert (sent.read_bytes(), (home / "homework").exists()) == (before, False)


def test_a_student_goes_on_from_a_hand_in_and_loses_no_draft(me, load, sent, tmp_path, home):
    before = sent.read_bytes()
    (copy := tmp_path / "copy.svmlesson").write_text(COPY, "utf-8")
    open_file(me, sent)
    me.reply("Choose…")
    me.name_file(copy)
    assert (me.page.field.text(), me.page.number.text()) == ("Ada", "007")
    me.push(me.dock.next_button)
    assert (me.box, me.scene.line) == (None, LESSON.steps[0].solution.scene.line)
    assert me.view.context("line").concealed
    me.push(me.dock.next_button)
    me.page.writing.field.setFocus()
    QTest.keyClick(me.page.writing.field, Qt.Key.Key_End)
    QTest.keyClicks(me.page.writing.field, " is wide")

    for choice, kept in (("This Computer's", "<b>Short</b> w is wide"), ("The Hand-in's", "<b>Short</b> w")):
        open_file(me, sent)
        me.push(me.dock.next_button)
        assert "other answers than the hand-in in step 2." in me.box.text()
        me.reply(choice)
        assert me.player.draft.work_by_title["Measure the margin"].written == kept
    (backup,) = (home / "homework").glob("*.replaced-1")
    assert backup.name in me.box.text()
    assert load_hand_in(backup).steps[1].written == "<b>Short</b> w is wide"
    assert (decode_hand_in(me.player.draft.hand_in()).student_number, sent.read_bytes()) == ("007", before)


def test_a_student_number_is_needed_and_a_written_answer_is_kept_within_its_limit(me, load):
    load(COPY)
    me.enter("Your name", "Ada")
    assert (me.player, me.page.news.accessibleName()) == (None, "Type your student number too.")
    me.enter("Your student number", "12 34")
    me.skip_to(1)
    me.enter("Your answer", "2")
    assert not me.attempt.done
    me.page.writing.field.setPlainText("😀" * 5003)
    assert (me.attempt.done, "Shorten it by 3" in me.page.writing.warning.accessibleName()) == (True, True)
    kept = load_hand_in(me.player.draft.file.path)
    assert (kept.student_number, kept.steps[1].written) == ("1234", "😀" * 5000)
