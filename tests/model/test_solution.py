"""Mistakes, support vectors and h = 0 mean the same in any units, at any place and in any order of the points."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import graphviz_svm as gs
from graphviz_svm.model.hyperplane import Hyperplane, boundary
from graphviz_svm.model.stability.path_events import standings_of
from graphviz_svm.model.stability.rules import Rule, least_clipped, standard_errors, train, whole_path
from graphviz_svm.model.svm.solution import shifted
from graphviz_svm.model.svm.solve import solve_or_reuse
from graphviz_svm.scene import examples
from tests.model.oracles import KERNELS, rational_values, sample

UNITS = [1, 1e-9, 0.1, 1e9]
FRAMES = [*((unit, 0) for unit in UNITS), (0.3, 1e3), (1e-3, 1e6)]
"""A frame is a unit, and a shift in that unit. Neither is a power of 2, so the ties of a grid are left to rounding."""
TEXTBOOK = np.array([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]]), np.array([1, 1, 1, 1, -1, -1, -1])


def sides(margins):
    """Tell apart the margins below 0, at 0, between, at 1 and above."""
    return [int(margin >= 0) + int(margin > 0) + int(margin >= 1) + int(margin > 1) for margin in margins]


def grid_problem(seed):
    """The size and λ are powers of 2, so that C is exact."""
    rng = np.random.default_rng(seed)
    X, y = sample(rng, rng.choice([4, 8, 16]), rng.integers(1, 3), rng.choice([0, 1, 9]), grid=True)
    return X, y, rng.choice([0, 2.0**-24, 2.0**-10, 2.0**-5, 2.0**-3, 1, 2.0**10, 2.0**25]), rng


@pytest.mark.parametrize("seed", range(120))
def test_the_facts_agree_with_rational_arithmetic(seed):
    (X, y, lam, rng), offset, curved = grid_problem(seed), [None, None, 0.0, 1.0, 0.5][seed % 5], seed % 3 == 0
    plain = gs.solve(X, y, gs.Polynomial(2) if curved else gs.Linear(), lam, offset)
    if plain.status == "not_separable":
        return
    f = rational_values(plain)
    for unit, shift in FRAMES if offset is None and not curved else FRAMES[:4]:
        order = rng.permutation(len(y))
        kernel, scaled = (gs.Polynomial(2, unit**-2), lam) if curved else (gs.Linear(), lam * unit**2)
        found, exact = gs.solve((X[order] + shift) * unit, y[order], kernel, scaled, offset), (y.astype(int) * f)[order]
        assert sides(found.margins) == sides(exact)
        assert not np.signbit(found.margins[found.on_boundary]).any()
        assert_array_equal(found.mistakes, np.flatnonzero(exact <= 0))
        assert_array_equal(found.support, np.flatnonzero(exact <= 1))
        assert_array_equal(found.slack > 0, exact < 1)
        assert_array_equal(standings_of(found), np.sign(exact - 1))
        assert found.flat == (len({*f, f[0] if offset is None else offset}) == 1) == (found.norm == 0)


@pytest.mark.parametrize("seed", range(40))
def test_shifted_solutions_and_the_least_error_agree_with_rational_arithmetic(seed):
    X, y, lam, _ = grid_problem(seed)
    lam, labels = lam or 0.5, y.astype(int)
    f = rational_values(gs.solve(X, y, lam=lam))
    turns = sorted({*-f, -Fraction(10**9), Fraction(10**9)})
    fewest = min(sum(labels * (f + (low + high) / 2) <= 0) for low, high in pairwise(turns))
    for unit, shift in FRAMES:
        found = gs.solve((X + shift) * unit, y, lam=lam * unit**2)
        for end, exact in zip(found.offset_interval, sorted(labels - f)[np.sum(y > 0) - 1 :], strict=False):
            assert sides(shifted(found, end).margins) == sides(labels * (f + exact))
            assert found.is_optimal_offset(end)
        limit = 1 + 2 * np.abs(found.h_values).max()
        moved = train(found.problem, Rule("least-error"), limit, found).solution
        assert len(moved.mistakes) == round(len(y) * standard_errors(found, limit).least) == fewest


@pytest.mark.parametrize(("unit", "shift"), FRAMES)
def test_a_point_on_the_boundary_is_a_mistake(unit, shift):
    X = np.array([[0, -3], [0, -3], [0, -2], [1, 0], [3, 0]])
    found = gs.solve((X + shift) * unit, [1, -1, -1, 1, -1], lam=0.1 * unit**2)
    assert (found.mistakes.tolist(), np.flatnonzero(found.on_boundary).tolist()) == ([0, 3], [3])


@pytest.mark.parametrize(("unit", "shift"), FRAMES)
def test_the_textbook_set_has_four_support_vectors(unit, shift):
    found = gs.solve((TEXTBOOK[0] + shift) * unit, TEXTBOOK[1], lam=0)
    assert (found.support.tolist(), found.mistakes.tolist()) == ([1, 2, 4, 5], [])
    assert found.margin == pytest.approx(unit / 8**0.5, rel=1e-8, abs=0)


@pytest.mark.parametrize("unit", [1e-6, 1e-7, 1e-9, 1e-30])
@pytest.mark.parametrize("offset", [0.0, None])
def test_a_tiny_f_keeps_its_sign(unit, offset):
    X, y = examples.generated("separable").sample
    found = gs.solve(X * unit, y, lam=1 / 48, offset=offset)
    assert (len(found.mistakes), len(found.support), found.flat) == (0, 24, False)
    assert_allclose(found.weights, unit * y @ X)  # every α is C = 1
    h = X @ (y @ X)
    assert_allclose(found.values / unit**2, h if offset == 0 else h - (h.max() + h.min()) / 2)
    assert not gs.solve(X * unit, y, lam=1 / 48, offset=0.5).flat


@pytest.mark.parametrize("unit", [1e-6, 1e-9])
@pytest.mark.parametrize("count", [24, 23])
def test_the_rules_see_no_mistake_in_small_units(unit, count):
    X, y = (each[:count] for each in examples.generated("separable").sample)
    standard = gs.solve(X * unit, y, lam=1 / 48)
    moved = train(standard.problem, Rule("least-error"), 1.001, standard).solution
    assert (len(moved.mistakes), standard_errors(standard, 1.001).least) == (0, 0)
    assert (y * moved.decision_function(X * unit)).min() > 0
    best = least_clipped(standard, Rule("least-clipped", clip=0), whole_path(standard.problem, 1.001, None), None)
    assert (best.status, len(best.solution.mistakes), best.risks.least) == ("optimal", 0, 0)


def test_a_point_near_the_origin_has_a_rounding_of_its_own():
    found = gs.solve([[1.0], [-1.0], [1e-3]], [1, -1, 1], gs.Polynomial(7, 1.0, 0.0), lam=1, offset=0.0)
    assert (len(found.mistakes), found.margins[2]) == (0, pytest.approx(1e-21 / 3, rel=1e-9, abs=0))


@pytest.mark.parametrize(("unit", "shift"), FRAMES)
@pytest.mark.parametrize("count", [8, 60])
def test_symmetry_puts_two_whole_rings_on_an_rbf_margin(unit, shift, count):
    angles = np.random.default_rng(count).permutation(count) * 2 * np.pi / count
    ring = np.c_[np.cos(angles), np.sin(angles)]
    found = gs.solve((np.r_[ring, 2 * ring] + shift) * unit, np.repeat([1, -1], count), gs.RBF(0.5 / unit**2), lam=0)
    assert found.on_margin.all()


@pytest.mark.parametrize("kernel", [*KERNELS, gs.Polynomial(14, 0.1)], ids=repr)
@pytest.mark.parametrize("lam", [1e-6, 0.01, 1e9])
def test_classes_that_cancel_leave_no_noise(kernel, lam):
    X = np.random.default_rng(0).normal(size=(7, 2))
    found = gs.solve(np.r_[X, X[::-1]], np.repeat([1, -1], 7), kernel, lam)
    assert (found.flat, found.norm, found.margin, found.on_boundary.all()) == (True, 0, np.inf, True)
    assert repr((found.offset, found.offset_interval)) == "(0.0, (-1.0, 1.0))"


def test_only_a_weight_that_is_rounding_becomes_zero():
    X, y = np.array([[0.1, 0.3], [0.1, 0.7], [0.1, 1.1], [-0.1, 0.6], [-0.1, 0.8], [-0.1, 0.7]]), np.repeat([1, -1], 3)
    for lam in (0, 0.01, 100):
        found = gs.solve(X, y, lam=lam)
        assert (repr(float(found.weights[1])), repr(found.offset)) == ("0.0", "0.0")
    assert_allclose(gs.solve([[1, 1e-12], [-1, -1e-12]], [1, -1], lam=0).weights, [1, 1e-12])


def test_an_offset_is_optimal_only_up_to_its_own_rounding():
    rng = np.random.default_rng(1)
    X = np.c_[rng.integers(18, 61, 300), 1000 * rng.integers(15, 151, 300)].astype(float)
    y = np.where(X @ [0.1, 2e-5] + rng.normal(size=300) > 5.6, 1, -1)
    standard = gs.solve(X - X.mean(axis=0), y, lam=1 / 600)
    for step in (-1e-8, -1e-10, 1e-10, 1e-8):
        fixed = gs.solve(X - X.mean(axis=0), y, lam=1 / 600, offset=standard.offset + step)
        assert fixed.objective == pytest.approx(standard.objective, rel=1e-9)
        assert abs(fixed.alpha @ y) > 0.01
        assert not standard.is_optimal_offset(fixed.offset)
    # The window takes b from a line, which here is the same one held by another of its places.
    line = boundary(gs.solve(X, y, lam=1 / 600))
    moved = line.nearest_to(X[0]).distances(X.mean(axis=0)) - line.distances(X.mean(axis=0))
    assert standard.is_optimal_offset(standard.offset + standard.norm * moved)


def test_one_class_and_no_function():
    one, none = gs.solve([[0], [1]], [-1, -1]), gs.solve([[0], [1], [2]], [1, -1, 1], lam=0)
    assert (one.sound, one.flat, one.margin, one.margins.tolist()) == (True, True, np.inf, [1, 1])
    assert [one.is_optimal_offset(b) for b in (-9, -1, 0)] == [True, True, False]
    assert (none.sound, none.flat, none.weights, none.is_optimal_offset(0)) == (False, False, None, False)
    assert np.isnan([none.margin, *none.margins, *none.slack]).all()
    assert [len(each) for each in (one.support, one.mistakes, none.support, none.mistakes)] == [0] * 4


@pytest.mark.parametrize(("unit", "shift"), FRAMES)
def test_a_point_on_a_plain_line_is_on_neither_side(unit, shift):
    X, y = (np.array([[3, 1], [-6, -2], [0, 1e-6], [0, 1]]) + shift) * unit, np.array([1, -1, 1, -1])
    line = Hyperplane(np.full(2, shift * unit), np.array([-1, 3]) / 10**0.5)
    assert np.sign(line.margins(X, y)).tolist() == [0, 0, 1, -1]


def test_a_solution_is_reused_only_for_its_own_problem():
    standard = gs.solve([[1], [-1]], [1, -1], lam=2)
    copy = standard.problem._replace(X=standard.problem.X.copy(), y=standard.problem.y.copy())
    assert solve_or_reuse(copy, standard, None) is standard
    assert solve_or_reuse(copy, shifted(standard, 0.5), None).offset == 0
    assert solve_or_reuse(copy._replace(y=-copy.y), standard, None).weights == -standard.weights
    assert solve_or_reuse(copy._replace(lam=1.0), standard, None).problem.X is standard.problem.X
    failed = gs.solve([[0], [0]], [1, -1], gs.RBF(), lam=0)
    assert solve_or_reuse(failed.problem, failed, None) is failed
