"""Lemmas shows that nearby offsets give nearby SVMs, so that a finite net of them stands in for all."""

from typing import Any

from graphviz_svm.runtime.declaration import STABILITY_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.quantities import ACCURACY, Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.scene.shared_settings import no_bound
from graphviz_svm.views.lemmas.settings import ALL_OFFSETS, PAIR


def _net(frame: Any) -> Any:
    return frame.net if frame.change and not no_bound(frame.scene) else None


VIEW = View(
    name="lemmas",
    package=__name__,
    title="Lemmas",
    chapter=STABILITY_CHAPTER,
    question="Do nearby offsets give nearby SVMs?",
    hint="Drag the lines together.",
    example="settings:two_offsets",
    lesson="net",
    manual=("stability#lemmas",),
    panes=(
        PaneEntry(
            "lemmas-points",
            "The SVM at two offsets",
            "points_pane:svm_at_two_offsets",
            (0, 0, 1, 1),
            asks=True,
            interim="iterate",
        ),
        PaneEntry("lemmas-norm", "How much the SVM changes", "envelope_panes:change_of_norm", (0, 1, 1, 1)),
        PaneEntry("lemmas-loss", "How much the loss changes", "envelope_panes:change_of_loss", (1, 1, 1, 1)),
        PaneEntry("lemmas-net", "A finite net stands for all offsets", "net_pane:net_of_offsets", (1, 0, 1, 1)),
    ),
    first=("lemmas-points", "lemmas-norm"),
    key_controls=(controls.STRENGTH,),
    settings=(PAIR, ALL_OFFSETS),
    quantities=(
        ACCURACY,
        Quantity("offset_gap", "|b₁ − b₂|", lambda frame: frame.change and frame.gap),
        Quantity("loss_change", "Largest change of the loss", lambda frame: frame.change and frame.change.loss),
        Quantity("loss_change_bound", "Bound d on the change of loss", lambda frame: _net(frame) and frame.distance),
        *within(_net, Quantity("net_size", "Offsets in the net", lambda net: net.size, "count", log=True)),
    ),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    holds_lambda=True,
)
