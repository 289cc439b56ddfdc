import json
from dataclasses import replace

import numpy as np
import pytest

import graphviz_svm as gs
from graphviz_svm.files.scenes.storage import decode, encode
from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits, examples, truth_edits, units
from graphviz_svm.scene.saved import Saved, SceneFileError
from graphviz_svm.scene.scene import Points, Scene

GAUSSIANS = examples.generated("overlapping")


def moved(scene, x):
    return truth_edits.with_component(scene, 0, lambda cloud: replace(cloud, centre=(x, cloud.centre[1])))


def rows(points):
    return sorted(np.c_[points.places, points.labels].tolist())


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("name", examples.FAMILIES)
@pytest.mark.parametrize("noise", [0, 0.3, 100])
def test_an_example_is_a_sample_of_its_distribution(name, dimension, noise):
    scene = examples.generated(name, dimension)
    scene = examples.redrawn(scene, replace(scene.recipe, size=20_000, noise=noise))
    truth, (X, y) = scene.truth.distribution, scene.sample
    assert truth.dimension == dimension
    assert scene.domain.box == truth.box
    assert truth.box.holds(scene.points.places).all()
    normal = np.array([0.8, 0.6])[:dimension]
    expected = truth.line_risks(normal[None], np.array([[0.9]]))[0, 0]
    assert np.mean((X @ normal > 0.9) != (y > 0)) == pytest.approx(expected, abs=0.012)
    if name == "separable":
        assert (y * (X @ ([0.96, 0.28] if dimension == 2 else [1]))).min() >= 1.25


@pytest.mark.parametrize(("dimension", "limiting", "kept"), [(2, 3, (0.6, 0.64)), (1, 2, (0.5, 0.75))])
def test_the_opening_example_leaves_something_to_improve(dimension, limiting, kept):
    scene = examples.generated("separable", dimension)
    X, y = scene.sample
    widest = gs.solve(X, y, lam=0)
    assert (scene.count, np.count_nonzero(widest.alpha > 1e-9)) == (24, limiting)
    assert kept[0] < (y * scene.hyperplane.distances(X)).min() * widest.norm < kept[1]


def test_a_sample_follows_its_distribution_until_a_point_is_touched():
    after = moved(GAUSSIANS, 11.44)
    step = np.outer(GAUSSIANS.points.labels > 0, [10, 0])
    assert after.points.places == pytest.approx(GAUSSIANS.points.places + step)
    assert after.recipe is None
    touched = edits.flip_points(GAUSSIANS, np.array([0]))
    after = moved(touched, 11.44)
    assert after.points == touched.points
    assert after.domain.box.holds(after.truth.distribution.box.corners).all()
    assert not truth_edits.is_as_drawn(after)
    assert truth_edits.is_as_drawn(truth_edits.with_sample(after, 30, 5))
    assert truth_edits.is_as_drawn(units.standardise(GAUSSIANS))


def test_a_locked_domain_cuts_the_distribution_off():
    box = Box(-2.0, -1.0, 2.0, 1.0)
    cut = truth_edits.in_domain(edits.with_domain(GAUSSIANS, box))
    assert cut.truth.distribution.box == cut.domain.box == box
    assert (cut.count, cut.outside_domain) == (60, 0)
    with pytest.raises(edits.EditError, match="must lie in the domain"):
        moved(cut, 30.0)
    far = replace(cut, domain=replace(cut.domain, box=Box(50.0, 50.0, 51.0, 51.0)))
    assert examples.redrawn(far, GAUSSIANS.recipe) == GAUSSIANS


@pytest.mark.parametrize("dimension", [1, 2])
def test_switching_mode_keeps_points_and_distribution_together(dimension):
    for scene in (moved(examples.generated("moons", dimension), 3.0), examples.generated("circles", dimension)):
        switched = examples.with_dimension(scene, 3 - dimension)
        assert switched.truth.distribution.dimension == 3 - dimension
        assert truth_edits.is_as_drawn(switched)
    touched = edits.flip_points(examples.generated("xor", dimension), np.array([0]))
    switched = examples.with_dimension(touched, 3 - dimension)
    assert switched.points == touched.points
    assert switched.truth.distribution == replace(touched.truth.distribution, dimension=3 - dimension)


def test_fitted_gaussians_have_the_moments_of_the_points():
    scene = edits.remove_points(examples.generated("moons"), np.arange(0, 40, 2))
    fitted, (X, y) = truth_edits.fit_gaussians(scene), scene.sample
    assert fitted.points == scene.points
    assert fitted.truth.distribution.balance == 30 / 80
    for cloud in fitted.truth.distribution.components:
        axes = np.array(cloud.axes)
        assert cloud.centre == pytest.approx(X[y == cloud.label].mean(axis=0))
        assert axes.T @ axes == pytest.approx(np.cov(X[y == cloud.label].T, bias=True))
    for textbook in examples.TEXTBOOK:
        assert truth_edits.fit_gaussians(textbook).points == textbook.points
    with pytest.raises(edits.EditError, match="both classes"):
        truth_edits.fit_gaussians(Scene())


def test_holding_out_is_stratified_seeded_and_loses_nothing():
    whole = truth_edits.without_truth(truth_edits.with_settings(GAUSSIANS, balance=1 / 3))
    split = truth_edits.hold_out(whole, 0.25)
    assert sorted(split.truth.held_out.labels) == [-1] * 10 + [1] * 5
    assert split.count == 45
    other = truth_edits.hold_out_others(split, 2)
    assert sorted(other.truth.held_out.labels) == [-1] * 10 + [1] * 5
    assert other.truth.held_out != split.truth.held_out
    assert truth_edits.hold_out_others(other, 1).truth == split.truth
    assert rows(truth_edits.without_truth(other).points) == rows(whole.points)
    with pytest.raises(edits.EditError, match="too few"):
        truth_edits.hold_out(edits.with_points(Scene(), Points.of(np.eye(2), np.array([1, -1]))))


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_truth_comes_back_from_a_file(dimension):
    scene = truth_edits.with_settings(examples.generated("moons", dimension), balance=0.3, label_noise=0.07)
    scene = truth_edits.add_component(truth_edits.add_component(scene, "band", 1), "gaussian", -1)
    for each in (scene, units.standardise(scene), truth_edits.hold_out_others(truth_edits.hold_out(scene), 9)):
        assert decode(encode(Saved(each))).scene == each


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda truth: truth.update(held_out=[[0, 0, 1]]), "not both"),
        (lambda truth: truth["distribution"].update(x=[90, 91]), "must lie in the domain"),
        (lambda truth: truth["distribution"].update(y=[1, -1]), "width and height"),
        (lambda truth: truth["distribution"].update(label_noise=0.7), "label_noise"),
        (lambda truth: truth["distribution"]["clouds"][0].update(label=-1), "each class"),
        (lambda truth: truth["distribution"]["clouds"][0].update(axes=[[0, 0], [0, 1]]), "some spread"),
        (lambda truth: truth["distribution"]["clouds"][0].update(shape="star"), "shape"),
    ],
)
def test_a_damaged_file_says_what_is_wrong(damage, cause):
    file = json.loads(encode(Saved(GAUSSIANS)))
    damage(file["truth"])
    with pytest.raises(SceneFileError, match=cause):
        decode(json.dumps(file).encode())
