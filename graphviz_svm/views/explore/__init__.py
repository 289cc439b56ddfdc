"""Explore asks if your line could be the SVM's: as things are, on a rubber sheet, and at your offset."""

from typing import Any

import numpy as np

from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime import quantities
from graphviz_svm.runtime.animations import MorphAnimation
from graphviz_svm.runtime.declaration import PaneEntry, View
from graphviz_svm.runtime.landmarks import line_landmarks
from graphviz_svm.runtime.quantities import LINE_QUANTITIES, Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, RAIN, STRETCH, SWAPPED, WEDGE


def _standard(frame: Any) -> Solution | None:
    return frame.svms.standard if frame.svms and frame.svms.standard.status == "optimal" else None


def _yours(frame: Any) -> Solution | None:
    return frame.svms and frame.svms.solved


def _excess(frame: Any) -> float | None:
    standard, yours = _standard(frame), _yours(frame)
    return max(yours.objective - standard.objective, 0) if standard and yours else None


def _no_morph(frame: Any) -> str:
    return "" if frame.sheet else "There is no morph to animate: your line must get points of both classes right."


VIEW = View(
    name="explore",
    package=__name__,
    title="Explore",
    question="Could your line be the SVM's?",
    hint="Drag it.",
    lesson="margin",
    example="settings:opening_example",
    manual=("explore", "keyboard"),
    panes=(
        PaneEntry("line", "Your line", "line_pane:your_line", (0, 0, 1, 1), asks=True),
        PaneEntry("sheet", "The rubber sheet", "sheet_pane:rubber_sheet", (0, 1, 1, 1), motion="morph"),
        PaneEntry(
            "svm",
            "The SVM at your offset",
            "svm_pane:svm_at_your_offset",
            (1, 0, 1, 1),
            motion="sweep",
            interim="iterate",
        ),
        PaneEntry(
            "objective",
            "The objective at each offset",
            "objective_pane:objective",
            (1, 1, 1, 1),
            motion="sweep",
            interim="sketch",
        ),
    ),
    first=("line", "sheet", "svm"),
    key_controls=(controls.KERNEL, controls.STRENGTH),
    key_controls_wait=True,
    settings=(GRAPH, WEDGE, STRETCH, OLD_WIDEST, SWAPPED, RAIN),
    quantities=(
        *within(lambda frame: frame.lines, *LINE_QUANTITIES),
        *within(
            _standard,
            Quantity("best_offset", "The standard SVM's b", lambda svm: svm.offset),
            Quantity("best_offset_low", "Lowest optimal b", lambda svm: svm.offset_interval[0]),
            Quantity("best_offset_high", "Highest optimal b", lambda svm: svm.offset_interval[1]),
            Quantity("best_offset_width", "Width of the optimal offsets", lambda svm: np.ptp(svm.offset_interval)),
            Quantity("least_objective", "Least objective", lambda svm: svm.objective),
        ),
        *within(
            _yours,
            quantities.OFFSET,
            *quantities.SVM_QUANTITIES,
            Quantity("objective", "Objective J", lambda svm: svm.objective),
            Quantity("penalty", "Penalty λ‖h‖²", lambda svm: svm.problem.lam * svm.norm**2),
        ),
        Quantity("objective_excess", "J above its least", _excess),
        Quantity(
            "at_bound",
            "Points with α = C",
            lambda frame: frame.svms.at_bound.sum() if _yours(frame) else None,
            "count",
        ),
    ),
    landmarks=line_landmarks(lambda frame: frame.lines),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    state="job:ExploreState",
    entrance=RAIN,
    morph=MorphAnimation(
        obstacle=_no_morph, preferred=lambda frame: bool(frame.lines and frame.lines.sheet), start=0.0
    ),
    sweep="objective_pane:sweep",
)
