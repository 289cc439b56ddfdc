"""Stability leaves each point out in turn, and measures how far the SVM moves."""

from typing import Any

from graphviz_svm.runtime import quantities
from graphviz_svm.runtime.declaration import STABILITY_CHAPTER, NamedExample, PaneEntry, View
from graphviz_svm.runtime.quantities import Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.views.stability.settings import FIXED_OFFSET, WEIGHT, unstable_example


def _largest(frame: Any, moves: dict[int, Any]) -> float | None:
    return frame.largest(moves, "sup") if len(moves) == len(frame.rows) else None


VIEW = View(
    name="stability",
    package=__name__,
    title="Stability",
    chapter=STABILITY_CHAPTER,
    question="How much can one point change the SVM?",
    hint="Hover over one.",
    example="settings:tipped_vote",
    lesson="offset-unstable",
    named_examples=(NamedExample("unstable-offset", unstable_example, range(3, 5000, 2), "an odd number"),),
    manual=("stability",),
    panes=(
        PaneEntry(
            "stability-points",
            "Leave one point out",
            "points_pane:leave_one_out",
            (0, 0, 1, 1),
            asks=True,
            interim="iterate",
        ),
        PaneEntry("stability-example", "More points do not steady a free offset", "example_pane:jumps", (0, 1, 1, 1)),
        PaneEntry("stability-sup", "How much each point changes it", "moves_pane:moves_of_output", (1, 0, 1, 1)),
        PaneEntry("stability-norm", "How much the slope or shape changes", "moves_pane:moves_in_norm", (1, 1, 1, 1)),
    ),
    first=("stability-points", "stability-example"),
    key_controls=(controls.STRENGTH,),
    settings=(WEIGHT, FIXED_OFFSET),
    quantities=within(
        lambda frame: frame.whole and frame,
        *within(lambda frame: frame.whole.fixed, quantities.OFFSET),
        Quantity("beta", "β = K²/(2λn)", lambda frame: frame.bound("sup"), log=True),
        Quantity("fixed_move", "Largest move of f, b fixed", lambda frame: _largest(frame, frame.fixed), log=True),
        Quantity("fixed_move_share", "Largest move, as a share of β", lambda frame: frame.ratio("sup"), "%"),
        Quantity("free_move", "Largest move of f, b free", lambda frame: _largest(frame, frame.ruled), log=True),
    ),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    state="sidebar:Records",
    holds_lambda=True,
)
