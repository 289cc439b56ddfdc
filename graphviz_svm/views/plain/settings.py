"""Each layer of the plain picture is a setting."""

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
