"""These switches change the rubber sheet's picture."""

from graphviz_svm.scene import controls
from graphviz_svm.scene.settings import Setting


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
