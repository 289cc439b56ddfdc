import re

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox

from graphviz_svm import solve
from graphviz_svm.lessons.attempt import Attempt
from graphviz_svm.lessons.course import course
from graphviz_svm.lessons.progress import LessonProgress
from graphviz_svm.marks.context import Tool
from graphviz_svm.paths import resource
from graphviz_svm.scene import edits, examples
from tests.student import LEFT, PLAIN
from tests.window.lesson_dock.learner import MOVES

EXAMPLE = re.search(r"```toml\n(.*?)```", resource("manual", "writing-lessons.md").read_text("utf-8"), re.DOTALL)[1]


@pytest.fixture
def load(me, tmp_path):
    def load(text=EXAMPLE):
        (path := tmp_path / "mine.svmlesson").write_text(text, "utf-8")
        me.window.opener.open(path)
        me.wait()
        return path

    return load


def own_work(me):
    me.window.document.edit("Add point", lambda scene: edits.add_points(scene, np.array([[3.0, 2.0]]), 1))
    return me.scene


def test_own_work_its_history_and_the_controls_come_back(me):
    window, open_scenes, mine = me.window, me.window.files.open_scenes, own_work(me)
    me.visit("solutions")
    window.workspace.zoom(2)
    window.workspace.set_tool(Tool.FLIP)
    camera, widths = window.workspace.camera, window.tabs.sizes()
    me.take(1)
    assert not window.commands.undo.isEnabled()
    MOVES["Separate the classes"](me)
    assert window.commands.undo.isEnabled()
    for _ in range(3):
        window.document.undo()
    assert me.scene.line == me.player.step.start.scene.line
    assert [work.scene for work in open_scenes.unsaved] == [mine]  # so it is autosaved too
    assert not window.isWindowModified()
    assert not window.tabs.bar.isVisible()

    me.push(me.dock.close_button)
    assert me.scene is mine
    assert (window.tabs.current.name, window.workspace.camera, window.workspace.tool) == (
        "solutions",
        camera,
        Tool.FLIP,
    )
    assert (window.tabs.sizes(), window.tabs.bar.isVisible(), me.dock.isVisible()) == (widths, True, False)
    assert window.tabs.sidebars["solutions"].isVisible()
    assert not window.document.restriction
    assert all(pane.isVisible() for pane in me.visit("explore").panes.values())
    assert (open_scenes.left_behind, window.commands.undo.text()) == ([], "Undo Add point")
    me.choose(window.commands.undo)
    assert me.scene.count == mine.count - 1


def test_opening_something_ends_the_lesson_and_loses_nothing(me):
    mine = own_work(me)
    me.take(2)
    me.open(examples.generated("moons"))
    assert (me.player, me.dock.isVisible(), me.scene.title) == (None, False, "Moons")
    assert [work.scene for work in me.window.files.open_scenes.left_behind] == [mine]
    me.window.document.undo()
    assert me.scene is mine


@pytest.mark.parametrize("has_work", [False, True])
def test_closing_asks_only_about_the_students_own_work(me, has_work):
    mine = own_work(me) if has_work else None
    me.take(1)
    MOVES["Separate the classes"](me)
    assert me.window.files.closer.may_close() != has_work
    if has_work:
        assert me.scene is mine
        me.window.findChild(QMessageBox).reject()


def test_a_step_carries_on_from_the_student_or_else_from_the_solution(me, load):
    load(EXAMPLE.replace('panes = ["svm"]', ""))
    me.enter("line", "x + y = 4.02")
    line = me.scene.line
    me.push(me.dock.next_button)
    assert (me.scene.line, me.scene.model.hard) == (line, True)
    me.push(me.dock.back_button)
    assert not me.attempt.done
    me.push(me.dock.next_button)
    assert me.scene.line.place == (2, 2)


def test_a_carried_scene_that_meets_the_next_goal_is_replaced(me, load):
    load(EXAMPLE.replace("svm_margin < 1.4", "margin_kept < 99.9 %"))
    me.enter("line", "x + y = 4.05")
    me.push(me.dock.next_button)
    me.answer()
    assert (me.player.index, me.attempt.done, me.scene.line.place) == (1, False, (2, 2))


def test_the_gauge_is_live_but_a_goal_counts_only_on_release(me, load):
    load(EXAMPLE.replace('95 %"', '60 %"'))
    pane, (gauge,) = me.pane("line"), me.page.gauges
    start = gauge.value(), me.page.text.accessibleName()
    me.press(pane, (1.5, 1.5))
    me.move(pane, (2, 1.5))
    me.wait()
    assert (gauge.met, me.attempt.done) == (True, False)
    me.release(pane, (1.7, 1.5))
    assert start[0] < gauge.value() < 100
    assert me.page.text.accessibleName() != start[1]
    assert not me.attempt.done


def test_a_prediction_comes_first_and_the_explanation_stays_true(me, load):
    load()
    me.skip_to(1)
    me.move_point("svm", 1, (3, 1))
    assert me.scene.points == me.player.step.start.scene.points
    assert "prediction" in me.window.status.text.text
    me.answer()
    me.move_point("svm", 1, (3, 1))
    assert me.attempt.values["objective_excess"] == pytest.approx(0, abs=1e-9)
    said = me.page.explanation.accessibleName()
    me.choose(me.window.commands.undo)
    assert (me.attempt.done, me.page.gauges[0].met, me.page.explanation.accessibleName()) == (True, False, said)


def test_hints_then_the_solution_then_restart(me):
    me.take(2)
    for hint in me.page.hints:
        assert hint.isHidden()
        me.push(me.dock.help_button)
        assert hint.isVisible()
    assert me.dock.help_button.text() == "Show me"
    me.push(me.dock.help_button)
    assert (me.attempt.done, me.scene.count) == (True, 3)
    me.push(me.dock.restart_button)
    assert (me.attempt.done, me.scene.count, me.player.done[0]) == (False, 8, True)
    me.window.lessons.restart.trigger()
    assert not any(me.player.done)


def test_progress_is_kept_and_resumed_by_keyboard(me, home):
    def key(*keys):
        QTest.keyClick(QApplication.focusWidget(), *keys)
        me.wait()

    me.take(2)
    key(Qt.Key.Key_F8)
    key(Qt.Key.Key_F8)
    for _ in range(3):
        key(Qt.Key.Key_Tab)
    key(Qt.Key.Key_Space)
    assert (me.attempt.done, me.dock.next_button.hasFocus()) == (True, True)
    assert all(button.accessibleName() for button in me.dock.findChildren(QAbstractButton) if button.isVisible())
    assert "0.4" in me.page.findChildren(type(me.page.text))[2].accessibleName()
    assert LessonProgress(home / "lessons.json").done("support-vectors", course()[1].steps) == [False, False, True]
    key(Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    assert "1 of 3 steps done" in me.page.cards[1].accessibleDescription()
    key(Qt.Key.Key_Return)
    assert (me.player.path, me.player.index) == (course()[1].path, 0)


def test_a_folder_that_cannot_be_written_stops_no_lesson(me, home):
    (home / "lessons.json").mkdir()
    me.take(1)
    assert "progress will be forgotten" in me.window.status.text.text
    MOVES["Separate the classes"](me)
    assert me.player.done[0]


def test_a_dropped_lesson_shows_markup_as_text(me, tmp_path):
    words = "<img src=x><a href=y>link</a> &amp;"
    (path := tmp_path / "dropped.txt").write_text(EXAMPLE.replace("Your line separates", words), "utf-16")
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)])
    me.window.dropEvent(QDropEvent(QPointF(99, 99), Qt.DropAction.CopyAction, mime, LEFT, PLAIN))
    me.wait()
    assert me.page.text.accessibleName() == f"{words} the classes, with a margin of 0.5."
    assert me.window.files.recent.paths == [path]
    me.skip_to(1)
    me.push(me.dock.next_button)
    assert "0 of 2 steps done" in me.page.summary.accessibleName()


def test_a_faulty_lesson_leaves_the_present_one_alone(me, load):
    me.take(1)
    player = me.player
    load(EXAMPLE.replace("svm_margin <", "svm_margn <"))
    box = me.window.findChild(QMessageBox)
    assert "Step 2, “Move a point”: in `goal`" in box.text()
    assert me.player is player
    box.reject()


def test_the_panes_keep_their_room_and_large_type_keeps_the_place(me):
    me.take(3)
    me.answer()
    assert me.pane("plain-svm").width() > 900
    assert me.window.size().toTuple() == (1366, 730)
    height, width, attempt = me.page.text.height(), me.dock.width(), me.attempt
    me.window.lessons.set_large(True)
    me.wait()
    assert me.page.text.height() > 1.15 * height  # the type goes by the screen, and is at least 17 px for 14
    assert (me.attempt, me.page.task.isVisible(), me.window.size().toTuple()) == (attempt, True, (1366, 730))
    assert width < me.dock.width() < me.pane("plain-svm").width() / 2


def test_a_step_with_the_best_offset_is_never_judged_at_another(me, load, monkeypatch):
    judged, take = [], Attempt.take
    monkeypatch.setattr(Attempt, "take", lambda *given: (judged.append(given[1]), take(*given)))
    load(
        EXAMPLE[: EXAMPLE.index("[[step]]")]
        + """[[step]]
        title = "Too much"
        panes = ["svm"]
        controls = ["strength"]
        best_offset = true
        scene.points = [[-2.5, -1], [-2, -1], [-1.5, -1], [1, 1], [1.4, 1], [1.8, 1], [2.2, 1], [2.6, 1], [3, 1]]
        scene.model.lambda = 0.05
        task = "Raise it."
        goal = "misclassified >= 3"
        """
    )
    me.enter("λ", "10")
    standard = solve(*me.scene.sample, lam=10)
    assert (me.attempt.done, me.attempt.explained["offset"]) == (True, pytest.approx(standard.offset))
    me.choose(me.window.commands.undo)
    assert me.frame.svms.fixed.offset == pytest.approx(0.2)
    assert {0.05, 10} <= {values["lambda"] for values in judged}
    assert max(values.get("objective_excess", 0) for values in judged) < 1e-9
