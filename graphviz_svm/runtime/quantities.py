"""A quantity is a number that a view shows and a lesson can ask about. Here are those that several views have."""

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from graphviz_svm.model.sheet.sheet import RubberSheet
from graphviz_svm.runtime.fits import Lines
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import EPSILON


class Quantity(NamedTuple):
    name: str
    """It is permanent. Views that measure the same thing share a declaration, and each says where it is read."""
    label: str
    read: Callable[[Any], float | None]
    unit: Literal["", "%", "°", "count"] = ""
    """A share is measured from 0 to 1, and shown in per cent."""
    log: bool = False
    """The quantity ranges over decades, so a gauge should too."""

    def value(self, source: Any) -> float | None:
        value = None if source is None else self.read(source)
        return None if value is None or math.isnan(value) else float(value)

    def text(self, value: float | None, digits: int = 3) -> str:
        if value is None:
            return "—"
        if self.unit == "%":
            return f"{show(100 * value, digits, 100)}\u00a0%"
        if self.unit == "count" and abs(value) < 1e15 and value == round(value):
            return f"{round(value):,}"
        return show(value, digits, 0 if self.log else 1) + ("°" if self.unit == "°" else "")


def within(part: Callable[[Any], object], *quantities: Quantity) -> tuple[Quantity, ...]:
    """Read these quantities from a part of the frame. While that part is None, they have no value."""

    def moved(quantity: Quantity) -> Quantity:
        return quantity._replace(read=lambda source: quantity.value(part(source)))

    return tuple(map(moved, quantities))


def _class_size(scene: Scene, label: int) -> int:
    return int((scene.sample[1] == label).sum())


SCENE_QUANTITIES = (
    *within(
        lambda frame: frame.scene,
        Quantity("points", "Points", lambda scene: scene.count, "count", log=True),
        Quantity("positives", "Points of class +1", lambda scene: _class_size(scene, 1), "count"),
        Quantity("negatives", "Points of class −1", lambda scene: _class_size(scene, -1), "count"),
        Quantity("lambda", "Penalty λ", lambda scene: scene.training.lam, log=True),
        Quantity("C", "Cost C", lambda scene: math.inf if scene.model.hard else scene.C, log=True),
        Quantity("K", "K, the largest √k(x, x)", lambda scene: scene.K),
        Quantity("threshold", "Your threshold", lambda scene: scene.line.threshold if scene.dimension == 1 else None),
    ),
    *within(
        lambda frame: frame.scene.model,
        Quantity(
            "gamma", "Gamma of the RBF kernel", lambda m: m.rbf_gamma if m.kernel_name == "rbf" else None, log=True
        ),
        Quantity(
            "degree",
            "Degree of the polynomial kernel",
            lambda m: m.degree if m.kernel_name == "poly" else None,
            "count",
        ),
    ),
    Quantity("morph", "Progress of the stretch", lambda frame: frame.request.morph, "%"),
)
"""Every view has these."""

# Each of these is read from the number itself, or from a `Risk` or a `Solution`.
WIDEST_MARGIN = Quantity("widest_margin", "Widest margin", lambda widest: widest.margin)
MARGIN_KEPT = Quantity("margin_kept", "Share of the widest margin", lambda share: min(max(share, 0), 1), "%")
WRONG_SIDE = Quantity("wrong_side", "Points on the wrong side", float, "count")
TRUE_ERROR = Quantity("true_error", "Your true error", lambda risk: risk.value, "%")
PLAIN_ERROR = Quantity("plain_error", "The plain SVM's true error", lambda risk: risk.value, "%")
RADIUS_MARGIN = Quantity("radius_margin", "Your R²/(ρ²n)", float, log=True)
OFFSET = Quantity("offset", "Offset b", lambda solution: solution.offset)
BOUND = Quantity("bound", "The bound with a free offset", float, log=True)
SVM_QUANTITIES = (
    Quantity("norm", "Steepness ‖h‖", lambda svm: svm.norm),
    Quantity("svm_margin", "The SVM's margin", lambda svm: None if svm.flat else svm.margin, log=True),
    Quantity("mean_slack", "Mean slack", lambda svm: svm.slack.mean()),
    Quantity("largest_slack", "Largest slack", lambda svm: svm.slack.max()),
    Quantity("support_vectors", "Support vectors", lambda svm: len(svm.support), "count"),
    Quantity("misclassified", "Mistakes", lambda svm: len(svm.mistakes), "count"),
)

# These are read from a frame.
ACCURACY = Quantity("epsilon", "Tolerance ε", lambda frame: EPSILON.of(frame.scene), log=True)
SAMPLES = Quantity("samples", "Samples drawn", lambda frame: len(frame.trials.outcomes) if frame.trials else 0, "count")


def _angle(lines: Lines) -> float | None:
    if lines.widest_line is None:
        return None
    return math.degrees(2 * math.asin(math.dist(lines.yours.normal, lines.widest_line.normal) / 2))


def _slopes(sheet: RubberSheet) -> tuple[float, float]:
    """Return the two slopes of the piecewise-linear φ, which takes t = 1 to 0 between its fixed ends."""
    moved = (sheet.angle or sheet.shift) and sheet.high > 1
    return (1 + 1 / (sheet.high - 1), 1 - 1 / (1 - sheet.low)) if moved else (1, 1)


LINE_QUANTITIES = (
    Quantity("margin", "Your margin", lambda lines: lines.margin),
    Quantity("angle", "Angle to the widest line", _angle, "°"),
    *within(lambda lines: lines.wrong.sum(), WRONG_SIDE),
    *within(lambda lines: lines.widest_line and lines.widest, WIDEST_MARGIN),
    *within(lambda lines: lines.widest_line and lines.kept, MARGIN_KEPT),
    *within(
        lambda lines: lines.sheet and _slopes(lines.sheet),
        Quantity("stretch", "Greatest stretch", lambda slopes: slopes[0], log=True),
        Quantity("squeeze", "Greatest squeeze", lambda slopes: slopes[1]),
    ),
)
"""These are read from `Lines`."""
