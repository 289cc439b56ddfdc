"""The range of the charts, the edit that a drag in them makes, and three samples where the rule matters."""

from dataclasses import replace

import numpy as np

from graphviz_svm.model.stability.rules import RuleName
from graphviz_svm.scene import examples
from graphviz_svm.scene.edits import with_model, with_points
from graphviz_svm.scene.scene import Model, Points, Recipe, Scene
from graphviz_svm.scene.settings import Setting
from graphviz_svm.scene.shared_settings import OFFSET_RULE

WHOLE_RANGE = Setting("rule.show_all_offsets", False, "range of b", label="Chart all of U_λ")
"""Without it the charts show only the offsets near the rules' choices."""


def with_fixed_offset(scene: Scene, offset: float) -> Scene:
    return OFFSET_RULE.set(with_model(scene, offset=offset), "fixed")


def opening(dimension: int) -> Scene:
    return OFFSET_RULE.set(disagreement(Scene(dimension=dimension)), "midpoint")


def disagreement(scene: Scene) -> Scene:
    """The standard SVM, b = 0, the fewest mistakes and the least clipped loss give four boundaries well apart."""
    drawn = examples.redrawn(examples.generated("overlapping", scene.dimension), Recipe("overlapping", 24, 0.45, 348))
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
    model = Model(strength_name="lambda", strength=lam)
    sample = OFFSET_RULE.set(sample, name)
    return replace(sample, title=title, model=model, handout=scene.handout, identity=scene.identity)
