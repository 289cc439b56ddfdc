"""This module marks hand-ins. It believes nothing that they say of themselves, and measures each scene again.

It reads a folder and its subfolders, except hidden files, and each file may have up to 50 MB. Each scene must be the
one that was set, but for what the step's controls change. A row gets `check` if a scene was damaged, altered or not
solved in 20 seconds, the solution fails on its points, its start met the goal, another hand-in has only its name or
only its student number, or the homework has been edited since. A hand-in of version 1 has no seed, and is marked with
the name's first. Text that a spreadsheet would take for a formula, a number or a date gets an apostrophe.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from threading import Event
from typing import Literal, NamedTuple

from graphviz_svm.files.scenes import Saved, SceneFileError
from graphviz_svm.lessons.answers import NumberAnswer
from graphviz_svm.lessons.dealing import seed_in, starts_at_goal
from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.hand_in import HandIn, HandInError, NotAHandInError, StepWork, load_hand_in
from graphviz_svm.lessons.homework import own_scene, plain_name, solution_for, start_for
from graphviz_svm.lessons.lesson import Lesson, Step
from graphviz_svm.lessons.measuring import measure
from graphviz_svm.lessons.writer import edition_of
from graphviz_svm.model.cancel import Cancelled, check
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.names import as_name
from graphviz_svm.views import VIEWS, all_quantities

PATIENCE = 20.0
"""A step's scene gets this many seconds."""

Status = Literal["marked", "check", "repeated", "damaged", "foreign"]
_edition_of = cache(edition_of)


class ScoredPart(NamedTuple):
    """A step's question or its task, which earns all of its marks or none."""

    step: int
    kind: Literal["question", "task"]
    worth: float


@dataclass
class MarkedHandIn:
    file: str
    status: Status = "marked"
    name: str = ""
    student_number: str = ""
    saved: datetime | None = None
    marks: dict[ScoredPart, bool] = field(default_factory=dict)
    """A file that could not be marked has none."""
    written: dict[int, str] = field(default_factory=dict)
    """The written answers, by the index of their step."""
    notes: list[str] = field(default_factory=list)

    def doubt(self, note: str) -> None:
        """Ask the teacher to look at this row."""
        self.status = "check"
        self.notes.append(note)


def parts_of(lesson: Lesson) -> list[ScoredPart]:
    parts = []
    for index, step in enumerate(lesson.steps):
        if step.question:
            parts.append(ScoredPart(index, "question", step.marks.question))
        if step.goal:
            parts.append(ScoredPart(index, "task", step.marks.task))
    return parts


def is_for(hand_in: HandIn, lesson: Lesson) -> bool:
    """Say whether the hand-in answers this homework, in this edition or in one that shares a step with it."""
    shares_a_step = any(hand_in.work_on(step.title) for step in lesson.steps)
    return hand_in.lesson == lesson.title and (shares_a_step or hand_in.edition == _edition_of(lesson))


def mark_file(lesson: Lesson, path: Path, label: str, cancel: Event | None = None) -> MarkedHandIn:
    """Whatever is wrong with the file is told in its row."""
    try:
        hand_in = load_hand_in(path)
    except HandInError as error:
        return MarkedHandIn(label, "foreign" if isinstance(error, NotAHandInError) else "damaged", notes=[str(error)])
    row = MarkedHandIn(label, name=as_name(hand_in.name), saved=hand_in.saved)
    row.student_number = as_name(hand_in.student_number)
    if not is_for(hand_in, lesson):
        row.status, row.notes = "foreign", [f"It is for another homework, “{as_name(hand_in.lesson)}”."]
        return row
    if hand_in.edition != _edition_of(lesson):
        row.doubt("The homework has been changed since this student's copy was made.")
    for index, step in enumerate(lesson.steps):
        if step.written and (work := hand_in.work_on(step.title)):
            row.written[index] = work.written
    row.marks = dict.fromkeys(parts_of(lesson), False)
    for index in sorted({part.step for part in row.marks}):
        try:
            _mark_step(row, lesson, index, hand_in, _Deadline(PATIENCE, cancel))
        except SceneFileError as error:
            row.doubt(f"Step {index + 1}: {error}")
        except Cancelled:
            check(cancel)
            row.doubt(f"Step {index + 1}: Its scene was not solved within {PATIENCE:g} seconds.")
        except Exception as error:  # one odd scene must not cost the rest of the class their marks
            row.doubt(f"Step {index + 1}: Its scene could not be measured ({as_name(repr(error))}).")
    return row


class _Deadline(Event):
    """A cancel flag that reads as set after so many seconds, or as soon as another flag does."""

    def __init__(self, seconds: float, other: Event | None) -> None:
        super().__init__()
        self._end, self._other = time.monotonic() + seconds, other or Event()

    def is_set(self) -> bool:
        return time.monotonic() >= self._end or self._other.is_set()


def _mark_step(row: MarkedHandIn, lesson: Lesson, index: int, hand_in: HandIn, cancel: Event) -> None:
    step, place = lesson.steps[index], f"Step {index + 1}"
    question, task = ScoredPart(index, "question", step.marks.question), ScoredPart(index, "task", step.marks.task)
    work = hand_in.work_on(step.title)
    if work is None:
        row.notes.append(f"{place}: Not begun.")
        return
    if step.choices:
        _note(row, question, _wrong_choice(step, work))
    if not (step.goal or step.answer):
        return
    seed = seed_in(hand_in, lesson)
    start = start_for(lesson, index, seed)
    values = _measured(step, own_scene(bytes(work.scene), step, start), cancel)
    if step.answer:
        _note(row, question, _wrong_number(step.answer, work.number, values))
        if step.answer.target(values) is None and step.answer.target(_measured(step, start, cancel)) is None:
            row.doubt(f"{place}: With this student's data there was no such number at the start either.")
    if step.goal:
        _note(row, task, _missed(step, values))
        solution = None if step.reached(values) else solution_for(step, start)
        if solution and not step.reached(_measured(step, solution, cancel)):
            row.doubt(f"{place}: With this student's data, your own solution misses the goal too.")
        dealt = hand_in.seed is not None and index in lesson.seeded
        if dealt and step.reached(values) and starts_at_goal(lesson, index, seed, cancel):
            row.doubt(f"{place}: With this student's data, the goal was met at the start.")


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
    """Of the hand-ins that share a name and a student number, the one that was saved last counts.

    The others keep their marks, to see. Those that share only the name or only the number all count, with a doubt.
    """
    latest: dict[tuple[str, str], MarkedHandIn] = {}
    dated = [(row.saved, -at, row) for at, row in enumerate(rows) if row.saved and row.status != "foreign"]
    for *_, row in sorted(dated, key=lambda each: each[:2], reverse=True):
        if (counted := latest.setdefault((plain_name(row.name), plain_name(row.student_number)), row)) is not row:
            row.status = "repeated"
            row.notes.insert(0, f"The same name is in “{counted.file}”, which is no older and counts instead.")
    sharing: dict[tuple[str, str], list[MarkedHandIn]] = defaultdict(list)
    for (name, number), row in latest.items():
        sharing["name, but another student number", name].append(row)
        if number:
            sharing["student number, but another name", number].append(row)
    for (what, _), group in sharing.items():
        if len(group) > 1:
            for row in group:
                other = group[1] if row is group[0] else group[0]
                row.doubt(f"“{other.file}” has the same {what}.")
