"""A homework is printed as its student's copy shows it: each step's words, and under them its picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from graphviz_svm.export.figure_pane import within
from graphviz_svm.export.figures import Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.export.page import PageTemplate
from graphviz_svm.lessons.dealing import deal
from graphviz_svm.lessons.goals import Values
from graphviz_svm.lessons.homework import start_for
from graphviz_svm.lessons.lesson import Lesson, Step
from graphviz_svm.lessons.markup import Paragraph, Span, Text, filled
from graphviz_svm.lessons.pointing import pointer_marks
from graphviz_svm.lessons.writer import as_students_see
from graphviz_svm.marks.picture import Picture
from graphviz_svm.scene import layers
from graphviz_svm.views import VIEWS
from graphviz_svm.window.lesson_dock.prose import Prose, fitted_prose, read_aloud, words

A4 = Size(1191, 1684)
# These are in the pixels of that page.
_EDGE, _TYPE, _SMALLEST_TYPE, _LEAST_PICTURE, _PICTURE = 100, 23, 10, 560, 760
_WIDTH, _HEIGHT = A4.width - 2 * _EDGE, A4.height - 2 * _EDGE
_BLANK = "_" * 30
_WRITING_LINES = 5

WorksheetPage = tuple[SceneSnapshot, Figure, PageTemplate]


@dataclass(frozen=True)
class _Template:
    text: Text
    pictured: bool

    def room(self, page: QRectF) -> QRectF:
        scale, top = page.width() / A4.width, _EDGE
        if self.pictured:
            top += self._prose({}).heightForWidth(_WIDTH) + 2 * _TYPE
        height = min(_PICTURE, A4.height - _EDGE - top)
        return QRectF(*(round(length * scale) for length in (_EDGE, top, _WIDTH, height)))

    def spoken(self, values: Values) -> str:
        return read_aloud(filled(self.text, values))

    def paint(self, painter: QPainter, page: QRectF, values: Values) -> None:
        scale = page.width() / A4.width
        with within(painter, page.translated(_EDGE * scale, _EDGE * scale)):
            painter.scale(scale, scale)
            self._prose(values).paint(painter)

    def _prose(self, values: Values) -> Prose:
        return fitted_prose(self.text, values, _WIDTH, _HEIGHT, range(_TYPE, _SMALLEST_TYPE - 1, -1))


def worksheet_pdf(lesson: Lesson, name: str, maker: FigureMaker) -> bytes:
    return maker.document(lesson.title, worksheet_pages(lesson, name, maker)).data()


def worksheet_pages(lesson: Lesson, name: str, maker: FigureMaker) -> list[WorksheetPage]:
    """Return the pages, with the points of the student who has this name. Without one, seeded points are an example."""
    copy, seed, pages = as_students_see(lesson), deal(lesson, name, maker.cancel), list[WorksheetPage]()
    for index, step in enumerate(copy.steps):
        text = (*(() if index else _head(copy, name)), *_wording(step, index + 1))
        if index in copy.seeded and not name:
            text += words("The points below are an example. The program gives you your own.")
        snapshot, figure = _picture(copy, index, seed)
        pages += [(snapshot, figure, template) for template in maker.on_interface(partial(_templates, text))]
    return pages


def _head(lesson: Lesson, name: str) -> Text:
    number = f"      Student number: {_BLANK[:20]}" if lesson.student_number else ""
    summary = words(lesson.summary) if lesson.summary else ()
    return *words(lesson.title, strong=True), *summary, *words(f"Name: {name or _BLANK}{number}"), *words(" ")


def _wording(step: Step, number: int) -> Iterator[Paragraph]:
    yield from words(f"{number}. {step.title}", strong=True)
    yield from words(step.worth) if step.worth else ()
    yield from (*step.text, *step.question)
    for index, choice in enumerate(step.choices):
        first, *others = choice.text or words("")
        yield first._replace(spans=(Span("words", f"{chr(ord('A') + index)}   ", strong=True), *first.spans))
        yield from others
    if step.answer:
        yield from words(f"{_BLANK} {step.answer.unit}")
    yield from (*step.task, *step.written)
    if step.written:
        yield from words(_BLANK * 2 + _BLANK[:15]) * _WRITING_LINES


def _templates(text: Text) -> list[_Template]:
    """Break a step's text between paragraphs into pages. The last has the picture."""

    def height(part: Text) -> int:
        return Prose(part, _TYPE).heightForWidth(_WIDTH)

    templates = []
    while text and height(text) > _HEIGHT - _LEAST_PICTURE:
        count = 1
        while count < len(text) and height(text[: count + 1]) <= _HEIGHT:
            count += 1
        templates.append(_Template(text[:count], pictured=False))
        text = text[count:]
    return [*templates, _Template(text, pictured=True)]


def _picture(copy: Lesson, index: int, seed: int) -> tuple[SceneSnapshot, Figure]:
    """Return the step's picture, without the panes, layers, captions and results that the window would hide."""
    step = copy.steps[index]
    scene, shown = start_for(copy, index, seed)
    view, concealed, withheld = VIEWS[step.view], step.display.concealed, step.withholds(answered=False)
    panes = tuple(name for name in step.panes if not concealed or view.pane(name).asks)
    hidden = shown.hidden | step.reveal
    display = replace(step.display, camera=shown.camera, panes=panes, hidden=hidden, enlarged=None, more=False)
    figure = Figure(
        step.view,
        "pdf",
        A4,
        caption=not (concealed or withheld or step.captions is False),
        settings=False,  # a control that the step hides may be what it asks about
        show=frozenset({layers.ORIGIN, layers.DOMAIN}) - hidden,
    )
    return SceneSnapshot(scene, display, withheld=withheld, annotate=partial(_with_pointers, step)), figure


def _with_pointers(step: Step, pane: str, picture: Picture, frame: Any) -> Picture:
    view, pointers = VIEWS[step.view], [pointer for pointer in step.pointers if pointer.pane == pane]
    return replace(picture, marks=[*picture.marks, *pointer_marks(pointers, picture, view, frame, view.measure(frame))])
