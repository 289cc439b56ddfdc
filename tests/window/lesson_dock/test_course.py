import pytest

from graphviz_svm.files.scenes import encode
from graphviz_svm.lessons import pointing
from graphviz_svm.lessons.course import course
from graphviz_svm.lessons.homework import own_scene
from tests.window.lesson_dock.learner import MOVES


@pytest.fixture
def pointed(monkeypatch):
    """The pointers that have found their targets in view, and drawn them."""
    drawn = set()

    def watched(draw):
        def watch(mapping, pointer, found, values):
            spots = [pointing._spots(mapping, each) for each in found]
            marks = list(draw(mapping, pointer, found, values))
            if marks and all(len(each) and mapping.holds(each).all() for each in spots):
                drawn.add(pointer)
            return marks

        return watch

    for name in ("_single", "_between"):
        monkeypatch.setattr(pointing, name, watched(getattr(pointing, name)))
    return drawn


@pytest.mark.parametrize("entry", course(), ids=lambda entry: entry.path.stem)
def test_a_student_plays_the_lesson_to_its_end(me, pointed, entry):
    me.take(entry.number)
    open_scenes = me.window.files.open_scenes
    for title in entry.steps:
        step, panes = me.player.step, me.window.tabs.current.panes
        assert (step.title, me.attempt.done, me.dock.next_button.text()) == (title, False, "Skip ▸")
        assert me.page.outcome.isHidden()
        assert "—" not in me.page.text.accessibleName()
        if step.goal:
            assert all(condition.quantity in me.attempt.values for condition in step.goal)
            assert not step.reached(me.attempt.values), title
        if step.choices:
            wrong = [choice.correct for choice in step.choices].index(False)
            me.push(me.page.choices[wrong])
            assert me.page.feedback[wrong].isVisible()
            assert not me.attempt.answered
            me.answer()
        elif step.answer:
            me.answer()
        assert {name for name, pane in panes.items() if pane.isVisible()} == set(step.panes)
        if step.goal:
            assert not me.attempt.done, title
            start = open_scenes.snapshot(open_scenes.current)
            MOVES[title](me)
            if me.scene.identity is start.scene.identity:  # marking would take no honest move for an alteration
                own_scene(encode(open_scenes.snapshot(open_scenes.current)), step, start)
            assert all(gauge.met and gauge.value() == 100 for gauge in me.page.gauges), title
        assert me.attempt.done, title
        assert me.page.explanation.isVisible()
        assert "—" not in me.page.explanation.accessibleName()
        assert pointed >= set(step.pointers), title
        if title == "One sample proves little":
            errors = [me.attempt.values[f"mean_{rival}_error"] for rival in ("best", "widest", "random")]
            assert errors == sorted(errors)
        elif title == "Put it to the test":
            assert me.attempt.values["largest_deviation"] < me.attempt.values["bound"] / 5 < 0.2
        elif title == "A promise for nearly every sample":
            assert me.attempt.values["largest_deviation"] < 0.1
        done = me.player.done
        me.push(me.dock.next_button)
    assert all(done)
    if entry is course()[-1]:
        assert (me.player, len(me.page.cards)) == (None, 20)
    else:
        assert me.player.path == course()[entry.number].path
    assert not me.window.files.open_scenes.unsaved
