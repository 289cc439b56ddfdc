"""A figure has the user's formulas, axis names and limits, and points and type of the chosen size."""

from xml.etree import ElementTree

import pytest

from graphviz_svm.export import variables, wording
from graphviz_svm.export.figures import ExportError, Figure, OwnAxis, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.marks.shapes import Dots
from graphviz_svm.scene import examples, units

MOONS = examples.generated("moons")


@pytest.fixture
def draw(figure_painter):
    def words(view="plain-svm", scene=MOONS, **choices):
        svg = FigureMaker(figure_painter).file(SceneSnapshot(scene), Figure(view, "svg", Size(720, 405), **choices))
        return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]

    return words


@pytest.mark.parametrize(
    "text", ["cost in $", "$5 to $10", "$5-$10", "US$ or AU$", "pay ($) by cost ($)", "$$", "$ x $"]
)
def test_what_is_no_formula_stays_text(text):
    wording.set_formulas(text, None)
    assert wording.phrase(text) == (text,)


def test_formulas_are_drawn_as_outlines_between_the_words(draw):
    found = draw(title=r"Norm $\|w\|^2$ in \$", x=OwnAxis("<b>size $x_1$"))
    assert {"Norm ", " in $", "<b>size ", "x₂"} <= set(found)
    assert not [text for text in found if "\\" in text or "x_1" in text or text == "x₁"]
    assert wording.spoken(wording.phrase("<b>size $x_1$")) == "<b>size x_1"


@pytest.mark.parametrize("scene", [MOONS, units.standardise(MOONS)])
def test_limits_are_exact_in_the_datas_units_and_keep_the_angles(draw, figure_painter, scene):
    draw(scene=scene, x=OwnAxis(limits=(-1, 0.5)), y=OwnAxis(limits=(-2, 3)))
    mapping = figure_painter.panes["plain-svm"].mapping
    assert scene.units.own_box(mapping.box) == pytest.approx((-1, -2, 0.5, 3), abs=0.02)
    assert mapping.width / mapping.height == pytest.approx(1.5 / 5, rel=0.02)


def test_only_axes_of_the_first_panes_name_follow(draw, figure_painter):
    found = draw("explore", x=OwnAxis("across", (-1, 1)))
    assert found.count("across") == 3
    assert "offset b" in found
    assert figure_painter.panes["svm"].mapping.box[::2] == pytest.approx((-1, 1), abs=0.02)


@pytest.mark.parametrize("pane", ["plain-svm", "lift-space"])
def test_points_and_type_are_sized_apart(draw, figure_painter, pane):
    def sizes(**choices):
        draw(pane, **choices)
        drawn = figure_painter.panes[pane]
        zoom = figure_painter.areas()[0].width() / drawn.area.width()
        solid = [each.style.radius for each in drawn.laid_out.under if isinstance(each, Dots) and each.style.fill]
        return zoom * max(solid), zoom

    point, zoom = sizes()
    assert sizes(point_scale=2) == pytest.approx((2 * point, zoom), rel=0.01)
    assert sizes(font_scale=0.7) == pytest.approx((point, 0.7 * zoom), rel=0.01)


@pytest.mark.parametrize(
    ("view", "choices", "reason"),
    [
        ("plain-svm", {"title": r"$\alpah$"}, "unknown command"),
        ("lift-space", {"x": OwnAxis("a")}, "no axes"),
        ("explore", {"font_scale": 2, "title": "long " * 40}, "no room"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, view, choices, reason):
    with pytest.raises(ExportError, match=reason):
        draw(view, **choices)


@pytest.mark.parametrize("text", ["1", "3,1", "1,1", "1,2,3", "a,b", "0,inf"])
def test_limits_are_two_rising_numbers(text):
    assert variables.parse_limits("-0,5 2") == (-0.5, 2)
    with pytest.raises(ExportError):
        variables.parse_limits(text)
