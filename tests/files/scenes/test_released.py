"""What has been released is in people's scenes, handouts and lessons. Add to these tables, and never take away."""

from graphviz_svm.runtime.quantities import SCENE_QUANTITIES
from graphviz_svm.views import VIEWS, all_controls, all_settings
from tests.sections import read

PANES = {
    "explore": ("line", "sheet", "svm", "objective"),
    "feature": ("feature-input", "feature-plane", "feature-trained", "feature-sheet", "feature-gram"),
    "draw": ("draw-curve", "draw-straightened", "draw-scores"),
    "margin": ("margin-data", "margin-trials", "margin-quantity", "margin-error"),
    "map": ("map-choice", "map-sheet", "map-score", "map-original", "map-rescaled"),
    "solutions": ("solutions-fan", "solutions-graph", "solutions-margin", "solutions-optimum"),
    "rules": ("rules-svm", "rules-losses", "rules-objective", "rules-error", "rules-clipped"),
    "stability": ("stability-points", "stability-sup", "stability-example", "stability-norm"),
    "lemmas": ("lemmas-points", "lemmas-norm", "lemmas-loss", "lemmas-net"),
    "bounds": ("bounds-n", "bounds-lambda", "bounds-terms", "bounds-chance"),
    "experiment": (
        "experiment-data",
        "experiment-histogram",
        "experiment-tail",
        "experiment-offsets",
        "experiment-union",
        "experiment-quantile",
    ),
}
CONTROLS = (
    "points", "line", "origin", "curve", "tools", "dimension", "examples", "units", "views", "pane-buttons", "readout",
    "kernel", "strength", "hard-margin", "offset", "rule", "domain", "equation", "table", "sample", "sheet",
    "hyperplane", "opening", "truth", "trials", "run", "penalty", "rescaling", "sweep", "leave-one-out", "pair",
    "bounds", "what-if",
)  # fmt: skip
EVERY_VIEW = tuple(PANES)
QUANTITIES = {
    "points": EVERY_VIEW,
    "positives": EVERY_VIEW,
    "negatives": EVERY_VIEW,
    "lambda": EVERY_VIEW,
    "C": EVERY_VIEW,
    "gamma": EVERY_VIEW,
    "degree": EVERY_VIEW,
    "K": EVERY_VIEW,
    "threshold": EVERY_VIEW,
    "morph": EVERY_VIEW,
    "margin": ("explore", "margin"),
    "widest_margin": ("explore", "margin", "feature"),
    "margin_kept": ("explore", "margin", "feature"),
    "wrong_side": ("explore", "margin", "feature", "draw"),
    "angle": ("explore", "margin"),
    "stretch": ("explore", "margin"),
    "squeeze": ("explore", "margin"),
    "offset": ("explore", "stability"),
    "best_offset": ("explore",),
    "best_offset_low": ("explore",),
    "best_offset_high": ("explore",),
    "best_offset_width": ("explore",),
    "norm": ("explore",),
    "svm_margin": ("explore",),
    "objective": ("explore",),
    "least_objective": ("explore",),
    "objective_excess": ("explore",),
    "penalty": ("explore",),
    "mean_slack": ("explore",),
    "largest_slack": ("explore",),
    "support_vectors": ("explore",),
    "at_bound": ("explore",),
    "misclassified": ("explore",),
    "agreement": ("feature",),
    "gram_difference": ("feature",),
    "true_error": ("feature", "draw", "margin"),
    "plain_error": ("feature", "draw", "margin"),
    "least_error": ("margin",),
    "radius_margin": ("draw", "margin"),
    "least_radius_margin": ("margin",),
    "curve_margin": ("draw",),
    "samples": ("margin", "experiment"),
    "mean_widest_error": ("margin",),
    "mean_best_error": ("margin",),
    "mean_random_error": ("margin",),
    "beta": ("stability",),
    "fixed_move": ("stability",),
    "fixed_move_share": ("stability",),
    "free_move": ("stability",),
    "offset_gap": ("lemmas",),
    "loss_change": ("lemmas",),
    "loss_change_bound": ("lemmas",),
    "epsilon": ("lemmas", "bounds"),
    "net_size": ("lemmas",),
    "what_if_n": ("bounds",),
    "bound": ("bounds", "experiment"),
    "fixed_bound": ("bounds",),
    "first_useful_n": ("bounds",),
    "true_risk": ("experiment",),
    "empirical_risk": ("experiment",),
    "deviation": ("experiment",),
    "largest_deviation": ("experiment",),
}
"""Each has the views that measure it."""

SWITCHES = {
    "sheet.smooth": False,
    "sheet.graph": False,
    "sheet.wedge": False,
    "sheet.stretch": False,
    "sheet.old_widest": False,
    "sheet.swapped": False,
    "rule.show_all_offsets": False,
    "path.near_optimum": False,
    "stability.all_offsets_shown": False,
}
CHOICES = {
    "rule.name": ("midpoint", {"midpoint", "low-end", "high-end", "fixed", "least-error", "least-clipped"}),
    "study.rescaled_axis": ("x", {"x", "y"}),
    "path.sweep": ("offset", {"offset", "lambda"}),
    "path.curves": ("weights", {"weights", "alpha"}),
    "stability.leave_one_out_weight": ("1/n", {"1/n", "1/(n-1)"}),
    "bounds.chance_against": ("n", {"n", "lambda", "epsilon"}),
}
NUMBERS = {
    "feature.shift": (0.2, -2.0, 2.0),
    "feature.tilt": (0.7, -1e6, 1e6),
    "feature.seed": (1, 0, 999_999),
    "drawn.opening": (0.6, 0.05, 0.95),
    "study.samples": (200, 1, 10_000),
    "study.samples_shown": (0, 0, 10_000),
    "study.seed": (1, 0, 2**32 - 1),
    "study.distortion_penalty": (0.0, 0.0, 1e6),
    "study.rescaled_by": (3.0, 0.01, 100.0),
    "rule.clip_width": (None, 1e-6, 1e6),
    "stability.fixed_offset": (None, -1e100, 1e100),
    "bounds.clip": (1.0, 1e-6, 1e6),
    "bounds.delta": (0.05, 1e-15, 0.999),
    "bounds.epsilon": (0.1, 1e-9, 1e6),
    "bounds.what_if_n": (None, 1, 10**15),
    "deviations.samples": (100, 1, 10_000),
    "deviations.samples_shown": (0, 0, 10_000),
    "deviations.seed": (1, 0, 2**32 - 1),
}
"""Each has its default, its least and its greatest value. It is whole if those limits are."""
OR_ZERO = "rule.clip_width", "bounds.clip"
PAIRS = {
    "feature.place": (None, (-1e100, 1e100)),
    "stability.lemma_offsets": (None, (-1e100, 1e100)),
    "drawn.vertices": ((), ((-1e100, 1e100),) * 2000),
}
"""Each has its default, and the most that it can hold."""


def test_the_declarations_have_all_that_has_been_released():
    for name, panes in PANES.items():
        assert set(panes) <= set(VIEWS[name].pane_names), name
    assert set(CONTROLS) <= set(all_controls())
    for name, views in QUANTITIES.items():
        for view in views:
            assert name in {each.name for each in (*SCENE_QUANTITIES, *VIEWS[view].quantities)}, view

    settings = {each.key: each for each in all_settings()}
    released = {
        **{key: (default, {False, True}) for key, default in SWITCHES.items()},
        **CHOICES,
        **{key: (default, (*limits, 0.0) if key in OR_ZERO else limits) for key, (default, *limits) in NUMBERS.items()},
        **{key: (default, [most]) for key, (default, most) in PAIRS.items()},
    }
    for key, (default, values) in released.items():
        setting, (section, name) = settings[key], key.split(".")
        assert (setting.default, type(setting.default)) == (default, type(default)), key
        enough = {"samples": 10_000} if name == "samples_shown" else {}
        for value in (default, *values):
            kept = setting.stored(read(**{section: {**enough, name: value}}))
            assert (kept, type(kept)) == (value, type(value)), key
