"""Class weights, standardising, test files and cross-validation, against scikit-learn."""

import json
import re
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from graphviz_svm.cli import main
from graphviz_svm.files.scenes import Display, Saved, save_scene
from graphviz_svm.model.svm.cross_validation import stratified_folds
from graphviz_svm.scene import edits, units
from graphviz_svm.scene.scene import Model, Points, Scene
from tests.model.oracles import heavy_tails

Y = np.where(np.arange(100) % 5, -1.0, 1.0)
X = (np.random.default_rng(1).normal(size=(100, 2)) + 0.6 * Y[:, None]) * (1, 4) + (3, 20)
TRAIN, TEST = (X[:60], Y[:60]), (X[60:], Y[60:])
SCENE = replace(
    edits.with_points(Scene(), Points.of(*TRAIN)), origin=(1.0, 2.0), model=Model(offset=0.5, class_weight="balanced")
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("train.csv", np.column_stack(TRAIN), delimiter=",", header="x,y,class", comments="")
    np.savetxt("test.csv", np.column_stack(TEST)[:, ::-1], delimiter=",", header="class,y,x", comments="")
    save_scene(Path("paper.svmscene"), Saved(SCENE))
    save_scene(Path("ordinary.svmscene"), Saved(SCENE, Display(tab="plain")))


@pytest.fixture
def solved(capsys):
    def solved(line):
        capsys.readouterr()
        assert main(["solve", *line.split(), "--json"]) == 0
        out, err = capsys.readouterr()
        return json.loads(out) | {"notes": err}

    return solved


def script(line):
    assert main(["export", *line.split(), "--output", "svm.py"]) == 0
    return runpy.run_path("svm.py")


@pytest.mark.parametrize(("option", "weight"), [("balanced", "balanced"), ("3", {1: 3})])
def test_weights_and_the_training_scale_agree_with_a_pipeline(solved, option, weight):
    line = f"train.csv --kernel rbf --standardise --class-weight {option}"
    found = solved(f"{line} --test test.csv")
    model = make_pipeline(StandardScaler(), SVC(gamma=1, class_weight=weight, tol=1e-8)).fit(*TRAIN)
    np.testing.assert_allclose(found["decision_values"], model.decision_function(TRAIN[0]), atol=1e-5)
    assert found["test_error"] == pytest.approx(1 - model.score(*TEST))
    names = script(line)
    assert "gs" not in names
    np.testing.assert_allclose(names["f"](names["X"]), found["decision_values"], atol=1e-5)


@pytest.mark.parametrize("folds", ["4", "24", "loo"])
@pytest.mark.parametrize("source", ["tails.csv --standardise", "tails.svmscene"])
def test_each_fold_fits_its_own_scale_and_weights_as_a_pipeline_does(solved, source, folds):
    X, y = heavy_tails(0)
    np.savetxt("tails.csv", np.c_[X, y], delimiter=",")
    save_scene(Path("tails.svmscene"), Saved(units.standardise(edits.with_points(Scene(), Points.of(X, y)))))
    found = solved(f"{source} --kernel rbf --gamma 1 --C 3 --class-weight balanced --cv {folds}")
    split = PredefinedSplit(stratified_folds(y, 4)) if folds == "4" else LeaveOneOut()
    model = make_pipeline(StandardScaler(), SVC(C=3, gamma=1, class_weight="balanced", tol=1e-8))
    assert found["cv_error"] == pytest.approx(np.mean(cross_val_predict(model, X, y, cv=split) != y))


def test_errors_are_null_without_a_solution(solved):
    unsolved = solved("train.csv --hard --cv 3 --test test.csv")
    assert (unsolved["cv_error"], unsolved["test_error"]) == (None, None)


def test_a_scene_is_solved_and_exported_as_its_view_shows_it(solved):
    expected = solved("train.csv --class-weight balanced")
    assert solved("ordinary.svmscene") == expected
    assert script("ordinary.svmscene")["b"] == pytest.approx(expected["offset"], abs=1e-3)
    assert main(["export", "ordinary.svmscene", "--output", "out.csv"]) == 0
    table = np.loadtxt("out.csv", delimiter=",", skiprows=1, usecols=(4, 6), encoding="utf-8")
    np.testing.assert_allclose(table.T, [expected["alpha"], expected["decision_values"]], atol=1e-9)
    paper = solved("paper.svmscene")
    assert (paper["offset"], max(paper["alpha"])) == (0.5, pytest.approx(1))
    assert "--class-weight balanced" in paper["notes"]
    assert script("paper.svmscene")["alpha"].max() == pytest.approx(1)
    weighted, names = solved("paper.svmscene --class-weight 3"), script("paper.svmscene --class-weight 3")
    assert (weighted["offset"], max(weighted["alpha"])) == (0.5, pytest.approx(3))
    np.testing.assert_allclose(names["f"](names["X"]), weighted["decision_values"], atol=1e-8)


def test_a_standardised_scene_converts_the_test_file(solved):
    save_scene(Path("z.svmscene"), Saved(units.standardise(SCENE), Display(tab="plain")))
    expected = solved("train.csv --standardise --class-weight balanced --test test.csv")["test_error"]
    for line in ("z.svmscene", "z.svmscene --standardise", "ordinary.svmscene --standardise"):
        assert solved(f"{line} --test test.csv")["test_error"] == expected


@pytest.mark.parametrize("options", ["--degree 2", "--degree 3 --coef0 0 --gamma 0.01", "--degree 4 --x 2 --label 3"])
def test_the_polynomial_boundarys_equation_is_f(solved, capsys, options):
    found = solved(line := f"train.csv --kernel poly --class-weight balanced {options}")
    assert main(["solve", *line.split()]) == 0
    report = capsys.readouterr().out
    assert f"Geometric margin {found['margin']:g}\n" in report
    formula = re.search(r"^Boundary +(.*) = 0$", report, re.MULTILINE)[1].replace(" x", " * x").replace("^", "**")
    points = np.array(found["points"]).T
    values = eval(formula, {"x": points[0], "x1": points[0], "x2": points[-1]})
    np.testing.assert_allclose(values, found["decision_values"], rtol=1e-4, atol=1e-4)


def test_an_equation_has_no_terms_of_rounding(capsys):
    Path("ring.csv").write_text("x,y,class\n0,0,-1\n1,0,1\n-1,0,1\n0,1,1\n0,-1,1\n")
    assert main(["solve", "ring.csv", "--kernel", "poly", "--hard"]) == 0
    assert "Boundary         2 x1^2 + 2 x2^2 - 1 = 0\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve train.csv --cv 13", "needs 13 points of each class, but the class “1” has 12"),
        ("solve train.csv --cv 1", "at least 2 folds"),
        ("solve train.csv --cv 3 --offset 0", "whose b is free"),
        ("solve train.csv --class-weight 2 --offset-rule low-end", "assume equal weights"),
        ("solve ordinary.svmscene --offset-rule low-end", "--class-weight 1"),
        ("solve train.csv --test missing.csv", "--test: Cannot open"),
        ("export train.csv --class-weight 2 --output a.png", "assumes equal weights"),
    ],
)
def test_what_cannot_be_done_is_named(capsys, line, words):
    assert main(line.split()) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("weight", ["-1", "nan", "0", "heavy"])
def test_a_weight_must_be_positive(capsys, weight):
    with pytest.raises(SystemExit):
        main(["solve", "train.csv", "--class-weight", weight])
    assert "needs balanced, or a number from" in capsys.readouterr().err
