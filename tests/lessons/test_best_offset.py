import math

import pytest
from sklearn.svm import SVC

from graphviz_svm.lessons import best_offset
from graphviz_svm.lessons.best_offset import BestOffset, is_stale
from graphviz_svm.runtime.fits import fit_lines, fit_svms
from graphviz_svm.scene import examples
from graphviz_svm.scene.edits import with_model

SCENE = with_model(examples.generated("overlapping"), offset=3.0)
BEST = pytest.approx(SVC(kernel="linear", C=SCENE.C, tol=1e-9).fit(*SCENE.sample).intercept_[0], abs=1e-4)


def svms(scene):
    return fit_svms(fit_lines(scene, None, None), None, None)


def test_within_its_budget_the_offset_comes_at_once(monkeypatch):
    monkeypatch.setattr(best_offset, "BUDGET", math.inf)
    best = BestOffset()
    assert (best.applied(SCENE).model.offset, best.overdue) == (BEST, False)


def test_beyond_its_budget_it_comes_from_a_frame_of_the_same_problem(monkeypatch):
    monkeypatch.setattr(best_offset, "BUDGET", 0)
    best, other = BestOffset(), with_model(SCENE, kernel_name="rbf")
    assert best.applied(SCENE) is SCENE
    assert not best.take(other, svms(other))
    assert not best.take(SCENE, None)
    assert best.overdue
    assert best.take(SCENE, svms(SCENE))
    better = best.applied(SCENE)
    assert (better.model.offset, best.overdue) == (BEST, False)
    assert (is_stale(svms(SCENE)), is_stale(svms(better))) == (True, False)
