import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from graphviz_svm.export.figures import SceneSnapshot
from graphviz_svm.export.points_csv import points_csv
from graphviz_svm.files.tables import extract, guess, read_file, resolve
from graphviz_svm.model.svm.kernels import gram
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import Scene


def table(scene):
    return points_csv(scene, SceneSnapshot(scene).svms())


def rows(scene):
    return list(csv.DictReader(io.StringIO(table(scene).decode("utf-8-sig"))))


def test_the_columns_are_the_svm_that_they_describe():
    scene = edits.with_model(replace(examples.generated("moons"), origin=(1.0, 2.0)), kernel_name="poly", offset=0.3)
    found = rows(edits.set_aside(scene, np.array([4])))
    assert [row["set aside"] for row in found].count("yes") == 1
    assert (found[4]["set aside"], found[4]["alpha"], found[4]["slack"]) == ("yes", "", "")
    x, y, sign, alpha, slack, f = (
        np.array([float(row[name] or 0) for row in found]) for name in ("x", "y", "sign", "alpha", "slack", "f(x)")
    )
    X = np.c_[x, y] - scene.origin
    np.testing.assert_allclose(f, gram(scene.model.kernel, X, X) @ (alpha * sign) + 0.3, atol=1e-7)
    np.testing.assert_array_equal(np.delete(slack, 4), np.delete(np.maximum(0, 1 - sign * f), 4))
    assert alpha.max() == pytest.approx(scene.C)


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("classes", [("−1", "+1"), ("=1+1", '"); quit()'), ("Zoë, 2", "<b>x")])
def test_it_reads_back_to_the_last_digit(tmp_path, dimension, classes):
    scene = replace(examples.generated("overlapping", dimension), axis_names=("=a", "b; c"), class_names=classes)
    (path := tmp_path / "points.csv").write_bytes(table(scene))
    read = read_file(path)
    data = extract(read, resolve(read, x="1", y="2" if dimension == 2 else None, label="sign"))
    np.testing.assert_array_equal(data.X, scene.sample[0])
    np.testing.assert_array_equal(data.y, scene.sample[1])
    choice = guess(read).choice
    assert (choice.x, read.names[choice.label]) == (0, "class")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("-1+1", "'-1+1"),
        ("+A1", "'+A1"),
        ("a;=1+1", "a;'=1+1"),
        ("a\n=1+1", "a =1+1"),
        ("−1", "-1"),
        ("<b>x", "<b>x"),
    ],
)
def test_a_name_is_never_a_formula(name, cell):
    found = rows(replace(examples.generated("separable"), axis_names=(name, "y"), class_names=("other", name)))
    assert next(iter(found[0])) == found[0]["class"] == cell


def test_without_an_svm_the_points_are_still_written():
    found = rows(edits.with_model(examples.generated("overlapping"), hard=True))
    assert len(found) == 60
    assert {row["alpha"] + row["slack"] + row["f(x)"] for row in found} == {""}
    assert rows(Scene()) == []
