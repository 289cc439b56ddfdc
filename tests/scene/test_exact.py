import math
from fractions import Fraction

import numpy as np
import pytest

from graphviz_svm.scene.equation import parse_equation
from graphviz_svm.scene.exact import recognise
from graphviz_svm.scene.numbers import parse_number, show


def test_fractions_are_found_through_rounding_error_and_in_lowest_terms():
    rng = np.random.default_rng(1)
    for above, below in rng.integers(1, 1000, (3000, 2)).tolist():
        value, true = above / below * (1 + rng.uniform(-5e-13, 5e-13)), Fraction(above, below)
        assert recognise(value) == (true.numerator, true.denominator, 1)
        assert recognise(-value) == (-true.numerator, true.denominator, 1)
        assert recognise(value * (1 + 1e-11)) is None


def test_surds_are_found_with_a_rational_denominator():
    for root in (2, 3, 5, 6, 7, 10, 13, 17):
        for above in range(1, 13):
            for below in range(1, 31):
                true = Fraction(above, below)
                assert recognise(above * math.sqrt(root) / below) == (true.numerator, true.denominator, root)


def test_how_they_are_written():
    values = 0.5, -7 / 3, 4, 0.5**0.5, -(8**0.5), 2 / 5**0.5, 3**0.5
    assert [str(recognise(value)) for value in values] == ["1/2", "−7/3", "4", "√2/2", "−2√2", "2√5/5", "√3"]


@pytest.mark.parametrize("value", [0, math.nan, math.inf, 5e-324, 1e300, math.pi, 355 / 113 + 1e-9, 0.333333, 1 / 1001])
def test_other_numbers_are_not_simple(value):
    assert recognise(value) is None


def test_random_numbers_are_not_taken_for_fractions():
    assert not any(map(recognise, np.random.default_rng(2).lognormal(0, 1.5, 50_000).tolist()))


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (9999, 3, "9999"),
        (9999.6, 3, "10_000"),
        (-1234567, 3, "−1_234_567"),
        (12345.678912, 11, "12_345.678912"),
        (0.123456, 6, "0.123456"),
        (1.234567e20, 7, "1.234567e20"),
    ],
)
def test_grouped_digits_can_be_read_back(value, digits, text):
    shown = show(value, digits)
    assert shown == text.replace("_", "\u202f")
    assert parse_number(shown) == pytest.approx(value, abs=0.5)
    assert parse_equation(f"x = {shown}", np.zeros(1)).place[0] == pytest.approx(value, abs=0.5)
