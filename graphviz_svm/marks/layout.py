"""A layout is a picture fitted to a plot: what to paint, the legend, and what the mouse and the keys can grab.

It gives the sides − and + their classes' looks. A mark that mixes colours asks `context.palette`.
"""

import math
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes
from graphviz_svm.marks.gestures import REACH, Handle, Pointer, Priority
from graphviz_svm.marks.labels import Measure, PlacedLabel, Placements, Placer, along
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.picture import Picture
from graphviz_svm.marks.shapes import Area, Card, Dots, Fitted, Group, Key, Label, Mark, Shape, Wash
from graphviz_svm.marks.styles import Marker, Stroke, Style, is_visible
from graphviz_svm.model.arrays import Floats
from graphviz_svm.scene import layers

_MOST_STOPS = 200  # of one mark. Its other dots are reached with the free crosshair
_WORDS = Label, Card
_FIRST_STOPS = "line", "knob"


class Grip(NamedTuple):
    """A handle, with a pointer that is on it."""

    handle: Handle
    pointer: Pointer


_NOT_TO_SCALE = Label((math.inf, math.inf), "angles not to scale")


@lru_cache(maxsize=32)
def _axis_name(name: str, corner: tuple[float, float]) -> Label:
    return Label(corner, name)


def _axis_words(axes: Axes) -> Iterator[Label]:
    for axis, corner in ((axes.x, (math.inf, -math.inf)), (axes.y, (-math.inf, math.inf))):
        if axis.menu:
            yield Label(corner, f"{axis.name} ▾", roles.INK, handle=axis.menu)
        else:
            yield _axis_name(axis.name, corner)
    if axes.note:
        yield Label((math.inf, math.inf), axes.note)


@lru_cache(maxsize=64)
def _legend(
    classes: tuple[tuple[Style, str], ...], others: tuple[tuple[Style, str], ...], palette: Palette
) -> list[Key]:
    """List the classes, then lines, markers and areas. Lines of a colour stay together, the boldest first."""
    boldest: dict[str, float] = {}
    for style, _ in others:
        if isinstance(style, Stroke):
            boldest[style.colour] = max(style.width, boldest.get(style.colour, 0))

    def rank(entry: tuple[Style, str]) -> tuple[float, ...]:
        if isinstance(style := entry[0], Stroke):
            return 0, -boldest[style.colour], list(boldest).index(style.colour), -style.width
        return (1,) if isinstance(style, Marker) else (2,)

    named: dict[str, tuple[Style, str]] = {}
    for style, text in sorted(others, key=rank):
        named.setdefault(text, (style, text))
    return [palette.dressed(Key(*entry)) for entry in (*classes, *named.values())]


class Layout:
    def __init__(
        self,
        picture: Picture,
        mapping: Mapping,
        measure: Measure,
        hidden: frozenset[str] = frozenset(),
        on_screen: bool = True,
        earlier: "Layout | None" = None,
        steady: bool = False,
    ) -> None:
        """Lay a picture out without its `hidden` layers. What an `earlier` layout has fitted is used again.

        With `steady`, as in a drag, each label stands beside its place as it did in the earlier one.
        """
        self.picture, self.mapping, self._hidden, self._on_screen = picture, mapping, hidden, on_screen
        self.steady, self.scatter = steady, picture.scatter
        self.layers: set[str] = set()
        """The layers that the picture has, hidden or not."""
        self._keys: list[tuple[Style, str]] = []
        self._fitted: dict[Hashable, tuple[Fitted, list[Mark]]] = {}
        same_view = earlier is not None and earlier.mapping == mapping
        self._earlier = earlier._fitted if earlier and same_view else {}
        self._shapes: tuple[list[Shape], list[Shape]] = [], []
        self._inked: tuple[list[Shape], list[Shape]] = [], []
        self._words: tuple[list[Label | Card], list[Label | Card]] = [], []
        """Each of the three has those of the picture itself, and then those that lie over it."""
        self._gather((*_axis_words(picture.axes), *picture.marks), False, True)  # the axes' names choose first
        if picture.axes.plane and not mapping.to_scale:
            self._gather([_NOT_TO_SCALE], False, True)
        self._earlier = {}
        (under, over), inked = self._shapes, self._inked
        # A highlight under the mouse moves no label, but a knob does.
        obstacles = inked[0] + [shape for shape in inked[1] if shape.handle]
        placer = Placer(mapping, obstacles, measure, earlier._placed if earlier and steady else {})
        labels, hover_labels = map(placer.place, self._words)
        self._placed: Placements = placer.placed
        self.under = inked[0] + labels
        """What is painted of the picture itself, from the bottom up."""
        self.over = inked[1] + hover_labels
        """What is painted over that, for the mouse."""
        self.shapes: list[Shape] = [*under, *labels, *over, *hover_labels]
        """All that is shown or can be grabbed, from the bottom up."""
        classes = tuple((key.style, key.text) for key in self.scatter.keys) if self.scatter else ()
        self.keys = _legend(classes, tuple(self._keys), picture.palette)
        if self.keys:
            self.layers.add(layers.LEGEND)
        if layers.LEGEND in hidden:
            self.keys = []

    def _gather(self, marks: Iterable[Mark], over: bool, shown: bool) -> None:
        """Sort the marks, and those that they are made of, into shapes, words and keys, and note their layers."""
        for mark in marks:
            if (mark.screen_only and not self._on_screen) or (isinstance(mark, Shape) and mark.empty):
                continue
            style: Style | None = getattr(mark, "style", None)
            visible, lies_over = shown, over or mark.screen_only
            if own := mark.layers + style.layers if style else mark.layers:
                self.layers.update(own)
                visible = shown and self._hidden.isdisjoint(own)
            if isinstance(mark, Shape):
                if not visible:
                    continue
                if isinstance(mark, _WORDS):
                    self._words[lies_over].append(mark)
                else:
                    self._shapes[lies_over].append(shape := self.picture.palette.dressed(mark))
                    if style is None or is_visible(style):
                        self._inked[lies_over].append(shape)
                if mark.name and style:
                    self._keys.append((style, mark.name))
            elif isinstance(mark, Group):
                self._gather(self._parts(mark), lies_over, visible)
            elif visible and isinstance(mark, Key):
                self._keys.append((mark.style, mark.text))

    def _parts(self, group: Group) -> Iterable[Mark]:
        if not isinstance(group, Fitted):
            return group.parts(self.mapping)
        found = self._earlier.get(group.fingerprint) or (group, list(group.parts(self.mapping)))
        self._fitted[group.fingerprint] = found
        return found[1]

    def looks_like(self, other: "Layout") -> bool:
        """Say whether painting the two would give the same pixels."""
        mine, others = self.under + self.over, other.under + other.over
        if (self.mapping, self.steady) != (other.mapping, other.steady) or len(mine) != len(others):
            return False
        return all(a is b or a.fingerprint == b.fingerprint for a, b in zip(mine, others, strict=True))

    # What is where

    @property
    def labels(self) -> list[PlacedLabel]:
        return [shape for shape in self.shapes if isinstance(shape, PlacedLabel)]

    def named(self, name: str) -> list[Shape]:
        """Return the shapes that have this entry in the legend."""
        return [shape for shape in self.shapes if shape.name == name]

    def styled(self, style: Style) -> list[Shape]:
        """Return the shapes that are painted in this style."""
        return [shape for shape in self.shapes if getattr(shape, "style", None) == style]

    def row_at(self, pointer: Pointer) -> int | None:
        """Return the row of the scene's point that the pointer hovers over."""
        if self.picture.hover:
            return self.picture.hover(pointer)
        return self.scatter.row_at(pointer) if self.scatter else None

    def grips_at(self, pointer: Pointer, tools: bool = True) -> list[Grip]:
        """Return the handles in reach: the highest priority first, of equals the nearest, and then the uppermost.

        Without `tools`, those of a tool or a mode that takes every press are passed over.
        """
        found = []
        for shape in reversed(self.shapes):
            if (handle := shape.handle) and (tools or handle.priority < Priority.TOOL):
                distance, index = shape.nearest(self.mapping, pointer.pixel)
                if distance <= handle.reach and distance < math.inf:
                    found.append(((-handle.priority, distance), Grip(handle, pointer._replace(index=index))))
        return [grip for _, grip in sorted(found, key=lambda pair: pair[0])]

    def stops(self, pointer: Pointer) -> list[Grip]:
        """Return where the keys can take hold of something, each as `pointer` moved there.

        The user's line and its knobs come first, and then the marks from the top down.
        """
        stops: list[Grip] = []
        for shape in reversed(self.shapes):
            if (handle := shape.handle) is None or handle.stops == "none":
                continue
            for index, pixel in self._stop_pixels(shape):
                alike = [stop.pointer.pixel for stop in stops if stop.handle.name == handle.name]
                apart = all(math.dist(pixel, other) > REACH + 2 for other in alike)
                if not alike or (handle.stops == "each" and apart):
                    stops.append(Grip(handle, pointer._replace(pixel=pixel, index=index)))
        order = {name: rank for rank, name in enumerate(_FIRST_STOPS)}
        return sorted(stops, key=lambda stop: order.get(stop.handle.name, len(order)))

    def _stop_pixels(self, shape: Shape) -> Iterator[tuple[int, Floats]]:
        mapping = self.mapping
        takes_any_press = shape.handle is not None and shape.handle.reach == math.inf
        if isinstance(shape, Wash):
            yield 0, mapping.size / 2
        elif isinstance(shape, Dots):
            pixels = shape.pixels(mapping).clip(0, mapping.size) if takes_any_press else shape.pixels(mapping)
            for index in np.flatnonzero(mapping.holds(pixels))[:_MOST_STOPS].tolist():
                yield index, pixels[index]
        elif isinstance(shape, Area):
            for index, polygon in enumerate(shape.outlines(mapping)):
                yield index, polygon.clip(0, mapping.size).mean(axis=0)
        else:
            for path in shape.outlines(mapping):
                if len(seen := along(path.clip(0, mapping.size) if takes_any_press else path, mapping)):
                    middle = seen[len(seen) // 2]
                    yield shape.nearest(mapping, middle)[1], middle
