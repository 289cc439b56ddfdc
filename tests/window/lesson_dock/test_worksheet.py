"""The PDF of a student's copy hides what the copy hides."""

import re

import pytest

from graphviz_svm.export.figure_painter import FigurePainter
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.lessons.dealing import deal
from graphviz_svm.lessons.homework import start_for
from graphviz_svm.lessons.reader import parse_lesson
from graphviz_svm.window.lesson_dock.worksheet import worksheet_pages, worksheet_pdf
from tests.lessons.classroom import WEIGHED


@pytest.fixture
def painter(qapp):
    yield (painter := FigurePainter())
    painter.clear()


def test_a_page_has_the_students_points_and_no_answer(painter):
    lesson, maker = (
        parse_lesson(WEIGHED.replace('["line"]\ncontrols', '["line", "sheet"]\ncontrols')),
        FigureMaker(painter),
    )
    pages, panes = worksheet_pages(lesson, "Ada", maker), {}
    for page in pages:
        maker.document("", [page])
        panes |= painter.panes
    text = " ".join(template.spoken({}) for *_, template in pages)
    assert all(said in text for said in ("Name: Ada", "worth 2.5 marks", "B   Overfitting", "give a wide margin?"))
    assert "so the length is" not in text
    assert pages[1][0].scene.points == start_for(lesson, 1, deal(lesson, "Ada")).scene.points
    assert pages[0][0].scene.line == lesson.steps[0].start.scene.line
    assert [*panes] == ["line", "plain-svm", "tune-data"]
    assert "widest line" not in [key.text for key in panes["line"].laid_out.keys]
    assert any(label.text.startswith("margin ") for label in panes["plain-svm"].laid_out.labels)
    assert not re.search(r"\d", panes["tune-data"].picture.title)
    assert not any(figure.caption or figure.settings for _, figure, _ in pages)


def test_the_teacher_saves_it_from_the_first_page(me, load, tmp_path):
    load(WEIGHED)
    me.push(me.page.pdf_button)
    me.name_file(path := tmp_path / "paper.pdf")
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == 3


def test_a_long_text_goes_on_to_further_pages(painter):
    paragraphs = "\n\n".join(f"Paragraph {number}." for number in range(70))
    source = (
        WEIGHED[: WEIGHED.index("[[step]]")]
        + f"[[step]]\ntitle = 'T'\nscene.example = 'moons'\ntext = '''{paragraphs}'''"
    )
    lesson, maker = parse_lesson(source), FigureMaker(painter)
    templates = [template for *_, template in worksheet_pages(lesson, "", maker)]
    assert [template.pictured for template in templates] == [False, False, True]
    assert " ".join(template.spoken({}) for template in templates).count("Paragraph") == 70
    assert len(re.findall(rb"/Type /Page\b", worksheet_pdf(lesson, "", maker))) == 3
