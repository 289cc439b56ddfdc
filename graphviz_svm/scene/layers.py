"""A layer is a kind of thing that panes draw, and that a lecturer, a lesson or a figure can leave out.

The names are permanent. A mark or its style names the layers that it belongs to, and is left out, with its entry in the
legend, while one of those is hidden.
"""

from collections.abc import Iterable

LAYERS: dict[str, str] = {}
"""Each layer's name gives its label."""


def _layer(name: str, label: str) -> str:
    LAYERS[name] = label
    return name


SHADING = _layer("shading", "Shading")
GRID = _layer("grid", "Grid")
BOUNDARY = _layer("boundary", "The SVM's boundary")
OTHER_SVMS = _layer("other-svms", "Other SVMs")
WIDEST_LINE = _layer("widest-line", "Widest line")
YOUR_LINE = _layer("your-line", "Your line")
MARGINS = _layer("margins", "Margins")
SUPPORT_VECTORS = _layer("support-vectors", "Rings on support vectors")
MISTAKES = _layer("mistakes", "Rings on mistakes")
SLACK = _layer("slack", "Slack")
NAILS = _layer("nails", "Nails")
TEST_POINTS = _layer("test-points", "Test points")
TRUTH = _layer("truth", "Where new points fall")
BAYES = _layer("bayes", "Ideal (Bayes) boundary")
ORIGIN = _layer("origin", "Origin")
DOMAIN = _layer("domain", "Domain")
LEGEND = _layer("legend", "Legend")


def in_order(names: Iterable[str]) -> list[str]:
    """Return these layers in the order in which they are declared."""
    wanted = set(names)
    return [name for name in LAYERS if name in wanted]
