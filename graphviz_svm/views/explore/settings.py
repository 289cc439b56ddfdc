"""These settings change the rubber sheet's picture. The lab's opening example is here too."""

from dataclasses import replace

from graphviz_svm.scene import controls, examples
from graphviz_svm.scene.scene import Recipe, Scene, UserLine
from graphviz_svm.scene.settings import Number, Setting
from graphviz_svm.scene.truth import MAX_SEED


def _switch(key: str, label: str, tip: str) -> Setting[bool]:
    return Setting(f"sheet.{key}", False, "sheet's options", label=label, tip=tip, control=controls.SHEET)


GRAPH = _switch("graph", "Graph of φ", "φ says to which angle each angle of the wedge is turned.")
WEDGE = _switch(
    "wedge", "Wedge, pivot and angles", "Only this wedge moves. It reaches to the nearest point on each side."
)
STRETCH = _switch("stretch", "Shade the local stretch", "Blue where the ground has grown, and red where it has shrunk.")
OLD_WIDEST = _switch(
    "old_widest", "Image of the old widest line", "The sheet carries it too. It still separates, but is not the widest."
)
SWAPPED = _switch("swapped", "Swap the two spaces", "Start from the new space, and run the morph back to the old one.")
RAIN = Number("sheet.rain", 0, "rain's seed", (0, MAX_SEED), control=controls.SHEET)
"""It seeds the new points that have fallen on the first two panes. With 0 there are none."""


def opening_example(dimension: int) -> Scene:
    """The line separates these points, but lies well away from the widest, and is wrong about some new ones."""
    scene = examples.redrawn(examples.generated("separable", dimension), Recipe("separable", 16, 0.2, 253))
    return replace(scene, line=UserLine((-1.2, 0.1), (0.96, -0.28), -1.4))
