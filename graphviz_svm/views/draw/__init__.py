"""Draw a boundary straightens any curve until it is the widest line."""

from graphviz_svm.runtime.declaration import SHEET_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.quantities import PLAIN_ERROR, RADIUS_MARGIN, TRUE_ERROR, WRONG_SIDE, Quantity, within
from graphviz_svm.views.draw.settings import OPENING, VERTICES

VIEW = View(
    name="draw",
    package=__name__,
    title="Draw a boundary",
    chapter=SHEET_CHAPTER,
    question="Can any curve be made the widest line?",
    hint="Draw your own.",
    hint_1d="Switch to 2-D.",
    example="settings:winding",
    lesson="overfitting",
    manual=("drawn-boundary",),
    panes=(
        PaneEntry("draw-curve", "Your curve", "curve_pane:your_curve", (0, 0, 3, 1), asks=True, interim="sketch"),
        PaneEntry(
            "draw-straightened",
            "The same ground, pulled straight",
            "moved_pane:straightened",
            (0, 1, 3, 1),
            motion="morph",
            interim="sketch",
        ),
        PaneEntry("draw-scores", "Does a wider margin help on new points?", "score_pane:scores", (3, 0, 1, 2)),
    ),
    first=("draw-curve", "draw-straightened"),
    key_controls=(OPENING,),
    uses_key_settings=lambda frame: frame.uses_opening,
    settings=(VERTICES, OPENING),
    quantities=(
        *within(
            lambda frame: frame.yours,
            Quantity("curve_margin", "Margin after straightening", lambda score: score.margin),
            *within(lambda score: score.mistakes, WRONG_SIDE),
            *within(lambda score: score.quantity, RADIUS_MARGIN),
            *within(lambda score: score.risk, TRUE_ERROR),
        ),
        *within(lambda frame: frame.plain and frame.plain.risk, PLAIN_ERROR),
    ),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    state="handles:DrawState",
)
