"""A kernel that is too narrow for the points is told from one that is merely narrow."""

import numpy as np
import pytest

from graphviz_svm import cli
from graphviz_svm.model.svm.kernels import RBF, Linear
from graphviz_svm.model.svm.narrowness import too_narrow_for
from graphviz_svm.scene import edits, examples, units
from tests.student import scene_of

SALARIES = np.c_[[23, 31, 45, 28, 26, 52, 38, 47, 58, 41], 1000 * np.array([21, 34, 28, 52, 67, 61, 83, 97, 45, 118])]
LABELS = np.repeat([-1, 1], 5)
MOONS = examples.generated("moons").sample[0]


@pytest.mark.parametrize(
    ("kernel", "X", "narrow"),
    [
        (RBF(1), SALARIES, True),
        (RBF(1), SALARIES.repeat(3, axis=0), True),
        (RBF(1), SALARIES / (1, 3000), True),  # no speck, but each point is alone
        (RBF(1), np.arange(1000.0)[:, None], True),  # each has neighbours, but it is a speck
        (RBF(1e-9), SALARIES, False),
        (Linear(), SALARIES, False),
        (RBF(100), MOONS, False),
        (RBF(100), np.r_[MOONS, [[1e6, 1e6]]], False),
        (RBF(1), np.ones((3, 2)), False),
    ],
)
def test_which_kernels_are_too_narrow(kernel, X, narrow):
    assert too_narrow_for(kernel, X) is narrow


def test_standardising_widens_a_kernel_that_was_too_narrow():
    scene = edits.with_model(scene_of(SALARIES, LABELS), kernel_name="rbf", rbf_gamma=1.0)
    assert units.standardise(scene).model.rbf_gamma == 0.5


def test_solve_counts_a_score_of_0_as_a_mistake_and_says_what_helps(tmp_path, capsys):
    np.savetxt(path := tmp_path / "data.csv", np.c_[SALARIES, LABELS], "%d", ",", header="age,pay,label", comments="")

    def run(options):
        assert cli.main(["solve", str(path), "--kernel", "rbf", "--cv", "5", *options.split()]) == 0
        return capsys.readouterr()

    out, err = run("")
    assert "1 (10 of 10" in out
    assert "Add --standardise" in err
    assert "too narrow" not in run("--standardise").err
    assert "Give a smaller --gamma" in run("--standardise --gamma 1e6").err
