"""Stops are the places in a pane at which the keys can take hold of something.

Whatever can be dragged is drawn, so the pane is asked for its handle at each mark and along each line that it draws.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from graphviz_svm.model.arrays import Floats
from graphviz_svm.widgets.access.keys import PLAIN
from graphviz_svm.widgets.access.recording import RecordingEasel
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import REACH, Pane

_MOST_MARKS = 200  # of one kind. Vertices beyond these are reached with the free crosshair
_MOST_PATHS = 60
_FIRST = "line", "knob"


class Stop(NamedTuple):
    pixel: Floats
    handle: Handle


def find_stops(pane: Pane[Any]) -> list[Stop]:
    """Your line and its knobs come first, then the pane's own stops, and the rest in the order of drawing."""
    stops: list[Stop] = []
    for pixel in (*(pixel.clip(0, pane.mapping[1:]) for pixel in pane.stops()), *_drawn(pane)):
        handle = pane.fixture_at(Pointer(pixel, pane.mapping.place(pixel), PLAIN))
        if handle is None or handle.stops == "none":
            continue
        alike = [stop.pixel for stop in stops if stop.handle.name == handle.name]
        if not alike or (handle.stops == "each" and all(math.dist(pixel, other) > REACH + 2 for other in alike)):
            stops.append(Stop(pixel, handle))
    return sorted(stops, key=lambda stop: _FIRST.index(name) if (name := stop.handle.name) in _FIRST else len(_FIRST))


def _drawn(pane: Pane[Any]) -> Iterator[Floats]:
    """Yield marks from the top down, since handles lie over the picture, and then lines from the boldest down."""
    drawn = RecordingEasel(pane)
    for batch in sorted(drawn.marks[drawn.under :], key=len, reverse=True) + drawn.marks[: drawn.under][::-1]:
        yield from drawn.inside(batch)[:_MOST_MARKS]
    for path, _ in sorted(drawn.paths, key=lambda drawn: -drawn[1].width)[:_MOST_PATHS]:
        if len(seen := drawn.along(path)):
            yield from (seen[int(share * len(seen))] for share in (0.5, 0.3, 0.7))
