"""These pure edits change the true distribution, its sample, and the held-out points."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.distributions.component import Component, Shape
from graphviz_svm.model.distributions.mixture import Distribution, box_around
from graphviz_svm.scene import units
from graphviz_svm.scene.column_edits import on_training_components
from graphviz_svm.scene.edits import EditError, padded_bounds, remove_points, with_points
from graphviz_svm.scene.scene import MAX_COORDINATE, MAX_POINTS, Domain, Points, Scene
from graphviz_svm.scene.truth import HeldClasses, Truth

HELD_OUT_SHARE = 0.3


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        text = str(error).removesuffix(".")
        raise EditError(f"{text[0].upper()}{text[1:]}.") from None


def _distribution(scene: Scene) -> Distribution:
    distribution = scene.truth.seen_in(scene.dimension)
    if distribution is None:
        raise EditError("The scene has no true distribution. Choose one first.")
    return distribution


@lru_cache(maxsize=4)
def _drawn(distribution: Distribution, size: int, seed: int) -> Points:
    return Points.of(*distribution.stratified(size, np.random.default_rng(seed)))


def is_as_drawn(scene: Scene) -> bool:
    """Say whether the points are the distribution's sample for the scene's seed, to within a change of units."""
    distribution, points = scene.truth.distribution, scene.points
    if distribution is None or len(points) < 2 or points.aside.any() or scene.multiclass:
        return False
    drawn, box = _drawn(distribution, len(points), scene.truth.seed), distribution.box
    near = np.abs(drawn.places - points.places) <= 1e-9 * np.array([box.width, box.height])
    return bool(near.all()) and np.array_equal(drawn.labels, points.labels)


def _placed(scene: Scene, components: tuple[Component, ...], **settings: Any) -> Scene:
    """Give the scene these clouds. A locked domain cuts them off, and an unlocked one grows to hold them."""
    box, domain = box_around(components), scene.domain
    if domain.locked:
        box = domain.box if scene.dimension == 2 else box._replace(left=domain.box.left, right=domain.box.right)
    with _explained():
        old = scene.truth.distribution or Distribution(components, box)
        new = replace(old, components=components, box=box, dimension=scene.dimension, **settings)
    truth = Truth(new, seed=scene.truth.seed)
    return replace(scene, truth=truth, domain=Domain(domain.box.union(box), domain.locked))


def in_domain(scene: Scene) -> Scene:
    """Make a changed domain hold the whole distribution again. If it is locked, cut the distribution off."""
    distribution = scene.truth.distribution
    if distribution is None:
        return scene
    placed = _placed(scene, distribution.components)
    return _followed(scene, placed) if placed.truth != scene.truth else placed


def _followed(before: Scene, after: Scene) -> Scene:
    """Draw the sample again from the changed distribution, unless the user has touched its points."""
    return with_sample(after, len(before.points), before.truth.seed) if is_as_drawn(before) else after


def with_sample(scene: Scene, size: int, seed: int) -> Scene:
    """Replace the points with a sample of the distribution. Those of other classes than its two stay."""
    old, (negative, positive) = scene.points, scene.points.pairing
    if negative is None:
        raise EditError("A sample has two classes, and “the rest” is several. Choose a pair of classes first.")
    if not 2 <= size <= MAX_POINTS:
        raise EditError(f"A sample has from 2 to {MAX_POINTS:,} points.")
    components = _distribution(scene).components
    domain = scene.domain if scene.domain.locked else Domain(box_around(components))
    recipe = scene.recipe and replace(scene.recipe, size=size, seed=seed)
    scene = _placed(replace(scene, domain=domain, recipe=recipe, truth=replace(scene.truth, seed=seed)), components)
    drawn = _drawn(_distribution(scene), size, seed)
    if not scene.multiclass:
        return replace(scene, points=drawn, columns=None, waiting=Points())
    drawn = replace(drawn, classes=np.where(drawn.labels > 0, positive, negative))
    return with_points(scene, old.take(np.flatnonzero(old.others)).joined(drawn))


def _reshaped(scene: Scene, components: tuple[Component, ...], **settings: float) -> Scene:
    """Change the distribution, and drop the example's recipe, which no longer describes it."""
    placed = _placed(scene, components, **settings)
    return scene if placed.truth == scene.truth else _followed(scene, replace(placed, recipe=None))


def with_settings(scene: Scene, **settings: float) -> Scene:
    """Set `balance` or `label_noise`."""
    return _reshaped(scene, _distribution(scene).components, **settings)


def with_component(scene: Scene, index: int, change: Callable[[Component], Component]) -> Scene:
    components = list(_distribution(scene).components)
    with _explained():
        components[index] = change(components[index])
    return _reshaped(scene, tuple(components))


def add_component(scene: Scene, shape: Shape, label: int) -> Scene:
    """Put a new cloud among the others, as far from their centres as there is room for."""
    distribution = _distribution(scene)
    box, used = distribution.box, slice(scene.dimension)
    extent, steps = np.array([box.width, box.height]), np.linspace(-0.3, 0.3, 7)
    spots = np.array([(x, y) for x in steps for y in (steps if scene.dimension == 2 else [0.0])])
    taken = (np.array([component.centre for component in distribution.components]) - box.centre) / extent
    room = np.linalg.norm(spots[:, None, used] - taken[:, used], axis=2).min(axis=1)
    x, y = (box.centre + spots[room.argmax()] * extent).tolist()
    across, up = (extent / (20 if shape == "gaussian" else 10)).tolist()
    if 1 / 3 < across / up < 3:
        across = up = math.sqrt(across * up)
    with _explained():
        added = Component(shape, label, (x, y), ((across, 0.0), (0.0, up)))
    return _reshaped(scene, (*distribution.components, added))


def remove_component(scene: Scene, index: int) -> Scene:
    components = _distribution(scene).components
    return _reshaped(scene, components[:index] + components[index + 1 :])


def fit_gaussians(scene: Scene) -> Scene:
    """Declare the truth to be one Gaussian for each class, with its points' mean and covariance. The points stay."""
    scene = without_truth(scene)
    places, labels = scene.points.places[scene.points.rows], scene.sample[1]
    if len(set(labels.tolist())) < 2:
        raise EditError("Fitting Gaussians needs points of both classes.")
    box = padded_bounds(scene.points)
    extent, components = np.array([box.width, box.height]), []
    for label in (1, -1):
        own = (places[labels == label] - box.centre) / extent
        covariance = np.cov(own.T, bias=True) if len(own) > 1 else np.zeros((2, 2))
        variances, directions = np.linalg.eigh(covariance)
        if scene.dimension == 1:
            variances, directions = np.diag(covariance)[::-1], np.eye(2)[::-1]
        spreads = np.sqrt(np.where(variances > 1e-8, variances, 0.05**2))  # points in a row have none across it
        (c, d), (a, b) = ((directions * spreads).T * extent).tolist()
        x, y = (box.centre + own.mean(axis=0) * extent).tolist()
        with _explained():
            components.append(Component("gaussian", label, (x, y), ((a, b), (c, d))))
    return _placed(scene, tuple(components), balance=float(np.clip(np.mean(labels > 0), 0.01, 0.99)))


def without_truth(scene: Scene) -> Scene:
    """Forget the distribution, and bring any held-out points back. Those of a test file never join the others."""
    held = scene.truth.every_held
    if held is not None and not held.file:
        scene = with_points(scene, scene.points.joined(Points.held(held)))
    return replace(scene, truth=Truth(seed=scene.truth.seed), recipe=None)


def with_test_classes(scene: Scene, X: Floats, classes: Indices, file: str) -> Scene:
    """Test on the points of another file, which are in the data's own units. Any that were held out come back."""
    means, deviations = scene.units.means, scene.units.deviations
    with np.errstate(over="ignore"):
        places = (Points.of_classes(X, classes).places - means) / deviations
    if not (np.abs(places) <= MAX_COORDINATE).all():
        raise EditError("A test point would lie beyond 1e100.")
    scene = without_truth(scene)
    return replace(scene, truth=scene.truth_holding(HeldClasses(places, classes, file), scene.truth.seed))


def hold_out(scene: Scene, share: float = HELD_OUT_SHARE) -> Scene:
    """Take this share of each class out of the points, to estimate errors on. Each class keeps a point to train on."""
    if not 0.01 <= share <= 0.9:
        raise EditError("From 1 % to 90 % of the points can be held out.")
    return _held_out(scene, scene.truth.seed, lambda _, size: max(round(share * size), 1))


def hold_out_others(scene: Scene, seed: int) -> Scene:
    """Choose other points to hold out, as many of each class as now."""
    classes = held.classes if (held := scene.truth.every_held) else np.zeros(0)
    return _held_out(scene, seed, lambda number, _: int(np.count_nonzero(classes == number)))


def _held_out(scene: Scene, seed: int, wanted: Callable[[int, int], int]) -> Scene:
    """Hold points out. `wanted` says how many to take, given the number and the size of a class."""
    scene, rng = without_truth(scene), np.random.default_rng(seed)
    points, chosen = scene.points, []
    for number in range(len(scene.class_names)):
        rows = np.flatnonzero((points.classes == number) & ~points.set_aside)
        rows = rows[np.lexsort(points.places[rows].T)]  # so that a seed means the same whatever the points' order
        chosen.append(rng.permutation(rows)[: min(wanted(number, len(rows)), max(len(rows) - 1, 0))])
    held = np.concatenate(chosen)
    if not len(held):
        raise EditError("There are too few points to hold any out. Add some first.")
    out = points.take(held)
    truth = scene.truth_holding(HeldClasses(out.places, out.classes, sources=out.sources), seed)
    return _on_training_scale(on_training_components(replace(remove_points(scene, held), truth=truth)))


def _on_training_scale(scene: Scene) -> Scene:
    """Standardise again, if the axes are, so that the points that are held out have no part in the scale."""
    if not any(scene.scales):
        return scene
    try:
        return replace(units.standardise(scene), model=scene.model)
    except EditError:  # nothing is left to change
        return scene
