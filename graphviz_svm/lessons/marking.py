"""This module marks hand-ins. It believes nothing that they say of themselves, and measures each scene again."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from threading import Event, Timer
from typing import Literal, NamedTuple

from graphviz_svm.files.scenes import Saved, SceneFileError
from graphviz_svm.lessons.answers import NumberAnswer
from graphviz_svm.lessons.dealing import may_be_dealt, starts_at_goal
from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.hand_in import HandIn, HandInError, NotAHandInError, StepWork, load_hand_in
from graphviz_svm.lessons.homework import own_scene, plain_name, seed_of, solution_for, start_for
from graphviz_svm.lessons.lesson import Lesson, Step
from graphviz_svm.lessons.measuring import measure
from graphviz_svm.lessons.writer import edition_of
from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.spreadsheet import inert
from graphviz_svm.views import VIEWS, all_quantities

PATIENCE = 20.0
"""A step's scene gets this many seconds."""

Status = Literal["marked", "check", "repeated", "damaged", "foreign"]
_edition_of = cache(edition_of)


class ScoredPart(NamedTuple):
    """A part is worth one mark."""

    step: int
    kind: Literal["question", "task"]


@dataclass
class MarkedHandIn:
    file: str
    status: Status = "marked"
    name: str = ""
    saved: datetime | None = None
    marks: dict[ScoredPart, bool] = field(default_factory=dict)
    """A file that could not be marked has none."""
    notes: list[str] = field(default_factory=list)

    def doubt(self, note: str) -> None:
        """Ask the teacher to look at this row."""
        self.status = "check"
        self.notes.append(note)


def parts_of(lesson: Lesson) -> list[ScoredPart]:
    parts = []
    for index, step in enumerate(lesson.steps):
        if step.question:
            parts.append(ScoredPart(index, "question"))
        if step.goal:
            parts.append(ScoredPart(index, "task"))
    return parts


def mark_file(lesson: Lesson, path: Path, label: str, patience: float = PATIENCE) -> MarkedHandIn:
    """Whatever is wrong with the file is told in its row."""
    try:
        hand_in = load_hand_in(path)
    except HandInError as error:
        return MarkedHandIn(label, "foreign" if isinstance(error, NotAHandInError) else "damaged", notes=[str(error)])
    row = MarkedHandIn(label, name=as_name(hand_in.name), saved=hand_in.saved)
    titles, edited = {step.title for step in lesson.steps}, hand_in.edition != _edition_of(lesson)
    if hand_in.lesson != lesson.title or (edited and titles.isdisjoint(work.title for work in hand_in.steps)):
        row.status, row.notes = "foreign", [f"It is for another homework, “{as_name(hand_in.lesson)}”."]
        return row
    if edited:
        row.doubt("The homework has been changed since this student's copy was made.")
    row.marks = dict.fromkeys(parts_of(lesson), False)
    for index in sorted({part.step for part in row.marks}):
        try:
            with _limited(patience) as cancel:
                _mark_step(row, lesson, index, hand_in, cancel)
        except SceneFileError as error:
            row.doubt(f"Step {index + 1}: {error}")
        except Cancelled:
            row.doubt(f"Step {index + 1}: Its scene was not solved within {patience:g} seconds.")
        except Exception as error:  # one odd scene must not cost the rest of the class their marks
            row.doubt(f"Step {index + 1}: Its scene could not be measured ({as_name(repr(error))}).")
    return row


@contextmanager
def _limited(seconds: float) -> Iterator[Event]:
    cancel = Event()
    timer = Timer(seconds, cancel.set)
    timer.start()
    try:
        yield cancel
    finally:
        timer.cancel()
        timer.join()


def _mark_step(row: MarkedHandIn, lesson: Lesson, index: int, hand_in: HandIn, cancel: Event) -> None:
    step, place = lesson.steps[index], f"Step {index + 1}"
    work = next((work for work in hand_in.steps if work.title == step.title), None)
    if work is None:
        row.notes.append(f"{place}: Not begun.")
        return
    if step.choices:
        _note(row, ScoredPart(index, "question"), _wrong_choice(step, work))
    if not (step.goal or step.answer):
        return
    seed = _seed_in(hand_in, lesson)
    start = start_for(lesson, index, seed)
    values = _measured(step, own_scene(bytes(work.scene), step, start), cancel)
    if step.answer:
        _note(row, ScoredPart(index, "question"), _wrong_number(step.answer, work.number, values))
        if step.answer.target(values) is None and step.answer.target(_measured(step, start, cancel)) is None:
            row.doubt(f"{place}: With this student's data there was no such number at the start either.")
    if step.goal:
        _note(row, ScoredPart(index, "task"), _missed(step, values))
        solution = None if step.reached(values) else solution_for(step, start)
        if solution and not step.reached(_measured(step, solution, cancel)):
            row.doubt(f"{place}: With this student's data, your own solution misses the goal too.")
        dealt = hand_in.seed is not None and index in lesson.seeded
        if dealt and step.reached(values) and starts_at_goal(lesson, index, seed, cancel):
            row.doubt(f"{place}: With this student's data, the goal was met at the start.")


def _seed_in(hand_in: HandIn, lesson: Lesson) -> int:
    """Return the hand-in's seed if its name can have been dealt that, and else the first of the name's list."""
    if hand_in.seed is not None and may_be_dealt(lesson, hand_in.name, hand_in.seed):
        return hand_in.seed
    return seed_of(lesson, hand_in.name)


def _measured(step: Step, saved: Saved, cancel: Event) -> Values:
    return measure(VIEWS[step.view], saved, step.judged, cancel)


def _note(row: MarkedHandIn, part: ScoredPart, fault: str) -> None:
    row.marks[part] = not fault
    if fault:
        row.notes.append(f"Step {part.step + 1}: {fault}")


def _wrong_choice(step: Step, work: StepWork) -> str:
    if work.choice is None or work.choice > len(step.choices):
        return "No answer."
    return "" if step.choices[work.choice - 1].correct else f"Chose {chr(ord('A') + work.choice - 1)}."


def _wrong_number(answer: NumberAnswer, typed: str, values: Values) -> str:
    try:
        value, target = answer.read(typed), answer.target(values)
    except EditError:
        return "No answer."
    if target is not None and answer.accepts(value, target):
        return ""
    right = "the scene has no such number" if target is None else f"it is {answer.quantity.text(target, 4)}"
    return f"Answered {answer.quantity.text(value, 6)}, but {right}."


def _missed(step: Step, values: Values) -> str:
    return " ".join(
        f"{all_quantities()[each.quantity].label} is {each.shown(values)}, but the goal is {each.wanted(values)}."
        for each in step.goal
        if not each.holds(values)
    )


def flag_repeats(rows: Sequence[MarkedHandIn]) -> None:
    """Of the hand-ins that share a name, the one that was saved last counts. The others keep their marks, to see."""
    latest: dict[str, MarkedHandIn] = {}
    dated = [(row.saved, -at, row) for at, row in enumerate(rows) if row.saved and row.status != "foreign"]
    for *_, row in sorted(dated, key=lambda each: each[:2], reverse=True):
        if (counted := latest.setdefault(plain_name(row.name), row)) is not row:
            row.status = "repeated"
            row.notes.insert(0, f"The same name is in “{counted.file}”, which is no older and counts instead.")


def _text(name: str) -> str:
    """A spreadsheet would turn a name such as 00123 or 3/4 into a number or a date, as it does =A1 into a formula."""
    cell = inert(name)
    plain = cell[:1].isalpha() and not any(map(str.isdigit, cell)) and cell.upper() not in ("TRUE", "FALSE")
    return cell if plain or cell[:1] in ("", "'") else f"'{cell}"


def marks_csv(lesson: Lesson, rows: Sequence[MarkedHandIn]) -> bytes:
    """Write one row for each file. The byte-order mark tells Excel that this is UTF-8."""
    parts, text = parts_of(lesson), io.StringIO()
    writer = csv.writer(text)
    titles = (inert(f"Step {part.step + 1} {part.kind}: {lesson.steps[part.step].title}") for part in parts)
    writer.writerow(["name", "status", "score", "out of", *titles, "file", "saved", "notes"])
    for row in rows:
        marks = [int(row.marks[part]) for part in parts] if row.marks else []
        scores = [sum(marks), len(parts), *marks] if marks else [""] * (2 + len(parts))
        saved = row.saved.isoformat() if row.saved else ""
        writer.writerow([_text(row.name), row.status, *scores, inert(row.file), saved, inert(" ".join(row.notes))])
    return text.getvalue().encode("utf-8-sig", errors="replace")
