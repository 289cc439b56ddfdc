"""Many columns, many classes, labels in a file of their own and predictions, against scikit-learn."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat
from sklearn.decomposition import PCA
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from graphviz_svm.cli import main
from graphviz_svm.model.svm.cross_validation import dealt

CODES = np.resize([0, 1, 2, 0, 0, 1], 60)
TREES = np.array(["ash", "elm", "fir"])[CODES]
X, NEW = (
    (np.random.default_rng(seed).normal(size=(60, 4)) + 2 * np.eye(4)[CODES]) * [1, 30, 0.1, 4] + 5 for seed in (0, 1)
)
IS_ELM = TREES == "elm"


def write(name, header, *columns):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    Path(name).write_text("\n".join([header, *rows]))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("train.csv", "id,a,b,c,d,label", range(60), *X.T, TREES)
    write("test.csv", "label,d,c,b,a", np.char.upper(TREES), *NEW.T[::-1])
    np.savetxt("points.txt", X)


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        assert main(line.split()) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in line else out

    return run


@pytest.mark.parametrize("features", ["all", "a,B,4-5"])
def test_all_columns_with_gamma_by_scale(run, features):
    found = run(
        f"solve train.csv --positive elm --features {features} --kernel rbf --gamma scale --predict test.csv --json"
    )
    peer = SVC(tol=1e-9).fit(X, IS_ELM)
    assert_allclose(found["decision_values"], peer.decision_function(X), atol=1e-5)
    assert found["predictions"] == np.where(peer.predict(NEW), "elm", "the rest").tolist()


@pytest.mark.parametrize("scheme", ["ovo", "ovr", None])
def test_everything_at_once(run, scheme):
    classes, y = (f"--multiclass {scheme}", CODES) if scheme else ("--positive elm", IS_ELM)
    found = run(
        f"solve train.csv {classes} --standardise --pca --kernel rbf --gamma scale --C 2 --class-weight balanced "
        "--test test.csv --predict test.csv --cv 3 --score balanced --json"
    )
    svm = SVC(C=2, class_weight="balanced", tol=1e-9)
    peer = make_pipeline(StandardScaler(), PCA(2), OneVsRestClassifier(svm) if scheme == "ovr" else svm).fit(X, y)
    held_out = cross_val_predict(peer, X, y, cv=PredefinedSplit(dealt(y, 3)))
    assert_allclose(found["points"], peer[:2].transform(X), atol=1e-9)
    assert_allclose(found["variance_shares"], peer[1].explained_variance_ratio_)
    assert found["mistakes"] == np.sum(peer.predict(X) != y)
    assert found["test_error"] == pytest.approx(1 - balanced_accuracy_score(y, peer.predict(NEW)))
    assert found["cv_error"] == pytest.approx(1 - balanced_accuracy_score(y, held_out))
    if scheme:
        assert found["predictions"] == [found["classes"][code] for code in peer.predict(NEW)]
        assert (found["machines"][2]["negative"], found["machines"][2]["positive"]) == (
            "elm" if scheme == "ovo" else "the rest",
            "fir",
        )


def test_a_hard_margin_that_some_pair_lacks(run):
    line = "solve train.csv --x d --multiclass ovo --hard --test test.csv --predict test.csv --cv 3"
    found = run(f"{line} --json")
    assert [found[key] for key in ("status", "mistakes", "test_error", "cv_error")] == [
        "not_separable",
        None,
        None,
        None,
    ]
    assert found["predictions"] == [None] * 60
    assert "elm against ash: not separable" in run(line)


@pytest.mark.parametrize("options", ["--standardise", "--pca", "--pca --standardise", "--standardise --kernel poly"])
def test_the_boundary_in_the_files_units(run, options):
    line = f"solve train.csv --positive elm --features all {options}"
    equation = re.search(r"In own units +(.*) = 0", run(line))[1]
    formula = re.sub(r" (?=[a-d])", "*", equation).replace("^", "**")
    values = eval(formula, dict(zip("abcd", X.T, strict=True)))
    assert_allclose(values, run(f"{line} --json")["decision_values"], atol=1e-3)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(str, IS_ELM * 1)),
        "\n".join(np.where(IS_ELM, "yes", "no")),
        "\n".join(np.where(IS_ELM, "class 2", "class 1")),
        "\n".join(["is elm", *map(str, IS_ELM)]),
        "\n".join([",0", *(f"{row},{int(each)}" for row, each in enumerate(IS_ELM))]),
        "\n".join(["id;kind", *(f"{row};{each}" for row, each in enumerate(IS_ELM))]),
        ",".join(np.where(IS_ELM, "yes", "no")),
        " ".join(map(str, IS_ELM * 1.0)),
    ],
    ids=["numbers", "words", "spaces", "header", "pandas", "id", "row of words", "row of numbers"],
)
def test_labels_in_a_text_file(run, text):
    Path("y.txt").write_text(text)
    found = run("solve points.txt --labels y.txt --features all --json")
    assert (found["points"], found["labels"]) == (X.tolist(), np.where(IS_ELM, 1, -1).tolist())


def test_all_columns_are_not_row_names_or_remarks(run):
    write("noted.csv", ",a,b,c,d,label,remarks", range(5, 65), *X.T, TREES, ["check this"] + [""] * 59)
    assert run("solve noted.csv --features all --positive elm --json")["points"] == X.tolist()


def test_labels_in_an_array(run):
    np.save("y.npy", TREES)
    savemat("y.mat", {"y": CODES})
    for name, labels in ("y.npy", TREES), ("y.mat", CODES.astype(str)):
        assert run(f"solve points.txt --labels {name} --pca --multiclass ovr --json")["labels"] == labels.tolist()


@pytest.mark.parametrize("columns", [NEW.T[1:], [range(60), *NEW.T], [range(60), *NEW.T, ["?"] * 60]])
def test_points_to_predict_need_no_header_and_keep_their_rows(run, columns):
    write("new.csv", "", *columns)
    lines = Path("new.csv").read_text().strip().split("\n")
    Path("new.csv").write_text("\n".join([*lines[:2], ",".join(["NA"] * len(columns)), *lines[3:]]))
    expected = SVC(kernel="linear", tol=1e-7).fit(X[:, 1:], TREES).predict(NEW[:, 1:]).tolist()
    expected[2] = None
    assert run("solve train.csv --features b,c,d --multiclass ovo --predict new.csv --json")["predictions"] == expected


def test_labels_beside_the_points_to_predict_are_never_taken_for_a_feature(run):
    write("numbered.csv", "id,a,b,label", range(60), *X.T[:2], CODES)
    write("words.csv", "", *NEW.T, TREES)
    write("numbers.csv", "", *NEW.T[:2], CODES)
    line = "solve train.csv --features all --multiclass ovo --json --predict"
    assert run(f"{line} words.csv")["predictions"] == run(f"{line} test.csv")["predictions"]
    assert "could hold labels or a feature" in run("solve numbered.csv --multiclass ovo --predict numbers.csv", 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve odd.csv --positive elm --features all", r'column 3 "note" holds text.*--features 1-2,4\.'),
        ("solve odd.csv --positive elm --features 1-2,4", r'column 2 "same" holds the same value.*--features 1,4\.'),
        ("solve train.csv --positive elm --features a,e", 'no column "e"'),
        ("solve train.csv --positive elm --features all --x a", "Leave out --x"),
        ("solve points.txt --labels short.txt", "points.txt has 60 points, but short.txt has 59 labels"),
        ("solve train.csv --labels shuffled.csv", 'data row 1, "id" is "0" for the point but "59"'),
        ("solve train.csv --positive elm --features all --predict odd.csv", '--predict: .* lacks "c" and "d"'),
        ("solve nine.csv --multiclass ovo", "9 classes.*at most 8.*a pair.*one against the rest"),
        ("solve train.csv --x a --multiclass ovo --test nine.csv", "--test: .* has others"),
        ("solve train.csv --x a", "3 classes.*--multiclass ovo"),
        ("solve train.csv --x a --multiclass ovo --class-weight 2", "only be balanced"),
        ("solve train.csv --x a --positive elm --score balanced", "--score needs"),
        ("solve train.csv --x a --positive elm --gamma scale", "--gamma needs --kernel"),
        ("export train.csv --positive elm --features all --output f.svg", "Add --pca"),
    ],
)
def test_bad_input_names_its_cause(run, line, message):
    write("odd.csv", "a,same,note,b,label", X[:, 0], [7] * 60, TREES[::-1], X[:, 1], TREES)
    write("short.txt", "", TREES[1:])
    write("shuffled.csv", "id,label", range(59, -1, -1), TREES)
    write("nine.csv", "a,label", X[:, 0], np.arange(60) % 9)
    assert re.search(message, run(line, 2))


def test_export_has_the_svm_of_solve(run):
    options = "train.csv --positive elm --standardise --pca --kernel rbf --gamma scale"
    found = run(f"solve {options} --json")
    run(f"export {options} --output points.csv")
    columns = np.genfromtxt("points.csv", delimiter=",", skip_header=1).T
    assert_allclose(columns[:2].T, found["points"], atol=1e-9)
    assert any(np.allclose(column, found["decision_values"], atol=1e-6) for column in columns)
