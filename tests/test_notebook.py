import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, make_moons
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.cli.arrays import as_command, scene_file
from graphviz_svm.export.figures import SceneSnapshot
from graphviz_svm.files.scenes import decode

X, Y = make_moons(60, noise=0.3, random_state=0)


def opened(X, y, /, **options):
    return decode(scene_file(*as_command(X, y, options, "plain")))


def test_a_figure_shows_itself_and_saves_its_svm_with_no_qt_in_this_process(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('shadowed')")
    code = f"""
import sys, graphviz_svm as gs
figure = gs.figure({X.tolist()}, {Y.tolist()}, kernel="rbf", C=10)
assert "<svg" in figure._repr_svg_()
figure.save("svm.csv")
assert not any(name.startswith("PySide6") for name in sys.modules)
"""
    subprocess.run([sys.executable, "-P", "-c", code], cwd=tmp_path, check=True)
    peer = SVC(gamma=1, C=10, tol=1e-9).fit(X, Y)
    np.testing.assert_allclose(pd.read_csv(tmp_path / "svm.csv")["f(x)"], peer.decision_function(X), atol=1e-4)


@pytest.mark.parametrize("names", [(0, 1), (False, True), ("no", "yes"), (2.5, 7.0), ('a "b", c', "猫\n犬")], ids=str)
def test_any_labels_give_the_same_svm(names):
    scene, display = opened(X, [names[label] for label in Y], kernel="rbf", gamma="scale", C=3)
    np.testing.assert_array_equal(scene.sample[0], X)
    found = SceneSnapshot(scene).as_ordinary().svms().standard.values
    np.testing.assert_allclose(found, SVC(C=3, tol=1e-9).fit(X, Y).decision_function(X), atol=1e-4)
    assert display.tab == "plain"


def test_a_data_frame_gives_its_names_and_three_classes_open_their_view():
    iris = load_iris(as_frame=True)
    species = pd.Series(pd.Categorical.from_codes(iris.target, iris.target_names))
    scene, display = opened(iris.data, species, x="petal length (cm)", y="petal width (cm)")
    assert (scene.axis_names, display.tab) == (("petal length (cm)", "petal width (cm)"), "classes")
    assert scene.class_names == ("setosa", "versicolor", "virginica")
    scene, display = opened(iris.data["petal width (cm)"], species == "setosa", positive=False, C=math.inf)
    assert (scene.dimension, scene.class_name(1), scene.model.hard) == (1, "False", True)


def test_a_column_that_counts_the_rows_is_still_an_axis_and_a_row_with_a_gap_is_left_out(capsys):
    frame = pd.DataFrame({"id": np.arange(1, 61), "class": X[:, 0]})
    scene, _ = opened(frame, [None, *Y[1:]])
    assert (scene.axis_names, scene.count) == (("id", "class"), 59)
    assert "1 row" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("points", "labels", "options", "cause"),
    [
        (X, Y[1:], {}, r"shapes are \(60, 2\) and \(59,\)"),
        ([["a", 1]], [0], {}, "numbers only"),
        (X, np.where(Y, "NA", "EU"), {}, "'NA' may be a class"),
        (X, Y, {"colour": "red"}, "`colour`"),
        (X, Y, {"C": -1}, "`C`: must be greater than 0"),
        (X, Y, {"gamma": 2}, "`gamma` needs `kernel`"),
        (X, Y, {"no_caption": True}, "`no_caption` is for figures"),
    ],
)
def test_bad_input_names_its_cause_as_a_keyword(points, labels, options, cause):
    with pytest.raises(ValueError, match=cause):
        gs.show(points, labels, **options)


def test_a_window_that_cannot_start_raises(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "nothing")
    with pytest.raises(RuntimeError, match='no platform called "nothing"'):
        gs.show(X, Y)


def test_the_window_shows_the_scene_and_gives_it_no_file(student):
    student.window.opener.show(opened(X, Y, view="margin", kernel="rbf"))
    assert (student.scene.count, student.scene.model.kernel_name) == (60, "rbf")
    assert student.window.tabs.current.name == "margin"
    assert student.window.files.open_scenes.current.file is None
