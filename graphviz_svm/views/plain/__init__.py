"""The plain picture shows the standard SVM, the hulls that its dual compares, and its loss."""

from graphviz_svm.runtime.declaration import SVM_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.landmarks import svm_landmarks
from graphviz_svm.runtime.quantities import OFFSET, SVM_QUANTITIES, Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.views.plain.settings import LAYERS

VIEW = View(
    name="plain",
    package=__name__,
    title="The plain picture",
    chapter=SVM_CHAPTER,
    question="Which points hold the boundary in place?",
    hint="Drag a point with a ring, and then one without.",
    example="settings:three_hold_it",
    lesson="support-vectors",
    manual=("the-svm#the-plain-picture",),
    panes=(
        PaneEntry(
            "plain-svm",
            "The support vector machine (SVM)",
            "svm_pane:plain_svm",
            (0, 0, 2, 3),
            asks=True,
            interim="iterate",
            optional_layers=LAYERS,
            width=3,
        ),
        PaneEntry(
            "plain-hulls", "The hull of each class", "hulls_pane:hulls_of_classes", (0, 3, 1, 2), interim="sketch"
        ),
        PaneEntry("plain-losses", "What each point costs", "losses_pane:losses", (1, 3, 1, 2)),
    ),
    first=("plain-svm", "plain-hulls"),
    key_controls=(controls.KERNEL, controls.STRENGTH),
    settings=tuple(LAYERS.values()),
    quantities=(
        *within(lambda frame: frame.solved, OFFSET, *SVM_QUANTITIES),
        *within(
            lambda frame: frame.hulls,
            Quantity("hull_distance", "Distance between the hulls", lambda hulls: hulls.distance),
            Quantity("hull_share", "Largest share of a point in a hull", lambda hulls: min(hulls.shares), "%"),
        ),
        Quantity(
            "rare_found",
            "Share of the rarer class that is found",
            lambda frame: frame.solved and 1 - frame.missed[frame.rarer] / frame.sizes[frame.rarer],
            "%",
        ),
    ),
    landmarks=svm_landmarks(lambda frame: frame.solved),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
)
