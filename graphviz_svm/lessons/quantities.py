"""What a lesson can ask of the model. The names are permanent, and `runtime/lesson/measure.py` measures them."""

from typing import Literal, NamedTuple

from graphviz_svm.scene.numbers import show

Unit = Literal["", "%", "°", "count"]


class Quantity(NamedTuple):
    title: str
    views: tuple[str, ...]
    """Those that measure it. Empty if all do."""
    unit: Unit = ""
    """A share is measured from 0 to 1, and shown in per cent."""
    log: bool = False
    """Whether it ranges over decades, so that a gauge should too."""

    def text(self, value: float | None, digits: int = 3) -> str:
        if value is None:
            return "—"
        if self.unit == "%":
            return f"{show(100 * value, digits, 100)}\u00a0%"
        if self.unit == "count" and abs(value) < 1e15 and value == round(value):
            return f"{round(value):,}"
        return show(value, digits, 0 if self.log else 1) + ("°" if self.unit == "°" else "")


_EXPLORE, _FEATURE, _DRAW, _MARGIN = ("explore",), ("feature",), ("draw",), ("margin",)
_STABILITY, _LEMMAS, _BOUNDS, _EXPERIMENT = ("stability",), ("lemmas",), ("bounds",), ("experiment",)
_LINES = _EXPLORE + _MARGIN

QUANTITIES = {
    "points": Quantity("Points", (), "count", log=True),
    "positives": Quantity("Points of class +1", (), "count"),
    "negatives": Quantity("Points of class −1", (), "count"),
    "lambda": Quantity("Penalty λ", (), log=True),
    "C": Quantity("Cost C", (), log=True),
    "gamma": Quantity("Gamma of the RBF kernel", (), log=True),
    "degree": Quantity("Degree of the polynomial kernel", (), "count"),
    "K": Quantity("K, the largest √k(x, x)", ()),
    "threshold": Quantity("Your threshold", ()),
    "morph": Quantity("Progress of the stretch", (), "%"),
    "margin": Quantity("Your margin", _LINES),
    "widest_margin": Quantity("Widest margin", _LINES + _FEATURE),
    "margin_kept": Quantity("Share of the widest margin", _LINES + _FEATURE, "%"),
    "wrong_side": Quantity("Points on the wrong side", _LINES + _FEATURE + _DRAW, "count"),
    "angle": Quantity("Angle to the widest line", _LINES, "°"),
    "stretch": Quantity("Greatest stretch", _LINES, log=True),
    "squeeze": Quantity("Greatest squeeze", _LINES),
    "offset": Quantity("Offset b", _EXPLORE + _STABILITY),
    "best_offset": Quantity("The standard SVM's b", _EXPLORE),
    "best_offset_low": Quantity("Lowest optimal b", _EXPLORE),
    "best_offset_high": Quantity("Highest optimal b", _EXPLORE),
    "best_offset_width": Quantity("Width of the optimal offsets", _EXPLORE),
    "norm": Quantity("Steepness ‖h‖", _EXPLORE),
    "svm_margin": Quantity("The SVM's margin", _EXPLORE, log=True),
    "objective": Quantity("Objective J", _EXPLORE),
    "least_objective": Quantity("Least objective", _EXPLORE),
    "objective_excess": Quantity("J above its least", _EXPLORE),
    "penalty": Quantity("Penalty λ‖h‖²", _EXPLORE),
    "mean_slack": Quantity("Mean slack", _EXPLORE),
    "largest_slack": Quantity("Largest slack", _EXPLORE),
    "support_vectors": Quantity("Support vectors", _EXPLORE, "count"),
    "at_bound": Quantity("Points with α = C", _EXPLORE, "count"),
    "misclassified": Quantity("Misclassified points", _EXPLORE, "count"),
    "agreement": Quantity("Places where the new SVM agrees", _FEATURE, "%"),
    "gram_difference": Quantity("Largest change in the Gram matrix", _FEATURE),
    "true_error": Quantity("Your true error", _FEATURE + _DRAW + _MARGIN, "%"),
    "plain_error": Quantity("The plain SVM's true error", _FEATURE + _DRAW + _MARGIN, "%"),
    "least_error": Quantity("Least true error of a separator", _MARGIN, "%"),
    "radius_margin": Quantity("Your R²/(ρ²n)", _DRAW + _MARGIN, log=True),
    "least_radius_margin": Quantity("Least R²/(ρ²n)", _MARGIN, log=True),
    "curve_margin": Quantity("Margin after straightening", _DRAW),
    "samples": Quantity("Samples drawn", _MARGIN + _EXPERIMENT, "count"),
    "mean_widest_error": Quantity("Mean error of the widest", _MARGIN, "%"),
    "mean_best_error": Quantity("Mean error of the best separator", _MARGIN, "%"),
    "mean_random_error": Quantity("Mean error of a random separator", _MARGIN, "%"),
    "beta": Quantity("β = K²/(2λn)", _STABILITY, log=True),
    "fixed_move": Quantity("Largest move of f, b fixed", _STABILITY, log=True),
    "fixed_move_share": Quantity("Largest move, as a share of β", _STABILITY, "%"),
    "free_move": Quantity("Largest move of f, b free", _STABILITY, log=True),
    "offset_gap": Quantity("|b₁ − b₂|", _LEMMAS),
    "loss_change": Quantity("Largest change of the loss", _LEMMAS),
    "loss_change_bound": Quantity("Bound d on the change of loss", _LEMMAS),
    "epsilon": Quantity("Accuracy ε", _LEMMAS + _BOUNDS, log=True),
    "net_size": Quantity("Offsets in the net", _LEMMAS, "count", log=True),
    "what_if_n": Quantity("What-if n", _BOUNDS, "count", log=True),
    "bound": Quantity("Bound (7)", _BOUNDS + _EXPERIMENT, log=True),
    "fixed_bound": Quantity("Bound for b = 0", _BOUNDS, log=True),
    "first_useful_n": Quantity("First n with (7) below 1", _BOUNDS, "count", log=True),
    "true_risk": Quantity("True clipped risk", _EXPERIMENT),
    "empirical_risk": Quantity("Training clipped risk", _EXPERIMENT),
    "deviation": Quantity("Deviation", _EXPERIMENT),
    "largest_deviation": Quantity("Largest deviation of any sample", _EXPERIMENT),
}
