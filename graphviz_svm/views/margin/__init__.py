"""Margin and error compares the widest line with every other separator, on one sample and on many."""

from typing import Any

from graphviz_svm.model.arrays import Floats
from graphviz_svm.runtime.declaration import SHEET_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.landmarks import line_landmarks
from graphviz_svm.runtime.quantities import (
    LINE_QUANTITIES,
    PLAIN_ERROR,
    RADIUS_MARGIN,
    SAMPLES,
    TRUE_ERROR,
    Quantity,
    within,
)
from graphviz_svm.views.margin.settings import CONTESTS


def _means(frame: Any) -> Floats | None:
    tally = frame.tally
    return tally.errors.mean(axis=0) if tally and len(tally.errors) else None


VIEW = View(
    name="margin",
    package=__name__,
    title="Margin and error",
    chapter=SHEET_CHAPTER,
    question="Does the widest line make the fewest mistakes?",
    hint="Drag yours to beat it.",
    example="settings:example",
    lesson="bound-and-error",
    manual=("margin-and-error", "distributions"),
    panes=(
        PaneEntry(
            "margin-data", "The training points", "data_pane:training_points", (0, 0, 1, 3), asks=True, interim="sketch"
        ),
        PaneEntry("margin-trials", "Over many samples", "trials_pane:many_samples", (0, 3, 1, 3), trials=True),
        PaneEntry("margin-quantity", "Every line's guarantee", "chart_panes:guarantees", (1, 2, 1, 2)),
        PaneEntry("margin-error", "Every line's true error", "chart_panes:true_errors", (1, 4, 1, 2)),
        PaneEntry("margin-mistakes", "Mistakes on new points", "mistakes_pane:new_mistakes", (1, 0, 1, 2)),
    ),
    first=("margin-data", "margin-mistakes"),
    trials=CONTESTS,
    quantities=(
        *within(
            lambda frame: frame.separating,
            *within(lambda found: found.lines, *LINE_QUANTITIES),
            *within(
                lambda found: found.quantity(found.lines.margin) if found.lines.margin > 0 else None, RADIUS_MARGIN
            ),
            Quantity(
                "least_radius_margin",
                "Least R²/(ρ²n)",
                lambda found: found.family and found.quantity(found.family.margin),
                log=True,
            ),
        ),
        *within(lambda frame: frame.yours, TRUE_ERROR),
        *within(
            lambda frame: frame.errors,
            *within(lambda errors: errors.widest, PLAIN_ERROR),
            Quantity("least_error", "Least true error of a separator", lambda errors: errors.best.error, "%"),
        ),
        SAMPLES,
        *within(
            _means,
            Quantity("mean_widest_error", "Mean error of the widest", lambda means: means[0], "%"),
            Quantity("mean_best_error", "Mean error of the best separator", lambda means: means[1], "%"),
            Quantity("mean_random_error", "Mean error of a random separator", lambda means: means[2], "%"),
        ),
    ),
    landmarks=line_landmarks(lambda frame: frame.separating and frame.separating.lines),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
)
