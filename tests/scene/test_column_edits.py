"""A scene's axes can show any of its file's columns, or their principal components, and lose no row."""

from pathlib import Path
from threading import Event

import numpy as np
import pytest
from PySide6.QtWidgets import QMenu
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from graphviz_svm.files import other_columns
from graphviz_svm.files.real_data import REAL_EXAMPLES
from graphviz_svm.files.scenes import Saved, SceneFileError, decode, encode, load_scene
from graphviz_svm.scene import edits, truth_edits, units
from graphviz_svm.scene.column_edits import with_column, with_shown
from graphviz_svm.window.files.reading import open_choice, open_example, open_test_points, open_text
from tests.student import stops
from tests.windowless import layout_of

IRIS = load_iris()
GAPS = "a,b,c,class\n1.5,2,,p\n2.5,,7,p\n3.5,1,8,q\n0.5,5,9,q\n4.5,3,6,\n"


@pytest.fixture(scope="module")
def iris():
    return next(open_example(REAL_EXAMPLES[0], Event())).scene


def saved(scene):
    again = decode(encode(Saved(scene))).scene
    assert again == scene
    return again


def test_any_column_goes_on_an_axis_also_after_saving(iris):
    scene = with_column(saved(iris), 0, 1)
    assert scene.axis_names == ("Sepal width (cm)", "Petal width (cm)")
    assert np.array_equal(scene.points.places, IRIS.data[:, [1, 3]])
    assert np.array_equal(scene.points.classes, IRIS.target)
    assert np.array_equal(with_column(scene, 0, 3).points.places, IRIS.data[:, [3, 1]])
    standardised = with_column(units.standardise(iris), 1, 0)
    assert standardised.points.places == pytest.approx(scale(IRIS.data[:, [2, 0]]))
    assert standardised.columns.values is iris.columns.values


@pytest.mark.parametrize(("shown", "X"), [("components", IRIS.data), ("standardised components", scale(IRIS.data))])
def test_the_principal_components_are_scikit_learns(iris, shown, X):
    scene, peer = saved(with_shown(iris, shown)), PCA(2).fit(X)
    assert scene.points.places == pytest.approx(peer.transform(X))
    assert scene.axis_names[0] == f"PC1 ({100 * peer.explained_variance_ratio_[0]:.0f} % of the variance)"
    assert "the SVM sees only these two" in [label.text for label in layout_of("plain-svm", scene).labels]


def test_a_moved_point_keeps_its_other_columns_and_an_added_one_waits(iris):
    scene = edits.place_points(iris, np.array([1]), np.array([[9.0, 8.0]]))
    scene = edits.remove_points(edits.add_points(scene, np.array([[7.0, 6.0]]), 1), np.array([0]))
    sepals = saved(with_shown(saved(scene), (0, 2)))
    assert sepals.points.places[0].tolist() == [IRIS.data[1, 0], 9]
    sepals = saved(with_shown(sepals, (0, 1)))
    assert (len(sepals.points), sepals.waiting.classes.tolist()) == (149, [1])
    assert with_shown(sepals, (2, 3)).points == scene.points


def test_a_point_moves_along_the_components_and_an_added_one_lies_in_their_plane(iris):
    scene, peer = with_shown(iris, "components"), PCA(2).fit(IRIS.data)
    scene = edits.place_points(scene, np.array([0]), scene.points.places[:1] + np.array([1, 0]))
    values = with_shown(edits.add_points(scene, np.array([[2.0, 1.0]]), 1), (0, 1)).columns.values
    assert values[0] == pytest.approx(IRIS.data[0] + peer.components_[0])
    assert np.array_equal(values[1:150], IRIS.data[1:])
    assert values[150] == pytest.approx(peer.inverse_transform([[2, 1]])[0])


def test_rows_with_gaps_wait_and_come_back():
    scene = saved(next(open_choice(next(open_text(GAPS, Event())).source, Event())).scene)
    assert (scene.points.places[:, 0].tolist(), len(scene.waiting)) == ([1.5, 3.5, 0.5], 1)
    other = with_column(edits.set_aside(scene, np.array([0])), 1, 2)
    assert (other.points.places.tolist(), other.sample[1].tolist()) == ([[2.5, 7], [3.5, 8], [0.5, 9]], [-1, 1, 1])
    assert with_column(saved(other), 1, 1).points.set_aside.tolist() == [True, False, False]
    assert len(with_shown(scene, "components").points) == 2


def test_held_out_points_stay_held_out(iris):
    held = truth_edits.hold_out(iris)
    other = with_shown(saved(held), (0, 1))
    rows = np.sort(held.truth.held_classes.sources)
    assert np.array_equal(other.truth.held_classes.places, IRIS.data[rows, :2])
    assert with_shown(truth_edits.without_truth(saved(other)), (2, 3)).points == iris.points


def test_a_table_that_is_too_large_keeps_its_first_columns_and_says_so(monkeypatch):
    monkeypatch.setattr(other_columns, "MAX_CELLS", 450)
    imported = next(open_example(REAL_EXAMPLES[0], Event()))
    assert imported.scene.columns.names == ("Sepal length (cm)", "Petal length (cm)", "Petal width (cm)")
    assert "3 of the 4 columns" in imported.notes[-1]


@pytest.mark.parametrize(
    ("old", "new"), [(b"[5.1, 3.5, 1.4, 0.2]", b"[5.1]"), (b"149, 150]", b"149, 151]"), (b"[3, 4]", b"[3, 5]")]
)
def test_a_file_whose_table_does_not_fit_its_points_is_refused(iris, old, new):
    with pytest.raises(SceneFileError, match=r"`(table|columns)"):
        decode(encode(Saved(iris)).replace(old, new))


@pytest.mark.calm
def test_an_axis_name_is_a_menu(student, iris):
    student.open(iris)
    pane = student.view.panes["line"]
    student.click(pane, next(each for each in stops(pane) if each.handle.name == "column up").pointer.place)
    menu = next(each for each in pane.findChildren(QMenu) if each.isVisible())
    entries = [each for each in menu.actions() if each.text()]
    assert [each.isChecked() for each in entries] == [False, False, False, True, False, False]
    assert entries[4].text() == "Principal components (98 % of the variance)"
    entries[0].trigger()
    menu.close()
    student.wait()
    assert student.scene.axis_names[1] == "Sepal length (cm)"
    assert student.window.workspace.camera.holds(student.scene.points.places).all()
    student.window.document.undo()
    assert student.scene == iris


def test_a_file_of_version_4_keeps_its_columns():
    scene = load_scene(Path(__file__).parents[1] / "files/scenes/version-4-columns.svmscene").scene
    assert with_column(scene, 1, 2).points.places.tolist() == [[2.5, 7], [3.5, 8], [0.5, 9]]


def test_a_test_file_gives_points_of_every_class_which_go_with_the_axes(iris):
    _, data, file, _ = next(open_test_points(REAL_EXAMPLES[0].path, None, iris, None, Event()))
    tested = saved(truth_edits.with_test_classes(iris, data.X, data.classes, file))
    assert (len(tested.truth.held_out), len(tested.truth.held_classes.classes)) == (100, 150)
    assert with_column(tested, 0, 0) == with_column(iris, 0, 0)
