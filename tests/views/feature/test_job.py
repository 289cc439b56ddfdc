from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode
from graphviz_svm.model.scale import Scale
from graphviz_svm.model.svm.solve import solve
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.separating_kernel import separating_model
from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Model, Points, Scene
from graphviz_svm.scene.units import restore_units
from graphviz_svm.views.feature.job import FeatureRequest, compute
from graphviz_svm.views.feature.retraining import MAX_TRAINED
from graphviz_svm.views.feature.settings import (
    LINE_SHIFT,
    LINE_TILT,
    PLANE_PLACE,
    PLANE_SEED,
    another_plane,
    with_hyperplane,
    with_place,
)
from tests.sections import having, section_of


def scene_of(X, y, **fields):
    X = np.array(X, dtype=float).reshape(len(y), -1)
    return edits.with_points(Scene(dimension=X.shape[1], **fields), Points.of(X, np.array(y)))


def rings(count=80, blur=0.1, **fields):
    rng, y = np.random.default_rng(0), np.resize([1, -1], count)
    angle, radius = rng.uniform(0, 7, count), 1.5 - y / 2 + rng.uniform(-blur, blur, count)
    return scene_of(radius[:, None] * np.c_[np.cos(angle), np.sin(angle)], y, **fields)


def finished(scene, context=None, **options):
    return list(compute(FeatureRequest(scene, **options), context or JobContext()))[-1]


@pytest.mark.parametrize("count", [20, 3000])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-5, 0), (1e4, 1e9)])
def test_the_kernel_that_is_offered_separates(count, scale, shift):
    X, y = rings(count).sample
    model = separating_model(scene_of(X * scale + shift, y, model=Model(strength=7)), None)
    assert (model.kernel_name, model.strength) == ("rbf", 7)
    assert solve(X * scale + shift, y, model.kernel, lam=0).status == "optimal"


def test_the_kernel_that_is_offered_works_when_every_point_is_on_the_margin():
    scene = rings(200, blur=0)
    assert finished(replace(scene, model=separating_model(scene, None))).retraining.agreeing == 10_000


def test_the_scenes_own_kernel_is_kept_if_it_separates_and_none_is_offered_if_none_can():
    assert separating_model(rings(model=Model("poly")), None) == Model("poly")
    assert separating_model(scene_of([-2, 0, 2], [-1, 1, -1]), None) == Model("poly", coef0=0.5)
    for hopeless in (Scene(), scene_of([0, 1], [1, 1]), scene_of([0, 1, 1], [1, 1, -1]), scene_of([1, 1], [1, -1])):
        assert separating_model(hopeless, None) is None


def test_the_kernel_measures_from_the_origin_and_the_margin_is_hard():
    near = rings(model=Model("poly", strength=1e-6))
    X, y = near.sample
    far = with_place(scene_of(X + 1000, y, model=near.model, origin=(1000, 1000)), np.array([1001, 1000]))
    here, there = finished(with_place(near, np.array([1, 0]))), finished(far)
    assert there.plane.points == pytest.approx(here.plane.points, abs=1e-8)
    assert (y * here.widest.values).min() == pytest.approx(1)
    assert there.retraining.agreeing == there.retraining.compared == 10_000


def test_the_morph_takes_the_trained_svm_from_the_widest_boundary_to_the_chosen_one():
    flat, half, full = (finished(rings(model=Model("rbf")), morph=share).retraining for share in (0, 0.5, 1))
    assert flat.agreeing == flat.widest_agreeing < half.agreeing < full.agreeing == 10_000
    assert flat.elsewhere == 0 < full.elsewhere


@pytest.mark.parametrize(("count", "follows"), [(200, True), (310, False)])
def test_training_follows_a_drag_unless_there_are_many_points(count, follows):
    scene = rings(count, model=Model("rbf"))
    first = finished(scene, context := JobContext())
    assert finished(with_hyperplane(scene, -0.5, 0.2), context, quick=True).plane is first.plane
    moved = edits.place_points(scene, np.array([0]), np.array([[1.5, 0]]))
    during = finished(moved, context, quick=True)
    assert during.sheet is not None
    assert (during.retraining is not None) == follows
    after = finished(moved, context).retraining
    assert after.svm.dual.margin == pytest.approx(during.plane.margin)
    assert after.svm.dual.margin < 0.95 * first.plane.margin


def test_flipping_every_class_is_trained_anew_although_the_gram_matrix_is_the_same():
    scene = rings(model=Model("rbf"))
    finished(scene, context := JobContext())
    assert finished(edits.flip_points(scene, scene.points.rows), context).retraining.agreeing == 10_000


def test_many_points_get_the_plane_but_no_gram_matrix():
    frame = finished(rings(MAX_TRAINED + 1, model=Model("poly")))
    assert frame.retraining is None
    assert frame.margins.min() > 0


@pytest.mark.parametrize(
    "setup",
    [{}, {LINE_SHIFT: -2, LINE_TILT: 1e6, PLANE_SEED: 999_999, PLANE_PLACE: (0.1, -1e100)}, {LINE_SHIFT: 1 / 3}],
)
def test_the_setup_survives_a_file(setup):
    assert decode(encode(Saved(having(rings(), setup)))).scene.settings == setup


@pytest.mark.parametrize("part", ['{"shift": 3}', '{"seed": -1}', '{"place": [1]}', '{"tilt": 1e7}', '{"slope": 0}'])
def test_a_bad_setup_in_a_file_is_refused(part):
    with pytest.raises(SceneFileError):
        decode(f'{{"format": "graphviz-svm scene", "version": 1, "points": [], "feature": {part}}}'.encode())


def test_edits_keep_the_setup_within_what_a_file_holds():
    scene = with_hyperplane(having(Scene(), {PLANE_SEED: 999_999, PLANE_PLACE: (3, 4)}), -9, 1e9)
    rescaled = restore_units(replace(scene, scales=(Scale(-0.5, 0.5), Scale(-4.0, 2.0))))
    assert rescaled.settings == {**scene.settings, PLANE_PLACE: (1, 4)}
    assert section_of(another_plane(scene), "feature") == {
        "shift": -2,
        "tilt": 1e6,
        "seed": 0,
        "place": None,
        "bumps": (),
        "weights": (),
    }
    with pytest.raises(edits.EditError):
        with_hyperplane(scene, np.nan, 0)
