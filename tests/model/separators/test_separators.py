import numpy as np
import pytest
from scipy.stats import kstest, norm

from graphviz_svm.model.separators.contest import ContestOutcome, ContestTally, contest, errors_over, least_error
from graphviz_svm.model.separators.contour_map import ContourMap, round_levels
from graphviz_svm.model.separators.distortion import choose, distortion, distortions
from graphviz_svm.model.separators.family import WIDEST, LineGrid, Separators, Spot, only
from graphviz_svm.model.sheet.sheet import sheet_between
from graphviz_svm.model.svm.solve import solve


def sample(seed, dimension=2):
    rng = np.random.default_rng(seed)
    y = np.resize([1.0, -1.0], rng.integers(2, 30))
    X = rng.normal(size=(len(y), dimension))
    X[:, 0] = y * (0.3 + np.abs(X[:, 0]))
    X = X @ np.linalg.qr(rng.normal(size=(dimension, dimension)))[0] * rng.choice([-1, 1]) + rng.normal(size=dimension)
    widest = solve(X, y, lam=0)
    return X, y, widest, Separators.of(widest)


def family_of(X, y):
    return Separators.of(solve(X, y, lam=0))


def gaussian_risks(normals, offsets):
    """Of two unit Gaussians at ±1.5 on the first axis."""
    return (norm.cdf(offsets - 1.5 * normals[:, :1]) + norm.sf(offsets + 1.5 * normals[:, :1])) / 2


@pytest.mark.parametrize("seed", range(12))
def test_the_family_is_exactly_the_lines_that_separate(seed):
    X, y, widest, family = sample(seed)
    rng = np.random.default_rng(seed)
    assert family.margin == pytest.approx(1 / widest.norm)
    for spot in map(Spot, rng.uniform(-1.57, 1.57, 300), rng.uniform(-1.5, 1.5, 300) * family.margin):
        margin = (y * family.line(spot).distances(X)).min()
        assert family.spot(family.line(spot)) == pytest.approx(spot)
        assert (family.margins(only(spot)).item() > 0) == (margin > 0)
        if margin > 0:
            assert family.margins(only(spot)).item() == pytest.approx(margin)
            assert family.turns[0] < spot.angle < family.turns[1]
            assert abs(spot.offset) < family.margin
    low, high = family.gaps(np.array(family.turns))
    assert high - low == pytest.approx([0, 0], abs=1e-9)
    assert family.margins(family.at(*family.axes(5))).min() > 0


def test_a_positive_angle_turns_anticlockwise():
    family = sample(3)[3]
    assert family.line(Spot(0.2, 0)).normal == pytest.approx(family.widest.turned(0.2).normal)


def test_thresholds_with_class_plus_on_the_left():
    family = family_of([[0], [1], [5], [9]], [1, 1, -1, -1])
    assert (*family.widest.place, family.margin, *family.turns) == pytest.approx((3, 2, 0, 0))
    assert family.line(Spot(0, 1.5)).place == pytest.approx([1.5])


def test_there_is_no_family_without_a_gap():
    assert family_of([[0], [1], [2]], [1, -1, 1]) is None
    assert family_of([[0], [1]], [1, 1]) is None


def test_a_random_separator_is_uniform_in_angle_and_offset():
    # Between two points the gap at angle θ is 2 cos θ, so sin θ is uniform, and so is the place within the gap.
    family, rng = family_of([[0, -1], [0, 1]], [-1, 1]), np.random.default_rng(0)
    angles, offsets = np.array([family.random(rng) for _ in range(2000)]).T
    for values in (np.sin(angles), offsets / np.cos(angles)):
        assert kstest(values, "uniform", (-1, 2)).pvalue > 0.01


def test_the_least_error_is_the_bayes_line_where_that_separates():
    family = family_of([[-1, 0.4], [-2, -1], [2, 1], [2.5, -0.5]], [-1, -1, 1, 1])
    axes = family.axes(4)
    best = least_error(family, axes, errors_over(family, family.at(*axes), gaussian_risks), gaussian_risks, None)
    assert best.error == pytest.approx(norm.sf(1.5), abs=1e-5)
    assert family.line(best.spot).normal == pytest.approx([1, 0], abs=0.01)


@pytest.mark.parametrize("dimension", [1, 2])
def test_a_trial_finds_the_best_separator_that_brute_force_does(dimension):
    rng, tried = np.random.default_rng(5), 0
    while tried < 15:
        y = np.resize([1.0, -1.0], 10)
        X = rng.normal(size=(10, dimension)) + np.outer(y, [1.5, 0][:dimension])
        if family := family_of(X, y):
            tried += 1
            outcome = contest(family, gaussian_risks, rng, None)
            assert outcome.best == pytest.approx(
                errors_over(family, family.at(*family.axes(60)), gaussian_risks).min(), abs=1e-4
            )
            normal = family.widest.normal
            assert outcome.widest == pytest.approx(gaussian_risks(normal[None], normal @ family.widest.place).item())


def test_of_equally_good_lines_the_widest_is_marked():
    family = sample(1)[3]
    axes = family.axes(4)

    def flat(normals, offsets):
        return np.full(offsets.shape, 0.1)

    assert least_error(family, axes, errors_over(family, family.at(*axes), flat), flat, None) == (WIDEST, 0.1)


def test_the_tally_leaves_out_samples_without_a_line_and_calls_near_things_ties():
    tally = ContestTally.of(
        (ContestOutcome(0.1, 0.06, 0.2), None, ContestOutcome(0.1, 0.1, 0.10005), ContestOutcome(0.2, 0.1, 0.15))
    )
    assert (tally.left_out, tally.best.wins, tally.random.wins, tally.random.losses) == (1, 2, 1, 1)
    assert (tally.best.lead, tally.random.mean) == pytest.approx((0.07, 0.05005 / 3))
    assert tally.random.standard_error == pytest.approx(np.std([0.1, 0.00005, -0.05], ddof=1) / 3**0.5)


def measured_distortion(sheet):
    """From where Ψ really takes a fine fan of places across its wedge."""
    t = np.linspace(sheet.low, sheet.high, 20_001)[1:-1]
    normals, heights = sheet.level(t)
    places = sheet.anchor + heights[:, None] * normals
    if sheet.angle:
        places += 50 * normals @ [[0, 1], [-1, 0]]
    slopes = np.diff(sheet.coordinates(sheet.forward(places))[2]) / np.diff(t)
    return np.mean((slopes - 1) * np.log(slopes))


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("seed", range(6))
def test_the_distortion_is_what_the_sheet_does(seed, dimension):
    _, _, widest, family = sample(seed, dimension)
    spot = family.random(np.random.default_rng(seed))
    line = family.line(spot)
    sheet = sheet_between(widest, line.normal, line.place)
    assert distortion(sheet) == pytest.approx(measured_distortion(sheet), rel=5e-3)
    assert distortions(family, only(spot), None).item() == pytest.approx(distortion(sheet))

    costs = distortions(family, family.at(*family.axes(4)), None).ravel()
    assert np.isfinite(costs).all()
    assert costs[len(costs) // 2] == pytest.approx(0, abs=1e-20)
    assert np.delete(costs, len(costs) // 2).min() > 1e-6


def test_the_distortion_of_a_threshold_in_closed_form():
    shares = np.array([0.1, 0.5, 0.7])
    costs = distortions(family_of([[0], [1]], [-1, 1]), LineGrid(np.zeros(1), shares[None] - 0.5), None)[0]
    assert costs == pytest.approx((shares - 0.5) * np.log(shares / (1 - shares)))


@pytest.mark.parametrize("dimension", [1, 2])
def test_a_penalty_pulls_the_choice_from_the_wanted_line_to_the_widest(dimension):
    _, _, widest, family = sample(2, dimension)
    line = family.line(family.random(np.random.default_rng(1)))
    wanted = sheet_between(widest, line.normal, line.place)
    ts = np.linspace(0.002, 1, 500)
    costs = np.array(
        [
            distortion(sheet_between(widest, normal, wanted.anchor + height * normal))
            for normal, height in zip(*wanted.level(ts), strict=True)
        ]
    )
    for penalty in (0, 0.3, 10, 300, 1e6):
        choice = choose(wanted, penalty)
        assert choice.share == pytest.approx(ts[((1 - ts) ** 2 + penalty * costs).argmin()], abs=0.0021)
        assert choice.distortion == pytest.approx(np.interp(choice.share, ts, costs), abs=1e-4)


def test_a_band_has_the_area_that_it_should():
    grid = LineGrid(np.radians(np.linspace(-2, 2, 81)), np.tile(np.linspace(-2, 2, 81), (81, 1)))
    ((ring,),) = ContourMap.of(grid, np.hypot(np.degrees(grid.angles)[:, None], grid.offsets), [1.0]).regions
    assert np.hypot(*ring.T) == pytest.approx(1, abs=1e-3)


def test_round_levels_ascend_from_the_least():
    for least in np.random.default_rng(0).lognormal(0, 5, 200):
        assert np.diff([least, *round_levels(least, least * np.array([0.1, 0.3, 0.7, 2, 5]))]).min() > 0
    assert round_levels(0.631, [0.03, 0.1, 1]) == [0.66, 0.73, 1.6]
