"""The marks. Each is a frozen value in the data's coordinates, and is painted over those before it in the list.

An infinite coordinate stands for the edge of the plot. A mark whose place depends on what is in view is made inside
`Fitted`, which is given the mapping.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from operator import itemgetter
from types import MethodType
from typing import Any, Concatenate, ParamSpec, Self

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.marks import roles
from graphviz_svm.marks.gestures import Gesture, Handle
from graphviz_svm.marks.mapping import Mapping, distance_to_path
from graphviz_svm.marks.styles import Fill, Marker, Stroke, Style
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane

P = ParamSpec("P")
Pair = tuple[float, float]
Colours = NDArray[np.uint32]
"""Each entry is a colour, 0xAARRGGBB."""

_FEW_NUMBERS = 256
_PLAIN_VALUES = frozenset({str, int, float, np.float64, bool, np.bool_, type(None), Stroke, Marker, Fill, frozenset})


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    layers: tuple[str, ...] = ()
    """It is left out while one of these layers, or of its style's, is hidden."""
    screen_only: bool = False
    """It serves the mouse, as a knob or a highlight does. It lies over the other marks, and no figure has it."""

    def on(self, *layers: str) -> Self:
        """Return the same mark, as a part of these layers."""
        same = object.__new__(type(self))  # `replace` takes ten times as long
        vars(same).update(vars(self), layers=layers)
        return same

    @property
    def fingerprint(self) -> Hashable:
        """Return a value that two marks share only if they look alike, so that one need not be painted again."""
        own = vars(self)  # `cached_property` takes a lock, which would double the time
        if "_fingerprint" not in own:
            kind: Any = type(self)
            own["_fingerprint"] = kind, _fingerprint(_looks(kind)(own))
        return own["_fingerprint"]


@cache
def _looks(kind: Any) -> Callable[[dict[str, Any]], tuple[Any, ...]]:
    """Return a function that picks, from the fields of a kind of mark, those that decide how it looks."""
    return itemgetter(
        *(each.name for each in fields(kind) if each.name not in ("layers", "screen_only", "name", "handle"))
    )


class _Contents(bytes):
    """The bytes of a large array, which are many times quicker to compare than to hash."""

    def __hash__(self) -> int:
        return len(self)


def _fingerprint(value: Any) -> Hashable:
    """Arrays count by their contents. Other objects count by identity, which holds while their mark is kept."""
    if (kind := type(value)) is np.ndarray:
        return value.shape, value.tobytes() if value.size <= _FEW_NUMBERS else _Contents(value.tobytes())
    if isinstance(value, (tuple, list)):
        return tuple([each if type(each) in _PLAIN_VALUES else _fingerprint(each) for each in value])
    if kind is MethodType:  # which is made anew at each look-up
        return id(value.__func__), id(value.__self__)
    return id(kind), id(value)


@dataclass(frozen=True, eq=False)
class Group(Mark):
    """A mark that is made of other marks."""

    def parts(self, mapping: Mapping) -> Iterable[Mark]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Fitted(Group):
    """The marks that a function makes for what is in view. Build it with `fitted`."""

    make: Callable[..., Iterable[Mark]]
    arguments: tuple[Any, ...]

    def parts(self, mapping: Mapping) -> Iterable[Mark]:
        return self.make(mapping, *self.arguments)


def fitted(make: Callable[Concatenate[Mapping, P], Iterable[Mark]], /, *arguments: P.args, **_: P.kwargs) -> Fitted:
    """Stand for the marks of `make(mapping, *arguments)`, which is called again only when one of those changes.

    So `make` must read nothing else, and should be a module's function. Its arguments are given by position.
    """
    return Fitted(make, arguments)


@dataclass(frozen=True, eq=False, kw_only=True)
class Shape(Mark):
    """A mark that is painted. It can have an entry in the legend, and be grabbed."""

    name: str = ""
    """Its entry in the legend, which it has unless it is empty."""
    handle: Handle | None = None
    in_pixels: bool = False
    """Its coordinates are pixels of the plotting area."""

    @property
    def empty(self) -> bool:
        return False

    def to_pixels(self, mapping: Mapping, places: Floats) -> Floats:
        return places if self.in_pixels else mapping.pixels(places)

    def outlines(self, mapping: Mapping) -> list[Floats]:
        """Return its lines or its polygons, each as (k, 2) pixels."""
        return []

    def nearest(self, mapping: Mapping, pixel: Floats) -> tuple[float, int]:
        """Return its distance from a pixel, and the index of its nearest dot or segment."""
        gaps = [distance_to_path(pixel, path) for path in self.outlines(mapping) if len(path) > 1]
        return _least(np.concatenate(gaps)) if gaps else (math.inf, 0)


def _least(distances: Floats) -> tuple[float, int]:
    """Return the least distance and its index. Of equals, as in a pile of points, the first is taken."""
    index = int(np.fmin(distances, math.inf).argmin())
    return float(np.fmin(distances[index], math.inf)), index


@dataclass(frozen=True, eq=False)
class Line(Shape):
    """A straight line across the whole plot. A threshold, which has one coordinate, is upright."""

    line: Hyperplane
    style: Stroke

    def outlines(self, mapping: Mapping) -> list[Floats]:
        return [] if (ends := mapping.segment(self.line)) is None else [ends]


def upright(x: float, style: Stroke, **more: Any) -> Line:
    return Line(Hyperplane(np.array([x]), np.ones(1)), style, **more)


def level(y: float, style: Stroke, **more: Any) -> Line:
    return Line(Hyperplane(np.array([0, y]), np.array([0.0, 1.0])), style, **more)


@dataclass(frozen=True, eq=False)
class Curves(Shape):
    """Polylines, each through (k, 2) places."""

    paths: Sequence[Floats] | Floats
    style: Stroke

    @property
    def empty(self) -> bool:
        return not len(self.paths)

    def outlines(self, mapping: Mapping) -> list[Floats]:
        if isinstance(self.paths, np.ndarray):
            return list(self.to_pixels(mapping, self.paths))
        return [self.to_pixels(mapping, path) for path in self.paths]


@dataclass(frozen=True, eq=False)
class Segments(Shape):
    """Straight strokes, from each of the (k, 2) starts to its end."""

    starts: Floats
    ends: Floats
    style: Stroke

    @property
    def empty(self) -> bool:
        return not len(self.starts)

    def outlines(self, mapping: Mapping) -> list[Floats]:
        return list(self.to_pixels(mapping, np.stack([self.starts, self.ends], axis=1)))


@dataclass(frozen=True, eq=False)
class Arrows(Segments):
    """Segments with a head at each end."""


@dataclass(frozen=True, eq=False)
class Area(Shape):
    """Polygons of (k, 2) places, filled together by the even-odd rule. It is grabbed within its bounding box."""

    polygons: Sequence[Floats] | Floats
    style: Fill
    apart: bool = False
    """The polygons are one array, and no two overlap. So each can be filled by itself, which is quicker."""

    @property
    def empty(self) -> bool:
        return not len(self.polygons)

    def outlines(self, mapping: Mapping) -> list[Floats]:
        if isinstance(self.polygons, np.ndarray):
            return list(self.to_pixels(mapping, self.polygons))
        return [self.to_pixels(mapping, polygon) for polygon in self.polygons if len(polygon) > 2]

    def nearest(self, mapping: Mapping, pixel: Floats) -> tuple[float, int]:
        for index, polygon in enumerate(self.outlines(mapping)):
            if (polygon.min(axis=0) <= pixel).all() and (pixel <= polygon.max(axis=0)).all():
                return 0.0, index
        return math.inf, 0


def arrowhead(tip: Floats, along: Floats, length: float, half_width: float, colour: str) -> Area:
    """Make a triangle whose tip is at this pixel, and which points along this unit vector of pixels."""
    (x, y), (u, v) = tip.tolist(), along.tolist()
    sides = [(x - length * u - side * v, y - length * v + side * u) for side in (half_width, -half_width)]
    return Area(np.array([[(x, y), *sides]]), Fill(colour), in_pixels=True)


@dataclass(frozen=True, eq=False)
class Band(Shape):
    """The positive side of a line, as far as the line `beyond` if there is one."""

    line: Hyperplane
    style: Fill
    beyond: Hyperplane | None = None

    def outlines(self, mapping: Mapping) -> list[Floats]:
        return [mapping.side(self.line, self.beyond)]


@dataclass(frozen=True, eq=False)
class Wash(Shape):
    """The whole plot, in one colour. It is grabbed anywhere."""

    style: Fill

    def nearest(self, mapping: Mapping, pixel: Floats) -> tuple[float, int]:
        return 0.0, 0


def anywhere(handle: Handle) -> Wash:
    """Make the mark that lets a press anywhere in the plot take this handle."""
    return Wash(roles.NO_FILL, handle=handle, screen_only=True)


@dataclass(frozen=True, eq=False)
class Dots(Shape):
    """A marker at each of the (k, 2) places, or at one place. A place with NaN in it has none."""

    places: Floats
    style: Marker

    @property
    def empty(self) -> bool:
        return not self.places.size

    def pixels(self, mapping: Mapping) -> Floats:
        return self.to_pixels(mapping, self.places).reshape(-1, 2)

    def nearest(self, mapping: Mapping, pixel: Floats) -> tuple[float, int]:
        if self.empty:
            return math.inf, 0
        xs, ys = self.pixels(mapping).T
        squared, index = _least((xs - pixel[0]) ** 2 + (ys - pixel[1]) ** 2)
        return math.sqrt(squared), index


@dataclass(frozen=True, eq=False)
class Facets(Shape):
    """Polygons of the shape (m, k, 2), each filled in turn with its colour. Their sharp edges leave no seams."""

    polygons: Floats
    colours: Colours


@dataclass(frozen=True, eq=False)
class Image(Shape):
    """Rows of colours from the top down, stretched smoothly between the top left and the bottom right corner."""

    corners: Floats
    colours: Colours
    values: Floats | None = None
    """If the colours stand for these smooth values, of the same shape, a vector file has their contours instead."""
    inks: Sequence[str] = roles.CLASS_INK[-1], roles.CLASS_INK[1]
    """If the colours are translucent, they are mixtures of these two roles."""

    @property
    def fingerprint(self) -> Hashable:
        """Comparing an image's colours would cost as much as painting it, so they count by identity."""
        return id(self.colours), self.corners.tobytes()


def argb(red_green_blue: Floats, opacity: float | Floats = 1.0) -> Colours:
    """Pack (..., 3) channels from 0 to 255, and opacities from 0 to 1, into colours."""
    channels = np.round(red_green_blue).clip(0, 255) @ (65536, 256, 1)
    return (np.round(255 * np.asarray(opacity)) * 2**24 + channels).astype(np.uint32)


@dataclass(frozen=True, eq=False)
class Label(Shape):
    """Plain text on a pale plate. It stays inside the plot, and moves aside from other labels and from dots."""

    places: Floats | Pair
    """One place, or (k, 2) that would all do, the best first."""
    text: str
    colour: str = roles.MUTED
    anchor: Pair = 0.5, 0.5
    """This spot of the plate, in shares from its top left corner, lies on the place."""
    offset: Pair = 0.0, 0.0
    """The plate is then moved by so many pixels, across and down."""
    bold: bool = False
    fixed: bool = False
    """It does not move aside, as a number in a table or on a scale must not."""
    optional: bool = False
    """It is left out where it has no room of its own, or its place is out of view. A fixed one may cover dots."""
    plate: bool = True


def beyond(way: Floats | Pair) -> Pair:
    """Return the anchor that puts a label beyond its place, in this direction of pixels."""
    across, down = map(float, way)
    longest = max(abs(across), abs(down)) or 1.0
    return 0.5 - across / longest / 2, 0.5 - down / longest / 2


@dataclass(frozen=True, eq=False)
class Card(Shape):
    """A small table about a place, which stands where it hides the least."""

    place: Floats
    title: str
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Key(Mark):
    """An entry of the legend. A named shape makes its own, so list one only for what no shape stands for."""

    style: Style
    text: str


class Shown(Gesture):
    """A gesture that draws something while it lasts."""

    def marks(self) -> Iterable[Mark]:
        return ()
