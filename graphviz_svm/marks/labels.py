"""Labels and cards are given places at which they keep clear of each other and of the dots."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.shapes import Card, Curves, Dots, Label, Line, Pair, Shape
from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.scene import layers

LABEL_HEIGHT, CARD_ROW = 16, 16
_PADDING, _EDGE = 4, 2  # pixels beside a label's text, and between a plate and the edge of the plot
_CARD_GAP = 60  # pixels between a card and what it is about
_CARD_SPOTS = np.stack(np.meshgrid(*2 * [np.linspace(0, 1, 9)]), axis=-1).reshape(-1, 2)  # in shares of the plot
_NEARBY = 120  # pixels from a card's place, within which a dot that it covers costs several times as much
_WIDEST_CARD_TITLE = 380
_CROWD, _FEW = 1500, 50  # among more dots than the first there is no clear place, so only small sets of them count
# A place costs this much for each square pixel of another label that it covers, and for each dot. A pixel of distance
# from the wanted place costs 1, so a label moves up to three rows to uncover a dot, and anywhere to uncover a label.
_COST_OF_LABEL, _COST_OF_DOT = 50, 54
_SAMPLES, _ENOUGH_VERTICES = 400, 100  # places along a path, unless it has so many of its own
_STEPS = np.array([(across, down) for across in (0, -1, 1, -2, 2) for down in (0, -1, 1, -2, 2, -3, 3, -4, 4)], float)
_SIDES = np.array([(1.0, 1.0), (1, -1), (-1, 1), (-1, -1)])

Measure = Callable[[str, bool], float]
"""It gives the width in pixels of a label's text, plain or bold."""
Rect = tuple[float, float, float, float]
"""The left, top, width and height, in pixels."""


@dataclass(frozen=True, eq=False)
class PlacedLabel(Shape):
    rect: Rect
    text: str
    colour: str
    bold: bool
    plate: bool

    def outlines(self, mapping: Mapping) -> list[Floats]:
        """One with a handle is grabbed along its middle."""
        left, top, width, height = self.rect
        return [np.array([[left, top + height / 2], [left + width, top + height / 2]])] if self.handle else []


@dataclass(frozen=True, eq=False)
class PlacedCard(Shape):
    rect: Rect
    title: str
    rows: Sequence[tuple[str, str]]


class Placement(NamedTuple):
    """Where a label went: so many pixels across and down from where it would be at one of its places."""

    label: Label
    mapping: Mapping
    placed: PlacedLabel | None
    """It is None if there was no room."""
    place: int = 0
    shift: Pair = 0.0, 0.0


Placements = dict[tuple[str, int], Placement]
"""A label is known from frame to frame by its words without their numbers, and by how many before it have those."""


class Placer:
    """A placer puts labels and cards one after another over some shapes. Each keeps clear of the earlier ones."""

    def __init__(self, mapping: Mapping, shapes: Sequence[Shape], measure: Measure, kept: Placements) -> None:
        """A label that is among those `kept` moves with its place, and only another label makes it jump aside."""
        self._mapping, self._shapes, self._measure = mapping, shapes, measure
        self._taken: list[Rect] = []
        self._kept = kept
        self._counts: dict[str, int] = {}
        self.placed: Placements = {}

    def place(self, marks: Sequence[Label | Card]) -> list[Shape]:
        """Return the marks in their places. Fixed labels choose first, and optional ones and cards last."""
        keyed = [(self._key(mark), mark) for mark in marks if isinstance(mark, Label) and mark.text]
        changed = {key for key, label in keyed if not self._is_unchanged(key, label)}
        shapes: list[Shape] = []
        for key, label in sorted(keyed, key=lambda pair: (not pair[1].fixed, pair[1].optional, pair[0] in changed)):
            found = self._label(label, self._kept.get(key)) if key in changed else self._kept[key]
            if found is not None:
                self.placed[key] = found
                if found.placed is not None:
                    self._taken.append(found.placed.rect)
                    shapes.append(replace(found.placed, handle=label.handle) if label.handle else found.placed)
        cards = [self._card(mark) for mark in marks if isinstance(mark, Card)]
        return shapes + [card for card in cards if card is not None]

    def _key(self, label: Label) -> tuple[str, int]:
        words = _without_numbers(label.text)
        self._counts[words] = self._counts.get(words, 0) + 1
        return words, self._counts[words]

    def _is_unchanged(self, key: tuple[str, int], label: Label) -> bool:
        kept = self._kept.get(key)
        return kept is not None and kept.mapping == self._mapping and kept.label.fingerprint == label.fingerprint

    def _label(self, label: Label, before: Placement | None) -> Placement | None:
        """Return None for a label that has no place in view."""
        mapping = self._mapping
        width = min(self._measure(label.text, label.bold) + 2 * _PADDING, mapping.width - 2 * _EDGE)
        spots = label.to_pixels(mapping, np.asarray(label.places, dtype=float)).reshape(-1, 2)
        if label.optional:
            spots = spots[mapping.holds(spots)]
        if not len(spots) or math.isnan(spots[0, 0] + spots[0, 1]):
            return None
        follows = before is not None and before.placed is not None and before.place < len(spots) and not label.fixed
        place, shift = (before.place, before.shift) if before and follows else (0, (0.0, 0.0))
        rect = self._rect(label, spots[place], shift, width)
        if label.fixed:
            if label.optional and self._covers_label(rect):
                return Placement(label, mapping, None)
        elif self._covers_label(rect) or (not follows and self._covers_dot(rect)):
            size = np.array([width, LABEL_HEIGHT])
            corners, distances = self._alternatives(label, spots.clip(0, mapping.size), size)
            covered = self._covered(corners, size)
            best = int((covered + distances).argmin())
            if label.optional and covered[best]:
                return Placement(label, mapping, None)
            place = best // len(_SIDES) if best < len(_SIDES) * len(spots) else 0
            (left, top), unshifted = corners[best].tolist(), self._rect(label, spots[place], (0.0, 0.0), width)
            rect, shift = (left, top, width, LABEL_HEIGHT), (left - unshifted[0], top - unshifted[1])
        placed = PlacedLabel(rect, label.text, label.colour, label.bold, label.plate)
        return Placement(label, mapping, placed, place, shift)

    def _rect(self, label: Label, spot: Floats, shift: Pair, width: float) -> Rect:
        """Return the plate of a label at this pixel, moved on by `shift`. A plate stays inside the plot."""
        mapping, (x, y), (across, down) = self._mapping, spot.tolist(), label.offset
        left = min(max(x, 0), mapping.width) + across - label.anchor[0] * width
        top = min(max(y, 0), mapping.height) + down - label.anchor[1] * LABEL_HEIGHT
        if not label.plate:
            return left + shift[0], top + shift[1], width, LABEL_HEIGHT
        right, bottom = mapping.width - width - _EDGE, mapping.height - LABEL_HEIGHT - _EDGE
        left, top = max(_EDGE, min(left, right)) + shift[0], max(_EDGE, min(top, bottom)) + shift[1]
        return max(_EDGE, min(left, right)), max(_EDGE, min(top, bottom)), width, LABEL_HEIGHT

    def _alternatives(self, label: Label, spots: Floats, size: Floats) -> tuple[Floats, Floats]:
        """Return the top left corners that a label could have, and how far each is from what it asked for."""
        # It may stand on the other side of its place, at another of its places, or some steps from the first.
        sides = _SIDES * (label.offset + (0.5 - np.array(label.anchor)) * size)
        mirrored = (spots[:, None] + sides - size / 2).reshape(-1, 2)
        costs = _costs_of_sides(len(spots))
        if label.optional:
            return self._inside(mirrored, size), costs
        steps = _STEPS * (min(size[0] / 2, 40) + 2, LABEL_HEIGHT + 1)
        corners = np.concatenate([mirrored, self._inside(mirrored[0], size) + steps])
        return self._inside(corners, size), np.concatenate([costs, np.hypot(*steps.T)])

    def _card(self, card: Card) -> PlacedCard | None:
        mapping, measure = self._mapping, self._measure
        if np.isnan(spot := card.to_pixels(mapping, card.place)).any():
            return None
        widths = [measure(name, False) + measure(value, False) + 14 for name, value in card.rows]
        width = max([min(measure(card.title, True), _WIDEST_CARD_TITLE, mapping.width - 20), *widths]) + 16
        size = np.array([width, CARD_ROW * len(card.rows) + 26])
        # Diagonally from its place, first towards the middle of the plot, or else anywhere in the plot.
        ways = _SIDES * np.where(spot < mapping.size / 2, 1, -1)
        beside = spot + ways * (_CARD_GAP + size / 2) - size / 2
        corners = self._inside(np.concatenate([beside, _CARD_SPOTS * (mapping.size - size)]), size)
        gaps = np.hypot(*(np.abs(corners + size / 2 - spot) - size / 2).clip(0).T)
        dots = self._under_cards()
        weights = np.where(np.hypot(*(dots[:, :2] - spot).T) < _NEARBY, 5, 1)
        costs = _COST_OF_DOT * (self._hits(corners, size, dots) @ weights) + self._labels_covered(corners, size)
        costs += gaps / 4 + _COST_OF_DOT * (_CARD_GAP - gaps).clip(0) + 1e9 * (gaps < 12)
        left, top = corners[costs.argmin()].tolist()
        return PlacedCard((left, top, *size.tolist()), card.title, card.rows)

    def _inside(self, corners: Floats, size: Floats) -> Floats:
        return np.maximum(_EDGE, np.minimum(corners, self._mapping.size - size - _EDGE))

    def _markers(self) -> list[Dots]:
        """Return the dots that stand for something, which those of a pattern on the ground do not."""
        return [each for each in self._shapes if isinstance(each, Dots) and layers.GRID not in each.style.layers]

    @cached_property
    def _dots(self) -> NDArray[np.float32]:
        """Return the column, row and radius of each dot to keep clear of."""
        marks = self._markers()
        if sum(mark.places.size for mark in marks) > 2 * _CROWD:
            marks = [mark for mark in marks if mark.places.size <= 2 * _FEW]
        dots = np.empty((sum(mark.places.size for mark in marks) // 2, 3), np.float32, order="F")  # quick to compare
        start = 0
        for mark in marks:
            end = start + mark.places.size // 2
            dots[start:end, :2], dots[start:end, 2] = mark.pixels(self._mapping), mark.style.radius - 1
            start = end
        return dots

    def _under_cards(self) -> Floats:
        """Return the column, row and radius of what a card keeps clear of: the dots, or some of a crowd, and lines."""
        marks = self._markers()
        every = 1 + sum(mark.places.size for mark in marks) // (2 * _CROWD)
        pixels = [(mark.pixels(self._mapping)[::every], mark.style.radius) for mark in marks]
        pixels.append((np.reshape([*self._along_lines()], (-1, 2)), 2.0))
        return np.concatenate([np.insert(each.astype(float), 2, radius, axis=1) for each, radius in pixels])

    def _along_lines(self) -> Iterator[Floats]:
        for shape in self._shapes:
            if isinstance(shape, Line | Curves) and shape.style.width > 1.5:
                for path in shape.outlines(self._mapping)[:20]:
                    yield from along(path, self._mapping)[::12]

    def _covers_label(self, rect: Rect) -> bool:
        left, top, width, height = rect
        for x, y, w, h in self._taken:
            if left < x + w and x < left + width and top < y + h - 1 and y < top + height - 1:
                return True
        return False

    def _covers_dot(self, rect: Rect) -> bool:
        left, top, width, height = rect
        xs, ys, radii = self._dots.T
        near = (np.abs(xs - (left + width / 2)) < radii + width / 2) & (
            np.abs(ys - (top + height / 2)) < radii + height / 2
        )
        return bool(near.any())

    def _covered(self, corners: Floats, size: Floats) -> Floats:
        """Return, for a label at each of the (k, 2) corners, the cost of what it would cover."""
        # Deep in a cloud no step helps, and a label should then stay where it was asked for.
        dots = np.sqrt(self._hits(corners, size, self._dots).sum(axis=1))
        return _COST_OF_DOT * dots + self._labels_covered(corners, size)

    @staticmethod
    def _hits(corners: Floats, size: Floats, dots: Floats | NDArray[np.float32]) -> Mask:
        """Say, in the shape (corners, dots), which dots a plate at each corner would touch."""
        (xs, ys), (width, height) = (corners + size / 2).astype(dots.dtype).T[..., None], (size / 2).tolist()
        radii = dots[:, 2]
        return (np.abs(dots[:, 0] - xs) < radii + width) & (np.abs(dots[:, 1] - ys) < radii + height)

    def _labels_covered(self, corners: Floats, size: Floats) -> Floats:
        lefts, tops, widths, heights = np.array(self._taken).reshape(-1, 4).T[..., None]
        xs, ys = corners.T
        across = np.minimum(xs + size[0], lefts + widths) - np.maximum(xs, lefts)
        down = np.minimum(ys + size[1], tops + heights) - np.maximum(ys, tops) - 1
        return _COST_OF_LABEL * (np.maximum(across, 0) * np.maximum(down, 0)).sum(axis=0)


@lru_cache(maxsize=1024)
def _without_numbers(text: str) -> str:
    return re.sub(r"[-−\d.,]+", "", text)


@cache
def _costs_of_sides(count: int) -> Floats:
    """Return what it costs a label to stand on each of the four sides of each of so many places."""
    return (np.linspace(0, 16, count)[:, None] + (0, 6, 6, 10)).ravel()


def along(path: Floats, mapping: Mapping) -> Floats:
    """Return a path's pixels that are in view, in order: its vertices, and others between them if they are few."""
    if 1 < len(path) < _ENOUGH_VERTICES:
        parts = _SAMPLES // len(path)
        steps = np.arange((len(path) - 1) * parts + 1) / parts
        path = pairs(*(np.interp(steps, np.arange(len(path)), side) for side in path.T))
    return path.compress(mapping.holds(path), axis=0)


def along_all(mapping: Mapping, paths: Sequence[Floats]) -> Floats:
    """Return the pixels `along` some curves of places."""
    if sum(map(len, paths)) >= _ENOUGH_VERTICES:
        return along(mapping.pixels(np.concatenate(paths)), mapping)
    return np.concatenate([np.zeros((0, 2)), *(along(mapping.pixels(path), mapping) for path in paths)])


def nearest_along(mapping: Mapping, paths: Sequence[Floats], shares: Floats | tuple[float, float]) -> Floats:
    """Return pixels of some curves that are in view, the nearest first to a place in shares of the plot."""
    pixels = along_all(mapping, paths)
    across, down = pixels[:, 0] - mapping.width * shares[0], pixels[:, 1] - mapping.height * shares[1]
    return pixels.take((across * across + down * down).argsort(), axis=0)


def label_along(mapping: Mapping, paths: Sequence[Floats], label: Label) -> Iterator[Label]:
    """Put a label on some curves, as near as it can be to its own place, which is in shares of the plot.

    Use it with `fitted`. The shares count from the top left. Without any of the curves in view there is no label.
    """
    if len(pixels := nearest_along(mapping, paths, label.places)):
        yield replace(label, places=pixels[:: 1 + len(pixels) // 40][:16], in_pixels=True)
