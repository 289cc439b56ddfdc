"""Experiment measures the deviation of the risk on many samples, under the bound.

With Details off, it starts by itself on up to 100 points and at most the default number of samples. Work pauses during
drags and in other views. It restarts when the distribution, n, kernel, origin, K, λ, γ, ε or rule changes.
"""

from functools import partial

from graphviz_svm.runtime import quantities
from graphviz_svm.runtime.declaration import STABILITY_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.quantities import SAMPLES, Quantity, within
from graphviz_svm.views.experiment.settings import DEVIATIONS

_trials = partial(PaneEntry, trials=True)

VIEW = View(
    name="experiment",
    package=__name__,
    title="Experiment",
    chapter=STABILITY_CHAPTER,
    question="How close does the theory's guarantee come?",
    hint="Run it again.",
    example="settings:example",
    lesson="risk",
    manual=("experiment",),
    panes=(
        PaneEntry(
            "experiment-data",
            "One sample and its SVM",
            "data_pane:one_sample",
            (0, 0, 1, 4),
            asks=True,
            interim="sketch",
        ),
        PaneEntry("experiment-loss", "What each point costs", "loss_pane:loss_of_each_point", (0, 4, 1, 4)),
        _trials("experiment-histogram", "How far the two losses differ", "spread_panes:histogram", (0, 8, 1, 4)),
        _trials("experiment-tail", "The chance of more", "spread_panes:tail", (1, 0, 1, 3)),
        PaneEntry("experiment-offsets", "Yours, by offset", "net_panes:deviation_by_offset", (1, 3, 1, 3)),
        _trials("experiment-union", "At any offset", "net_panes:union", (1, 6, 1, 3)),
        _trials("experiment-quantile", "With more points", "spread_panes:quantile_by_size", (1, 9, 1, 3)),
    ),
    first=("experiment-loss", "experiment-histogram"),
    key_controls=(DEVIATIONS,),
    trials=DEVIATIONS,
    quantities=(
        *within(
            lambda frame: frame.measured,
            Quantity("true_risk", "True risk", lambda measured: measured.true),
            Quantity("empirical_risk", "Training risk", lambda measured: measured.empirical),
            Quantity("deviation", "Deviation", lambda measured: abs(measured.deviation)),
        ),
        *within(lambda frame: frame.bound, quantities.BOUND),
        SAMPLES,
        *within(
            lambda frame: frame.trials and frame.trials.tally,
            Quantity("largest_deviation", "Largest deviation of any sample", lambda tally: tally.chosen.max()),
        ),
    ),
    sidebar="sidebar:rows",
    readout="readout:readout",
    state="net_panes:ProfileRange",
    holds_lambda=True,
)
