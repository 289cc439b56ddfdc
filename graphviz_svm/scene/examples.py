"""These scenes are places to start: seeded samples, and small textbook sets that can be checked by hand."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.model.distributions.component import BLUR_RANGE, Component, Shape
from graphviz_svm.model.distributions.mixture import Distribution, box_around
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.separation import off_centre
from graphviz_svm.scene.edits import EditError, with_line, with_points
from graphviz_svm.scene.scene import Domain, Model, Points, Recipe, Scene, UserLine
from graphviz_svm.scene.shared_settings import new_scene
from graphviz_svm.scene.truth import Truth
from graphviz_svm.scene.truth_edits import is_as_drawn, with_sample, with_settings

Clouds = Callable[[float, int], list[Component]]
"""Such a function takes the noise and the dimension, and returns the components of a distribution."""

_ACROSS = 0.96, 0.28  # the direction in which the separable and overlapping classes differ in 2-D
_THINNEST = BLUR_RANGE[0]  # with no spread at all there would be no density
_LABELS = 1, -1


def _tilted(shape: Shape, label: int, distance: float, depth: float, length: float, dimension: int) -> Component:
    x, y = _ACROSS if dimension == 2 else (1.0, 0.0)
    return Component(shape, label, (distance * x, distance * y), ((depth * x, depth * y), (-length * y, length * x)))


def _round(shape: Shape, label: int, x: float, y: float, radius: float) -> Component:
    return Component(shape, label, (x, y), ((radius, 0.0), (0.0, radius)))


def _separable(noise: float, dimension: int) -> list[Component]:
    depth = 0.4 + 3 * noise
    return [_tilted("band", y, y * (1.25 + depth), y * depth, 1.9, dimension) for y in _LABELS]


def _overlapping(noise: float, dimension: int) -> list[Component]:
    return [_tilted("gaussian", y, 1.5 * y, max(4 * noise, _THINNEST), 1.0, dimension) for y in _LABELS]


def _moons(noise: float, dimension: int) -> list[Component]:
    blur = max(noise, _THINNEST)
    return [Component("moon", y, (1.0 * y, 0.5 * y), ((2.0 * y, 0.0), (0.0, -2.0 * y)), blur=blur) for y in _LABELS]


def _circles(noise: float, dimension: int) -> list[Component]:
    if dimension == 1:  # seen from the side, rings would overlap
        clouds = (1, 0.0, 0.55), (-1, -2.4, 0.35), (-1, 2.4, 0.35)
        return [_round("gaussian", y, x, 0.0, math.hypot(spread, 2 * noise)) for y, x, spread in clouds]
    return [
        replace(_round("ring", y, 0.0, 0.0, radius), blur=max(2 * noise / radius, _THINNEST))
        for y, radius in zip(_LABELS, (0.8, 2.2), strict=True)
    ]


def _xor(noise: float, dimension: int) -> list[Component]:
    spread = max(2 * noise, _THINNEST)
    return [
        _round("gaussian", y, 1.3 * (side if dimension == 2 else 1.6 * side + 0.8 * y), 1.3 * side * y, spread)
        for side in (1, -1)
        for y in _LABELS
    ]


class Family(NamedTuple):
    title: str
    clouds: Clouds
    size: int
    noise: float
    model: Model
    line: UserLine
    seed: int = 1


FAMILIES = {
    "separable": Family("Separable", _separable, 24, 0.3, Model(), UserLine((0.2, 0.0), (1.0, 0.0), 0.55), 1426),
    "overlapping": Family("Overlapping", _overlapping, 60, 0.3, Model(), UserLine((0.3, 0.0), (0.8, 0.6), 0.55)),
    "moons": Family("Moons", _moons, 100, 0.15, Model("rbf", rbf_gamma=0.5), UserLine((0.0, -0.1), (0.0, 1.0), 0.3)),
    "circles": Family(
        "Circles", _circles, 80, 0.1, Model("rbf", rbf_gamma=0.5), UserLine((0.3, 0.0), (0.8, 0.6), 0.55), 10
    ),
    "xor": Family("XOR", _xor, 60, 0.2, Model("poly"), UserLine((0.3, 0.0), (0.8, 0.6), 0.55)),
}


def _distribution(recipe: Recipe, dimension: int) -> Distribution:
    components = tuple(FAMILIES[recipe.name].clouds(recipe.noise, dimension))
    return Distribution(components, box_around(components), dimension)


def generated(name: str, dimension: int = 2) -> Scene:
    family = FAMILIES[name]
    blank = new_scene(dimension=dimension, line=family.line, model=family.model, title=family.title)
    return redrawn(blank, Recipe(name, family.size, family.noise, family.seed))


def redrawn(scene: Scene, recipe: Recipe) -> Scene:
    """Return the scene with the recipe's distribution, and a sample of it in place of its points."""
    truth = Truth(_distribution(recipe, scene.dimension), seed=recipe.seed)
    scene = replace(scene, recipe=recipe, truth=truth)
    try:
        return with_sample(scene, recipe.size, recipe.seed)
    except EditError:  # a locked domain has no room for it
        return with_sample(replace(scene, domain=Domain()), recipe.size, recipe.seed)


def rare_class(dimension: int = 2) -> Scene:
    """Class +1 has 8 % of the points, and overlaps the other so much that with equal weights the SVM ignores it."""
    drawn = redrawn(generated("overlapping", dimension), Recipe("overlapping", 150, 0.4, 18))
    return replace(with_settings(drawn, balance=0.08), title="A rare class")


def guaranteed(dimension: int = 2) -> Scene:
    """There are enough points for a bound below 1, at a λ that still lets the SVM of any sample find the boundary.

    At λ = 1 a few hundred would do, but the SVM of most samples would say their larger class all over.
    """
    drawn = redrawn(generated("overlapping", dimension), Recipe("overlapping", 3000, 0.2, 3))
    return replace(drawn, model=Model("rbf", rbf_gamma=0.1, strength_name="lambda", strength=0.25))


def with_family(scene: Scene, name: str) -> Scene:
    """Put another example in the place of the data. The settings of the SVM and of the views stay."""
    new = generated(name, scene.dimension)
    data = "points", "line", "origin", "domain", "title", "axis_names", "class_names", "recipe", "scales", "truth"
    settings = {setting: value for setting, value in scene.settings.items() if not setting.of_points}
    return replace(scene, settings=settings, **{part: getattr(new, part) for part in (*data, "columns", "waiting")})


def is_from_recipe(scene: Scene) -> bool:
    """Say whether the points are just those that the scene's recipe draws."""
    return scene.recipe is not None and len(scene.points) == scene.recipe.size and is_as_drawn(scene)


def with_dimension(scene: Scene, dimension: int) -> Scene:
    """Switch mode. An example that is still as it was drawn is drawn again for the new mode.

    Other points stay, and so does their distribution: 1-D hides the second coordinate of both.
    """
    switched = replace(
        scene, dimension=dimension, truth=replace(scene.truth, distribution=scene.truth.seen_in(dimension))
    )
    if scene.recipe and is_from_recipe(scene):
        return redrawn(switched, scene.recipe)
    X, y = switched.sample
    if dimension == 1 and len(set(y.tolist())) == 2:
        low, high = sorted((X[y < 0, 0], X[y > 0, 0]), key=np.min)
        if low.max() < high.min() and not low.max() < scene.line.threshold < high.min():
            middle = Hyperplane(np.array([(low.max() + high.min()) / 2]), y[X.argmax(axis=0)])
            return with_line(switched, off_centre(middle, X, y))
    return switched


def _textbook(
    title: str, positives: list[list[float]], negatives: list[list[float]], line: UserLine, model: Model
) -> Scene:
    X, y = np.array(positives + negatives), np.repeat([1.0, -1.0], [len(positives), len(negatives)])
    return with_points(new_scene(dimension=X.shape[1], line=line, model=model, title=title), Points.of(X, y))


_HARD = Model(hard=True)
TEXTBOOK = (
    _textbook("Three points", [[3, 3], [4, 3]], [[1, 1]], UserLine((2.3, 2.2), (0.6, 0.8), 2.4), _HARD),
    _textbook(
        "Seven points",
        [[3, 4], [2, 2], [4, 4], [1, 4]],
        [[2, 1], [4, 3], [4, 1]],
        UserLine((3.0, 2.55), (-(0.56**0.5), 0.44**0.5), 2.5),
        _HARD,
    ),
    _textbook("Four-point XOR", [[-1, 1], [1, -1]], [[-1, -1], [1, 1]], UserLine(), Model("poly", hard=True)),
    _textbook("The offset is not unique", [[1]], [[-1]], UserLine(threshold=0.4), Model(strength=0.25)),
    _textbook(
        "The multipliers are not unique",
        [[1, 1], [1, -1]],
        [[-1, 1], [-1, -1]],
        UserLine((0.0, 0.0), (0.96, 0.28), 0.4),
        _HARD,
    ),
)
WHAT_TO_SEE = {
    "Three points": "Under Details, press Snap to widest and check: w = (½, ½), b = −2, and α = ¼ twice.",
    "Seven points": "The widest line is x₂ = x₁ − ½, with four support vectors. Move another point: nothing changes.",
    "Four-point XOR": "No line separates these, but the quadratic kernel does, with f = −x₁x₂ and every α = ⅛.",
    "The offset is not unique": "Under More, the objective is flat at the bottom: every b from −½ to ½ is optimal.",
    "The multipliers are not unique": "Two corners with α = ½ would give the same line as all four with α = ¼.",
}
"""Each textbook set has a sentence on what to look for in it."""
