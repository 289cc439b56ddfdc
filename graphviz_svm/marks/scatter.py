"""The scene's points are one mark. It also shows the selection and the hovered point, and serves the tools."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from graphviz_svm.marks import roles, tools
from graphviz_svm.marks.context import Context, Tool
from graphviz_svm.marks.gestures import REACH, Handle, Pointer, Priority
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.piles import piles
from graphviz_svm.marks.shapes import (
    Card,
    Curves,
    Dots,
    Group,
    Key,
    Label,
    Line,
    Mark,
    Pair,
    anywhere,
    arrowhead,
    fitted,
)
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.multiclass import Pairing
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.numbers import coordinate_text, counted
from graphviz_svm.scene.scene import Scene

_ADDS = {Tool.ADD_POSITIVE: 1, Tool.ADD_NEGATIVE: -1}
_SPRAYS = {Tool.SPRAY_POSITIVE: 1, Tool.SPRAY_NEGATIVE: -1}
_BRUSHES = {Tool.ERASE: ("Erase", edits.remove_points), Tool.FLIP: ("Flip class", edits.flip_points)}
_LOCKS = (controls.POINTS,)
_FEW_DRAGGED = 50
_FEW_POINTS = 60  # which hide little of a line
_BOLD, _CASING = 2.0, 2.6  # a line of more pixels than the first is set off from a crowd by so many more of paper

Facts = Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Scatter(Group):
    """The points of a frame's scene, of which a picture lists at most one, and not inside a group."""

    scene: Scene
    context: Context
    _: KW_ONLY
    heights: Pair = -0.08, 0.08
    """In 1-D the classes − and + lie at these heights, so that neither hides the other."""
    moved: Floats | None = None
    """The points lie at these (n, 2) places in place of their own, as in a feature space. NaN leaves one out."""
    hollow: Mask | None = None
    """These are drawn hollow. By default they are those that are set aside."""
    own_colours: bool = False
    """Every class has its own colour and shape, and in 1-D its own height, in place of those of its side."""
    among: Pairing | None = None
    """With `own_colours`, the classes that are not in this pairing are faint."""
    largest: float = 5.0
    """The radius is at most this."""
    named: bool = True
    """The legend names the classes. It always does in a figure of this pane alone."""
    painted: bool = True
    """Unset for a pane that paints the points among its other marks."""
    editable: bool = True
    """The tools work here."""
    handle: Handle | None = None
    """A drag of a point does this in place of the usual. The pointer's `index` is the point's row."""
    facts: Callable[[int], Facts] | None = None
    """It gives the lines on the card of the point in a row."""

    @cached_property
    def places(self) -> Floats:
        """Return where all the points are drawn."""
        return self._own_places(self.scene) if self.moved is None else self.moved

    @cached_property
    def active(self) -> Floats:
        """Return where the points that take part are drawn, in the order of every result."""
        rows = self.scene.points.rows
        return self.places if len(rows) == len(self.places) else self.places.take(rows, axis=0)

    @cached_property
    def newest(self) -> Floats:
        """Return the places of the newest scene's points, which is where the mouse finds them."""
        scene = self.context.scene
        if scene.dimension == self.scene.dimension:
            if scene.points is self.scene.points or (self.moved is not None and len(self.moved) == len(scene.points)):
                return self.places
            if self.moved is None:
                return self._own_places(scene)
        return np.full((len(scene.points), 2), np.nan)

    @property
    def radius(self) -> float:
        return self.context.point_scale * min(self.largest, roles.point_radius(len(self.scene.points)))

    @property
    def crowded(self) -> bool:
        return roles.point_radius(len(self.scene.points)) <= 3

    def with_lines(self, lines: Sequence[Mark]) -> list[Mark]:
        """Order this mark and some lines: those lie under a few points, and over a crowd, which would hide them."""
        if len(self.scene.points) <= _FEW_POINTS:
            return [*lines, self]
        return [self, *_casings(lines), *lines] if self.crowded else [self, *lines]

    def mistakes(self, which: Indices | Mask) -> Dots:
        """Ring these of the points that take part as mistakes."""
        places = self._picked(which)
        return Dots(places, roles.among(roles.wrong_ring(self.radius), len(places)), name="mistake")

    def support_vectors(self, which: Indices | Mask) -> Dots:
        """Ring these of the points that take part as a trained SVM's support vectors."""
        places = self._picked(which)
        return Dots(places, roles.among(roles.support(self.radius + 3), len(places)), name="support vector")

    def on_widest_margin(self, which: Indices | Mask) -> Dots:
        """Ring these of the points that take part as the widest line's support vectors."""
        places = self._picked(which)
        return Dots(places, roles.among(roles.support_ring(self.radius + 3), len(places)), name="support vector")

    def selection_band(self, hint: str) -> Mark:
        """Let a drag on the ground select points, in a pane where they are not `editable`."""
        band = Handle("band", hint, "arrow", lambda at: tools.RubberBand(at, self.newest, self.context.selection))
        return anywhere(band._replace(priority=Priority.GROUND, stops="none"))

    @property
    def keys(self) -> list[Key]:
        """Return the legend's entries for the classes."""
        scene = self.scene
        if not (self.named or self.context.alone):
            return []
        if self.own_colours:
            keys = [Key(roles.own_point(number), name) for number, name in enumerate(scene.class_names)]
        else:
            keys = self._side_keys()
        if scene.points.set_aside.any():
            keys.append(Key(roles.point(1, aside=True), "set aside"))
        return keys

    def _side_keys(self) -> list[Key]:
        scene = self.scene
        # The tools speak of + and −, so classes with names of their own say which they are.
        negative, positive = scene.side_names
        plain = negative in ("−1", "-1") and positive in ("+1", "1")
        signs = {1: "", -1: ""} if plain else {1: " (+)", -1: " (−)"}
        keys = [Key(roles.point(label), scene.class_name(label) + sign) for label, sign in signs.items()]
        others = [number for number in range(len(scene.class_names)) if number not in scene.points.pairing]
        if scene.points.others.any():
            name = scene.class_names[others[0]] if len(others) == 1 else "other classes"
            keys.append(Key(roles.faint_point(others[0]), f"{name} (left out)"))
        return keys

    def row_at(self, pointer: Pointer) -> int | None:
        """Return the row of the point that the pointer hovers over. A spray or a brush hovers over none."""
        if self.context.tool in _SPRAYS or self.context.tool in _BRUSHES:
            return None
        distance, row = Dots(self.newest, roles.NO_MARKER).nearest(pointer.mapping, pointer.pixel)
        return row if distance <= self._reach else None

    def title(self, row: int, mapping: Mapping) -> str:
        """Name the point in a row of the newest scene, with the digits that suit what is in view."""
        scene, extents = self.context.scene, (mapping.pixel_size * mapping.width).tolist()
        place = ", ".join(map(coordinate_text, scene.points.places[row, : scene.dimension], extents, scene.units))
        return f"Point {row + 1} at ({place}), class {scene.class_of(row)}"

    @property
    def point_handle(self) -> Handle | None:
        """Return the handle by which a point is dragged, if one can be."""
        handle, selection = self.handle, self.context.selection
        if handle is None and self.editable:
            hint = "Drag to move this point. Right-click to flip its class, set it aside or delete it."
            handle = Handle("point", hint, "finger", lambda at: tools.MovePoints(at, selection), _LOCKS)
        priority = Priority.CROWD if self.crowded else Priority.POINT
        return handle and handle._replace(priority=priority, reach=self._reach, stops="none")

    def parts(self, mapping: Mapping) -> Iterator[Mark]:
        yield from self._dots(mapping)
        if self.context.on_screen and self.context.scene.dimension == self.scene.dimension:
            yield from self._highlights(mapping)
            if self.context.pressed and self.context.tool is Tool.SELECT:
                return  # nothing else can be grabbed before the release
            yield Dots(self.newest, roles.NO_MARKER, handle=self.point_handle, screen_only=True)
            if self.editable:
                yield from self._tool()

    @property
    def _reach(self) -> float:
        return min(REACH, self.radius + 3)

    def _picked(self, which: Indices | Mask) -> Floats:
        """Do what `active[which]` does, several times as fast."""
        return self.active.compress(which, axis=0) if which.dtype == bool else self.active.take(which, axis=0)

    def _own_places(self, scene: Scene) -> Floats:
        points = scene.points
        if scene.dimension == 2:
            return points.places
        low, high = self.heights
        if self.own_colours:
            heights = np.linspace(low, high, len(scene.class_names))[points.classes]
        else:
            heights = np.where(points.others, (low + high) / 2, np.where(points.labels > 0, high, low))
        return np.column_stack([points.places[:, 0], heights])

    def _dots(self, mapping: Mapping) -> Iterator[Mark]:
        """A few points that are being dragged are a mark of their own, so that the others need no painting."""
        still, selection = self.places, self.context.selection
        kinds, markers = looks(self.scene, self.radius, self.hollow, self.own_colours, self.among)
        if self.context.pressed and 0 < len(selection) <= _FEW_DRAGGED and selection.max() < len(still):
            dragged = selection[mapping.box.holds(still[selection])].tolist()
            still = still.copy()
            still[dragged] = np.nan
        else:
            dragged = []
        yield fitted(_points_and_piles if self.painted else piles, still, kinds, markers, self.radius)
        if self.painted:
            yield from (Dots(self.places[row], markers[kinds[row]]) for row in dragged)

    def _highlights(self, mapping: Mapping) -> Iterator[Mark]:
        context, row = self.context, self.context.hovered
        if len(context.selection):
            square = Marker("square", self.radius + 5, roles.INK, roles.SELECTED, opacity=0.25)
            yield Dots(self.newest[context.selection], square, screen_only=True)
        if row is not None:
            halo = Marker("circle", self.radius + 7, None, roles.INK, opacity=0.22)
            yield Dots(self.newest[row], halo, screen_only=True)
            if context.hovering() and context.scene.points is self.scene.points:
                facts = self.facts(row) if self.facts and not (context.concealed or context.withheld) else ()
                yield Card(self.newest[row], self.title(row, mapping), [*self._pile(row), *facts], screen_only=True)

    def _pile(self, row: int) -> Facts:
        """Count, class by class, the points that are drawn where this one is, unless it is alone."""
        classes = self.scene.points.classes[(self.newest == self.newest[row]).all(axis=1)]
        if len(classes) < 2:
            return []
        counts = zip(self.scene.class_names, np.bincount(classes).tolist(), strict=False)
        return [(f"here, of class {as_name(name, 30)}", counted(count, "point")) for name, count in counts if count]

    def _tool(self) -> Iterator[Mark]:
        tool, pointer, selection = self.context.tool, self.context.pointer, self.context.selection
        if tool is Tool.SELECT:
            hint = "Drag to select points. Scroll to zoom, and drag with the right button to pan."
            handle = Handle("band", hint, "arrow", lambda at: tools.RubberBand(at, self.newest, selection))
            yield anywhere(handle._replace(priority=Priority.GROUND, stops="none"))
        elif tool in _ADDS:
            # Lines and points stay draggable while adding, so that a student need not go back to Select.
            handle = Handle("add", "", "cross", lambda at: tools.Add(at, _ADDS[tool]), _LOCKS, Priority.GROUND)
            yield anywhere(handle._replace(stops="none", takes_clicks=True))
        elif tool is not Tool.PAN:
            if tool in _SPRAYS:
                handle = Handle("spray", "", "cross", lambda at: tools.Spray(at, _SPRAYS[tool]))
            else:
                handle = Handle("brush", "", "cross", lambda at: tools.Brush(at, self.newest, *_BRUSHES[tool]))
            yield anywhere(handle._replace(locks=_LOCKS, priority=Priority.TOOL, stops="none"))
            if pointer is not None:
                radius = tools.SPRAY_RADIUS if tool in _SPRAYS else tools.BRUSH_RADIUS
                yield Dots(pointer.pixel, roles.ring(radius, roles.MUTED, 1), in_pixels=True, screen_only=True)


def looks(
    scene: Scene, radius: float, hollow: Mask | None = None, own_colours: bool = False, among: Pairing | None = None
) -> tuple[Indices, tuple[Marker, ...]]:
    """Return each point's kind, and the marker of each kind. Faint ones come first, then hollow ones, then solid."""
    points, count = scene.points, len(scene.class_names)
    markers = _markers(count, radius, own_colours)
    if hollow is None and not own_colours and len(points.rows) == len(points):  # the usual case, made quick
        return count + 2 + (points.labels > 0), markers
    hollow = points.set_aside if hollow is None else hollow
    if own_colours:
        kinds, faint = (2 - hollow) * count + points.classes, among is not None and ~among.members(points.classes)
    else:
        kinds, faint = count + 2 * ~hollow + (points.labels > 0), points.others
    return np.where(faint, points.classes, kinds), markers


@lru_cache(maxsize=32)
def _markers(classes: int, radius: float, own_colours: bool) -> tuple[Marker, ...]:
    faint = [roles.faint_point(number, radius) for number in range(classes)]
    if own_colours:
        return *faint, *(roles.own_point(number, radius, aside) for aside in (True, False) for number in range(classes))
    return *faint, *(roles.point(label, radius, aside) for aside in (True, False) for label in (-1, 1))


def _points_and_piles(
    mapping: Mapping, places: Floats, kinds: Indices, markers: Sequence[Marker], radius: float
) -> Iterator[Mark]:
    """Make the dots of points, given their `looks`."""
    pixels = mapping.pixels(places)
    # Thinned across the classes, or the one that is painted last would cover the other.
    shown = mapping.thinned(pixels, radius)
    seen, seen_kinds = pixels.take(shown, axis=0), kinds[shown]
    for kind in np.flatnonzero(np.bincount(seen_kinds)).tolist():
        yield Dots(seen.compress(seen_kinds == kind, axis=0), markers[kind], in_pixels=True)
    if len(strays := np.flatnonzero(~mapping.holds(pixels) & ~np.isnan(pixels[:, 0]))):
        yield from _strays(mapping, pixels[strays], kinds[strays], markers)
    yield from piles(mapping, places, kinds, markers, radius)


def _strays(mapping: Mapping, pixels: Floats, kinds: Indices, markers: Sequence[Marker]) -> Iterator[Mark]:
    """Point from the edge towards the points that are out of view, and count them."""
    yield Label((np.inf, np.inf), f"{counted(len(pixels), 'point')} out of view", anchor=(1, 0), offset=(-10, 10))
    every = 1 + len(pixels) // 2000
    pixels, kinds = pixels[::every], kinds[::every]
    tips = pixels.clip(1, mapping.size - 1)
    for index in np.unique(tips // 12, axis=0, return_index=True)[1]:
        out = np.sign(pixels[index] - tips[index])
        marker = markers[kinds[index]]
        ink = marker.edge if marker.fill == roles.PAPER else marker.fill
        yield arrowhead(tips[index], out / np.linalg.norm(out), 8, 5, ink or roles.INK)


def _casings(lines: Sequence[Mark]) -> Iterator[Mark]:
    """Make a strip of paper to lie under each bold, unbroken line."""
    for line in lines:
        if (
            isinstance(line, Line | Curves)
            and line.style.width > _BOLD
            and not line.style.dashes
            and line.style.opacity
        ):
            casing = Stroke(
                roles.PAPER, line.style.width + _CASING, opacity=0.85, layers=line.style.layers, smooth=False
            )
            yield replace(line, style=casing, name="", handle=None)
