"""The plain picture's layers are settings. Its example, and the stroke of logistic regression, are here too."""

from dataclasses import replace

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Model, Scene
from graphviz_svm.scene.settings import Setting


def _layer(key: str, name: str, label: str, tip: str) -> Setting[bool]:
    return Setting(f"plain.{key}", False, name, label=label, tip=tip)


RULER = _layer(
    "ruler", "ruler", "w and margin", "The arrow w points to class +. The longer it is, the thinner the margin."
)
SLACK = _layer("slack", "slack", "Slack", "A point's slack is how far it falls short of its own edge of the margin.")
PUSHES = _layer(
    "pushes", "pushes", "Pushes", "Each support vector pushes on the boundary, with a force α of at most C."
)
LOGISTIC = _layer(
    "logistic", "logistic regression", "Logistic regression", "Another way to fit a line, in which every point pulls."
)
LAYERS = {"ruler": RULER, "slack": SLACK, "pushes": PUSHES, "logistic": LOGISTIC}
LOGISTIC_LINE = Stroke(roles.SECOND, 2.2, (9, 3, 2, 3))


def three_hold_it(dimension: int) -> Scene:
    """The classes are apart, and C is just large enough for their hulls to be whole."""
    return replace(examples.generated("separable", dimension), model=Model(strength=1.0, rbf_gamma=0.5))
