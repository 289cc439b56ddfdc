import json
from pathlib import Path

import pytest

from graphviz_svm.lessons.course import course, key_of
from graphviz_svm.lessons.moves import RENAMED
from graphviz_svm.lessons.progress import LessonProgress

STEPS = "a", "b", "c"
COURSE = {key_of(entry.path): entry.steps for entry in course()}
RELEASED = Path(__file__).with_name("released-progress.json").read_bytes()
"""The first release wrote this for a student who did every step."""


def test_resuming_leads_to_the_next_open_step_and_then_to_those_skipped(tmp_path):
    path = tmp_path / "new" / "lessons.json"
    LessonProgress(path).note("x", "b", done=True)
    assert LessonProgress(path).resume_at("x", STEPS) == 2
    LessonProgress(path).note("x", "c", done=True)
    assert LessonProgress(path).resume_at("x", STEPS) == 0
    assert LessonProgress(path).done("x", ("new", *STEPS)) == [False, False, True, True]


def test_a_student_who_finished_the_released_course_has_only_the_new_lessons_left(tmp_path):
    (path := tmp_path / "p").write_bytes(RELEASED)
    LessonProgress(path).note("other", "a")  # which writes it in the present edition
    progress = LessonProgress(path)
    done = {key: progress.done(key, steps) for key, steps in COURSE.items()}
    assert {key: sum(each) for key, each in done.items() if not all(each)} == {
        "hulls-and-forces": 1,
        "lift": 1,
        "cross-validation": 0,
        "rare-class": 0,
        "training": 0,
        "more-classes": 0,
    }
    kept = json.loads(path.read_bytes())["lessons"]
    assert all(set(record["done"]) <= set(COURSE[key]) for key, record in kept.items() if key in COURSE)


@pytest.mark.parametrize(
    ("key", "steps_done", "last", "step"),
    [
        ("stability-to-bound", 2, "net", "How near is near enough?"),
        ("support-vectors", 3, "support-vectors", "Which points matter?"),
        ("margin", 2, "margin", "A line is a formula"),
    ],
)
def test_a_student_of_the_released_course_resumes_where_they_stopped(tmp_path, key, steps_done, last, step):
    titles = json.loads(RELEASED)["lessons"][key]["done"]
    record = {"done": titles[:steps_done], "at": titles[steps_done]}
    (path := tmp_path / "p").write_text(json.dumps({"last": key, "lessons": {key: record}}))
    progress = LessonProgress(path)
    assert (progress.last, COURSE[last][progress.resume_at(last, COURSE[last])]) == (last, step)


def test_released_progress_of_the_second_edition_opens_and_loses_the_last_students_name(tmp_path):
    (path := tmp_path / "p").write_bytes(Path(__file__).with_name("released-progress-2.json").read_bytes())
    progress = LessonProgress(path)
    assert (progress.last, COURSE["margin"][progress.resume_at("margin", COURSE["margin"])]) == ("margin", "Make room")
    assert [sum(progress.done(key, COURSE[key])) for key in ("margin", "lift")] == [1, 1]
    assert "Zoë" in path.read_text("utf-8")
    progress.note("margin", "Make room")
    assert "Zoë" not in path.read_text("utf-8")


def test_released_progress_outlasts_reworded_questions_and_reordered_choices(tmp_path):
    (path := tmp_path / "p").write_bytes(Path(__file__).with_name("released-progress-2-bounds.json").read_bytes())
    done = [LessonProgress(path).done(key, COURSE[key]) for key in ("risk", "net", "stability-to-bound")]
    assert done == [[True] * 5, [True] * 4 + [False], [True] * 4]


def test_changes_that_waited_join_those_of_another_window(tmp_path):
    LessonProgress(path := tmp_path / "p").note("x", "a", done=True)
    path.chmod(0o444)
    (first := LessonProgress(path)).note("x", "b", done=True)
    path.chmod(0o644)
    LessonProgress(path).note("x", "c", done=True)
    first.file.sync()
    assert (first.file.failure, LessonProgress(path).done("x", STEPS)) == (None, [True, True, True])


@pytest.mark.parametrize(("key", "old"), RENAMED)
def test_a_renamed_step_stays_done(tmp_path, key, old):
    (path := tmp_path / "p").write_text(json.dumps({"edition": 2, "lessons": {key: {"done": [old], "at": old}}}))
    assert old not in COURSE[key]
    assert LessonProgress(path).done(key, COURSE[key]).index(True) == COURSE[key].index(RENAMED[key, old])


def test_new_progress_is_never_moved(tmp_path):
    LessonProgress(path := tmp_path / "p").note("margin", "Two margins", done=True)
    assert sum(LessonProgress(path).done("margin", COURSE["margin"])) == 1


def test_two_windows_keep_each_others_progress(tmp_path):
    first, second = LessonProgress(tmp_path / "p"), LessonProgress(tmp_path / "p")
    first.note("x", "a", done=True)
    second.note("x", "b", done=True)
    assert LessonProgress(tmp_path / "p").done("x", STEPS) == [True, True, False]


@pytest.mark.parametrize(
    "data", [b"", b"{", b"\xff\xfe", b"[1]", b'{"lessons": {"x": {"done": 3}}}', b'{"last": "\xff"}']
)
def test_a_damaged_file_is_set_aside_and_told_of(tmp_path, data):
    path, told = tmp_path / "p", []
    for _ in range(2):
        path.write_bytes(data)
        LessonProgress(path, told.append).note("x", "a", done=True)
    assert {each.name: each.read_bytes() for each in told} == {"p.damaged-1": data, "p.damaged-2": data}
    assert LessonProgress(path).done("x", STEPS) == [True, False, False]


def test_with_a_read_only_file_progress_lasts_for_the_session(tmp_path):
    LessonProgress(path := tmp_path / "p").note("x", "a", done=True)
    path.chmod(0o444)
    progress = LessonProgress(path)
    progress.note("x", "b", done=True)
    progress.note("x", "c")
    assert isinstance(progress.file.failure, PermissionError)
    assert progress.done("x", STEPS) == [True, True, False]
