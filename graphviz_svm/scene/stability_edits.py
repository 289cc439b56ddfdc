"""Pure edits for the Stability and Lemmas views, and the unstable example as a scene."""

from dataclasses import replace

from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.unstable import unstable_problem
from graphviz_svm.scene.edits import EditError, with_points
from graphviz_svm.scene.parts.stability import StabilitySetup, Weight
from graphviz_svm.scene.scene import MAX_COORDINATE, Domain, Model, Points, Scene


def _checked(offset: float) -> float:
    if not abs(offset) <= MAX_COORDINATE:
        raise EditError("An offset can be at most 1e100 in size.")
    return float(offset)


def with_weight(scene: Scene, weight: Weight) -> Scene:
    return replace(scene, stability=replace(scene.stability, weight=weight))


def with_fixed_offset(scene: Scene, offset: float | None) -> Scene:
    return replace(scene, stability=replace(scene.stability, offset=None if offset is None else _checked(offset)))


def with_pair(scene: Scene, pair: tuple[float, float] | None) -> Scene:
    pair = pair and (_checked(pair[0]), _checked(pair[1]))
    return replace(scene, stability=replace(scene.stability, pair=pair))


def with_one_of_pair(scene: Scene, pair: tuple[float, float], which: int, offset: float) -> Scene:
    """Change b₁ (0) or b₂ (1). `pair` is where both stand if the scene does not say."""
    first, second = scene.stability.pair or pair
    return with_pair(scene, (first, offset) if which else (offset, second))


def with_whole_range(scene: Scene, whole: bool) -> Scene:
    return replace(scene, stability=replace(scene.stability, whole_range=whole))


def unstable_example(count: int = 11) -> Scene:
    """For an odd n. The domain is locked at [-1, 1], so that K = 1."""
    problem = unstable_problem(count)
    scene = Scene(
        dimension=1,
        domain=Domain(Box(-1.0, -1.0, 1.0, 1.0), locked=True),
        model=Model(held="lambda", strength=problem.lam),
        title="The unstable offset",
        stability=StabilitySetup(offset=0.0),
    )
    return with_points(scene, Points.of(problem.X, problem.y))
