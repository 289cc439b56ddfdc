from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, special, stats

from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions.component import Component
from graphviz_svm.model.distributions.mixture import Distribution, box_around
from graphviz_svm.model.distributions.quadrature import Quadrature

ROUND = (1.0, 0.0), (0.0, 1.0)
WIDE = Box(-40.0, -40.0, 40.0, 40.0)


def pair(shape, box=WIDE, **settings):
    return Distribution(
        (Component(shape, 1, (1.0, 0.0), ROUND), Component(shape, -1, (-1.0, 0.0), ROUND)), box, **settings
    )


def random_mixture(seed, dimension):
    """Every shape, skewed, and most of them cut by the box."""
    rng = np.random.default_rng(seed)
    components = tuple(
        Component(
            shape,
            int(label),
            tuple(rng.uniform(-1, 1, 2)),
            tuple(map(tuple, np.eye(2) * rng.choice([-1.2, 1.2], 2) + rng.uniform(-0.5, 0.5, (2, 2)))),
            rng.uniform(0.5, 2),
            rng.uniform(0.15, 0.5),
        )
        for shape, label in zip(("gaussian", "band", "moon", "ring"), rng.permutation([1, 1, -1, -1]), strict=True)
    )
    return Distribution(components, Box(-2.0, -1.5, 1.7, 2.2), dimension, rng.uniform(0.2, 0.8), rng.uniform(0, 0.2))


def risk(quadrature, values):
    return quadrature.mean(1.0 * (values > 0), 1.0 * (values <= 0))


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("tight", [False, True])
def test_two_gaussians_have_their_closed_form(dimension, tight):
    clouds = (
        Component("gaussian", 1, (1.0, 0.5), ((1.2, 0.4), (-0.2, 0.7))),
        Component("gaussian", -1, (-0.8, 0.1), ((0.5, 0.0), (0.3, 1.5))),
    )
    truth = Distribution(clouds, box_around(clouds) if tight else WIDE, dimension, balance=0.3, label_noise=0.1)
    rng, quadrature = np.random.default_rng(0), Quadrature.of(truth)
    normals, offsets = rng.normal(size=(12, dimension)), rng.normal(size=(12, 3))
    positive, negative = (
        stats.norm(
            (normals @ cloud.centre[:dimension])[:, None],
            np.linalg.norm(normals @ np.array(cloud.axes).T[:dimension], axis=1, keepdims=True),
        )
        for cloud in clouds
    )
    expected = 0.1 + 0.8 * (0.3 * positive.cdf(offsets) + 0.7 * negative.sf(offsets))
    assert truth.line_risks(normals, offsets) == pytest.approx(expected, abs=1e-12)
    assert truth.line_error < (1.5e-4 if tight else 1e-11)
    for normal, offset, exact in zip(normals, offsets[:, 0], expected[:, 0], strict=True):
        value, error = risk(quadrature, quadrature.nodes @ normal - offset)
        assert abs(value - exact) <= error < 0.002


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_bayes_error_and_a_real_valued_loss_have_their_closed_forms(dimension):
    quadrature = Quadrature.of(pair("gaussian", dimension=dimension, balance=0.2, label_noise=0.05))
    cut = np.log(0.8 / 0.2) / 2
    clean = 0.2 * special.ndtr(cut - 1) + 0.8 * special.ndtr(-cut - 1)
    assert quadrature.bayes == pytest.approx(0.05 + 0.9 * clean, abs=1e-4)
    assert quadrature.weights.sum() == pytest.approx(1)

    quadrature = Quadrature.of(pair("gaussian", dimension=dimension))
    x = quadrature.nodes[:, 0]
    value, error = quadrature.mean((1 + x).clip(0, 1), (1 - x).clip(0, 1))
    exact = integrate.quad(lambda t: special.ndtr(t - 1), 0, 1)[0]  # the clipped loss is a mean of 0–1 losses
    assert abs(value - exact) <= error < 3e-4


def test_a_truncated_gaussian_is_scipys():
    truth = pair("gaussian", Box(-1.5, -0.4, 2.0, 3.0), dimension=1)
    positive, negative = stats.truncnorm(-2.5, 1, loc=1), stats.truncnorm(-0.5, 3, loc=-1)
    xs = np.linspace(-2.1, 2.4, 30)
    assert truth.densities(xs[:, None]) == pytest.approx(np.array([negative.pdf(xs), positive.pdf(xs)]) / 2)
    assert truth.line_risks(np.ones((1, 1)), xs[None])[0] == pytest.approx((positive.cdf(xs) + negative.sf(xs)) / 2)
    X, y = truth.sample(4000, np.random.default_rng(0))
    assert X.shape == (4000, 1)
    assert stats.kstest(X[y > 0, 0], positive.cdf).pvalue > 0.01


def test_bands_are_exact():
    normals, offsets = np.array([[1.0, 0.0], [1.0, 1.0], [-1.0, 0.0], [0.0, 0.0]]), np.array([[0.0, 0.5]] * 4)
    expected = [[0, 1 / 8], [1 / 8, (1.5**2 + 0.5**2) / 16], [1, 7 / 8], [0.5, 0.5]]
    assert pair("band").line_risks(normals, offsets) == pytest.approx(np.array(expected), abs=1e-15)
    assert pair("band", Box(-2, -1, 1, 1)).line_risks(normals[:1], offsets[:1])[0] == pytest.approx([0, 1 / 4])


@pytest.mark.parametrize("blur", [0.01, 0.15, 2.0])
def test_arcs_match_direct_integration(blur):
    ring, moon = (Component(shape, y, (0.0, 0.0), ROUND, blur=blur) for shape, y in (("ring", 1), ("moon", -1)))
    truth = Distribution((ring, moon), WIDE)
    for place in (np.array([0.6, 0.8]) * (1 + blur), np.array([1, -blur])):
        r, top = np.hypot(*place), max(np.arctan2(place[1], place[0]), 0.01)
        rice = stats.rice(1 / blur, scale=blur).pdf(r) / (2 * np.pi * r)
        bell = stats.multivariate_normal(place, blur**2).pdf
        arc = integrate.quad(lambda t, bell=bell: bell([np.cos(t), np.sin(t)]), 0, np.pi, points=[top])[0] / np.pi
        assert 2 * truth.densities(place[None])[:, 0] == pytest.approx([arc, rice], rel=1e-5)

    def below(span):
        return integrate.quad(lambda t: special.ndtr((0.4 - np.sin(t + 0.3)) / blur), 0, span, limit=200)[0] / span

    found = truth.line_risks(np.array([[np.sin(0.3), np.cos(0.3)]]), np.array([[0.4]]))[0, 0]
    assert abs(found - (below(2 * np.pi) + 1 - below(np.pi)) / 2) <= truth.line_error < 2e-6


@pytest.mark.parametrize("dimension", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_sample_density_and_risk_tell_one_story(seed, dimension):
    truth, rng = random_mixture(seed, dimension), np.random.default_rng(seed)
    X, y = truth.sample(100_000, rng)
    assert truth.box.holds(X).all()
    count = 4000 if dimension == 1 else 200
    sides = [np.linspace(truth.box[k], truth.box[k + 2], 2 * count + 1)[1::2] for k in range(dimension)]
    grid = np.stack(np.meshgrid(*sides), axis=-1).reshape(-1, dimension)
    cells = truth.densities(grid) * np.prod([side[1] - side[0] for side in sides])
    assert cells.sum() == pytest.approx(1, abs=1e-3)
    assert not truth.densities(np.full((1, dimension), 2.3)).any()
    quadrature = Quadrature.of(truth)
    assert quadrature.bayes == pytest.approx(cells.min(axis=0).sum(), abs=1.5e-3)
    for normal, offset in zip(rng.normal(size=(5, dimension)), rng.normal(size=5) / 2, strict=True):
        exact = truth.line_risks(normal[None], np.array([[offset]]))[0, 0]
        assert np.mean((X @ normal > offset) != (y > 0)) == pytest.approx(exact, abs=0.006)
        assert np.where(grid @ normal > offset, *cells).sum() == pytest.approx(exact, abs=1e-3)
        value, error = risk(quadrature, quadrature.nodes @ normal - offset)
        assert abs(value - exact) <= error < 0.003
        assert value >= quadrature.bayes


def test_a_stratified_sample_has_each_share_and_follows_its_seed():
    truth = pair("band", balance=0.25)
    places, labels = truth.stratified(40, np.random.default_rng(3))
    assert np.count_nonzero(labels > 0) == 10
    assert (np.sign(places[:, 0]) == labels).all()
    noisy = replace(truth, label_noise=0.2)
    assert np.array_equal(noisy.stratified(40, np.random.default_rng(3))[0], places)
    places, labels = noisy.stratified(20_000, np.random.default_rng(3))
    assert np.mean(np.sign(places[:, 0]) != labels) == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize(("shift", "factor"), [((1e6, -3.0), (1.0, 1.0)), ((0.5, 2.0), (1e-40, 1e30))])
def test_a_change_of_units_changes_no_risk(shift, factor):
    truth, shift, factor = random_mixture(0, 2), np.array(shift), np.array(factor)
    moved, normals, offsets = truth.rescaled(shift, factor), np.array([[0.6, -0.8]]), np.array([[-0.3, 0.9]])
    found = moved.line_risks(normals / factor, offsets - normals @ shift)
    assert found == pytest.approx(truth.line_risks(normals, offsets), abs=1e-8)
    assert Quadrature.of(moved).bayes == pytest.approx(Quadrature.of(truth).bayes, abs=1e-8)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pair("gaussian", Box(5, 5, 6, 6)), "must lie in the domain"),
        (lambda: pair("band", Box(5, 5, 6, 6)), "must lie in the domain"),
        (lambda: pair("band", Box(0, 0, 0, 1)), "width and height"),
        (lambda: pair("band", balance=1), "share of a class"),
        (lambda: pair("band", label_noise=0.6), "label noise"),
        (lambda: Distribution(pair("band").components[:1], WIDE), "each class"),
        (lambda: Component("band", 1, (0, 0), ((1, 1), (2, 2))), "both of its directions"),
        (lambda: Component("band", 1, (np.nan, 0), ROUND), "at most 1e100"),
    ],
)
def test_what_is_no_distribution_is_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
