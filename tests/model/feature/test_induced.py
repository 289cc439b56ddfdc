"""K̃ against feature maps that are written out, with Ψ in the polar form of the rubber-sheet paper."""

import math

import numpy as np
import pytest
from sklearn.svm import SVC

from graphviz_svm.model.box import Box
from graphviz_svm.model.feature.framing import Framing
from graphviz_svm.model.feature.induced import InducedKernel, InducedSvm, train
from graphviz_svm.model.feature.lift import LIFT_KERNEL, ParabolaLift, lifted
from graphviz_svm.model.feature.plane import WIDEST, Plane, direction_at, seeded_direction
from graphviz_svm.model.feature.sampling import Sampling
from graphviz_svm.model.svm.kernels import RBF, Linear, Polynomial, gram
from graphviz_svm.model.svm.solve import solve


def quadratic(P):
    x, y, root = *P.T, math.sqrt(2)
    return np.c_[np.ones(len(P)), root * x, root * y, x * x, root * x * y, y * y]


def cubic(P):
    """Of (xz/2 + 2)³ on the number line."""
    return np.sqrt([8, 6, 1.5, 0.125]) * P ** np.arange(4)


def gaussian(P):
    """Of exp(-|x - z|²/2), by its power series, which is exact to rounding for |x| < 3."""
    powers = np.arange(48)
    across, up = np.exp(-(P.T[..., None] ** 2) / 2) * P.T[..., None] ** powers / np.sqrt(np.cumprod(powers.clip(1.0)))
    return (across[:, :, None] * up[:, None, :]).reshape(len(P), -1)


CASES = {
    "quadratic": (Polynomial(2, 1, 1), quadratic, 2),
    "cubic": (Polynomial(3, 0.5, 2), cubic, 1),
    "gaussian": (RBF(0.5), gaussian, 2),
}
every_case = pytest.mark.parametrize("case", CASES)
every_seed = pytest.mark.parametrize("seed", range(4))


def ring(seed, dimension):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (60, dimension))
    radius = np.linalg.norm(X - 0.2, axis=1)
    clear = np.abs(radius - 1.1) > 0.25
    return X[clear], np.where(radius[clear] < 1.1, 1.0, -1.0), rng.uniform(-2.5, 2.5, (400, dimension))


def build(case, seed):
    kernel, features, dimension = CASES[case]
    X, y, probes = ring(seed, dimension)
    direction = seeded_direction(X, seed) if seed % 2 else direction_at(probes[0] / 2)
    plane = Plane.of(solve(X, y, kernel, lam=0), direction)
    line = plane.line(*[(0.2, 0.7), (-0.5, -0.4), (0.05, -0.9), (-0.8, 0.1)][seed])
    return features, X, y, probes, direction, plane, line


def written_out(features, X, y, direction, line):
    """Ψ∘Φ and f₁, from vectors alone."""
    widest = solve(features(X), y, lam=0)
    normal, offset = widest.weights / widest.norm, widest.offset / widest.norm
    second = direction[1] @ features(direction[0])
    second -= (second @ normal) * normal
    second /= np.linalg.norm(second)
    centre = np.average(features(X) @ second, weights=widest.alpha)
    slope = -line.normal[0] / line.normal[1]
    crossing = centre - line.place[1] / slope

    def polar(F):
        s, u = F @ second - crossing, F @ normal + offset
        return np.sign(s) * np.hypot(s, u), np.arctan(u / s)

    chosen, angles = math.atan(slope), polar(features(X))[1]
    low, high = angles[angles < 0].max(initial=-np.pi / 2), angles[angles > 0].min(initial=np.pi / 2)

    def mapped(P):
        F = features(P)
        r, before = polar(F)
        after = np.interp(before, [-2, low, chosen, high, 2], [-2, low, 0, high, 2])
        steps = r * [np.cos(after) - np.cos(before), np.sin(after) - np.sin(before)]
        return F + steps.T @ [second, normal]

    def yours(P):
        return math.cos(chosen) * (features(P) @ (normal - slope * second) + offset + slope * crossing)

    return mapped, yours


@every_case
@every_seed
def test_the_induced_kernel_is_the_inner_product_of_the_explicit_map(case, seed):
    features, X, y, probes, direction, plane, line = build(case, seed)
    mapped, yours = written_out(features, X, y, direction, line)
    places = np.concatenate([X, probes])
    plain = gram(plane.kernel, places, places)
    assert np.allclose(features(places) @ features(places).T, plain, rtol=0, atol=1e-11)
    induced = InducedKernel(plane, plane.sheet(line)).gram(places, places)
    assert np.allclose(induced, mapped(places) @ mapped(places).T, rtol=0, atol=1e-8)
    assert np.allclose(line.distances(plane.coordinates(places)), yours(places), rtol=0, atol=1e-9)
    assert np.abs(induced - plain).max() > 1e-2
    assert np.abs(induced - plain)[: len(X), : len(X)].max() < 1e-12


@every_case
@every_seed
def test_the_svm_trained_with_the_induced_kernel_draws_the_chosen_boundary(case, seed):
    _, X, y, probes, _, plane, line = build(case, seed)
    kernel = InducedKernel(plane, plane.sheet(line))
    dual = train(kernel.gram(X, X), y)
    f, yours = InducedSvm(kernel, dual)(probes), line.distances(plane.coordinates(probes))
    assert np.allclose(f, kernel.gram(probes, X) @ dual.beta + dual.offset, rtol=0, atol=1e-9)
    other = SVC(kernel="precomputed", C=1e9, tol=1e-9).fit(kernel.gram(X, X), y)
    assert f == pytest.approx(other.decision_function(kernel.gram(probes, X)), rel=1e-3, abs=1e-3)
    assert np.array_equal(f > 0, yours > 0)
    assert not np.array_equal(f > 0, plane.widest.decision_function(probes) > 0)
    assert np.ptp(f / yours) > 0.1 * np.median(f / yours)
    assert dual.margin == pytest.approx(plane.margin)


@every_case
def test_every_stage_of_the_morph_is_a_kernel_and_the_first_is_the_plain_one(case):
    _, _, _, probes, _, plane, line = build(case, 1)
    stages = [InducedKernel(plane, plane.sheet(line).morphed(share)).gram(probes, probes) for share in (0, 0.5, 1)]
    assert np.allclose(stages[0], gram(plane.kernel, probes, probes))
    assert min(np.linalg.eigvalsh(stage)[0] for stage in stages) > -1e-9


@every_case
@every_seed
def test_shift_and_tilt_separate_inside_the_diamond_and_not_beyond_the_margin(case, seed):
    *_, plane, _ = build(case, seed)
    for shift, sign in zip(np.linspace(-0.98, 0.98, 12), [1, -1] * 6, strict=True):
        tilt = sign * (0.99 - abs(shift))
        line = plane.line(shift, tilt)
        assert (plane.labels * line.distances(plane.points)).min() > 0
        assert plane.sheet(line) is not None
        assert plane.shift_and_tilt(line._replace(place=line.place + line.direction)) == pytest.approx((shift, tilt))
        assert plane.sheet(plane.line(sign * 1.001, shift)) is None


def test_two_points_still_get_a_second_direction_and_a_line_of_features_does_not():
    X, y = np.array([[-1.0], [2.0]]), [-1, 1]
    curved, straight = (Plane.of(solve(X, y, kernel, lam=0), seeded_direction(X, 1)) for kernel in (RBF(0.3), Linear()))
    assert abs(curved.coordinates(np.array([[0.5]]))[0, 0]) > 0.01
    assert straight.second is None
    kernel = InducedKernel(straight, straight.sheet(straight.line(0.4, 0.5)))
    assert InducedSvm(kernel, train(kernel.gram(X, X), np.array(y)))(np.array([[1.1]])) == pytest.approx(0, abs=1e-8)


def test_a_matrix_without_enough_digits_is_not_trained_on():
    X, y, _ = ring(0, 2)
    assert train(gram(Polynomial(), X + 1e6, X + 1e6), y) is None
    assert train(np.full((len(y), len(y)), np.inf), y) is None


def test_the_lift_turns_lines_of_the_plane_into_lines_beside_the_parabola():
    X, y = np.array([[-3.0], [-1.0], [1.0], [3.0]]), np.array([-1.0, 1, 1, -1])
    plane = Plane.of(solve(X, y, LIFT_KERNEL, lam=0), seeded_direction(X, 3))
    lift, line, xs = ParabolaLift.of(plane), plane.line(0.3, -0.5), np.linspace(-4, 4, 9)
    widest = lift.from_plane(WIDEST)
    assert (widest.place[1], *widest.normal, plane.margin) == pytest.approx((5, 0, -1, 4))
    assert lift.from_plane(line).distances(lifted(xs)) == pytest.approx(line.distances(plane.coordinates(xs[:, None])))
    assert plane.shift_and_tilt(lift.to_plane(lift.from_plane(line))) == pytest.approx((0.3, -0.5))
    assert ParabolaLift.of(Plane.of(solve(X, y, RBF(), lam=0), seeded_direction(X, 3))) is None


@every_case
def test_the_drawn_boundary_of_the_trained_svm_lies_on_the_chosen_one(case):
    _, X, y, _, _, plane, line = build(case, 2)
    kernel, dimension = InducedKernel(plane, plane.sheet(line)), X.shape[1]
    sampling = Sampling.of(plane, np.full(dimension, 10.0), Box(7, 7, 13, 13), (90, 90))
    drawn = np.concatenate(sampling.induced_outline(InducedSvm(kernel, train(kernel.gram(X, X), y))).boundary)
    chosen = np.concatenate(sampling.outline(line).boundary)
    assert np.linalg.norm(drawn[:, None] - chosen, axis=2).min(axis=1).max() < 1e-3
    assert np.abs(line.distances(plane.coordinates(drawn[:, :dimension] - 10))).max() < 0.02 * plane.margin


def test_a_thin_margin_is_magnified_and_its_ground_is_still_moved_by_the_sheet():
    X = np.array([[-50, 0.01], [50, 0.01], [-40, -0.01], [40, -0.01]])
    plane = Plane.of(solve(X, [1, 1, -1, -1], lam=0), seeded_direction(X, 1))
    framing, sheet = Framing.of(plane, 400, 200), plane.sheet(plane.line(0.2, 0.7))
    assert framing.box.holds(plane.points).all()
    assert (framing.box.width / 400) / (framing.box.height / 200) == pytest.approx(framing.magnification)
    assert plane.margin / framing.box.height * 200 > 18
    for axis, family in enumerate(framing.checks(sheet)):
        steps = sheet.inverse(family[:, :30].reshape(-1, 2))[:, axis] * framing.magnification**axis / framing.cell
        assert steps == pytest.approx(steps.round(), abs=1e-6)
    assert Framing.of(build("gaussian", 0)[5], 400, 400).magnification == 1


@pytest.mark.parametrize("shift", [2000, 1e6])
def test_the_plane_of_far_off_points_keeps_their_distances(shift):
    X = np.random.default_rng(0).normal(size=(12, 2)) + np.resize([[3], [-3]], (12, 1))
    widest = solve(X + shift, np.resize([1, -1], 12), Linear(), 0)
    points = Plane.of(widest, seeded_direction(widest.problem.X, 0)).points
    assert np.hypot(*(points - points[0]).T) == pytest.approx(np.hypot(*(X - X[0]).T), rel=1e-8)
