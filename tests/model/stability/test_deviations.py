import numpy as np
import pytest
from scipy import integrate, stats
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.model.distributions.quadrature import Quadrature
from graphviz_svm.model.stability.covering import net, pseudometric
from graphviz_svm.model.stability.deviations import Learner, Net, Tally, ladder, trial
from graphviz_svm.model.stability.guarantees import guarantees
from graphviz_svm.model.stability.rules import Rule
from graphviz_svm.model.stability.tails import exceeding, quantile, shares, union_bound
from graphviz_svm.model.stability.true_risk import TrueRisk
from graphviz_svm.scene import examples

KERNELS = gs.Linear(), gs.Polynomial(2, 0.1, 1.0), gs.RBF(0.5)


def learner(rule="midpoint", kernel=KERNELS[2], lam=1.0, K=1.0, origin=(0.0,), clip=1.0, **settings):
    return Learner(kernel, lam, K, origin, Rule(rule, **settings), clip)


@pytest.fixture(scope="module")
def worlds():
    """By dimension: Gaussians around ±1.5, with a standard deviation of 1.2, and their quadrature."""
    found = {dimension: examples.generated("overlapping", dimension).truth.distribution for dimension in (1, 2)}
    return {dimension: (each, Quadrature.of(each)) for dimension, each in found.items()}


@pytest.mark.parametrize("count", [0, 1, 17, 40])
def test_intervals_of_shares_are_clopper_and_pearsons(count):
    found, expected = shares(np.array([count]), 40), stats.binomtest(count, 40).proportion_ci()
    assert np.ravel(found) == pytest.approx([count / 40, expected.low, expected.high])


@pytest.mark.parametrize(("count", "delta"), [(100, 0.05), (200, 0.5), (500, 0.01), (20, 0.05), (1, 0.3)])
def test_quantiles_and_their_intervals_agree_with_scipy(count, delta):
    values = np.random.default_rng(count).random(count)
    found, expected = quantile(values, delta), stats.quantile_test(values, p=1 - delta).confidence_interval()
    assert found.value == np.quantile(values, 1 - delta, method="inverted_cdf")
    assert found.low == np.nan_to_num(expected.low, nan=0)
    assert found.high == np.nan_to_num(expected.high, nan=np.inf)


def test_the_union_bound_by_hand():
    deviations = np.array([[0.1, 0.3], [0.1, 0.2], [0.0, 0.4], [0.25, 0.0]])
    union = union_bound(deviations, 10, 0.05, np.array([0.05, 0.25, 0.6]))
    assert union.summed == pytest.approx([10, 5 * (1 + 3) / 4, 0])
    assert union.worst == pytest.approx([10, 7.5, 0])
    assert union.ceiling[2] == pytest.approx(10 * (1 - 0.025**0.25))


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_both_risks_agree_with_scikit_learn_and_an_integral(worlds, kernel):
    (distribution, quadrature), origin = worlds[1], 0.7
    X, y = distribution.sample(31, np.random.default_rng(3))
    own = learner(kernel=kernel, lam=0.05, K=7.0, origin=(origin,), clip=0.5)
    measured = own.measure(own.train(X, y, None, None).solution, TrueRisk(quadrature, kernel, np.array([origin])))
    name = "rbf" if isinstance(kernel, gs.RBF) else "poly"
    svc = SVC(kernel=name, C=1 / (2 * 0.05 * 31), tol=1e-10, **{"degree": 1, "gamma": 1, **vars(kernel)})
    decide = svc.fit(X - origin, y).decision_function
    xs = np.linspace(-6.3, 6.3, 4001)
    losses = [
        stats.norm.pdf(xs, 1.5 * label, 1.2) / 2 * np.clip(1 - label * decide(xs[:, None] - origin) / 0.5, 0, 1)
        for label in (-1, 1)
    ]
    assert measured.true == pytest.approx(integrate.trapezoid(sum(losses), xs), abs=measured.error)
    assert measured.error < 1e-3
    assert measured.empirical == pytest.approx(np.clip(1 - y * decide(X - origin) / 0.5, 0, 1).mean(), abs=1e-5)


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("gamma", [1e-4, 2.0, 500.0])
def test_interpolation_keeps_the_function(worlds, dimension, gamma):
    (distribution, quadrature), origin = worlds[dimension], np.array([0.4, -1.0][:dimension])
    X, y = distribution.sample(20, np.random.default_rng(1))
    solution = gs.solve(X - origin, y, gs.RBF(gamma), 0.001)
    values = TrueRisk(quadrature, gs.RBF(gamma), origin).at_nodes(solution.function)
    assert np.abs(values - solution.decision_function(quadrature.nodes - origin)).max() < 2e-4 * solution.norm


def test_the_net_is_the_lemmas_and_a_part_of_it_lies_on_it():
    own = learner().net(0.1)
    assert own == Net(2.0, 239)
    assert own.centres(300) == pytest.approx(net(0.1, 1.0, 1.0))
    assert np.isin(own.centres(21), own.centres(300)).all()
    assert pseudometric(2 / 239, 1.0, 1.0) <= 0.1 < pseudometric(2 / 238, 1.0, 1.0)
    assert learner("least-error", clip=0.5).net(0.4).centres(21) == pytest.approx(np.arange(-1.8, 2, 0.4))


@pytest.mark.parametrize("rule", ["midpoint", "least-error", "least-clipped"])
def test_theorem_2_4_holds_in_every_sample(worlds, rule):
    distribution, quadrature = worlds[1]
    own, epsilon = learner(rule, lam=25.0), 0.11 if rule != "least-error" else 0.02
    truth, centres = TrueRisk(quadrature, own.kernel, np.zeros(1)), own.net(epsilon).centres(100)
    assert len(centres) == own.net(epsilon).size
    trials = [trial(own, distribution, truth, 3, centres, np.random.default_rng(seed), None) for seed in range(6)]
    tally, levels = Tally.of([*trials, None], 3), np.linspace(0, 1, 50)
    assert tally.left_out == 1
    assert tally.chosen.max() > 2 * epsilon
    assert (tally.chosen <= tally.fixed.max(axis=1) + 2 * epsilon).all()
    union = union_bound(tally.fixed, len(centres), epsilon, levels)
    assert (exceeding(tally.chosen, levels) / 6 <= union.summed + 1e-12).all()
    assert (union.summed <= union.worst + 1e-12).all()


@pytest.mark.parametrize("rule", ["midpoint", "least-error"])
def test_the_family_is_the_rules_own(worlds, rule):
    distribution, quadrature = worlds[1]
    own, (X, y) = learner(rule, lam=0.02), distribution.sample(25, np.random.default_rng(2))
    truth, solution = TrueRisk(quadrature, own.kernel, np.zeros(1)), own.train(X, y, None, None).solution
    at_rule, far = own.deviations(solution, np.array([solution.offset, 0.9]), truth, None)
    assert at_rule == pytest.approx(own.measure(solution, truth).deviation, abs=1e-9)
    other = gs.solve(X, y, own.kernel, 0.02, 0.9 if rule == "midpoint" else None)
    at_nodes, at_points = (other.decision_function(P) - other.offset + 0.9 for P in (quadrature.nodes, X))
    true = (quadrature.weights * np.clip(1 - np.outer([-1, 1], at_nodes), 0, 1)).sum()
    assert far == pytest.approx(true - np.clip(1 - y * at_points, 0, 1).mean(), abs=1e-5)


def test_the_ladder_holds_the_chosen_size():
    assert ladder(24) == (12, 24, 48, 96, 192)
    assert ladder(400) == (25, 50, 100, 200, 400)
    assert all(size in ladder(size) and len(set(ladder(size))) == 5 for size in range(2, 600))


@pytest.mark.parametrize(
    ("own", "delta", "equations"),
    [
        (learner(), 0.05, "(6) (7)"),
        (learner("least-clipped"), 0.4, "(6)"),
        (learner("least-error"), 0.05, ""),
        (learner("fixed", offset=2.0), 0.05, "(8) (6) (7)"),
        (learner("fixed", offset=2.1), 0.05, "(8)"),
    ],
)
def test_only_bounds_that_cover_the_rule_are_given(own, delta, equations):
    assert [each.equation for each in guarantees(own, delta)] == equations.split()


def test_the_bounds_have_their_values_and_their_tails_meet_delta_there():
    fixed, six, seven = guarantees(learner("fixed"), 0.05)
    values = [float(each.deviation(100, 0.05)) for each in (fixed, six, seven)]
    assert values == pytest.approx([0.01 + 3 * np.sqrt(np.log(40) / 200), 1.30, 1.45], abs=0.005)
    assert (six.first_useful(0.05), seven.first_useful(0.05)) == (179, 224)
    for each, value in ((fixed, values[0]), (six, values[1])):
        assert each.tail(100, np.array([0.01, value])) == pytest.approx([np.inf, 0.05])
