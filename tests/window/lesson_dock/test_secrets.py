"""A student's copy gives no answer away."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QMenu

from graphviz_svm.lessons import reader
from graphviz_svm.marks.description import describe
from graphviz_svm.marks.labels import PlacedCard
from graphviz_svm.views import VIEWS
from graphviz_svm.views.classes.example import three_on_a_wheel
from graphviz_svm.views.train.settings import a_dozen_points
from tests.lessons.classroom import HOMEWORK
from tests.windowless import layout_of

HEAD = 'format = "graphviz-svm lesson"\nversion = 2\ntitle = "Quiz"\nhomework = true\nstudent_copy = true\n'


def quiz(*views, example="separable", more=""):
    return HEAD + "".join(
        f'[[step]]\ntitle = "{name}"\npanes = {list(VIEWS[name].pane_names)}\nquestion = "How much?"\nanswer = "?"\n'
        f'scene = {{ example = "{example}", size = 12 }}\n{more}\n'
        for name in views
    )


def test_no_title_or_caption_of_any_view_states_a_result_even_after_an_answer(me, load):
    load(quiz(*VIEWS))
    me.enter("Your name", "A")
    for view in VIEWS.values():
        me.enter("Your answer", "1")
        for pane in me.window.tabs.views[view.name].panes.values():
            assert not re.search(r"\d", re.sub(r"\d-D|Lemma [\d.]+|\d × x", "", pane.title.text)), pane.title.text
            assert pane.caption.text == ""
            assert not pane.caption.text or pane.caption.text not in describe(pane.laid_out)
        me.push(me.dock.next_button)


@pytest.mark.parametrize(
    ("pane", "scene"), [("train-svm", a_dozen_points(2)), ("classes-regions", three_on_a_wheel(30))]
)
def test_a_hidden_answer_leaves_only_the_points(pane, scene):
    shown, hidden = (layout_of(pane, scene, concealed=concealed) for concealed in (False, True))
    assert "boundary" in describe(shown)
    assert not re.search(r"boundary|margin|mistake|support|\btie\b|Step \d", describe(hidden) + hidden.picture.title)


def test_a_points_card_states_no_result_unless_the_teacher_allows_captions(me, load):
    for row, more in enumerate(("", "captions = true")):
        load(quiz("plain", "tune", more=more))
        me.enter("Your name", f"Student {row}")
        me.move(pane := me.pane("plain-svm"), me.point(pane, row))
        (card,) = (shape for shape in pane.laid_out.shapes if isinstance(shape, PlacedCard))
        assert bool(card.rows) == bool(more)
        me.push(me.dock.next_button)
        assert ("%" in me.pane("tune-data").title.text) == bool(more)


def test_nothing_leaves_the_window_until_the_homework_is_closed(me, load):
    def offered():
        actions = [action for menu in me.window.findChildren(QMenu) for action in menu.actions()]
        buttons = [each for each in me.window.findChildren(QAbstractButton) if each.isVisible()]
        texts = [each.text().replace("&", "") for each in (*actions, *buttons) if each.isVisible() and each.isEnabled()]
        return {text for text in texts if re.search("^(Save|Copy|Export)|Python|CSV|Figure|Animation|as a Slide", text)}

    usual = offered()
    assert usual >= {"Save", "Save As…", "Save as Handout…", "Copy as Python", "Points as CSV…", "Add as a Slide"}
    load(quiz("experiment", more='controls = ["run"]'))
    me.enter("Your name", "A")
    assert (offered(), me.window.tabs.sidebars["experiment"].controls["csv"].isVisible()) == (set(), False)
    me.push(me.dock.close_button)
    assert (offered(), me.window.workspace.question_open) == (usual, False)


def test_a_students_copy_that_would_not_open_is_not_saved(me, load, tmp_path, monkeypatch):
    load(HOMEWORK)
    monkeypatch.setattr(reader, "MAX_BYTES", 100)
    me.push(me.page.copy_button)
    me.name_file(path := tmp_path / "copy.svmlesson")
    assert ("and not open" in me.box.text(), path.exists()) == (True, False)
