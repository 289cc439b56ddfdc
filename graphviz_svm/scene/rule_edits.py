"""Pure edits of the rule that chooses the offset."""

from dataclasses import replace

import numpy as np

from graphviz_svm.model.stability.rules import Rule, RuleName
from graphviz_svm.scene import examples
from graphviz_svm.scene.edits import EditError, with_model, with_points
from graphviz_svm.scene.parts.rule import CLIP_RANGE, RuleChoice
from graphviz_svm.scene.scene import Model, Points, Recipe, Scene


def rule_of(scene: Scene, name: RuleName | None = None) -> Rule:
    """The scene's rule, or another with the scene's settings. It holds only the setting that it uses."""
    name = name or scene.rule.name
    if name == "fixed":
        return Rule(name, offset=scene.model.offset or 0.0)
    if name == "least-clipped":
        return Rule(name, clip=scene.bounds.clip if scene.rule.clip is None else scene.rule.clip)
    return Rule(name)


def with_rule(scene: Scene, name: RuleName) -> Scene:
    return replace(scene, rule=replace(scene.rule, name=name))


def with_rule_clip(scene: Scene, clip: float | None) -> Scene:
    """Set γ̂. None makes it follow γ."""
    if clip and not CLIP_RANGE[0] <= clip <= CLIP_RANGE[1]:
        raise EditError("The rule's clip width must be between 1e-6 and 1e6, or 0 for the 0–1 loss.")
    return replace(scene, rule=replace(scene.rule, clip=None if clip is None else abs(clip)))


def with_fixed_offset(scene: Scene, offset: float) -> Scene:
    return with_rule(with_model(scene, offset=offset), "fixed")


def with_whole_range(scene: Scene, whole: bool) -> Scene:
    return replace(scene, rule=replace(scene.rule, whole_range=whole))


# Three samples on which the choice of rule matters. Each takes the place of the data, in the scene's own mode.


def disagreement(scene: Scene) -> Scene:
    """The standard SVM, the least error and the least clipped loss are at three offsets far apart."""
    drawn = examples.redrawn(examples.generated("overlapping", scene.dimension), Recipe("overlapping", 24, 0.45, 22))
    return _in_place_of(scene, drawn, "The rules disagree", 0.1, "least-clipped")


def interval(scene: Scene) -> Scene:
    """With classes of one size and every point inside the margin, a whole interval of offsets is optimal."""
    places = [[1.0, 0.6], [0.7, -0.5], [1.3, -0.1], [-1.0, -0.6], [-0.7, 0.5], [-1.3, 0.1]]
    return _in_place_of(scene, _placed(scene, places, [1, 1, 1, -1, -1, -1]), "An interval of offsets", 0.9, "low-end")


def one_class(scene: Scene) -> Scene:
    places = [[1.0, 0.6], [0.4, -0.5], [1.6, -0.1], [-0.5, 0.3]]
    return _in_place_of(scene, _placed(scene, places, [1, 1, 1, 1]), "One class", 0.5, "midpoint")


def _placed(scene: Scene, places: list[list[float]], labels: list[int]) -> Scene:
    return with_points(Scene(dimension=scene.dimension), Points.of(np.array(places), np.array(labels)))


def _in_place_of(scene: Scene, sample: Scene, title: str, lam: float, name: RuleName) -> Scene:
    model = Model(held="lambda", strength=lam)
    return replace(
        sample, title=title, model=model, rule=RuleChoice(name), handout=scene.handout, identity=scene.identity
    )
