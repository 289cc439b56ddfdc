"""The straightening of a drawn curve, against winding numbers and against Clarabel."""

from itertools import combinations

import numpy as np
import pytest

from graphviz_svm.model.box import Box
from graphviz_svm.model.sheet.ground import Grid
from graphviz_svm.model.straighten.curve import Obstacle, curve_through
from graphviz_svm.model.straighten.ground import carried_ground
from graphviz_svm.model.straighten.straightening import straighten
from graphviz_svm.model.straighten.unfold import unfold
from graphviz_svm.model.straighten.zigzag import zigzag
from tests.model.oracles import quadratic_program

OVERHANG = np.array([[-4, 0], [2, 0.3], [2, 1.5], [-2, 1.2], [-2, 3], [4, 2.5]], dtype=float)


def tangle(rng, count):
    """A random path that does not cross itself: random places, with every crossing undone by reversing a stretch."""
    path = np.vstack([[-1.2, rng.uniform(-1, 1)], rng.uniform(-1, 1, (count, 2)), [1.2, rng.uniform(-1, 1)]]) @ [1, 1j]
    shortened = True
    while shortened:
        shortened = False
        for i, j in combinations(range(len(path) - 1), 2):
            a, b, c, d = path[i], path[i + 1], path[j], path[j + 1]
            if abs(a - c) + abs(b - d) < abs(a - b) + abs(c - d) - 1e-12:
                path[i + 1 : j + 1], shortened = path[j:i:-1].copy(), True
    path *= np.exp(1j * rng.uniform(0, 7))
    return np.c_[path.real, path.imag]


def spiral(turns):
    """In along one arm and out along the other."""
    angles = np.arange(0.6, 2 * np.pi * turns, 0.5)
    arm = angles[:, None] * np.c_[np.cos(angles), np.sin(angles)] / angles[-1]
    return np.vstack([arm[::-1], -arm])


def turning(path, probes):
    """The angle that a path sweeps, seen from each probe."""
    seen = path @ [1, 1j] - (probes @ [1, 1j])[:, None]
    return np.angle(seen[:, 1:] / seen[:, :-1]).sum(axis=1)


def hands(curve, probes):
    """+1 on the left of the curve. From there it sweeps a whole turn more than from the right."""
    return np.sign(turning(curve.placed(curve.extended(1e6)), probes))


def inside(paths, probes):
    return sum(np.rint(turning(path, probes) / (2 * np.pi)) for path in paths) % 2 == 1


def widest(X, y):
    rows = -y[:, None] * np.c_[X, np.ones(len(y))]
    found = quadratic_program(np.diag([1.0, 1, 0]), np.zeros(3), (np.zeros((0, 3)), []), (rows, -np.ones(len(y))))
    *w, b = found.x
    return np.array(w) / np.hypot(*w), b / np.hypot(*w), 1 / np.hypot(*w)


def straightened(vertices, X, y, opening=0.6):
    curve = curve_through(np.array(vertices, dtype=float))
    return straighten(curve, unfold(curve), np.array(X, dtype=float), np.array(y, dtype=float), opening)


def case(seed):
    rng = np.random.default_rng(seed)
    shapes = [spiral(1), spiral(1.6), OVERHANG / 4, np.array([[-0.1, 1], [-1, 0], [0, -1], [1, 0], [0.1, 1]])]
    vertices = shapes[seed] if seed < len(shapes) else tangle(rng, rng.integers(0, 40))
    X, probes = rng.uniform(-1.3, 1.3, (60, 2)), rng.normal(size=(500, 2)) * rng.choice([0.5, 1, 8], (500, 1))
    flip = rng.choice([-1, 1])
    y = flip * hands(curve_through(vertices), X)
    return straightened(vertices, X, y, rng.uniform(0.05, 0.95)), X, y, probes, flip


@pytest.mark.parametrize("seed", range(24))
def test_the_map_inverts_keeps_every_side_and_ends_on_the_widest_line(seed):
    whole, X, y, probes, flip = case(seed)
    sides = hands(whole.curve, probes)
    assert (whole.curve.sides(probes) == sides).all()
    assert (np.sign(whole.line.distances(whole.forward(probes))) == flip * sides).all()
    assert whole.morphed(0).forward(probes) == pytest.approx(probes, abs=1e-12)
    for share in (0.13, 0.4, 0.62, 0.85, 0.95, 1):
        stage = whole.morphed(share)
        assert stage.inverse(stage.forward(probes)) == pytest.approx(probes, abs=1e-7)
        assert stage.forward(stage.inverse(probes)) == pytest.approx(probes, abs=1e-6)

    moved = whole.forward(X)
    normal, offset, margin = widest(moved, y)
    assert whole.moved == pytest.approx(moved, abs=1e-9)
    assert whole.margin == pytest.approx(margin, rel=1e-7)
    assert whole.line.normal == pytest.approx(normal, abs=1e-5)
    path = whole.curve.placed(whole.curve.extended(2.0))
    on_curve = np.linspace(path[:-1], path[1:], 7).reshape(-1, 2)
    assert whole.forward(on_curve) @ normal + offset == pytest.approx(0, abs=1e-4)
    assert (y * (moved @ normal + offset))[whole.limiting] == pytest.approx(margin, rel=1e-5)


@pytest.mark.parametrize("seed", range(1, 9, 2))
@pytest.mark.parametrize("share", [0.2, 0.55, 0.8, 1])
def test_the_drawn_ground_is_the_image_of_the_checkerboard_and_of_the_sides(seed, share):
    stage = case(seed)[0].morphed(share)
    ground = carried_ground(stage, Box(-2, -2, 2, 2), Grid(0.25, 0.25))
    probes = np.random.default_rng(seed).uniform(-2, 2, (200, 2))
    sources = stage.inverse(probes)
    assert (inside([ground.left_hand], probes) == (hands(stage.curve, sources) > 0)).all()
    agreement = np.mean(inside(ground.checks, probes) == (np.floor(sources / 0.25).sum(axis=1) % 2 == 1))
    assert agreement >= (0.97 if stage.phase == "turn" else 1)  # only Ψ bends the edges between its folds


def test_the_morph_has_no_jump():
    whole, _, _, probes, _ = case(2)
    assert [timed.phase for timed in whole.steps][-4:] == ["unfold", "shear", "open", "turn"]
    for timed in whole.steps:
        before, after = (whole.morphed(timed.end + nudge).forward(probes) for nudge in (-1e-9, 1e-9))
        assert before == pytest.approx(after, abs=1e-5)


def test_the_margin_is_the_opening_times_the_reach():
    whole = straightened([[-3, 0], [0, 0.9], [3, 0]], [[0, 1], [0, -1]], [1, -1], 0.8)
    assert whole.margin == pytest.approx(0.8)
    assert whole.moved == pytest.approx(np.array([[0, 0.8], [0, -0.8]]))


@pytest.mark.parametrize(("shift", "factor"), [(1e9, 1), (0, 1e-80), (0, 1e90)])
def test_place_and_size_do_not_matter(shift, factor):
    X, y = np.array([[0, 0.7], [0, 2], [0, -1], [1, 4]]), [1, -1, -1, 1]
    plain, other = straightened(OVERHANG, X, y), straightened(OVERHANG * factor + shift, X * factor + shift, y)
    assert other.margin / factor == pytest.approx(plain.margin, rel=1e-5)


@pytest.mark.parametrize("seed", range(12))
def test_a_walk_on_the_grid_with_all_its_ties_is_straightened(seed):
    rng, path = np.random.default_rng(seed), [(0, 0)]
    for _ in range(200):
        step = tuple(np.add(path[-1], [(1, 0), (0, 1), (-1, 0), (0, -1)][rng.integers(4)]).tolist())
        path += [step] * (step not in path and 0 < step[0] < 7 and len(path) < 40)
    last = max(range(len(path)), key=lambda index: path[index][0])
    vertices = np.array([*path[: last + 1], (8, path[last][1])], dtype=float)
    X = np.mgrid[0:7, -12:12].reshape(2, -1).T + np.array([0.5, 0.437])
    y = hands(curve_through(vertices), X)
    whole = straightened(vertices, X, y)
    assert (y * whole.line.distances(whole.forward(X))).min() == pytest.approx(whole.margin)


@pytest.mark.parametrize(
    ("vertices", "kind", "places"),
    [
        ([[1, 1]], "short", [[1, 1]]),
        ([[1, 1], [1, 1]], "short", [[1, 1], [1, 1]]),
        ([[0, 0], [2, 0], [1, 2], [0, 0]], "loop", [[0, 0]]),
        ([[0, 0], [2, 2], [2, 0], [0, 2]], "crossing", [[1, 1]]),
        ([[0, 0], [3, 0], [2, 0]], "crossing", [[2, 0]]),
        ([[0, 0], [1, 0], [1, 1], [-1, 1], [-1, -1], [2, -1], [2, 3]], "trapped", [[0, 0]]),
        ([[-9, 5], [9, 5]], "wrong", [[0, -1]]),
        ([[-9, -1], [9, -1]], "wrong", [[0, -1]]),
    ],
)
def test_an_obstacle_names_its_places(vertices, kind, places):
    with pytest.raises(Obstacle) as caught:
        straightened(vertices, [[0, 1], [1, 1], [0, -1]], [1, 1, -1])
    assert caught.value.kind == kind
    assert caught.value.places == pytest.approx(np.array(places))


def test_a_tight_spiral_is_refused_rather_than_got_wrong():
    vertices = spiral(8)
    X = np.random.default_rng(0).uniform(-0.3, 0.3, (80, 2))
    with pytest.raises(Obstacle, match="squeezed"):
        straightened(vertices, X, hands(curve_through(vertices), X))


def test_folds_with_no_room_between_them_leave_no_usable_vertex():
    thin = 4e-9
    vertices = [[-1, 0], [1, 0], [1, thin], [-1 + 0.1, thin], [-1 + 0.1, 2 * thin], [1.1, 2 * thin]]
    with pytest.raises(Obstacle, match="stuck") as caught:
        unfold(curve_through(np.array(vertices)))
    assert all(np.abs(place - vertices).sum(axis=1).min() < 1e-12 for place in caught.value.places)


@pytest.mark.parametrize("seed", range(24))
def test_the_zigzag_separates_whatever_the_points(seed):
    rng = np.random.default_rng(seed)
    count = [2, 3, 24, 200][seed % 4]
    X = [rng.normal(size=(count, 2)), np.mgrid[:15, :15].reshape(2, -1).T[:count] * 1.0][seed % 3 == 1]
    X = np.c_[np.arange(count), np.zeros(count)] if seed % 6 == 2 else X
    y = rng.permutation(np.resize([1.0, -1.0], count))
    vertices = zigzag(X, y, 2000)
    assert (hands(curve_through(vertices), X) == y).all()
    whole = straightened(vertices, X, y)
    assert whole.margin == pytest.approx(widest(whole.forward(X), y)[2], rel=1e-6)
    assert zigzag(X, y, len(vertices) - 1) is None
