"""Offset rules compares the ways to choose b, and the losses that they minimise."""

from graphviz_svm.runtime.declaration import STABILITY_CHAPTER, PaneEntry, View
from graphviz_svm.scene import controls
from graphviz_svm.views.rules.settings import WHOLE_RANGE

VIEW = View(
    name="rules",
    package=__name__,
    title="Offset rules",
    chapter=STABILITY_CHAPTER,
    question="Which offset should we pick?",
    hint="Click a line to choose its rule.",
    example="settings:opening",
    lesson="offset-not-unique",
    manual=("offset-rules",),
    panes=(
        PaneEntry(
            "rules-svm",
            "The boundary that each rule picks",
            "svm_pane:boundaries",
            (0, 0, 1, 3),
            asks=True,
            interim="iterate",
        ),
        PaneEntry("rules-losses", "Three ways to charge for a point", "loss_pane:losses", (0, 3, 1, 3)),
        PaneEntry("rules-objective", "The SVM's own score", "charts:objective", (1, 0, 1, 2)),
        PaneEntry("rules-error", "Mistakes at each offset", "charts:mistakes", (1, 2, 1, 2)),
        PaneEntry("rules-clipped", "Clipped loss", "charts:clipped_loss", (1, 4, 1, 2)),
    ),
    first=("rules-svm", "rules-error"),
    key_controls=(controls.RULE,),
    settings=(WHOLE_RANGE,),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    holds_lambda=True,
)
