import csv
import json
import os
from datetime import UTC, datetime
from threading import Event

import numpy as np
import pytest
from sklearn.svm import SVC

from graphviz_svm.cli import main
from graphviz_svm.files.scenes import encode
from graphviz_svm.lessons import marking
from graphviz_svm.lessons.dealing import deal
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.folder_marking import mark_folder
from graphviz_svm.lessons.homework import start_for
from graphviz_svm.lessons.marking import mark_file
from graphviz_svm.lessons.reader import parse_lesson
from graphviz_svm.lessons.writer import student_copy
from graphviz_svm.model.cancel import Cancelled, check
from tests.lessons.classroom import HOMEWORK, WEIGHED, hand_in

LESSON = parse_lesson(HOMEWORK)


def norm_for(name):
    X, y = start_for(LESSON, 1, deal(LESSON, name)).scene.sample
    return f"{np.linalg.norm(SVC(kernel='linear', C=1e6).fit(X, y).coef_):.3f}"


@pytest.fixture
def mark(tmp_path):
    """Mark these files with the command, and return the rows by file."""

    def mark(files, source=HOMEWORK):
        (folder := tmp_path / "in").mkdir(exist_ok=True)
        for name, data in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(data)
        (lesson := folder / "week3.svmlesson").write_text(source, "utf-8")
        output = folder / "marks.csv"
        assert main(["mark", str(lesson), str(folder), "--output", str(output)]) == 0
        with output.open(encoding="utf-8-sig", newline="") as file:
            return {row["file"]: row for row in csv.DictReader(file)}

    return mark


def marks(row):
    return "".join(value for key, value in row.items() if key.startswith("Step"))


def test_a_class_is_marked_from_its_scenes(mark, capsys):
    files = {f"{n}/work.svmhandin": hand_in(LESSON, f"Student {n}", number=norm_for(f"Student {n}")) for n in "ABCDEF"}
    files["idle"] = hand_in(LESSON, "Idle", solved=False, number="many", choice=1)
    files["copied"] = hand_in(LESSON, "Copier", number=norm_for("Student A"), choice=9)
    files["blank"] = hand_in(LESSON, "Blank", steps=[])
    files["resaved"] = hand_in(LESSON, "Resaved", number=norm_for("Resaved")).decode().encode("utf-16")
    rows = mark(files)
    assert {(row["status"], row["out of"]) for row in rows.values()} == {("marked", "4")}
    assert {name: marks(row) for name, row in rows.items() if row["score"] != "4"} == {
        "idle": "0000",
        "copied": "1001",
        "blank": "0000",
    }
    assert "Step 3: Chose A. Step 3: Test error is" in rows["idle"]["notes"]
    printed = capsys.readouterr()
    assert (printed.out, printed.err.splitlines()[-1]) == ("10 files: 10 marked.\n", "Marked 10 of 10")
    assert mark({}) == rows  # the table and the lesson are in the folder, and get no rows


def test_each_bad_file_gets_a_row_and_stops_nothing(mark, tmp_path):
    good = hand_in(LESSON, "Good")
    files = {
        "good": good,
        "twice": good,
        "earlier": hand_in(LESSON, " GOOD", solved=False, saved=datetime(2020, 1, 1, tzinfo=UTC)),
        "cut": good[:900],
        "empty.svmhandin": b"",
        "newer": good.replace(b'"version":2', b'"version":3', 1),
        "deep": b'{"format":"graphviz-svm hand-in","x":' + b"[" * 100_000,
        "other": hand_in(LESSON, "Good", lesson="Week 4"),
        "scene": encode(LESSON.steps[0].start),
        "lesson": student_copy(LESSON),
        "zip": b"PK\x03\x04\xff\xfe",
        ".DS_Store": b"",
        "__MACOSX/good": b"",
    }
    rows = mark(files)
    assert {name: row["status"] for name, row in rows.items()} == {
        "good": "marked",
        **dict.fromkeys(("twice", "earlier"), "repeated"),
        **dict.fromkeys(("cut", "empty.svmhandin", "newer", "deep"), "damaged"),
        **dict.fromkeys(("other", "scene", "lesson", "zip"), "foreign"),
    }
    assert all(
        row["notes"] and bool(row["score"]) == (row["status"] in ("marked", "repeated")) for row in rows.values()
    )
    assert ("“good”" in rows["earlier"]["notes"], marks(rows["earlier"])) == (True, "0010")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        assert mark_file(LESSON, tmp_path / "pipe", "").status == "foreign"


@pytest.mark.parametrize(
    ("index", "edit", "note"),
    [
        (0, {"points": [[3, 3, 1], [1, 1, -1]]}, "The points are"),
        (2, {"tune": {"test_size": 1}}, "size and seed are"),
        (2, {"truth": {"seed": 5}}, "The true distribution is"),
        (2, {"model": {"class_weight": 2.0}}, "The class weights are"),
    ],
)
def test_a_scene_that_the_controls_cannot_make_earns_nothing(mark, index, edit, note):
    row = mark({"a": hand_in(LESSON, "A", edits={index: edit})})["a"]
    assert (row["status"], marks(row), note in row["notes"]) == ("check", "1010" if index else "0011", True)


def test_points_may_move_but_not_go_unless_the_tools_are_offered(mark):
    source = HOMEWORK.replace('["line"]\nhide', '["line", "points"]\nhide')
    lesson, moved = parse_lesson(source), [[3, 3, 1], [9, 3, 1], [1, 1, -1]]
    files = {
        name: hand_in(lesson, name, edits={0: {"points": rows}}) for name, rows in (("a", moved), ("b", moved[::2]))
    }
    assert [marks(row)[0] for row in mark(files, source).values()] == ["1", "0"]


def test_another_name_another_computer_and_a_broken_scene(mark):
    work = json.loads(hand_in(LESSON, "A", number=norm_for("A")))
    renamed = json.dumps(work | {"name": "B"}).encode()
    for point in work["steps"][2]["scene"]["points"]:
        point[0] = float(np.nextafter(point[0], 9))
    rounded = json.dumps(work).encode()
    work["steps"][0]["scene"] = [1]
    rows = mark({"a": rounded, "b": renamed, "c": json.dumps(work | {"name": "C"}).encode()})
    assert [(row["status"], marks(row)) for row in rows.values()] == [
        ("marked", "1111"),
        ("check", "1010"),
        ("check", "0010"),
    ]


def test_the_teacher_is_told_of_a_goal_out_of_reach_and_of_an_edit(mark):
    files = {"a": hand_in(LESSON, "A")}
    assert mark(files, HOMEWORK.replace("90 %", "95 %").replace("± 2", "± 3"))["a"]["status"] == "marked"
    row = mark(files, HOMEWORK.replace("<= 10 %", "< 0 %"))["a"]
    assert row["status"] == "check"
    assert "has been changed since" in row["notes"]
    assert "your own solution misses the goal too" in row["notes"]


def test_a_scene_that_takes_too_long_costs_only_its_own_marks(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "measure", lambda *given: check(given[-1]))
    (path := tmp_path / "a").write_bytes(hand_in(LESSON, "A"))
    monkeypatch.setattr(marking, "PATIENCE", 0)
    row = mark_file(LESSON, path, "")
    assert (row.status, list(row.marks.values())) == ("check", [False, False, True, False])
    assert "not solved within" in row.notes[0]


def test_marks_are_weighed_and_can_be_weighed_afresh(mark):
    lesson = parse_lesson(WEIGHED)
    files = {"a": hand_in(lesson, "A", number=norm_for("A")), "b": hand_in(lesson, "B", solved=False)}
    rows = mark(files, WEIGHED)
    assert [(row["score"], row["out of"], marks(row)) for row in rows.values()] == [
        ("7", "7", "2.510.53"),
        ("0.5", "7", "000.50"),
    ]
    row = mark({}, WEIGHED.replace("marks = 2.5", "marks = 0"))["a"]
    assert (row["status"], row["score"], row["out of"]) == ("marked", "4.5", "4.5")


def test_written_answers_and_student_numbers_stay_text(mark):
    lesson, sentence = parse_lesson(WEIGHED), 'The margin is 1 / |w|, so "short" means wide.'
    given = [("007", "=1+1"), ("1234567", "3/4"), ("s123", sentence), ("123456789012", "- one\n- two;=A1"), ("1E5", "")]
    files = {
        str(at): hand_in(lesson, f"Student {at}", student_number=number, written=written)
        for at, (number, written) in enumerate(given)
    }
    rows = mark(files, WEIGHED).values()
    assert [(row["student number"], row["Step 2 written: Measure the margin"]) for row in rows] == [
        ("'007", "'=1+1"),
        ("1234567", "'3/4"),
        ("s123", sentence),
        ("'123456789012", "'- one - two;'=A1"),
        ("'1E5", ""),
    ]


def test_a_student_number_tells_namesakes_apart(mark):
    lesson, students = parse_lesson(WEIGHED), [("Li", "1"), ("LI", "1"), ("Li", "2"), ("Al", "3"), ("Alan", "3")]
    saved = datetime(2020, 1, 1, tzinfo=UTC)
    files = {
        str(at): hand_in(lesson, name, steps=[], student_number=number, saved=saved)
        for at, (name, number) in enumerate([*students, ("Bo", "4")])
    }
    rows = mark(files, WEIGHED)
    assert [row["status"] for row in rows.values()] == ["check", "repeated", "check", "check", "check", "marked"]
    assert "“4” has the same student number, but another name." in rows["3"]["notes"]


def test_marking_stops_within_a_file(tmp_path, monkeypatch):
    stop, done = Event(), []
    monkeypatch.setattr(marking, "measure", lambda *given: (stop.set(), check(given[-1])))
    (tmp_path / "a").write_bytes(hand_in(LESSON, "A"))
    with pytest.raises(Cancelled):
        mark_folder(LESSON, tmp_path, (), lambda *count: done.append(count), stop)
    assert done == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version = 3", "version = 2", "needs the line version = 3"),
        ("homework = true", "", "`student_number` needs homework = true"),
        ("marks = 2.5", "marks = -1", "marks"),
        ("marks = 2.5", "marks = nan", "marks"),
        ("question = 0.5", "written = 2", "there is no key `written`"),
    ],
)
def test_a_wrong_key_of_a_homework_is_named(old, new, said):
    with pytest.raises(LessonError, match=said):
        parse_lesson(WEIGHED.replace(old, new))


def test_names_stay_text(mark):
    names = {
        "=1+1": "'=1+1",
        "@x\t;=y": "'@x ;'=y",
        "00123": "'00123",
        "-5": "'-5",
        "May 3": "'May 3",
        "true": "'true",
        'Zoë "Z", 李': 'Zoë "Z", 李',
    }
    rows = mark({f"={at}": hand_in(LESSON, name, steps=[]) for at, name in enumerate(names)})
    assert {file: row["name"] for file, row in rows.items()} == {f"'={at}": x for at, x in enumerate(names.values())}


@pytest.mark.parametrize(
    ("source", "folder", "output", "message"),
    [
        (student_copy(LESSON).decode(), "in", "m.csv", "is the student's copy"),
        (HOMEWORK.replace("homework = true", "").replace('"name"', "1"), "in", "m.csv", "is not a homework"),
        ("nonsense", "in", "m.csv", "is not a valid lesson"),
        (HOMEWORK, "in", "m.csv", "There are no files"),
        (HOMEWORK, "h.svmlesson", "m.csv", "is not a folder"),
        (HOMEWORK, "in", "h.svmlesson", "must end in .csv"),
        (HOMEWORK, "in", "none/m.csv", "a folder that exists"),
    ],
    ids=range(7),
)
def test_bad_input_is_refused(tmp_path, capsys, source, folder, output, message):
    (tmp_path / "in").mkdir()
    (lesson := tmp_path / "h.svmlesson").write_text(source, "utf-8")
    assert main(["mark", str(lesson), str(tmp_path / folder), "--output", str(tmp_path / output)]) == 2
    assert message in capsys.readouterr().err
