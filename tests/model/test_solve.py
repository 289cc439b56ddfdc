import json
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.datasets import make_moons
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.svm import array_cache, gram_matrix
from graphviz_svm.model.svm.decimal_space import DecimalSpace
from graphviz_svm.model.svm.feature_space import FeatureSpace
from graphviz_svm.model.svm.kernel_sums import Lattice, grid_sum
from tests.model.oracles import KERNELS, box, dual_optimum, exact_values, gram, quadratic_program, sample

KNOWN = json.loads(Path(__file__).with_name("known_problems.json").read_text("utf-8"))


def moons(n):
    X, y = make_moons(n, noise=0.3, random_state=0)
    return X, 2.0 * y - 1


def assert_certified(found, X, y, kernel, lam):
    """Recompute the duality gap from α alone, with the true kernel."""
    assert found.status == "optimal"
    assert 0 <= found.gap <= 1e-9
    assert found.alpha.min() >= 0
    assert found.alpha.max() <= 1 / (2 * lam * len(y))
    beta, used = found.alpha * y, found.alpha > 0
    h = gram(kernel, X, X[used]) @ beta[used]
    assert_allclose(found.decision_function(X), h + found.offset, atol=1e-7)
    primal = lam * beta @ h + np.maximum(0, 1 - y * (h + found.offset)).mean()
    dual = 2 * lam * found.alpha @ (1 - y * found.offset) - lam * beta @ h
    assert primal - dual <= 1e-9 * primal + 1e-12
    assert found.objective == pytest.approx(primal, rel=1e-8, abs=1e-12)
    assert found.norm**2 == pytest.approx(beta @ h, rel=1e-7, abs=1e-8)


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: f"{case['name']}, C={case['C']}, b={case['offset']}")
def test_known_answers(case):
    name, parameters = case["kernel"]
    lam = 0 if case["C"] is None else 1 / (2 * case["C"] * len(case["y"]))
    found = gs.solve(case["X"], case["y"], getattr(gs, name)(**parameters), lam, case["offset"])
    assert found.status == case["status"]
    if "f" in case:
        assert_allclose(found.decision_function(case["X"]), case["f"], atol=1e-9)
    if "interval" in case:
        assert_allclose(found.offset_interval, case["interval"], atol=1e-9)


@pytest.mark.parametrize("seed", range(45))
def test_agrees_with_clarabel(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, rng.integers(3, 50), rng.integers(1, 4), grid=seed % 2)
    kernel, lam, offset = KERNELS[seed % 3], 10.0 ** rng.integers(-3, 1), [None, None, 0.0, 1.0, -0.4][seed % 5]
    found = gs.solve(X, y, kernel, lam, offset)
    objective, h = dual_optimum(X, y, kernel, lam, offset)
    assert_certified(found, X, y, kernel, lam)
    assert found.objective == pytest.approx(objective, rel=1e-8, abs=1e-10)
    assert_allclose(found.decision_function(X) - found.offset, h, atol=1e-4)


@pytest.mark.parametrize(("kernel", "name"), list(zip(KERNELS, ["linear", "poly", "rbf"], strict=True)))
def test_agrees_with_scikit_learn_away_from_the_points(kernel, name):
    X, y = moons(150)
    peer = SVC(C=2, kernel=name, degree=3, gamma=kernel.gamma, coef0=1, tol=1e-8).fit(X, y)
    probes = np.random.default_rng(0).uniform(-2, 2, (50, 2))
    found = gs.solve(X, y, kernel, lam=1 / (4 * len(y)))
    assert_allclose(found.decision_function(probes), peer.decision_function(probes), atol=1e-3)
    assert (found.weights is None) == (name != "linear")


@pytest.mark.parametrize("seed", range(60))
def test_unscaled_and_far_off_data_is_solved_exactly(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, 16)
    X = X * 10.0 ** rng.integers(0, 6, 2) * (seed % 2) + X + 10.0 ** rng.integers(0, 7, 2)
    kernel = [gs.Linear(), gs.Polynomial(2), gs.Polynomial(3, 0.5, 0.0)][seed % 3]
    found = gs.solve(X, y, kernel, 1 / (32 * rng.choice([1, 1e3, 1e6])), rng.choice([None, None, 0.5]))
    assert found.status == "optimal"
    assert_allclose(found.decision_function(X), exact_values(found), rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize("seed", range(8))
def test_ties_from_any_warm_start(seed):
    rng, earlier = np.random.default_rng(seed), None
    for trial in range(30):
        X, y = sample(rng, rng.integers(2, 60), rng.integers(1, 3), rng.choice([0, 0.5, 5]), grid=True)
        kernel, lam, offset = KERNELS[trial % 3], 10.0 ** rng.integers(-4, 2), [None, 0.0, 1.0, -1.0][trial % 4]
        earlier = gs.solve(X, y, kernel, lam, offset, earlier)
        assert_certified(earlier, X, y, kernel, lam)
        assert_allclose(earlier.values, gs.solve(X, y, kernel, lam, offset).values, atol=1e-7)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_drag_of_warm_starts_matches_cold_solves(kernel):
    X, y = moons(120)
    found = None
    for step in range(12):
        X[5] += 0.07
        keep = np.arange(len(y)) != (step if step % 3 == 0 else -1)
        offset = None if step % 2 else step / 10
        found = gs.solve(X[keep], y[keep], kernel, 0.01, offset, found)
        assert_allclose(found.values, gs.solve(X[keep], y[keep], kernel, 0.01, offset).values, atol=1e-9)


@pytest.mark.parametrize("seed", range(60))
def test_hard_margin_exists_exactly_when_a_linear_program_says_so(seed):
    rng = np.random.default_rng(seed)
    X, y = sample(rng, rng.integers(2, 25), rng.integers(1, 3), rng.choice([0, 0.3]), grid=True)
    offset = [None, 0.0, -2.0][seed % 3]
    rows = y[:, None] * np.c_[X, np.full(len(y), offset is None)]
    separable = linprog(np.zeros(rows.shape[1]), -rows, y * (offset or 0) - 1, bounds=(None, None)).success
    found = gs.solve(X + 1e6 * (offset is None), y, lam=0, offset=offset)
    assert found.status == ("optimal" if separable else "not_separable")
    if separable:
        assert_allclose(found.values, exact_values(found), atol=1e-9)
        assert found.objective == pytest.approx(found.norm**2 / 2)
    else:
        with pytest.raises(ValueError, match="not_separable"):
            found.decision_function(X)


@pytest.mark.parametrize("seed", range(40))
def test_the_standard_offset_has_a_hard_margin_even_when_it_is_the_last_that_does(seed):
    X = np.sort(np.random.default_rng(seed).uniform(1, 9, (6, 1)), axis=0)
    y = np.repeat([-1, 1], 3)
    standard = gs.solve(X, y, lam=0)
    found = gs.solve(X, y, lam=0, offset=standard.offset, warm_start=standard if seed % 2 else None)
    assert found.status == "optimal"
    assert_allclose(found.values, standard.values, rtol=1e-9)


@pytest.mark.parametrize("gap", [1e-3, 1e-7, 1e-11])
def test_a_very_thin_hard_margin_is_found(gap):
    found = gs.solve([[-1], [0], [gap], [1]], [-1, -1, 1, 1], lam=0)
    assert found.status == "optimal"
    assert found.weights[0] == pytest.approx(2 / gap)


def test_a_cubic_separates_a_million_units_from_the_origin_and_a_quadratic_does_not():
    X, y = 1e6 + np.arange(4.0)[:, None], [-1, 1, -1, 1]
    assert gs.solve(X, y, gs.Polynomial(2), lam=0).status == "not_separable"
    assert_allclose(gs.solve(X, y, gs.Polynomial(3), lam=0).decision_function(X), y, atol=1e-9)


def test_what_doubles_cannot_certify_is_not_called_optimal():
    assert gs.solve([[0.0], [1e-9], [1.0]], [1, -1, 1], gs.RBF(), lam=0).status == "inaccurate"


@pytest.mark.parametrize("seed", range(12))
def test_the_offset_interval_is_the_whole_set_of_optimal_offsets(seed):
    X = np.random.default_rng(seed).normal(size=(8, 2))
    y, kernel = np.resize([1, -1], 8), KERNELS[seed % 3]
    found = gs.solve(X, y, kernel, lam=20.0)
    low, high = found.offset_interval
    assert low < found.offset < high
    assert found.offset == pytest.approx((low + high) / 2)
    for inside, outside in ((low, low - 1e-3), (high, high + 1e-3)):
        assert gs.solve(X, y, kernel, 20.0, inside).objective == pytest.approx(found.objective, rel=1e-12)
        assert gs.solve(X, y, kernel, 20.0, outside).objective > found.objective * (1 + 1e-9)


@pytest.mark.parametrize("m", [5, 50, 500])
def test_the_unstable_offset(m):
    y = np.r_[np.ones(m + 1), -np.ones(m)]
    assert gs.solve(y[:, None], y, lam=2).offset == pytest.approx(1 - m / (2 * len(y)))
    assert gs.solve(y[1:, None], y[1:], lam=2).offset_interval == pytest.approx((-0.75, 0.75))


def test_w_is_zero_with_thousands_of_points_on_the_margin():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(4000, 2)), np.where(rng.random(4000) < 0.7, 1.0, -1.0)
    found = gs.solve(X, y, lam=1e-3)
    assert_certified(found, X, y, gs.Linear(), 1e-3)
    assert (found.offset, *found.weights) == pytest.approx((1, 0, 0), abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_a_class_of_tiny_weight_is_solved_for_to_the_digits_of_its_own_multipliers(seed):
    n, C, kernel = [12, 30, 150][seed % 3], [0.01, 0.001][seed % 2], gs.RBF(1)
    X, y = sample(np.random.default_rng(seed), n)
    found = gs.solve(X, y, kernel, 1 / (2 * C * n), sample_weight=np.where(y > 0, 1e-6, 1))
    assert found.status == "optimal"
    # With b near -1 the light class is all bound, and the other's α are those of the nearest point of its hull.
    K, light = gram(kernel, X, X), y > 0
    count = np.count_nonzero(~light)
    nearest = quadratic_program(
        K[~light][:, ~light], -K[~light][:, light].sum(axis=1), (np.ones((1, count)), [light.sum()]), box(count, 1e3)
    )
    h = K[:, light].sum(axis=1) - K[:, ~light] @ nearest.x
    assert_allclose(found.h_values / (1e-6 * C), h, atol=1e-4)


def test_columns_that_are_sums_of_others_need_no_decimals_at_a_large_c():
    rng = np.random.default_rng(0)
    X, y = sample(rng, 4000, 8, noise=3)
    mixing = np.linalg.qr(rng.normal(size=(10, 8))).Q.T
    found = gs.solve(X @ mixing, y, lam=1e-9)
    assert (found.status, type(found.warm_start.space)) == ("optimal", FeatureSpace)
    assert_allclose(found.values, gs.solve(X, y, lam=1e-9).values, atol=1e-7)


def test_one_place_with_both_labels_settles_a_hard_margin_without_decimals(monkeypatch):
    monkeypatch.delattr(DecimalSpace, "face")
    X, y = moons(200)
    X, y[0] = np.round(X * [12, 4e4] + [38, 7e4]), -y[1]
    X[0] = X[1]
    assert gs.solve(X, y, gs.Polynomial(10), lam=0).status == "not_separable"


def test_one_class():
    X, y = [[1.0], [2.0]], [-1, -1]
    free = gs.solve(X, y)
    assert (free.status, free.offset, free.norm) == ("one_class", -1, 0)
    assert free.decision_function([[7.0]]) == [-1]
    assert gs.solve(X, y, lam=0, offset=0).weights == pytest.approx([-1])


@pytest.mark.parametrize(
    ("n", "kernel", "lam"),
    [(3000, gs.RBF(1), 0.01), (3000, gs.RBF(30), 0.01), (400, gs.RBF(300), 1e-4), (1300, gs.RBF(8), 1e-5)],
)
def test_large_and_crowded_rbf_problems(n, kernel, lam):
    X, y = moons(n)
    assert_certified(gs.solve(X, y, kernel, lam), X, y, kernel, lam)


@pytest.mark.parametrize(("n", "gamma", "offset"), [(200, 0.4, None), (200, 2, 0.3), (600, 1, None)])
def test_perfect_circles_put_every_point_on_the_margin(n, gamma, offset):
    y, angles = np.resize([1.0, -1.0], n), np.random.default_rng(0).uniform(0, 7, n)
    X = (1.5 - 0.7 * y[:, None]) * np.c_[np.cos(angles), np.sin(angles)]
    soft = gs.solve(X, y, gs.RBF(gamma), 1e-3, offset)
    assert_certified(soft, X, y, gs.RBF(gamma), 1e-3)
    hard = gs.solve(X, y, gs.RBF(gamma), 0, offset, warm_start=soft)
    assert hard.status == "optimal"
    assert (y * hard.decision_function(X)).min() == pytest.approx(1, abs=1e-9)
    assert hard.alpha @ (1 - y * hard.offset) == pytest.approx(hard.norm**2, rel=1e-9)


def test_the_cache_of_kernel_rows_stays_bounded(monkeypatch):
    monkeypatch.setattr(gram_matrix, "_CACHED_ENTRIES", 6000)
    X, y = moons(200)
    found = gs.solve(X, y, gs.RBF(5), 1e-3)
    assert_certified(found, X, y, gs.RBF(5), 1e-3)
    assert len(found.warm_start.space.matrix._cache.items) <= 30


@pytest.mark.parametrize("kernel", [gs.RBF(3), gs.Polynomial(8, 0.2)])
def test_many_solutions_share_one_budget_and_work_on_after_losing_their_caches(monkeypatch, kernel):
    monkeypatch.setattr(array_cache, "BUDGET", 1_000_000)
    X, y = moons(3000)
    held = [gs.solve(X + step / 10, y, kernel) for step in range(10)]
    assert 0 < array_cache.entries_kept() <= array_cache.BUDGET
    assert_certified(gs.solve(X, y, kernel, 0.01, 0.3, held[0]), X, y, kernel, 0.01)


@pytest.mark.parametrize("dragged", [[5], [5, 7, 90], list(range(20))])
@pytest.mark.parametrize("offset", [None, 0.2])
def test_dragged_points_leave_nothing_stale_in_the_cache(dragged, offset):
    (start, y), kernel, found = moons(300), gs.RBF(2), None
    for step, shift in enumerate([0, 0.05, 0.3, 0.6, 40, 0.3, 0, 0.1, 0.2]):
        X = start.copy()
        X[np.add(dragged, step // 8)] += shift
        found = gs.solve(X, y, kernel, 0.003, offset, found)
        assert_certified(found, X, y, kernel, 0.003)


@pytest.mark.parametrize(("dimension", "kernel"), [(8, gs.Linear()), (150, gs.Linear()), (12, gs.Polynomial(3, 0.1))])
def test_many_dimensions(dimension, kernel):
    X, y = sample(np.random.default_rng(1), 80, dimension)
    found = gs.solve(X + 3, y, kernel, 0.01)
    assert_certified(found, X + 3, y, kernel, 0.01)
    if found.weights is not None:
        assert_allclose((X + 3) @ found.weights + found.offset, found.values, atol=1e-9)


@pytest.mark.parametrize("offset", [None, 0.3])
@pytest.mark.parametrize("kernel", [gs.RBF(1 / 30), gs.Polynomial(3, 1 / 30)])
def test_many_dimensions_with_more_points_than_newtons_system_can_hold(monkeypatch, kernel, offset):
    monkeypatch.setattr("graphviz_svm.model.svm.kernel_space.MAX_MARGIN_POINTS", 500)
    X, y = sample(np.random.default_rng(1), 800, 30)
    assert_certified(gs.solve(X, y, kernel, 0.002, offset), X, y, kernel, 0.002)


def test_points_that_are_moved_one_after_another_leave_nothing_stale():
    (X, y), kernel, found = moons(400), gs.RBF(2), None
    for row in range(11):
        X[row] = 0.5, 0.05 * row
        found = gs.solve(X, y, kernel, 0.003, None, found)
        assert_certified(found, X, y, kernel, 0.003)


@pytest.mark.parametrize(("dimension", "gamma"), [(1, 0.01), (1, 400), (2, 1), (2, 30)])
def test_the_lattice_sum_is_exact_to_rounding(dimension, gamma):
    rng, kernel = np.random.default_rng(0), gs.RBF(gamma)
    X, weights = 1e3 + rng.normal(size=(300, dimension)), rng.normal(size=300)
    assert_allclose(Lattice(kernel, X).sum(weights, None), gram(kernel, X, X) @ weights, atol=1e-12)


@pytest.mark.parametrize(("dimension", "gamma"), [(1, 3000), (2, 1), (2, 40)])
def test_tiles_of_the_lattice_lose_nothing(dimension, gamma):
    rng, kernel = np.random.default_rng(0), gs.RBF(gamma)
    X, weights = rng.uniform(0, 3, size=(20_000, dimension)), rng.normal(size=20_000)
    assert_allclose(Lattice(kernel, X).sum(weights, None)[:100], gram(kernel, X[:100], X) @ weights, rtol=0, atol=2e-12)


@pytest.mark.parametrize("gamma", [1, 40])
def test_a_grid_that_reaches_past_many_sources(gamma):
    rng, kernel = np.random.default_rng(0), gs.RBF(gamma)
    X, weights = rng.uniform(0, 3, size=(5000, 2)), rng.normal(size=5000)
    xs, ys = np.linspace(-5, 9, 200), np.linspace(-4, 6, 150)
    expected = gram(kernel, np.c_[xs[:150], ys], X) @ weights
    assert_allclose(grid_sum(kernel, X, weights, xs, ys).diagonal(), expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_grid_has_the_values_of_its_places(kernel):
    found = gs.solve(*moons(60), kernel)
    xs, ys = np.linspace(-2, 3, 7), np.linspace(-1, 2, 5)
    places = [(x, y) for y in ys for x in xs]
    assert_allclose(found.function.on_grid(xs, ys).ravel(), found.decision_function(places), atol=1e-11)


@pytest.mark.parametrize("scale", [1e-150, 1e-40, 1e40, 1e150, 1e300])
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("lam", [0, 0.01])
def test_extreme_sizes_end_without_a_wrong_answer(scale, kernel, lam):
    X, y = scale * np.array([[-2.0, 1], [-1, 0], [1, 0], [3, 2]]), np.array([-1, -1, 1, 1])
    found = gs.solve(X, y, kernel, lam)
    assert found.status in ("optimal", "inaccurate")
    if found.status == "optimal" and (lam == 0 or scale > 1):
        assert (y * found.decision_function(X)).min() == pytest.approx(1, abs=1e-6)


def test_it_can_be_cancelled_in_the_middle():
    class SetLater(threading.Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 5

    with pytest.raises(gs.Cancelled):
        gs.solve(*moons(500), gs.RBF(), cancel=SetLater())


def test_later_changes_to_the_arguments_do_not_reach_a_solution():
    X, y = moons(40)
    first = gs.solve(X, y, gs.RBF())
    values, original = first.decision_function(X), X.copy()
    X *= 2
    assert_allclose(first.decision_function(original), values)
    assert_certified(gs.solve(X, y, gs.RBF(), warm_start=first), X, y, gs.RBF(), 0.01)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [1.0, 2.0]}, r"shape \(n, d\)"),
        ({"X": [[1.0], [np.nan]]}, "NaN or infinity at index 1"),
        ({"X": [["a"], ["b"]]}, "real numbers"),
        ({"X": [[1.0], [2.0, 3.0]]}, "rectangular"),
        ({"X": np.zeros((0, 2)), "y": []}, "no points"),
        ({"y": [0, 1]}, "-1 and \\+1, but has 0"),
        ({"y": [1]}, "one label for each row"),
        ({"lam": -1}, "lam must be"),
        ({"lam": "1"}, "lam must be a number"),
        ({"offset": np.inf}, "offset must be finite"),
        ({"kernel": "rbf"}, "kernel must be"),
        ({"warm_start": 3}, "warm_start must be"),
        ({"cancel": True}, r"cancel must be a threading.Event\(\)"),
        ({"y": ["cat", "dog"]}, r"labels -1 and \+1, but has 'cat'; use np.where"),
    ],
)
def test_bad_arguments_name_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        gs.solve(**({"X": [[1.0], [2.0]], "y": [1, -1]} | change))


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [(gs.RBF, "gamma", 0), (gs.Polynomial, "degree", 1.5), (gs.Polynomial, "degree", 0), (gs.Polynomial, "coef0", -1)],
)
def test_bad_kernels_name_the_parameter(kind, name, value):
    with pytest.raises(ValueError, match=name):
        kind(**{name: value})


def test_importing_the_package_loads_neither_qt_nor_scipy():
    code = "import sys, graphviz_svm; print([m for m in ('PySide6', 'pyqtgraph', 'scipy') if m in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"
