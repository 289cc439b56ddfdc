"""The plain picture and the lift say what is true of points that are not their example."""

import numpy as np
import pytest

from graphviz_svm.scene import controls, edits, examples
from graphviz_svm.scene.locks import Restriction
from graphviz_svm.scene.scene import Model
from graphviz_svm.views.lift.settings import LIFT, one_around_the_other
from tests.student import scene_of
from tests.windowless import layout_of

SQUARE = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
SYMMETRIC = scene_of(SQUARE, [1, 1, -1, -1])
HARD_XOR = scene_of(SQUARE, [1, -1, -1, 1], model=Model(hard=True))
TWO = scene_of([1, -1], [1, -1], model=Model(strength=0.25))
SEPARABLE, OVERLAPPING_1D = examples.generated("separable"), examples.generated("overlapping", 1)


def in_mixed_units(scene):
    X, y = scene.sample
    return scene_of(X * np.array([1, 20]), y)


def picture(pane, scene, **fields):
    return layout_of(pane, scene, details=False, on_screen=True, asked=True, **fields).picture


@pytest.mark.parametrize(
    ("pane", "scene", "said"),
    [
        ("lift-space", one_around_the_other(2), "of the bowl is a circle."),
        ("lift-space", SEPARABLE, "is part of a circle."),
        ("lift-space", SYMMETRIC, "looks straight"),
        ("lift-space", in_mixed_units(one_around_the_other(2)), "which the axes' scales distort"),
        ("lift-space", one_around_the_other(1), "cuts them apart"),
        ("lift-space", OVERLAPPING_1D, "cuts this parabola"),
        ("lift-space", LIFT.set(SEPARABLE, "svm"), "only tilts"),
        ("lift-space", LIFT.set(HARD_XOR, "svm"), "nothing rises"),
        ("lift-input", TWO, "the upright blue line,"),
        ("lift-input", one_around_the_other(1), "the upright blue lines,"),
        ("plain-svm", SEPARABLE, "Only the 3 ringed points"),
        ("plain-svm", SYMMETRIC, "All 4 points are ringed"),
        ("plain-hulls", examples.generated("overlapping"), "is at right angles"),
        ("plain-hulls", in_mixed_units(examples.generated("overlapping")), "hide the right angle"),
        ("plain-hulls", edits.with_model(OVERLAPPING_1D, hard=True), "no threshold separates"),
        ("plain-losses", TWO, "charges for all, as logistic regression does"),
    ],
)
def test_the_caption_suits_the_points(pane, scene, said):
    assert said in picture(pane, scene).caption.text


@pytest.mark.parametrize(
    ("pane", "scene", "said", "button"),
    [
        ("lift-input", SYMMETRIC, "makes no curve", "Show an example"),
        ("lift-input", TWO, "only one threshold", "Show an example"),
        ("lift-input", LIFT.set(SEPARABLE, "svm"), "never curves", "Use RBF"),
        ("lift-input", HARD_XOR, "no flat cut separates", "Use a soft margin"),
        ("plain-svm", SYMMETRIC, "without a ring", "Show an example"),
    ],
)
def test_points_that_cannot_make_the_point_get_a_reason_and_an_offer(pane, scene, said, button):
    notice = picture(pane, scene).notice
    assert (said in notice.text, notice.button) == (True, button)


def test_the_bowl_does_not_answer_a_lessons_open_question():
    assert "circle" not in picture("lift-space", one_around_the_other(2), withheld=True).caption.text


def test_hulls_of_one_point_are_not_said_to_shrink():
    assert "shrink" not in picture("plain-hulls", TWO).caption.text


def test_no_example_is_offered_where_the_points_are_locked():

    notice = picture("plain-svm", SYMMETRIC, restriction=Restriction(locked=frozenset({controls.POINTS}))).notice
    assert (notice.button, notice.action) == ("", None)
