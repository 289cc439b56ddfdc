"""Scenes to start from: seeded samples, and small sets from textbooks that can be checked by hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.separation import off_centre
from graphviz_svm.scene.edits import with_line, with_points
from graphviz_svm.scene.scene import Line, Model, Points, Recipe, Scene

Draw = Callable[[Generator, Floats, float, int], Floats]
"""(generator, labels, noise, dimension) to (n, 2) places, of which 1-D shows the first coordinate."""

_ACROSS = np.array([0.96, 0.28])  # the direction in which the separable and overlapping classes differ in 2-D


def _tilted(across: Floats, along: Floats, dimension: int) -> Floats:
    normal = _ACROSS if dimension == 2 else np.array([1.0, 0.0])
    return np.outer(across, normal) + np.outer(along, [-normal[1], normal[0]])


def _separable(rng: Generator, y: Floats, noise: float, dimension: int) -> Floats:
    depth = rng.random(len(y)) * (0.8 + 6 * noise)
    return _tilted(y * (1.25 + depth), rng.uniform(-1.9, 1.9, len(y)), dimension)


def _overlapping(rng: Generator, y: Floats, noise: float, dimension: int) -> Floats:
    across, along = rng.normal(size=(2, len(y)))
    return _tilted(1.5 * y + 4 * noise * across, along, dimension)


def _moons(rng: Generator, y: Floats, noise: float, dimension: int) -> Floats:
    angle = rng.uniform(0, np.pi, len(y))
    arcs = y[:, None] * np.c_[np.cos(angle) + 0.5, 0.25 - np.sin(angle)]
    return 2 * (arcs + noise * rng.normal(size=arcs.shape))


def _circles(rng: Generator, y: Floats, noise: float, dimension: int) -> Floats:
    angle, radius = rng.uniform(0, 2 * np.pi, len(y)), np.where(y > 0, 0.8, 2.2)
    rings = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)]
    if dimension == 1:
        rings[:, 0] = np.where(y > 0, rings[:, 0], np.sign(rings[:, 0]) * rng.uniform(1.8, 3, len(y)))
    return rings + 2 * noise * rng.normal(size=rings.shape)


def _xor(rng: Generator, y: Floats, noise: float, dimension: int) -> Floats:
    side = np.resize([1, 1, -1, -1], len(y))
    centres = 1.3 * np.c_[side if dimension == 2 else 1.6 * side + 0.8 * y, side * y]
    return centres + 2 * noise * rng.normal(size=centres.shape)


class Family(NamedTuple):
    title: str
    draw: Draw
    size: int
    noise: float
    model: Model
    line: Line
    seed: int = 1


FAMILIES = {
    "separable": Family("Separable", _separable, 24, 0.3, Model(), Line((0.2, 0.0), (1.0, 0.0), 0.55), 1426),
    "overlapping": Family("Overlapping", _overlapping, 60, 0.3, Model(), Line((0.3, 0.0), (0.8, 0.6), 0.55)),
    "moons": Family("Moons", _moons, 100, 0.15, Model("rbf", rbf_gamma=0.5), Line((0.0, -0.1), (0.0, 1.0), 0.3)),
    "circles": Family("Circles", _circles, 80, 0.1, Model("rbf", rbf_gamma=0.5), Line((0.3, 0.0), (0.8, 0.6), 0.55)),
    "xor": Family("XOR", _xor, 60, 0.2, Model("poly"), Line((0.3, 0.0), (0.8, 0.6), 0.55)),
}


def _draw(recipe: Recipe, dimension: int) -> Points:
    y = np.resize([1.0, -1.0], recipe.size)
    return Points.of(FAMILIES[recipe.name].draw(np.random.default_rng(recipe.seed), y, recipe.noise, dimension), y)


def generated(name: str, dimension: int = 2) -> Scene:
    family = FAMILIES[name]
    blank = Scene(dimension=dimension, line=family.line, model=family.model, title=family.title)
    return redrawn(blank, Recipe(name, family.size, family.noise, family.seed))


def redrawn(scene: Scene, recipe: Recipe) -> Scene:
    """The scene with a new sample in place of its points."""
    return with_points(replace(scene, points=Points(), recipe=recipe), _draw(recipe, scene.dimension))


def with_dimension(scene: Scene, dimension: int) -> Scene:
    """Switch mode. An example that is still as it was drawn is drawn again for the new mode; other points stay."""
    switched = replace(scene, dimension=dimension)
    if scene.recipe is not None and scene.points == _draw(scene.recipe, scene.dimension):
        return redrawn(switched, scene.recipe)
    X, y = switched.sample
    if dimension == 1 and len(set(y.tolist())) == 2:
        low, high = sorted((X[y < 0, 0], X[y > 0, 0]), key=np.min)
        if low.max() < high.min() and not low.max() < scene.line.threshold < high.min():
            middle = Hyperplane(np.array([(low.max() + high.min()) / 2]), y[X.argmax(axis=0)])
            return with_line(switched, off_centre(middle, X, y))
    return switched


def _textbook(
    title: str, positives: list[list[float]], negatives: list[list[float]], line: Line, model: Model
) -> Scene:
    X, y = np.array(positives + negatives), np.repeat([1.0, -1.0], [len(positives), len(negatives)])
    return with_points(Scene(dimension=X.shape[1], line=line, model=model, title=title), Points.of(X, y))


_HARD = Model(hard=True)
TEXTBOOK = (
    _textbook("Three points", [[3, 3], [4, 3]], [[1, 1]], Line((2.3, 2.2), (0.6, 0.8), 2.4), _HARD),
    _textbook(
        "Seven points",
        [[3, 4], [2, 2], [4, 4], [1, 4]],
        [[2, 1], [4, 3], [4, 1]],
        Line((3.0, 2.55), (-(0.56**0.5), 0.44**0.5), 2.5),
        _HARD,
    ),
    _textbook("Four-point XOR", [[-1, 1], [1, -1]], [[-1, -1], [1, 1]], Line(), Model("poly", hard=True)),
    _textbook("The offset is not unique", [[1]], [[-1]], Line(threshold=0.4), Model(strength=0.25)),
    _textbook(
        "The multipliers are not unique",
        [[1, 1], [1, -1]],
        [[-1, 1], [-1, -1]],
        Line((0.15, 0.0), (0.96, 0.28), 0.4),
        _HARD,
    ),
)
