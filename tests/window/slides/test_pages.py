"""A slide is painted as a page in each layout, and the lectures that come with the program are sound."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.figures import Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.markup import spans_of
from graphviz_svm.lessons.opening import open_lesson
from graphviz_svm.lessons.reader import parse_lesson
from graphviz_svm.lessons.schema import Comparison
from graphviz_svm.lessons.typeset import typeset
from graphviz_svm.paths import resource
from graphviz_svm.views import VIEWS
from graphviz_svm.window.slides.deck import PAGE, deck_of, encode
from graphviz_svm.window.slides.menu import LECTURES
from graphviz_svm.window.slides.pages import SlideTemplate, paint_slide

SAMPLE = Path(__file__).with_name("version-3.svmlesson").read_text("utf-8")
"""This is a file that people have, so never edit it."""
DUAL = r"\max_\alpha \sum_i \alpha_i - \frac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j k(x_i, x_j), \alpha \le C"


@pytest.fixture
def painter(qapp):
    painter = FigurePainter()
    yield painter
    painter.clear()


def described(deck):
    return [(each.title, each.text, each.layout, each.compare, each.snapshot.scene) for each in deck]


def with_formula(latex):
    typeset(latex, True)
    return replace(deck_of(parse_lesson(SAMPLE))[0], layout="beside", text=f"$${latex}$$", marked=True)


def test_layouts_and_comparisons_are_saved():
    deck = deck_of(parse_lesson(SAMPLE))
    assert [(each.layout, each.compare) for each in deck] == [
        ("title", None),
        ("wide", Comparison("C", (0.1, 100))),
        ("text", None),
    ]
    assert described(deck_of(parse_lesson(encode(deck, "Again").decode()))) == described(deck)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"C"', '"cost"', "Two costs”: in `compare`: there is no setting `cost`"),
        ('"C"', '"gamma"', "no gamma"),
        ("0.1, ", "", "from 2 to 9 values"),
        ("0.1", '"low"', "low"),
        ('"wide"', '"tall"', "tall"),
        ("version = 3", "version = 2", "`layout` needs the line version = 3"),
        ("slides = true", "", "only a slide has `layout`"),
    ],
)
def test_a_faulty_layout_or_comparison_is_named(old, new, fault):
    with pytest.raises(LessonError, match=fault):
        deck_of(parse_lesson(SAMPLE.replace(old, new)))


def test_each_layout_has_its_own_parts(painter):
    def words(slide):
        svg = paint_slide(slide, 7, FigureMaker(painter), "svg").data().decode()
        return " ".join(re.findall(r">([^<]+)</text>", svg))

    title, compared, text = map(words, deck_of(parse_lesson(SAMPLE)))
    assert title == "Welcome"
    assert all(part in compared for part in ("Two costs", "Cheap and dear", "C = 0.1", "C = 100", "boundary"))
    assert " ".join(text.split()) == "Words 7 The margin is 0.354 ."


def test_a_long_formula_takes_the_whole_width_and_one_that_is_longer_still_is_told_of(qapp):
    page = QRectF(0, 0, *PAGE)
    short, dual, endless = (SlideTemplate(with_formula(each), 1) for each in ("y = f(x)", DUAL, DUAL * 4))
    assert short.room(page).width() < 0.7 * page.width() < 0.9 * page.width() < dual.room(page).width()
    assert dual.room(page).top() > short.room(page).top()
    assert (short.fault(), dual.fault()) == ("", "")
    assert "too long for one line" in endless.fault()
    assert "so much text" in SlideTemplate(replace(short.slide, text="Many words. " * 150), 1).fault()


def test_standardising_side_by_side_leaves_the_pictures_as_much_room_as_any_comparison(painter):
    deck = deck_of(open_lesson(resource("slides") / "margins.svmlesson"))
    (slide,) = (each for each in deck if "units" in each.title)

    def height(slide):
        paint_slide(slide, 1, FigureMaker(painter), "png", Size(1024, 700))
        return painter.panes["plain-svm"].area.height()

    assert height(slide) == height(replace(slide, compare=Comparison("C", (1, 2))))


@pytest.mark.parametrize("name", LECTURES)
def test_every_slide_of_a_lecture_draws_with_its_formulas_and_numbers(name, painter):
    lesson = open_lesson(resource("slides") / f"{name}.svmlesson")
    deck = deck_of(lesson)
    for number, (slide, step) in enumerate(zip(deck, lesson.steps, strict=True), 1):
        template = SlideTemplate(slide, number)
        assert (template.text, template.fault()) == (step.text, ""), slide.title
        paint_slide(slide, number, FigureMaker(painter), "png", Size(480, 270))
        values = VIEWS[step.view].measure(painter.frame)
        assert {span.content for span in spans_of(step.text) if span.kind == "number"} <= values.keys(), slide.title
        if slide.pictured:
            assert all(pane.picture.marks for pane in painter.panes.values()), slide.title
    assert described(deck_of(parse_lesson(encode(deck, "A copy").decode()))) == described(deck)
