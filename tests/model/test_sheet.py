import numpy as np
import pytest
from numpy.testing import assert_allclose

import graphviz_svm as gs
from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.ground import Grid, stripes

# The widest line of these is y = 0.
X, Y = np.array([[-2.0, 1], [3, 1], [0.5, -1], [-1, -3], [4, -2]]), np.array([1, 1, -1, -1, -1])


def test_in_one_dimension_it_is_the_papers_phi():
    sheet = gs.rubber_sheet([[-3], [0], [4]], [-1, -1, 1], [1], -1)
    xs = np.linspace(-2, 6, 33)
    assert_allclose(sheet.forward(xs[:, None])[:, 0], np.interp(xs, [-2, 0, 1, 4, 6], [-2, 0, 2, 4, 6]), atol=1e-14)


def test_crossing_lines_give_the_papers_polar_form():
    slope, crossing = 0.2, np.array([0.7, 0])
    sheet = gs.rubber_sheet(X, Y, [-slope, 1], slope * crossing[0])
    probes = np.random.default_rng(0).normal(size=(400, 2)) * 3

    def polar(points):
        across, up = (points - crossing).T
        return np.sign(across) * np.hypot(across, up), np.arctan(up / across)

    pinned, (radius, angle) = polar(X)[1], polar(probes)
    low, high = pinned[pinned < 0].max(), pinned[pinned > 0].min()
    turned = np.interp(angle, [-2, low, np.arctan(slope), high, 2], [-2, low, 0, high, 2])
    assert_allclose(
        sheet.forward(probes), crossing + radius[:, None] * np.c_[np.cos(turned), np.sin(turned)], atol=1e-12
    )


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("seed", range(24))
def test_it_pins_the_points_inverts_and_keeps_each_place_on_its_side(seed, smooth):
    rng = np.random.default_rng(seed)
    dimension, far = (1, 2, 2, 5)[seed % 4], 1e6 * (seed % 3 == 0)
    w, points, y = rng.normal(size=dimension), rng.normal(size=(14, dimension)), np.resize([1, -1], 14)
    points += np.outer(y * rng.uniform(0.1, 2, 14) - points @ w, w) / (w @ w) + far
    probes, b = 2 * rng.normal(size=(300, dimension)) + far, -far * w.sum()
    sheet, widest = gs.rubber_sheet(points, y, w, b, smooth), gs.solve(points, y, lam=0)
    assert_allclose(sheet.forward(points), points, rtol=1e-15, atol=1e-12)
    assert_allclose(sheet.inverse(sheet.forward(probes)), probes, rtol=0, atol=1e-7)
    assert (np.sign(widest.decision_function(sheet.forward(probes))) == np.sign(probes @ w + b)).all()
    assert_allclose(
        gs.rubber_sheet(points, y, -3 * w, -3 * b, smooth).forward(probes), sheet.forward(probes), atol=1e-7
    )
    half = sheet.morphed(0.5)
    assert_allclose(half.inverse(half.forward(probes)), probes, rtol=0, atol=1e-7)
    assert_allclose(sheet.morphed(0).forward(probes), probes, rtol=1e-15, atol=1e-9)


@pytest.mark.parametrize("tilt", [1e-3, -1e-3, 1e-8, -1e-12, 1e-16, 1e-200])
def test_nothing_jumps_as_the_lines_pass_through_parallel(tilt):
    probes = np.random.default_rng(0).normal(size=(300, 2)) * 2
    parallel = gs.rubber_sheet(X, Y, [0, 1], -0.4).forward(probes)
    assert_allclose(parallel[:, 1], np.interp(probes[:, 1], [-9, -1, 0.4, 1, 9], [-9, -1, 0, 1, 9]), atol=1e-14)
    assert_allclose(gs.rubber_sheet(X, Y, [tilt, 1], -0.4).forward(probes), parallel, atol=30 * abs(tilt) + 1e-14)


@pytest.mark.parametrize("smooth", [False, True])
def test_the_widest_line_itself_moves_nothing(smooth):
    probes = np.array([[0.0, 0], [1, 0.5], [-7, -0.2]])
    assert_allclose(gs.rubber_sheet(X, Y, [0, 2], 0, smooth).forward(probes), probes, atol=1e-14)


def test_the_smooth_phi_has_no_corner():
    xs = np.linspace(-1, 5, 60001)
    slopes = np.diff(gs.rubber_sheet([[0], [4]], [-1, 1], [1], -1, smooth=True).forward(xs[:, None])[:, 0]) / 1e-4
    assert slopes.min() > 0
    assert np.abs(np.diff(slopes)).max() < 1e-3


@pytest.mark.parametrize(
    ("y", "w", "b", "cause"),
    [
        (Y, [0, 1], -2, "does not separate"),
        (Y, [0, 1], -1, "2 of 5 points are on it"),
        (Y, [0, 0], 1, "w is zero"),
        (Y, [1], 0, r"shape \(2,\)"),
        (np.ones(5), [0, 1], 9, "one class"),
    ],
)
def test_bad_arguments_name_the_cause(y, w, b, cause):
    with pytest.raises(ValueError, match=cause):
        gs.rubber_sheet(X, y, w, b)


@pytest.mark.parametrize(("w", "b"), [([0, 1], -0.9), ([-0.2, 1], 0.1), ([0.3, 1], 0.05)])
def test_the_drawn_checkerboard_is_the_image_of_the_flat_one(w, b):
    sheet, cell = gs.rubber_sheet(X, Y, w, b), 0.5
    probes = np.random.default_rng(0).uniform((-5, -3), (5, 3), (1500, 2))
    crossings = np.zeros(len(probes), dtype=int)
    for family in stripes(Box(-5, -3, 5, 3), Grid(cell, cell), sheet):
        (x0, y0), (x1, y1) = (ends.reshape(-1, 2).T for ends in (family, np.roll(family, 1, axis=1)))
        x, y = probes.T[..., None]
        crossings += (((y0 > y) != (y1 > y)) & (((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) * (y1 - y0) < 0)).sum(
            axis=1
        )
    assert np.mean(crossings % 2 == np.floor(sheet.inverse(probes) / cell).sum(axis=1) % 2) > 0.995
