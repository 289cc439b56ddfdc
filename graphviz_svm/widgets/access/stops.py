"""The places in a pane at which the keys can take hold of something.

Whatever can be dragged is drawn, so the pane is asked for its handle at each mark and along each line that it draws.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.widgets.access.keys import PLAIN
from graphviz_svm.widgets.access.recording import Survey
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import REACH, Pane

_MANY = "knob", "vertex", "size"
"""Handles of which a pane has several under one name."""
_ONLY_SHOWN = "pan", "term", "column"
_MOST_MARKS = 200  # of one kind. Vertices beyond these are reached with the free crosshair
_MOST_PATHS = 60
_FIRST = "line", "knob"


class Stop(NamedTuple):
    pixel: Floats
    handle: Handle


def _across(pane: Any, *xs: float) -> list[Floats]:
    return [np.array([pane.mapping.pixel(x, 0)[0], pane.mapping.height - 6]) for x in xs]


def _offset(pane: Any) -> list[Floats]:
    machines = pane.frame.machines
    return _across(pane, machines.fixed.offset) if machines and machines.fixed else []


def _swept(pane: Any) -> list[Floats]:
    return _across(pane, math.log10(pane.frame.results.sweeps[pane.across].at))


def _rule_marks(pane: Any) -> list[Floats]:
    marks = sorted(pane._marks(), key=lambda mark: mark[0] != OFFSET_RULE.of(pane.frame.scene))
    return _across(pane, *(offset for _, offset in marks))


_VALUES: dict[str, Callable[[Any], list[Floats]]] = {
    "offset": _offset,
    "sweep": lambda pane: _across(pane, float(pane.along(pane.frame.place))),
    "marker": lambda pane: [pane.mapping.pixels(pane.place_of(pane.family.spot(pane.document.scene.hyperplane)))],
    **dict.fromkeys(("n", "lambda", "epsilon"), _swept),
    **dict.fromkeys(("b₁", "b₂"), lambda pane: _across(pane, *pane.frame.offsets)),
    "fixed": _rule_marks,
}
"""In some charts a press anywhere sets a value. By the name of that handle: where the value is now."""


def find_stops(pane: Pane[Any]) -> list[Stop]:
    """Your line and its knobs first, and then the rest in the order in which they are drawn."""
    size = np.array([pane.mapping.width, pane.mapping.height])

    def handle_at(pixel: Floats) -> Handle | None:
        return pane.fixture_at(Pointer(pixel, pane.mapping.place(pixel), PLAIN))

    stops: list[Stop] = []
    grounds = [handle_at(size * (share, 0.98)) for share in (0.03, 0.37, 0.71)]
    ground = next((handle.name for handle in grounds if handle and handle.name in _VALUES), None)
    ground = None if hasattr(pane, "own_handle") else ground
    values = [pixel.clip(0, size) for pixel in _VALUES[ground](pane)] if ground else []
    for pixel in values if ground == "fixed" else (*values, *_drawn(pane)):
        handle = handle_at(pixel)
        if handle is None or handle.name in _ONLY_SHOWN:
            continue
        alike = [stop.pixel for stop in stops if stop.handle.name == handle.name]
        if not alike or (handle.name in _MANY and all(_apart(handle, pixel, other) for other in alike)):
            stops.append(Stop(pixel, handle))
    return sorted(stops, key=lambda stop: _FIRST.index(name) if (name := stop.handle.name) in _FIRST else len(_FIRST))


def _apart(handle: Handle, pixel: Floats, other: Floats) -> bool:
    return bool(abs(pixel[0] - other[0]) > 1 if handle.name == "size" else math.dist(pixel, other) > REACH + 2)


def _drawn(pane: Pane[Any]) -> Iterator[Floats]:
    """Marks from the top down, since handles lie over the picture, and then lines from the boldest down."""
    survey = Survey(pane)
    for batch in sorted(survey.marks[survey.under :], key=len, reverse=True) + survey.marks[: survey.under][::-1]:
        yield from survey.inside(batch)[:_MOST_MARKS]
    for path, _ in sorted(survey.paths, key=lambda drawn: -drawn[1].width)[:_MOST_PATHS]:
        if len(seen := survey.along(path)):
            yield from (seen[int(share * len(seen))] for share in (0.5, 0.3, 0.7))
