"""No student begins at the goal. scikit-learn says which starts would."""

import json
from functools import cache
from pathlib import Path

import pytest
from sklearn.svm import SVC

from graphviz_svm.lessons.dealing import deal, deals_for_copy
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.homework import seed_of, start_for
from graphviz_svm.lessons.marking import mark_file
from graphviz_svm.lessons.reader import load_lesson, parse_lesson
from graphviz_svm.lessons.writer import edition_of, student_copy
from graphviz_svm.views.tune.job import new_points
from tests.lessons.classroom import HOMEWORK, hand_in

NEAR = parse_lesson(HOMEWORK.replace("rbf.gamma = 100", "rbf.gamma = 30"))
NAMES = [f"Student {number}" for number in range(24)]


def starts_at_goal(seed):
    scene = start_for(NEAR, 2, seed).scene
    return round(1 - SVC(C=100, gamma=30, tol=1e-8).fit(*scene.sample).score(*new_points(scene)), 9) <= 0.1


@cache
def lucky():
    """The names whose first seed starts at the goal."""
    return [name for name in NAMES if starts_at_goal(seed_of(NEAR, name))]


def marked(tmp_path, data, lesson=NEAR):
    (path := tmp_path / "sent").write_bytes(data)
    row = mark_file(lesson, path, "")
    return row.status, list(row.marks.values())[-1], " ".join(row.notes)


def test_only_those_who_would_start_at_the_goal_get_other_points_and_nobody_earns_it_untouched(tmp_path):
    copy = parse_lesson(student_copy(NEAR, deals_for_copy(NEAR)).decode())
    seeds = {name: deal(copy, name) for name in NAMES}
    assert [name for name in NAMES if seeds[name] != seed_of(NEAR, name)] == lucky() != []
    assert not any(map(starts_at_goal, seeds.values()))
    for name in lucky():
        assert marked(tmp_path, hand_in(NEAR, name, solved=False, seed=seeds[name]))[:2] == ("marked", False)


def test_a_hand_in_of_version_1_keeps_its_mark_and_a_new_one_from_such_a_start_is_doubted(tmp_path):
    name = lucky()[0]
    data = hand_in(NEAR, name, solved=False, seed=seed_of(NEAR, name))
    old = {key: value for key, value in json.loads(data).items() if key != "seed"} | {"version": 1}
    assert marked(tmp_path, json.dumps(old).encode())[:2] == ("marked", True)
    status, _, notes = marked(tmp_path, data)
    assert (status, "met at the start" in notes) == ("check", True)


def test_a_seed_that_is_not_the_names_own_earns_nothing(tmp_path):
    assert marked(tmp_path, hand_in(NEAR, "A", seed=deal(NEAR, "B")))[:2] == ("check", False)


def test_a_secret_goal_is_dealt_for_without_being_told(tmp_path, monkeypatch):
    monkeypatch.setattr("graphviz_svm.lessons.dealing.GROUPS", 20)
    lesson = load_lesson(Path(__file__).with_name("version-3.svmlesson"))
    deals = deals_for_copy(lesson)
    text = student_copy(lesson, deals * 50).decode()
    copy = parse_lesson(text)
    assert (any(deals), "margin_kept" in text, edition_of(copy)) == (True, False, edition_of(lesson))
    for name in NAMES:
        assert deal(copy, name) == deal(lesson, name)
        assert marked(tmp_path, hand_in(lesson, name, seed=deal(copy, name)), lesson)[:2] == ("marked", False)


def test_no_copy_is_made_of_a_homework_whose_every_start_meets_a_goal(monkeypatch):
    monkeypatch.setattr("graphviz_svm.lessons.dealing._MOST_DEALS", 5)
    lesson = parse_lesson(HOMEWORK.replace("test_error <= 10 %", "training_error <= 90 %"))
    with pytest.raises(LessonError, match="Step 3, “Tune the kernel” meets its goal at the start"):
        deals_for_copy(lesson)
    assert deal(lesson, "A") == seed_of(lesson, "A")
