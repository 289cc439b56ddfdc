"""The names of the views and their panes, as scene files and the command line know them. They are permanent."""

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
MORPHING = "sheet", "feature-sheet", "draw-straightened", "map-sheet"
"""The panes that the morph moves."""


def view_of(name: str) -> str:
    """The view that has this name, or a pane with it."""
    return next(view for view, panes in PANES.items() if name == view or name in panes)
