from dataclasses import replace

import numpy as np
import pytest

import graphviz_svm as gs
from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import MAX_POINTS, Model, Scene

SCENE = edits.add_points(edits.add_points(Scene(), np.array([[3.0, 4]]), 1), np.array([[-1.0, 0]]), -1)


def test_an_edit_leaves_the_old_scene_alone():
    moved = edits.place_points(SCENE, np.array([0]), np.array([[9.0, 9]]))
    assert (moved.points.places[0].tolist(), SCENE.points.places[0].tolist()) == ([9, 9], [3, 4])
    with pytest.raises(ValueError, match="read-only"):
        SCENE.points.places[0] = 1


def test_the_domain_grows_and_never_shrinks_until_it_is_locked():
    grown = edits.add_points(SCENE, np.array([[20.0, 0]]), 1)
    assert grown.domain.box.right > 20
    assert edits.remove_points(grown, np.array([2])).domain == grown.domain
    locked = edits.add_points(edits.lock_domain(SCENE, True), np.array([[20.0, 0]]), 1)
    assert (locked.domain.box, locked.outside_domain) == (SCENE.domain.box, 1)
    assert edits.lock_domain(locked, False).domain == grown.domain


@pytest.mark.parametrize(("kernel", "K"), [("linear", 5), ("poly", 26), ("rbf", 1)])
def test_the_domain_and_the_origin_give_K(kernel, K):
    scene = edits.with_origin(edits.with_domain(SCENE, Box(-2, -1, 4, 5)), np.array([1.0, 1]))
    scene = replace(scene, model=Model(kernel, strength_name="lambda", strength=4))
    assert (scene.K, scene.offset_limit) == pytest.approx((K, 1 + K / 2))


def test_the_held_one_of_lambda_and_C_stays_when_n_changes():
    scene = edits.with_strength(SCENE, "lambda", 0.125)
    assert (scene.model.strength_name, scene.C) == ("C", 2)
    more = np.zeros((2, 2))
    held_C, held_lambda = edits.add_points(scene, more, 1), edits.add_points(edits.hold(scene, "lambda"), more, 1)
    assert (held_C.lam, held_C.C) == (0.0625, 2)
    assert (held_lambda.lam, held_lambda.C) == (0.125, 1)


def test_points_set_aside_leave_the_sample_but_not_the_scene():
    scene = edits.set_aside(SCENE, np.array([0]))
    assert (len(scene.points), scene.sample[1].tolist()) == (2, [-1])
    assert edits.bring_back(scene) == SCENE


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.add_points(SCENE, np.zeros((MAX_POINTS, 2)), 1), "at most 100,000"),
        (lambda: edits.add_points(SCENE, np.array([[1e200, 0]]), 1), "at most 1e100"),
        (lambda: edits.with_strength(SCENE, "lambda", 0), "Hard margin"),
        (lambda: edits.with_model(SCENE, kernel_name="rbf", rbf_gamma=-1), "gamma must be greater than 0"),
        (lambda: edits.with_domain(SCENE, Box(1, 0, 0, 1)), "lower end"),
    ],
)
def test_impossible_edits_say_why(edit, cause):
    with pytest.raises(edits.EditError, match=cause):
        edit()


def test_going_to_one_dimension_and_back_loses_nothing():
    flat = examples.with_dimension(SCENE, 1)
    assert flat.sample[0].tolist() == [[3], [-1]]
    assert examples.with_dimension(flat, 2) == SCENE


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("name", examples.FAMILIES)
def test_examples_are_seeded_and_are_what_they_are_called(name, dimension):
    scene = examples.generated(name, dimension)
    assert scene == examples.generated(name, dimension) == examples.with_dimension(examples.generated(name), dimension)
    other = examples.redrawn(scene, replace(scene.recipe, size=31, seed=7))
    assert (other.count, other.line) == (31, scene.line)
    assert other.points != examples.redrawn(scene, replace(other.recipe, seed=8)).points
    assert (gs.solve(*scene.sample, lam=0).status == "optimal") == (name == "separable")


def test_the_textbook_sets_have_their_textbook_answers():
    three, seven, xor, interval, _ = (
        gs.solve(*scene.sample, scene.model.kernel, 0 if scene.model.hard else scene.lam) for scene in examples.TEXTBOOK
    )
    assert (*three.weights, three.offset) == pytest.approx((0.5, 0.5, -2))
    assert (*seven.weights, seven.offset) == pytest.approx((-2, 2, 1))
    assert xor.alpha == pytest.approx([1 / 8] * 4)
    assert interval.offset_interval == pytest.approx((-0.5, 0.5))
