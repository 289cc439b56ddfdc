"""A scene of more than two classes shows two sides to the views, and loses no point."""

import csv
import io
from dataclasses import replace
from pathlib import Path
from threading import Event

import numpy as np
import pytest
from sklearn.datasets import load_iris

from graphviz_svm.export.points_csv import points_csv
from graphviz_svm.files.real_data import REAL_EXAMPLES
from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode, load_scene
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.runtime.sketch import thinned
from graphviz_svm.scene import classes, controls, edits, examples, truth_edits, units
from graphviz_svm.scene.locks import broken_lock
from graphviz_svm.window.files.reading import Imported, Undecided, open_example, open_text

IRIS = load_iris()
PETALS = IRIS.data[:, 2:]


@pytest.fixture(scope="module")
def iris():
    """Virginica is set against versicolor."""
    return next(open_example(REAL_EXAMPLES[1], Event())).scene


def everything(scene):
    return sorted(zip(*scene.points.places.round(9).T.tolist(), scene.points.classes.tolist(), strict=True))


def test_iris_keeps_its_species_and_any_two_sides_can_be_chosen(iris):
    assert iris.class_names == tuple(IRIS.target_names)
    assert np.array_equal(iris.points.classes, IRIS.target)
    names = list(classes.pairing_names(iris).values())
    assert names[2:4] == [
        "virginica against versicolor",
        "setosa against the rest",
    ]
    for pairing in classes.pairing_names(iris):
        X, y = classes.with_pairing(iris, pairing).sample
        used = np.isin(IRIS.target, range(3) if pairing.negative is None else pairing)
        assert np.array_equal(X, PETALS[used])
        assert np.array_equal(y > 0, IRIS.target[used] == pairing.positive)


def test_edits_keep_the_other_class(iris):
    flipped = edits.flip_points(iris, np.array([0, 50, 100]))
    assert flipped.points.classes[[0, 50, 100]].tolist() == [0, 2, 1]
    assert edits.add_points(iris, np.ones((1, 2)), -1).points.classes[-1] == 1
    assert np.bincount(edits.remove_points(iris, np.array([60])).points.classes).tolist() == [50, 49, 50]
    aside = edits.set_aside(iris, np.array([0, 60]))
    assert (aside.count, classes.with_pairing(aside, Pairing(0, 2)).count) == (99, 99)
    assert edits.bring_back(aside) == iris
    assert set(thinned(iris).points.classes) == {0, 1, 2}


def test_a_point_that_joins_the_rest_gets_the_nearest_class(iris):
    scene = classes.with_pairing(iris, Pairing(None, 1))
    assert edits.add_points(scene, np.array([[1.0, 0.0], [7.0, 2.0]]), -1).points.classes[-2:].tolist() == [0, 2]
    assert edits.flip_points(scene, np.array([0, 77])).points.classes[[0, 77]].tolist() == [1, 2]


def test_points_of_every_class_are_held_out_saved_and_brought_back(iris):
    held = truth_edits.hold_out(units.standardise(iris))
    assert np.bincount(held.points.classes).tolist() == [35, 35, 35]
    assert len(held.truth.held_out) == 30
    rest = classes.with_pairing(held, Pairing(None, 0))
    assert (len(rest.truth.held_out), rest.truth.held_out.labels.sum()) == (45, -15)
    assert decode(encode(Saved(rest))).scene == rest
    assert everything(units.restore_units(truth_edits.without_truth(rest))) == everything(iris)
    assert broken_lock(held, rest, {controls.POINTS, controls.TRUTH}) is None
    assert broken_lock(held, rest, {controls.PAIR}) == "The pair of classes is"


def test_a_new_sample_replaces_only_the_pair(iris):
    fitted = truth_edits.fit_gaussians(iris)
    drawn = truth_edits.with_sample(fitted, 40, 1)
    assert np.bincount(drawn.points.classes).tolist() == [50, 20, 20]
    assert np.array_equal(drawn.points.places[:50], PETALS[:50])
    assert decode(encode(Saved(drawn))).scene == drawn
    assert classes.with_pairing(drawn, Pairing(0, 1)).truth.distribution is None


def test_classes_are_added_up_to_eight_and_empty_ones_removed():
    first = scene = truth_edits.hold_out(examples.generated("separable"))
    for _ in range(6):
        scene = classes.add_class(scene)
    assert (scene.class_names, scene.points.pairing.positive) == (tuple("ABCDEFGH"), 7)
    with pytest.raises(edits.EditError, match="at most 8 classes"):
        classes.add_class(scene)
    assert classes.remove_empty_classes(scene) == replace(first, class_names=("A", "B"))
    three = classes.remove_empty_classes(edits.add_points(scene, np.zeros((1, 2)), 1))
    assert (three.class_names, three.points.classes[-1]) == (("A", "B", "H"), 2)


def test_the_table_names_every_class_and_signs_only_the_pair(iris):
    header, *rows = csv.reader(io.StringIO(points_csv(iris, None).decode("utf-8-sig")))
    assert "set aside" not in header
    assert [rows[row][2:4] for row in (0, 50, 100)] == [["setosa", ""], ["versicolor", "-1"], ["virginica", "1"]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b'"positive": 3', b'"positive": 2', "must differ"), (b"0.2, 1]", b"0.2, 4]", "must be from 1 to 3")],
)
def test_a_file_with_a_class_that_is_not_there_is_refused(iris, old, new, message):
    with pytest.raises(SceneFileError, match=message):
        decode(encode(Saved(iris)).replace(old, new))


def test_eight_classes_open_and_nine_are_asked_about():
    def opened(count):
        rows = (f"{k * 0.37},{k * k % 7 / 2},kind {k % count}" for k in range(36))
        return next(open_text("\n".join(["a,b,class", *rows]), Event()))

    assert isinstance(eight := opened(8), Imported)
    assert (len(eight.scene.class_names), len(eight.scene.points)) == (8, 36)
    assert isinstance(nine := opened(9), Undecided)
    assert "at most 8. Choose two, or one against the rest." in nine.source.doubts[0]


def test_a_file_of_version_4_keeps_its_meaning():
    scene = load_scene(Path(__file__).parents[1] / "files/scenes/version-4-classes.svmscene").scene
    assert (scene.class_names, scene.side_names) == (("ash", "beech", "cedar"), ("the rest", "cedar"))
    assert scene.points.classes.tolist() == [0, 0, 1, 1, 2, 2]
    assert scene.sample[1].tolist() == [-1, -1, -1, 1, 1]
    assert scene.truth.held_out.labels.tolist() == [-1, -1, 1]


def test_the_users_line_follows_the_chosen_sides_unless_it_is_locked(iris):
    chosen = classes.with_sides(iris, Pairing(0, 1))
    X, y = chosen.sample
    assert abs(np.sign(chosen.hyperplane.distances(X)) @ y) == len(y)
    held = classes.with_sides(iris, Pairing(0, 1), {controls.LINE})
    assert (held.line, held.points.pairing) == (iris.line, Pairing(0, 1))
