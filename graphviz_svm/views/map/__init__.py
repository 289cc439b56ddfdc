"""Choose the map shows a penalty on the sheet's distortion above, and a rescaled axis below."""

from graphviz_svm.runtime.declaration import SHEET_CHAPTER, PaneEntry, View
from graphviz_svm.views.map.settings import AXIS, DISTORTION_PENALTY, FACTOR

VIEW = View(
    name="map",
    package=__name__,
    title="Choose the map",
    chapter=SHEET_CHAPTER,
    question="Does the widest line depend on your units?",
    hint="Move the slider.",
    example="settings:example",
    lesson="every-line",
    manual=("choose-the-map",),
    panes=(
        PaneEntry(
            "map-choice", "If stretching has a price", "penalty_panes:choice", (0, 0, 1, 2), asks=True, interim="sketch"
        ),
        PaneEntry(
            "map-sheet",
            "The stretch it buys",
            "penalty_panes:chosen_sheet",
            (0, 2, 1, 2),
            motion="morph",
            interim="sketch",
        ),
        PaneEntry("map-score", "Every line's score", "penalty_panes:every_score", (0, 4, 1, 2)),
        PaneEntry(
            "map-original", "In the original units", "rescale_panes:original_units", (1, 0, 1, 3), interim="sketch"
        ),
        PaneEntry("map-rescaled", "In the new units", "rescale_panes:new_units", (1, 3, 1, 3), interim="sketch"),
    ),
    first=("map-original", "map-rescaled"),
    key_controls=(AXIS, FACTOR),
    settings=(DISTORTION_PENALTY, AXIS, FACTOR),
    readout="readout:readout",
)
