"""This module reads a `Lesson`. It checks all of it and builds every scene, so a lesson that opens also plays."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphviz_svm.files.scenes import Saved
from graphviz_svm.files.tables.decoding import decode, guess_encoding
from graphviz_svm.files.tables.errors import TableError
from graphviz_svm.lessons import schema
from graphviz_svm.lessons.answers import parse_answer
from graphviz_svm.lessons.errors import LessonError, step_place, unknown, within
from graphviz_svm.lessons.goals import parse_condition
from graphviz_svm.lessons.lesson import AnswerOption, Lesson, Step
from graphviz_svm.lessons.markup import Text, formulas_of, parse_text
from graphviz_svm.lessons.pointers import LessonPointer, parse_pointer
from graphviz_svm.lessons.sniff import FORMAT
from graphviz_svm.lessons.staging import BY_NAME, changed, staged
from graphviz_svm.scene import controls
from graphviz_svm.scene.layers import LAYERS
from graphviz_svm.scene.names import as_name
from graphviz_svm.views import DEFAULT_VIEW, VIEWS, all_controls, all_panes, view_of

CheckFormula = Callable[[str, bool], object]
"""It takes LaTeX and whether that is displayed, and raises `LessonError` if it cannot be typeset."""

MAX_BYTES = 2**20
_LEAVING = "views", "examples"  # they would take the student away from the step's scene
_NO_QUESTION = "`hide_answer` would cover every pane of this view."
_NEEDS = {"tools": "points", "weights": "strength"}
_STEP_HEADER = re.compile(r"^\s*\[\[\s*step\s*\]\]", re.MULTILINE)


def load_lesson(path: Path, check: CheckFormula = lambda *_: None) -> Lesson:
    """Read a lesson file. Raise only `LessonError`."""
    name = f"“{as_name(path.name)}”"
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LessonError(f"Cannot open {name}: {error.strerror or error}.") from None
    if len(data) > MAX_BYTES:
        raise LessonError(f"{name} is larger than a lesson's limit of 1 MB.")
    try:
        return parse_lesson(decode(data, guess_encoding(data)), check)
    except TableError:
        raise LessonError(f"{name} is not a text file, or is cut short. Save the lesson as plain UTF-8 text.") from None
    except LessonError as error:
        reason = str(error)
        raise LessonError(f"{name} is not a valid lesson.\n\n{reason[:1].upper()}{reason[1:]}") from None


def parse_lesson(source: str, check: CheckFormula = lambda *_: None) -> Lesson:
    table = _table(re.sub(r"\r+\n|\r", "\n", source).lstrip("\ufeff").rstrip("\x1a\0"))
    if table.get("format") != FORMAT:
        raise LessonError(f'it must begin with the line format = "{FORMAT}".')
    version = table.get("version")
    if type(version) is not int or version < 1:
        raise LessonError("it needs the line version = 2, before the first step.")
    if version > schema.VERSION:
        raise LessonError("it was written for a newer version of graphviz-svm. Update the program to open it.")
    if not isinstance(table.get("step"), list):
        raise LessonError("it has no steps. Begin each with the line [[step]].")
    file, steps = schema.converted(table, schema.File), list[Step]()
    _check_keys(table, file)
    if file.slides and file.homework:
        raise LessonError("slides cannot be a homework. Delete slides = true.")
    if file.student_copy and not file.homework:
        raise LessonError("`student_copy` goes only with homework = true.")
    if file.deals and not file.student_copy:
        raise LessonError("only a student's copy has `deals`.")
    for number, part in enumerate(file.step, 1):
        with within(step_place(number, part.get("title"))):
            _check_keys(part, file)
            if file.slides and (foreign := [key for key in part if key not in schema.OF_A_SLIDE]):
                raise LessonError(f"a slide has no `{foreign[0]}`. To make this a lesson, delete slides = true.")
            if not file.slides and (foreign := [key for key in part if key in schema.ONLY_OF_A_SLIDE]):
                raise LessonError(f"only a slide has `{foreign[0]}`.")
            step = _step(schema.converted(part, schema.StoredStep), steps[-1] if steps else None, file)
            if not file.slides and any(other.title == step.title for other in steps):
                raise LessonError("an earlier step has this title too. Progress is kept by title, so change one.")
            for formula in formulas_of(*step.texts):
                check(*formula)
            steps.append(step)
    title, summary = as_name(file.title), as_name(file.summary, 300)
    deals = file.deals or ()
    return Lesson(title, summary, tuple(steps), file.homework, file.student_copy, table, deals, file.student_number)


def _check_keys(table: dict[str, Any], file: schema.File) -> None:
    for key in sorted(table):
        if file.version < schema.SINCE.get(key, 1):
            raise LessonError(f"`{key}` needs the line version = {schema.SINCE[key]}.")
        if key in schema.ONLY_OF_A_HOMEWORK and not file.homework:
            raise LessonError(f"`{key}` needs homework = true.")


def _table(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise LessonError("it is nested too deeply.") from None
    except ValueError as error:
        fault = str(error)
    lines = source.split("\n")
    place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", fault)
    if place is None:
        raise LessonError(f"it is not TOML: {as_name(fault)}.")
    fault, number = fault[: place.start()], int(place[1] or len(lines))
    if place[1] is None and (opened := list(re.finditer(r"=\s*('''|\"\"\")", source))):
        number = source.count("\n", 0, opened[-1].start()) + 1
    line, column = lines[number - 1], int(place[2] or 1)
    if re.match(r"[“”‘’„«]", line[column - 1 :]) or re.search(r"[”’»]\s*$", line):
        fault = "A word processor has curled the quotes. Use straight ones, and a plain text editor"
    elif re.search(r"[−–]\d|\u00a0", line[max(column - 2, 0) : column + 1]):
        fault = "Use a plain hyphen for minus, and plain spaces"
    elif line.startswith("```"):
        fault = "The ``` lines belong to the page that this was copied from. Delete them"
    elif "immutable" in fault:
        fault = "A table in { } cannot be added to. Put this key between its braces"
    elif "\\" in line and re.search(r"scape|hex", fault):
        fault = "A backslash between double quotes is an escape. Put the text between ''' and '''"
    count = len(_STEP_HEADER.findall("\n".join(lines[:number])))
    where = f"{step_place(count)}, line {number}" if count else f"Line {number}"
    raise LessonError(f"{where}: {as_name(fault)}.\n\n{as_name(line.strip(), 100)}".rstrip())


def _text(source: str, key: str) -> Text:
    with within(f"in `{key}`"):
        return parse_text(source)


def _step(part: schema.StoredStep, before: Step | None, file: schema.File) -> Step:
    with within("in `scene`"):
        # A homework's step must not begin with the solution of the one before.
        earlier = None if before is None else before.start if file.homework else before.solution or before.start
        start = staged(part.scene, earlier)
    with within("in `solution`"):
        solution = None
        if part.solution:
            solution = staged(part.solution, None) if "example" in part.solution else changed(start, part.solution)
    with within("in `goal`"):
        goal = tuple(map(parse_condition, [part.goal] if isinstance(part.goal, str) else part.goal))
    with within("in `answer`"):
        answer = None if part.answer is None else parse_answer(part.answer)
    for name in sorted({*part.reveal} - LAYERS.keys()):
        raise unknown("layer", name, LAYERS)
    panes = _panes(part.panes, before)
    question_panes = panes if part.question_panes is None else _panes(part.question_panes, None)
    details = file.details if part.details is None else part.details
    step = Step(
        title=as_name(part.title),
        display=replace(
            start.view, tab=view_of(panes[0]).name, panes=panes, details=details, concealed=part.hide_answer
        ),
        question_panes=question_panes,
        controls=_controls(part.controls),
        best_offset=part.best_offset,
        settings=part.scene,
        start=start,
        solution=solution,
        text=_text(part.text, "text"),
        question=_text(part.question, "question"),
        choices=tuple(
            AnswerOption(
                _text(each.text, f"choice[{at}].text"), each.correct, _text(each.feedback, f"choice[{at}].feedback")
            )
            for at, each in enumerate(part.choice, 1)
        ),
        task=_text(part.task, "task"),
        goal=goal,
        gauge=part.gauge,
        hints=tuple(_text(hint, f"hints[{at}]") for at, hint in enumerate(part.hints, 1)),
        explanation=_text(part.explanation, "explanation"),
        solving=part.solution,
        captions=part.captions if file.version > 1 else True,
        reveal=frozenset(part.reveal),
        answer=answer,
        pointers=_pointers(part, (*panes, *question_panes), start),
        marks=part.marks if isinstance(part.marks, schema.Marks) else schema.Marks(part.marks, part.marks),
        written=_text(part.written, "written"),
    )
    _check_parts(step, file)
    return step


def _pointers(part: schema.StoredStep, panes: tuple[str, ...], start: Saved) -> tuple[LessonPointer, ...]:
    pointers = []
    for number, each in enumerate(part.pointers, 1):
        with within(f"in `pointers[{number}]`"):
            pointers.append(parse_pointer(each, panes, view_of(panes[0]), len(start.scene.points)))
    return tuple(pointers)


def _panes(names: tuple[str, ...] | None, before: Step | None) -> tuple[str, ...]:
    if names is None:
        return before.panes if before else VIEWS[DEFAULT_VIEW].pane_names
    for name in names:
        if name not in all_panes():
            raise unknown("pane", name, all_panes())
    if len({view_of(name) for name in names}) != 1:
        raise LessonError("`panes` must name at least one pane, and all of one view.")
    return tuple(dict.fromkeys(names))


def _controls(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if name not in (known := (*all_controls(), controls.WEIGHTS)):
            raise unknown("control", name, known)
        if name in _LEAVING:
            raise LessonError(f"a lesson cannot offer the control `{name}`. Give each view or example a step.")
    return (*names, *(needed for name, needed in _NEEDS.items() if name in names))


def _check_parts(step: Step, file: schema.File) -> None:
    """Check that the step's parts make sense together."""
    keyed, asking = not file.student_copy, [pane.name for pane in VIEWS[step.view].panes if pane.asks]
    with_offset = [view.name for view in VIEWS.values() if view.sweep]
    faults = (
        (
            not (step.text or step.question or step.task or step.written or file.slides),
            "it needs `text`, a `question` or a `task`.",
        ),
        (
            step.marks != schema.Marks() and not (step.question or step.task),
            "it has `marks`, but no `question` or `task` to earn them. You mark a `written` answer yourself.",
        ),
        (
            step.question and len(step.choices) < 2 and not step.answer,
            "a `question` needs at least two of [[step.choice]], or an `answer`.",
        ),
        (step.answer and not step.question, "it has an `answer`, but no `question`."),
        (step.answer and step.choices, "give choices or an `answer`, not both."),
        (keyed and step.answer and step.answer.source is None, "only a student's copy can leave out the `answer`."),
        (step.choices and not step.question, "it has choices, but no `question`."),
        (keyed and step.choices and not any(each.correct for each in step.choices), "no choice has correct = true."),
        (view_of(step.question_panes[0]).name != step.view, "`question_panes` and `panes` must be of one view."),
        (keyed and step.task and not step.goal, "a `task` needs a `goal`, which tells when it is done."),
        (step.goal and not step.task, "a `goal` needs a `task`, which tells the student what to do."),
        (step.goal and not step.controls, "it has a `goal`, but no `controls` with which to reach it."),
        (step.solution and not step.goal, "it has a `solution`, but no `goal`."),
        (
            step.best_offset and step.view not in with_offset,
            f"`best_offset` needs panes of the view `{with_offset[0]}`.",
        ),
        (step.best_offset and "offset" in step.controls, "with `best_offset`, `offset` cannot be a control."),
        (
            step.display.concealed and {*asking}.isdisjoint(step.question_panes),
            "`hide_answer` would cover every pane" + f". Show `{asking[0]}` too." if asking else _NO_QUESTION,
        ),
        (step.settings.get("seed") == BY_NAME and not file.homework, 'seed = "name" needs homework = true.'),
        (
            file.homework and step.question_panes != step.panes,
            "in a homework an answer can be changed, so `question_panes` would hide nothing. Make two steps of it.",
        ),
    )
    for wrong, message in faults:
        if wrong:
            raise LessonError(message)
    if not file.slides:  # a slide's picture can be changed under its text, which then shows a dash
        _check_quantities(step)


def _check_quantities(step: Step) -> None:
    for name in sorted(step.quantities):
        views = [view.name for view in VIEWS.values() if any(each.name == name for each in view.quantities)]
        if views and step.view not in views:
            needed = " or ".join(f"`{view}`" for view in views)
            raise LessonError(f"`{name}` is measured in the view {needed}, but the panes are of `{step.view}`.")
