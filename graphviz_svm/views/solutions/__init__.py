"""Solutions follows the SVM exactly as its offset b, or λ, moves."""

from graphviz_svm.runtime.declaration import STABILITY_CHAPTER, PaneEntry, View
from graphviz_svm.scene import controls
from graphviz_svm.views.solutions.settings import CURVES, NEAR_OPTIMUM, SWEEP

VIEW = View(
    name="solutions",
    package=__name__,
    title="Solutions",
    chapter=STABILITY_CHAPTER,
    question="What happens to the SVM as its offset moves?",
    hint="Drag a blue line.",
    example="settings:open_fan",
    lesson="offset-not-unique",
    manual=("solutions",),
    panes=(
        PaneEntry(
            "solutions-fan", "One SVM for each offset", "fan_pane:fan", (0, 0, 1, 1), asks=True, interim="iterate"
        ),
        PaneEntry("solutions-graph", "How the SVM changes", "graph_panes:graph", (0, 1, 1, 1)),
        PaneEntry("solutions-margin", "Who is on the margin", "margin_pane:standings", (1, 0, 1, 1)),
        PaneEntry("solutions-optimum", "The best offset", "graph_panes:optimum", (1, 1, 1, 1)),
    ),
    first=("solutions-fan", "solutions-optimum"),
    key_controls=(controls.KERNEL, controls.STRENGTH),
    settings=(SWEEP, CURVES, NEAR_OPTIMUM),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    holds_lambda=True,
)
