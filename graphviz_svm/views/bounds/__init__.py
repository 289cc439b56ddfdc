"""Bounds plots the guarantees of the stability paper against n, λ and ε."""

from graphviz_svm.runtime import quantities
from graphviz_svm.runtime.declaration import STABILITY_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.quantities import ACCURACY, Quantity, within
from graphviz_svm.views.bounds.settings import ACROSS, WHAT_IF

VIEW = View(
    name="bounds",
    package=__name__,
    title="Bounds",
    chapter=STABILITY_CHAPTER,
    question="How many points does a guarantee need?",
    hint="Drag the number of points.",
    example="settings:example",
    lesson="stability-to-bound",
    manual=("bounds",),
    panes=(
        PaneEntry("bounds-data", "Your SVM", "data_pane:your_points", (0, 0, 1, 1), asks=True, interim="iterate"),
        PaneEntry(
            "bounds-n",
            "How far the loss can differ on new points",
            "deviation_panes:against_size",
            (0, 1, 1, 2),
            width=3,
        ),
        PaneEntry("bounds-lambda", "With a larger penalty", "deviation_panes:against_lambda", (1, 0, 1, 1)),
        PaneEntry("bounds-terms", "The price of a free offset", "terms_pane:terms", (1, 1, 1, 1)),
        PaneEntry("bounds-chance", "The chance of a large difference", "chance_pane:chance", (1, 2, 1, 1)),
    ),
    first=("bounds-data", "bounds-n"),
    key_controls=(WHAT_IF,),
    settings=(WHAT_IF, ACROSS),
    quantities=(
        ACCURACY,
        Quantity("what_if_n", "What-if n", lambda frame: WHAT_IF.of(frame.scene), "count", log=True),
        *within(
            lambda frame: frame.results,
            *within(lambda results: results.deviations.get("closed"), quantities.BOUND),
            Quantity("fixed_bound", "Bound for b = 0", lambda results: results.deviations["fixed"], log=True),
            Quantity(
                "first_useful_n",
                "First n with a bound below 1",
                lambda results: results.first_useful.get("closed"),
                "count",
                log=True,
            ),
        ),
    ),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    holds_lambda=True,
)
