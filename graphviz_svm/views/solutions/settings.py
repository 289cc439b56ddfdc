"""These settings say what is swept, and what the charts show of it. The example is here too."""

from dataclasses import replace

from graphviz_svm.scene import controls, edits, examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Model, Recipe, Scene
from graphviz_svm.scene.settings import Choice, Setting

SWEEP = Choice(
    "path.sweep",
    "offset",
    "sweep",
    {"offset": "the offset b", "lambda": "λ"},
    side_by_side=True,
    label="Sweep",
    control=Control("sweep", "The sweep of b or λ", "The choice of what to sweep is"),
)
CURVES = Choice("path.curves", "weights", "curves", {"weights": "w", "alpha": "α"})
"""Only the linear kernel has a w to draw. The others show α whatever this says."""
NEAR_OPTIMUM = Setting("path.near_optimum", False, "range")
"""A sweep of b shows only the offsets near U_T, and not all of U_λ."""


def with_swept(scene: Scene, value: float) -> Scene:
    """Set whichever of b and λ is swept."""
    if SWEEP.of(scene) == "lambda":
        return edits.with_strength(scene, "lambda", value)
    return edits.with_model(scene, offset=value)


def swept_control(scene: Scene) -> Control:
    return controls.STRENGTH if SWEEP.of(scene) == "lambda" else controls.OFFSET


def open_fan(dimension: int) -> Scene:
    """Make a scene whose boundary both shifts and turns as b moves, and whose b starts away from its best value."""
    drawn = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 16, 0.2, 121))
    scene = replace(drawn, title="A fan of boundaries", model=Model(strength_name="lambda", strength=0.1, offset=0.9))
    return NEAR_OPTIMUM.set(scene, True)
