import io
import json
import sys

import numpy as np
import pytest
from sklearn.svm import SVC

from graphviz_svm import cli
from graphviz_svm.paths import resource

PAIR = "x,y,label\n0,0,-1\n,5,1\n2,0,1\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, options=""):
        path = tmp_path / "data.csv"
        path.write_text(text, encoding="utf-8")
        try:
            status = cli.main(["solve", str(path), *options.split()])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def solved(run):
    def solved(text, options=""):
        status, out, err = run(text, options + " --json")
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return solved


def test_the_json_of_a_problem_solved_by_hand(solved):
    assert solved(PAIR) == {
        "status": "optimal",
        "points": [[0, 0], [2, 0]],
        "labels": [-1, 1],
        "skipped_rows": [2],
        "lambda": 0.25,
        "C": 1,
        "offset": pytest.approx(-1),
        "offset_interval": pytest.approx([-1, -1]),
        "weights": pytest.approx([1, 0]),
        "norm": pytest.approx(1),
        "objective": pytest.approx(0.25),
        "gap": pytest.approx(0, abs=1e-9),
        "decision_values": pytest.approx([-1, 1]),
        "alpha": pytest.approx([0.5, 0.5]),
        "margin": pytest.approx(1),
        "support_vectors": 2,
        "mistakes": 0,
        "test_error": None,
        "cv_error": None,
        "predictions": None,
    }


def report_rows(run, text, options=""):
    return {" ".join(line.split()) for line in run(text, options)[1].splitlines()}


def test_the_counts_do_not_depend_on_the_solvers_vertex(run, solved):
    text = "a,b,label\n3,4,1\n2,2,1\n4,4,1\n1,4,1\n2,1,-1\n4,3,-1\n4,1,-1\n"
    result = solved(text, "--hard")
    assert (result["support_vectors"], result["mistakes"], result["margin"]) == (4, 0, pytest.approx(8**-0.5))
    assert result["alpha"] == pytest.approx([0, 2.5, 1.5, 0, 1.5, 2.5, 0])
    assert "Support vectors 4 (alpha is not unique)" in report_rows(run, text, "--hard")


def test_a_point_on_the_boundary_is_counted_and_named(run, solved):
    text = "a,b,label\n0,-3,1\n0,-3,-1\n0,-2,-1\n1,0,1\n3,0,-1\n"
    assert (solved(text)["mistakes"], solved(text)["decision_values"][3]) == (2, 0)
    assert "Misclassified 2 (counting 1 on the boundary)" in report_rows(run, text)


def test_the_report_has_no_rounding_noise(run, solved):
    text = "a,b,label\n0.1,0.7,1\n0.3,0.9,1\n0.1,0.9,-1\n0.3,0.7,-1\n"
    assert report_rows(run, text) >= {
        "Offset b 0 (any from -1 to 1 is optimal)",
        "Weights w 0, 0",
        "Norm 0",
        "Objective 1 (relative duality gap at most 1e-09)",
    }
    assert solved(text)["margin"] is None


@pytest.mark.parametrize(
    ("options", "lam", "cost"),
    [("--C 5", 0.05, 5), ("--lambda 0.5", 0.5, 0.5), ("--hard", 0, None), ("--lambda 0", 0, None)],
)
def test_lambda_and_c_follow_from_each_other(solved, options, lam, cost):
    result = solved(PAIR, options)
    assert (result["lambda"], result["C"]) == (lam, cost)


def test_negative_values_are_not_taken_for_options(solved):
    result = solved(PAIR, "--x x --offset -1e-3 --negative 1 --positive -1")
    assert (result["points"], result["labels"], result["offset_interval"]) == ([[0], [2]], [1, -1], [-0.001, -0.001])
    assert solved(PAIR, "--negative -1")["labels"] == [-1, 1]


@pytest.mark.parametrize(
    ("options", "reference"),
    [
        ("--kernel rbf --gamma 0.5", {"kernel": "rbf", "gamma": 0.5}),
        ("--kernel poly --degree 3 --gamma 0.1 --coef0 2", {"kernel": "poly", "degree": 3, "gamma": 0.1, "coef0": 2}),
    ],
)
def test_kernels_agree_with_scikit_learn(solved, options, reference):
    iris = resource("examples", "iris.csv").read_text(encoding="utf-8")
    result = solved(iris, f"--x 3 --y 4 --negative versicolor --positive virginica --C 2 {options}")
    expected = SVC(C=2, tol=1e-8, **reference).fit(result["points"], result["labels"])
    assert result["weights"] is None
    np.testing.assert_allclose(result["decision_values"], expected.decision_function(result["points"]), atol=5e-3)


def test_a_status_without_an_answer_is_still_a_result(run, solved):
    text = "0.5,a\n1.5,b\n2.5,a\n"
    result = solved(text, "--hard")
    assert result["status"] == "not_separable"
    assert [key for key, value in result.items() if value is not None] == [
        *("status", "points", "labels", "skipped_rows", "lambda")
    ]
    status, out, _ = run(text, "--hard")
    assert (status, "not separable" in out, "nan" in out) == (0, True, False)
    assert solved("0.5,-1\n1.5,-1\n")["status"] == "one_class"


def test_the_report_goes_to_standard_output_and_notes_to_standard_error(run):
    status, out, err = run(PAIR)
    rows = {" ".join(line.split()) for line in out.splitlines()}
    assert status == 0
    assert {"Status optimal", "Offset b -1", "Weights w 1, 0", "Support vectors 2", "Misclassified 0"} <= rows
    assert err == "Skipped 1 row with a missing value: data row 2 (line 3 of the file).\n"


def test_the_report_survives_an_ascii_terminal(run, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    assert run("Größe,k\n0.5,a\n1.5,b\n")[0] == 0
    assert b"Gr" in terminal.buffer.getvalue()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", "", "empty"),
        (PAIR, "--x z", 'no column "z"'),
        (PAIR, "--gamma 2", "--gamma needs --kernel poly or --kernel rbf"),
        (PAIR, "--kernel rbf --degree 2", "--degree needs --kernel poly"),
        (PAIR, "--kernel poly --degree 0", "degree must be"),
        (PAIR, "--C 0", "greater than 0"),
        (PAIR, "--C 1e-320", "--C is too"),
        (PAIR, "--lambda -1", "0 or more"),
        (PAIR, "--offset nan", "finite number"),
        (PAIR, "--C 1 --hard", "not allowed with"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(run, text, options, message):
    status, out, err = run(text, options)
    assert (status, out) == (2, "")
    assert message in err


def scene_text(**model):
    """The pair at 0 and 2 on a number line, measured from 5, and one point that is set aside."""
    points = [[0, 7, -1], [9, 9, -1], [2, 8, 1]]
    scene = {"dimension": 1, "origin": [5, 0], "model": model, "set_aside": [2], "points": points}
    return json.dumps({"format": "graphviz-svm scene", "version": 1, **scene})


def test_a_scene_brings_its_origin_and_its_model(solved):
    result = solved(scene_text(hard_margin=True))
    assert (result["points"], result["labels"], result["skipped_rows"]) == ([[0], [2]], [-1, 1], [2])
    assert (result["lambda"], result["C"]) == (0, None)
    assert [result["offset"], *result["weights"], *result["decision_values"]] == pytest.approx([4, 1, -1, 1])


def test_options_override_a_scene(solved):
    text = scene_text(held="lambda", value=0.125, offset=0.5, rbf={"gamma": 0.25})
    assert [solved(text)[key] for key in ("lambda", "C", "offset")] == [0.125, 2, 0.5]
    assert [solved(text, "--C 10 --offset -1")[key] for key in ("lambda", "C", "offset")] == [0.025, 10, -1]
    # With b = 0, two points give ‖h‖² = 2 / (1 − k): the scene's gamma is used although its kernel is linear.
    assert solved(text, "--kernel rbf --hard --offset 0")["norm"] ** 2 == pytest.approx(2 / (1 - np.exp(-1)))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (scene_text(), "--label 3", "is a scene"),
        (scene_text()[:-9], "", "damaged"),
        ('{"format": "graphviz-svm scene", "version": 1, "points": []}', "", "no points"),
    ],
)
def test_a_scene_that_cannot_be_solved(run, text, options, cause):
    status, out, err = run(text, options)
    assert (status, out) == (2, "")
    assert cause in err


WIDE = "x,label\n1,1\n-1,-1\n"
OUTLIER = "x,label\n-3,-1\n-2,-1\n-1,-1\n0.1,-1\n0.2,-1\n0.4,1\n1,1\n2,1\n3,1\n4,1\n"


@pytest.mark.parametrize(("rule", "offset"), [("midpoint", 0), ("low-end", -0.75), ("high-end", 0.75), ("fixed", 0)])
def test_an_offset_rule_adds_one_key(solved, rule, offset):
    result = solved(WIDE, f"--lambda 2 --offset-rule {rule}")
    assert list(result) == [*solved(WIDE, "--lambda 2"), "offset_rule"]
    assert result["decision_values"] == pytest.approx([offset + 0.25, offset - 0.25])
    assert result["offset_interval"] == pytest.approx([0, 0] if rule == "fixed" else [-0.75, 0.75])
    assert result["offset_rule"] == {
        "name": rule,
        "covered_by": "Equation (8)" if rule == "fixed" else "Theorem 2.8",
        "offset_limit": pytest.approx(1 + 1.14 / 2**0.5),  # the box around ±1, with 7 % of its width on either side
        "clip": None,
        "loss": None,
    }


def test_the_least_error_moves_b_and_keeps_w(solved, run):
    standard, moved = (solved(OUTLIER, f"--lambda 1 {rule}") for rule in ("", "--offset-rule least-error"))
    assert (np.sign(standard["decision_values"]) != standard["labels"]).any()
    assert (moved["weights"], moved["gap"], moved["offset_rule"]["loss"]) == (standard["weights"], None, 0)
    assert -moved["offset"] / moved["weights"][0] == pytest.approx(0.3)
    assert moved["objective"] >= standard["objective"]
    report = run(OUTLIER, "--lambda 1 --offset-rule least-error")[1]
    assert "least-error (Theorem 2.4" in report
    assert "nan" not in report


def test_the_least_clipped_loss_is_the_svm_at_its_offset(solved):
    best = solved(OUTLIER, "--lambda 0.1 --offset-rule least-clipped --clip 0.5")
    losses = []
    for offset in (best["offset"], -2, -0.5, 0, 0.5):
        fixed = solved(OUTLIER, f"--lambda 0.1 --offset {offset!r}")
        losses.append(np.clip(1 - np.multiply(fixed["labels"], fixed["decision_values"]) / 0.5, 0, 1).mean())
    assert (best["offset_rule"]["clip"], best["offset_rule"]["loss"]) == (0.5, pytest.approx(losses[0]))
    assert losses[0] == pytest.approx(min(losses))


def test_no_theorem_covers_the_hard_margin(solved):
    result = solved(OUTLIER.replace("4,1", "4,-1"), "--hard --offset-rule least-error")
    assert result["status"] == "not_separable"
    assert [result["offset_rule"][key] for key in ("covered_by", "offset_limit", "loss")] == [None] * 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--clip 1", "--clip needs --offset-rule least-clipped"),
        ("--offset-rule low-end --offset 1", "Leave one of them out"),
        ("--offset-rule best", "least-clipped"),
        ("--offset-rule least-clipped --clip 1e9", "from 1e−6 to 1\u202f000\u202f000"),
        ("--offset-rule least-clipped --clip 2 --hard", "Use a soft margin"),
    ],
)
def test_offset_rules_that_make_no_sense_are_refused(run, options, words):
    status, out, err = run(WIDE, options)
    assert (status, out) == (2, "")
    assert words in err


def test_the_encoding_can_be_given_and_serves_the_test_file_too(tmp_path, capsys, run):
    (path := tmp_path / "czech.csv").write_text("a,b\n1.5,c\n9.5,č\n", "cp1250")
    options = ["solve", str(path), "--test", str(path), "--json"]
    assert cli.main(options) == 0
    assert "Choose with --encoding NAME" in capsys.readouterr().err
    assert cli.main([*options, "--encoding", "Windows-1250", "--negative", "č"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["labels"], found["test_error"]) == ([1, -1], 0)
    for name in ("klingon", "base64"):
        assert "needs an encoding such as" in run(PAIR, f"--encoding {name}")[2]


def test_a_reading_in_doubt_names_the_option_that_settles_it(run, solved):
    text = "0,1,0\n1.5,2.5,1\n2.5,0.5,0\n3.5,1.5,1\n"
    assert "taken for a header of column numbers. Choose with --header" in run(text)[2]
    assert (len(solved(text)["points"]), len(solved(text, "--header 0")["points"])) == (3, 4)
    assert 'no table "a". It holds only one' in run(text, "--table a")[2]
