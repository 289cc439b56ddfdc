"""Choose the map shows a penalty on the sheet's distortion above, and a rescaled axis below."""

from graphviz_svm.runtime.declaration import SHEET_CHAPTER, PaneEntry, View
from graphviz_svm.views.map.settings import AXIS, DISTORTION_PENALTY, FACTOR

VIEW = View(
    name="map",
    package=__name__,
    title="Choose the map",
    chapter=SHEET_CHAPTER,
    question="Does the widest line depend on your units?",
    hint="Rescale an axis.",
    lesson="every-line",
    manual=("margin-and-error#choose-the-map",),
    panes=(
        PaneEntry("map-choice", "The choice", "penalty_panes:ChoicePane", (0, 0, 1, 2), asks=True),
        PaneEntry("map-sheet", "Its sheet", "penalty_panes:ChosenSheetPane", (0, 2, 1, 2), motion="morph"),
        PaneEntry("map-score", "Score: R²/(ρ²n) + μ·D", "penalty_panes:ScorePane", (0, 4, 1, 2)),
        PaneEntry("map-original", "The original space", "rescale_panes:OriginalPane", (1, 0, 1, 3)),
        PaneEntry("map-rescaled", "The rescaled space", "rescale_panes:RescaledPane", (1, 3, 1, 3)),
    ),
    first=("map-original", "map-rescaled"),
    key_controls=(AXIS, FACTOR),
    settings=(DISTORTION_PENALTY, AXIS, FACTOR),
    sidebar="sidebar:MapSidebar",
)
