"""The saved samples are lessons and hand-ins that people have. They must open for ever, so never edit them."""

import json
import tomllib
from pathlib import Path

import msgspec
import pytest

from graphviz_svm.lessons.answers import parse_answer
from graphviz_svm.lessons.dealing import deal
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.hand_in import load_hand_in
from graphviz_svm.lessons.homework import seed_of
from graphviz_svm.lessons.marking import mark_file
from graphviz_svm.lessons.marks_table import marks_csv
from graphviz_svm.lessons.reader import load_lesson, parse_lesson
from graphviz_svm.lessons.resuming import resumption
from graphviz_svm.lessons.review import review_of
from graphviz_svm.lessons.writer import edition_of, lesson_text, student_copy

HERE = Path(__file__).parent


def test_version_1_plays_as_it_did():
    lesson = load_lesson(HERE / "version-1.svmlesson")
    assert [(step.view, step.start.scene.count) for step in lesson.steps] == [
        ("explore", 7),
        ("stability", 11),
        ("stability", 8),
        ("stability", 8),
    ]
    assert lesson.steps[3].start.scene.points == lesson.steps[2].solution.scene.points
    assert all(step.display.details and step.captions and not step.pointers for step in lesson.steps)


def test_version_2_has_every_key():
    lesson = load_lesson(HERE / "version-2.svmlesson")
    first, second = lesson.steps
    assert (first.display.details, first.captions, first.display.concealed, first.reveal) == (
        False,
        False,
        True,
        {"widest-line"},
    )
    assert [(pointer.kind, pointer.targets) for pointer in first.pointers] == [
        ("ruler", (0, "your line")),
        ("at", ("mistakes",)),
        ("dot", (("margin", 2),)),
        ("arrow", ((2, 2), (3, 3))),
        ("line", (0, 2)),
    ]
    assert (second.display.details, second.answer, second.controls) == (
        True,
        ("test_error", "%", 0.01, False),
        ("weights", "strength"),
    )
    assert seed_of(lesson, "Zoë  Ode") == seed_of(lesson, "zoe\u0308 ode ") == 29415


def test_a_saved_hand_in_is_marked_as_it_was():
    row = mark_file(load_lesson(HERE / "version-2.svmlesson"), HERE / "version-1.svmhandin", "")
    assert (row.name, row.status, list(row.marks.values())) == ("Zoë Ode", "marked", [True, True])


def test_a_released_hand_in_is_looked_through_and_gone_on_with():
    copy, lesson = (load_lesson(HERE / f"{name}.svmlesson") for name in ("version-2-copy", "version-2"))
    sent = load_hand_in(HERE / "version-1.svmhandin")
    assert [fault for _, fault in review_of(sent, lesson).scenes] == ["", ""]
    found = resumption(sent, msgspec.structs.replace(sent, steps=[]), None, copy)
    assert (found.taking, found.unfit) == ((seed_of(lesson, sent.name), sent.steps), 0)


def test_a_hand_in_whose_keys_were_reordered_is_read(tmp_path):
    keys = json.loads((HERE / "version-2.svmhandin").read_bytes())
    (path := tmp_path / "a").write_text(json.dumps(dict(reversed(keys.items())), indent=8))
    assert load_hand_in(path).student_number == "00123"


def test_a_released_students_copy_is_of_the_same_edition_as_its_homework():
    copy, lesson = (load_lesson(HERE / f"{name}.svmlesson") for name in ("version-2-copy", "version-2"))
    assert edition_of(copy) == edition_of(lesson) == "f2a2f4a606d7bb38"


def test_a_copy_of_version_3_deals_what_it_did_and_its_hand_in_is_marked():
    copy, lesson = (load_lesson(HERE / f"{name}.svmlesson") for name in ("version-3-copy", "version-3"))
    sent = load_hand_in(HERE / "version-2.svmhandin")
    assert deal(copy, sent.name) == deal(lesson, sent.name) == sent.seed
    assert copy.deals[seed_of(copy, sent.name) % 1000] > 0
    row = mark_file(lesson, HERE / "version-2.svmhandin", "")
    assert (row.status, list(row.marks.values())) == ("marked", [True])
    assert marks_csv(lesson, [row]).decode().splitlines()[1] == (
        "Zoë Ode,'00123,marked,2.5,2.5,2.5,It is as far from −1 as from +1.,,2027-01-02T09:41:50+00:00,"
    )


def test_a_newer_key_asks_for_its_version():
    source = (HERE / "version-1.svmlesson").read_text("utf-8")
    with pytest.raises(LessonError, match=r"Step 1.*`hide_answer` needs the line version = 2"):
        parse_lesson(source.replace("best_offset = true", "hide_answer = true"))


@pytest.mark.parametrize("name", ["version-1", "version-2"])
def test_a_lesson_is_written_as_it_was_read(name):
    table = load_lesson(HERE / f"{name}.svmlesson").table | {"summary": 'a\\b"\n\x7f\x01😀'}
    assert tomllib.loads(lesson_text(table)) == table


def test_a_students_copy_has_no_answer_in_it():
    lesson = load_lesson(HERE / "version-2.svmlesson")
    text = student_copy(lesson).decode()
    secrets = "x + y", "solution", "bisects", "margin_kept", "test_error", "[2, 2]"
    assert [secret for secret in secrets if secret in text] == []
    copy = parse_lesson(text)
    assert (copy.student_copy, copy.steps[0].hints, copy.steps[1].answer.unit) == (True, lesson.steps[0].hints, "%")
    assert edition_of(copy) == edition_of(lesson)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("norm ± 0.1", "2,1", "2.11"),
        ("norm +- 10 %", "9/5", "1.79"),
        ("support_vectors", "3", "4"),
        ("test_error ± 1 %", "13.5 %", "0.125"),
        ("1.41 ± 0.01", "1.42", "1.43"),
        ("-30° ± 1°", "−29°", "30"),
    ],
)
def test_numbers(answer, right, wrong):
    asked = parse_answer(answer)
    target = asked.target({"norm": 2, "support_vectors": 3, "test_error": 0.125})
    passes = [asked.accepts(asked.read(typed), target) for typed in (right, wrong, asked.written(target))]
    assert passes == [True, False, True]
