import numpy as np
import pytest
from numpy.testing import assert_allclose

import graphviz_svm as gs
from graphviz_svm.model.svm import iterates
from tests.model.test_solve import moons


@pytest.mark.parametrize("offset", [None, 0.3])
@pytest.mark.parametrize(
    ("n", "kernel"), [(300, gs.Polynomial(2)), (100, gs.Polynomial(10, 4)), (30, gs.RBF()), (1500, gs.RBF())]
)
def test_ever_better_iterates_are_handed_out_and_change_nothing(monkeypatch, n, kernel, offset):
    monkeypatch.setattr(iterates, "_INTERVAL", 0)
    (X, y), shown, flag = moons(n), [], iterates.IterateMonitor()
    flag.on_iterate = shown.append
    found = gs.solve(X, y, kernel, 0.001, offset, cancel=flag)
    assert_allclose(found.values, gs.solve(X, y, kernel, 0.001, offset).values, rtol=1e-9, atol=1e-9)
    objectives = [each.objective for each in shown]
    assert len(shown) > 2
    assert objectives == sorted(objectives, reverse=True)
    assert found.objective * (1 - 1e-6) <= objectives[-1] <= found.objective * 1.1
    for each in shown:
        f = each.decision_function(X)
        assert not each.sound
        assert offset is None or each.offset == offset
        assert each.objective == pytest.approx(0.001 * each.raw_norm**2 + np.maximum(0, 1 - y * f).mean(), rel=1e-5)
