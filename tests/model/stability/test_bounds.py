import math
from decimal import Decimal, localcontext

import numpy as np
import pytest

from graphviz_svm.model.stability.bounds import FORMS, Bounds, beta, deviation_bound
from graphviz_svm.model.stability.covering import covering_bound, covering_number, covering_radius, net, pseudometric


def random_settings(seed):
    """λ, K, γ and δ."""
    return (10 ** np.random.default_rng(seed).uniform((-4, -1, -1.5, -8), (2, 1, 1, -0.5))).tolist()


class Exact:
    """The formulas as the stability paper writes them, in decimal arithmetic."""

    def __init__(self, *settings):
        self.lam, self.K, self.clip, self.delta = map(Decimal, settings)
        self.kappa, self.M = self.K / self.lam.sqrt(), 2 * self.K**2 / (self.lam * self.clip) + 1
        self.cube = (self.kappa + Decimal(2).sqrt()) ** 3

    def log_tail(self, form, n, epsilon):
        if form == "exact":
            root = (-self.kappa + (self.kappa**2 + self.clip * epsilon).sqrt()) / 2
            count = Decimal(2 * math.ceil((1 + self.kappa) / root**2))
        else:
            count = 64 * self.cube / (self.clip * epsilon) ** 2 + 1
        return count.ln() - n * epsilon**2 / (2 * self.M**2)

    def deviation(self, form, n):
        base, surprise = self.K**2 / (self.lam * self.clip * n), (1 / self.delta).ln()
        if form == "fixed":
            return base + self.M * (surprise / (2 * n)).sqrt()
        if form == "closed":
            count = 32 * n * self.cube / (2 * self.K**2 / self.lam + self.clip) ** 2 + 1
            return base + self.M * (Decimal(2) / n * (count.ln() + surprise)).sqrt()
        low, high = Decimal(0), 100 * self.M / Decimal(n).sqrt()
        for _ in range(70):
            middle = (low + high) / 2
            low, high = (low, middle) if self.log_tail(form, n, middle) <= -surprise else (middle, high)
        return base + high


@pytest.fixture(autouse=True)
def digits():
    with localcontext() as context:
        context.prec = 50
        yield


@pytest.mark.parametrize(
    ("lam", "form", "values", "first"),
    [
        (1, "closed", (1.45, 0.170, 0.0193), 224),
        (1, "inverted", (1.30, 0.156, 0.0179), 179),
        (1, "fixed", (0.377, 0.0368, 0.00367), 16),
        (0.1, "closed", (9.27, 1.12, 0.129), 12_708),
        (0.01, "closed", (80.3, 10.0, 1.17), 1_398_936),
    ],
)
def test_the_reference_table(lam, form, values, first):
    bounds = Bounds(lam, 1.0, 1.0)
    assert tuple(float(f"{value:.3g}") for value in bounds.deviation(form, np.array([1e2, 1e4, 1e6]), 0.05)) == values
    assert bounds.first_useful(form, 0.05) == first
    if form == "closed":
        assert tuple(float(f"{deviation_bound(n, lam=lam):.3g}") for n in (100, 10**4, 1e6)) == values


@pytest.mark.parametrize("form", FORMS)
def test_bounds_keep_their_digits_up_to_a_trillion_points(form):
    sizes = [1, 37, 10**6, 10**9 + 7, 10**12]
    for seed in range(8):
        *setting, delta = random_settings(seed)
        expected = [float(Exact(*setting, delta).deviation(form, n)) for n in sizes]
        assert Bounds(*setting).deviation(form, np.array(sizes), delta) == pytest.approx(expected, rel=1e-13, abs=0)


@pytest.mark.parametrize("form", ["inverted", "exact"])
def test_a_tail_keeps_its_digits_where_it_underflows(form):
    for n in (10, 10**6, 10**12):
        expected = Exact(0.3, 1.5, 0.7, 0.05).log_tail(form, n, Decimal("0.1"))
        assert Bounds(0.3, 1.5, 0.7).log_tail(form, n, 0.1) == pytest.approx(float(expected), rel=1e-13)
    assert expected < -1e6
    assert Bounds(0.3, 1.5, 0.7).tail(form, 10**12, 0.1) == 0


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("lam", [30, 0.02, 2e-5])
def test_the_first_useful_n_is_exact(form, lam):
    first, exact = Bounds(lam, 1.0, 1.0).first_useful(form, 0.05), Exact(lam, 1, 1, 0.05)
    assert exact.deviation(form, first) < 1 <= exact.deviation(form, first - 1)


def test_where_the_chance_and_the_penalty_begin_to_say_something():
    bounds, exact = Bounds(0.1, 1.0, 1.0), Exact(0.1, 1, 1, 0.05)
    first = bounds.first_below("inverted", 0.125)
    assert (
        exact.log_tail("inverted", first, Decimal("0.125"))
        < 0
        <= exact.log_tail("inverted", first - 1, Decimal("0.125"))
    )
    lam = bounds.useful_lam("closed", 5000, 0.05, 1e-15, 1e15)
    assert deviation_bound(5000, lam) < 1 < deviation_bound(5000, lam * (1 - 1e-8))
    assert bounds.useful_lam("closed", 10, 0.05, 1e-15, 1e15) is None


def test_the_bounds_are_ordered_and_fall_with_n_and_lambda():
    sizes, lams = np.logspace(0, 12, 40).round(), np.logspace(-6, 4, 30)[:, None]
    for seed in range(6):
        _, K, clip, delta = random_settings(seed)
        bounds = Bounds(lams, K, clip)
        closed, inverted, exact, fixed = every = [bounds.deviation(form, sizes, delta) for form in FORMS]
        assert (closed >= inverted).all()
        assert (inverted > fixed).all()
        assert (exact > fixed).all()
        assert all((np.diff(values, axis=axis) <= 0).all() for values in every for axis in (0, 1))
        assert bounds.tail("inverted", sizes, bounds.accuracy("inverted", sizes, delta)) == pytest.approx(delta)
        terms = bounds.terms(sizes, delta)
        assert terms.base + terms.sampling == pytest.approx(fixed, rel=1e-14)
        assert terms.base == pytest.approx(2 * beta(sizes, lams, K) / clip, rel=1e-14)


def greedy_cover(epsilon, kappa, clip, steps=200_000):
    """The fewest balls, centred on a fine grid of U_λ, that cover the grid. On a line, greedy is best."""
    grid = np.linspace(-1 - kappa, 1 + kappa, steps + 1)
    gaps = grid - grid[0]
    reach = np.count_nonzero((kappa * np.sqrt(gaps) + gaps) / clip <= epsilon) - 1
    count, uncovered = 0, 0
    while uncovered <= steps:
        count, uncovered = count + 1, uncovered + 2 * reach + 1
    return count


def test_the_covering_number_is_that_found_by_brute_force():
    rng, counts = np.random.default_rng(3), set()
    for kappa, clip, epsilon in rng.uniform((0, 0.7, 0.7), (2.5, 2, 3), (60, 3)):
        counts.add(count := greedy_cover(epsilon, kappa, clip))
        assert covering_number(epsilon, kappa, clip) == count
        centres, offsets = net(epsilon, kappa, clip), np.linspace(-1 - kappa, 1 + kappa, 2001)
        assert len(centres) == count
        assert pseudometric(offsets[:, None] - centres, kappa, clip).min(axis=1).max() <= epsilon
        assert net(epsilon, kappa, clip, -0.3, 9) == pytest.approx(centres[centres >= -0.3])
    assert 1 in counts
    assert len(counts) > 10


def test_balls_that_just_touch_are_enough():
    assert [covering_number(1 / count, 0.0, 1.0) for count in range(1, 200)] == list(range(1, 200))


def test_lemma_3_3_holds_and_its_slack_absorbs_the_factor_2():
    kappa, epsilon = 10 ** np.random.default_rng(4).uniform((-4, -6), (4, 3), (20_000, 2)).T
    for clip in (0.01, 1.0, 30.0):
        exact, crude = covering_number(epsilon, kappa, clip), covering_bound(epsilon, kappa, clip)
        assert (exact <= crude).all()
        # Below 2, γε exceeds every |f|, and (6) is about a deviation that cannot happen.
        assert (2 * exact <= crude)[crude >= 2].all()
        assert pseudometric(covering_radius(epsilon, kappa, clip), kappa, clip) == pytest.approx(epsilon, rel=1e-13)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"n": 0}, "n must be positive"),
        ({"n": 2.5}, "n must be a whole number"),
        ({"n": "10"}, "n must be a number"),
        ({"n": True}, "n must be a number"),
        ({"n": 10**400}, "n is too large"),
        ({"lam": 0}, "lam must be positive.*hard margin"),
        ({"lam": math.nan}, "lam must be positive"),
        ({"K": -1}, "K must be positive"),
        ({"K": math.inf}, "K must be positive and finite"),
        ({"K": 1e200}, "too large for double precision"),
        ({"clip": 0}, "clip must be positive.*0–1 loss"),
        ({"delta": 0}, "delta must be positive"),
        ({"delta": 0.4}, "delta must be at most 1/e"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        deviation_bound(**{"n": 100, **arguments})


def test_the_public_bound_is_a_plain_float_and_is_not_clipped():
    bound = deviation_bound(np.int64(10), lam=np.float32(0.5), K=3, clip=0.1, delta=1 / math.e)
    assert type(bound) is float
    assert bound > 100
    assert bound == pytest.approx(float(Exact(0.5, 3, 0.1, 1 / math.e).deviation("closed", 10)), rel=1e-13)
