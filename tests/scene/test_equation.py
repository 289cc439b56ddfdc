import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.equation import format_equation, parse_equation
from graphviz_svm.scene.numbers import parse_number, show


@pytest.mark.parametrize(
    "text",
    [
        "y = 0.5x + 1",
        "y=0,5*x+1",
        "Y = 1/2 X + 1",
        "x − 2y + 2 = 0",
        "2(y - 1) = x",
        "x2 = x1/2 + 1",
        "x₂ = 5e-1·x₁ − −1",
        "-(x + 2)/2 = -y",
    ],
)
def test_the_ways_to_write_one_line(text):
    line = parse_equation(text, np.array([7.0, -3]))
    assert line.distances(np.array([[0, 1], [4, 3]])) == pytest.approx([0, 0], abs=1e-12)


@pytest.mark.parametrize("text", ["x = 1.5", "1,5", "2x - 3 = 0", "3/2"])
def test_the_ways_to_write_a_threshold(text):
    assert parse_equation(text, np.zeros(1)).place == pytest.approx([1.5])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2x + 1", "one “=”"),
        ("y = x*x", "multiplies"),
        ("y = 1/x", "divides"),
        ("y = x/0", "divides by zero"),
        ("y = z", "“z” is not"),
        ("y = x^2", r"“\^” is out of place"),
        ("y = 1.2.3", "out of place"),
        ("y = (x", "bracket"),
        ("y =", "missing"),
        ("x = x + 1", "No variable"),
    ],
)
def test_what_is_not_a_line_gets_the_reason(text, cause):
    with pytest.raises(EditError, match=cause):
        parse_equation(text, np.zeros(2))


@given(st.text("xy12.,e+-*/()= 0", max_size=25), st.sampled_from([1, 2]))
def test_any_text_gives_a_line_or_a_sentence(text, dimension):
    try:
        length = np.linalg.norm(parse_equation(text, np.zeros(dimension)).normal)
    except EditError:
        return
    assert length == pytest.approx(1)


@given(st.floats(0, 6.3), st.sampled_from([0.3, -40.0, 1e6]))
def test_the_shown_equation_reads_back_as_the_same_line(angle, far):
    line = Hyperplane(np.array([far, far / 3]), np.array([np.cos(angle), np.sin(angle)]))
    again = parse_equation(format_equation(line, 5.0), line.place)
    assert np.abs(again.distances(line.place + np.outer([-2, 2], line.direction))).max() < 0.05


@pytest.mark.parametrize(
    ("text", "value"), [("1,5", 1.5), (" 0.5", 0.5), ("−2e-3", -0.002), ("1/4", 0.25), (".5", 0.5)]
)
def test_numbers_take_either_decimal_mark(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "1,000", "1.000,5", "nan", "1e999", "1/0", "1 2"])
def test_other_text_is_refused(text):
    with pytest.raises(EditError, match="number"):
        parse_number(text)


def test_numbers_are_shown_briefly():
    shown = [show(value) for value in (0.012345, -1234.5, 999.7, 2e-7, 3e12, np.inf, 0.0, -0.0)]
    assert shown == ["0.0123", "−1234", "1000", "2e−7", "3e12", "∞", "0", "0"]
    assert show(1e-16, scale=1) == "0"
