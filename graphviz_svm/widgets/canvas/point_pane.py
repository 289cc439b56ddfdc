"""A point pane shows the scene's points under the shared camera, and the tools work in it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal

from graphviz_svm.model.arrays import Floats, Indices
from graphviz_svm.model.box import Box
from graphviz_svm.runtime.frame import F
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene import controls, edits
from graphviz_svm.scene.numbers import counted, digits_for, show
from graphviz_svm.scene.scene import Points, Scene
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas import markers, tools
from graphviz_svm.widgets.canvas.axis import label_width
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Gesture, Handle, Pan
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH, Pane
from graphviz_svm.widgets.workspace import Tool, Workspace

NOWHERE = -1e8
"""A point that has no place in a pane is at this pixel, which is beyond all that a mapping gives."""

_Cursor = Qt.CursorShape
_LABELS = {Tool.ADD_POSITIVE: 1, Tool.ADD_NEGATIVE: -1, Tool.SPRAY_POSITIVE: 1, Tool.SPRAY_NEGATIVE: -1}
_FEW_HELD = 50
_LOCKS = (controls.POINTS,)
_SPRAYS, _BRUSHES = (Tool.SPRAY_POSITIVE, Tool.SPRAY_NEGATIVE), (Tool.ERASE, Tool.FLIP)


class PointPane(Pane[F]):
    menu_requested = Signal(QPoint)

    SKETCHED = True
    HEIGHTS_1D = -1.0, 1.0
    """This is the range of the upright coordinate in 1-D, where it is the pane's own."""

    def __init__(self, workspace: Workspace, title: str, first: F) -> None:
        self._pixels: tuple[Points, Mapping, Floats] | None = None
        super().__init__(workspace, title, first)
        workspace.camera_changed.connect(self.lay_out)
        workspace.marks_changed.connect(self.redraw_over)
        workspace.tool_changed.connect(self.plot.picture.redraw)

    # For subclasses

    def heights_1d(self, labels: Floats) -> Floats:
        """The classes sit on either side of the number line, so that neither hides the other."""
        return 0.08 * labels

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        """Return the pane's own handle here. It is asked first for those that win over a point, then for the others."""
        return None

    def facts(self, row: int) -> list[tuple[str, str]]:
        """Return what the card of a hovered point lists."""
        return []

    def card_pixel(self, point: Floats) -> Floats:
        """Return the pixel that the card of a hovered point stands beside."""
        return point

    # The view

    @property
    def viewport(self) -> Viewport:
        return self.mapping.viewport

    def choose_mapping(self, width: float, height: float) -> Mapping:
        camera = self.workspace.camera
        if self.scene.dimension == 2:
            return Mapping.with_equal_aspect(camera, width, height)
        return Mapping(camera._replace(bottom=self.HEIGHTS_1D[0], top=self.HEIGHTS_1D[1]), width, height)

    def left_axis(self) -> tuple[int, bool]:
        # From the camera, not from this pane's range, so that all panes line up.
        box = Mapping.with_equal_aspect(self.workspace.camera, 2, 1).box
        return (max(20, label_width(box.bottom, box.top)), True) if self.scene.dimension == 2 else (20, False)

    def pan(self, across: float, down: float) -> None:
        step = np.array([-across, down if self.scene.dimension == 2 else 0]) * self.mapping.unit
        self.workspace.look_at(Box.around(self.workspace.camera.corners + step))

    def zoom(self, factor: float, pointer: Pointer) -> None:
        self.workspace.zoom(factor, pointer.place[: self.scene.dimension])

    def point_pixels(self, scene: Scene) -> Floats:
        points = scene.points
        if scene.dimension == 1:
            return self.mapping.pixels(np.column_stack([points.places[:, 0], self.heights_1d(points.labels)]))
        if self._pixels is None or self._pixels[0] is not points or self._pixels[1] != self.mapping:
            self._pixels = points, self.mapping, self.mapping.pixels(points.places)
            self._pixels[2].flags.writeable = False
        return self._pixels[2]

    def coordinates(self, places: Floats) -> Floats:
        """Return the scene's coordinates for (..., 2) places of this pane, on the grid if snapping is on."""
        kept = places[..., : self.workspace.scene.dimension]
        return self.mapping.snapped(kept) if self.workspace.snap else kept

    # Drawing

    @property
    def radius(self) -> float:
        return markers.point_radius(len(self.scene.points))

    @property
    def crowded(self) -> bool:
        return self.radius <= 3

    @property
    def shown_points(self) -> Points:
        """Return the scene's points, perhaps with more of them hollow."""
        return self.scene.points

    def draw_points(self, easel: Easel) -> None:
        points, everywhere, radius = self.shown_points, self.point_pixels(self.scene), self.radius
        kinds, still, held = points.labels * (1 + points.aside), everywhere, self._held(everywhere)
        if len(held):  # they are drawn on their own, so that the picture of all the others can be kept
            still = everywhere.copy()
            still[held] = NOWHERE

        def draw(easel: Easel, rows: Indices) -> None:
            pixels, own = everywhere.take(rows, axis=0), kinds[rows]
            for kind in (-2, 2, -1, 1):
                if len(chosen := pixels.compress(own == kind, axis=0)):
                    easel.markers(chosen, markers.point(1 if kind > 0 else -1, radius, abs(kind) == 2))

        def draw_still(easel: Easel) -> None:
            # Thinned across the classes, or the one that is drawn last would cover the other.
            draw(easel, easel.showing(still, radius))
            self._draw_strays(easel, still)

        easel.keep("points", (radius, kinds.tobytes(), still.tobytes()), draw_still)
        if len(held):
            draw(easel, held)

    def _held(self, pixels: Floats) -> Indices:
        """Return the few selected points in view, while a drag may be moving them."""
        rows = self.workspace.selection
        if not (self.frame.request.quick and 0 < len(rows) <= _FEW_HELD and rows.max() < len(pixels)):
            return rows[:0]
        return rows[((pixels[rows] >= 0) & (pixels[rows] <= self.mapping[1:])).all(axis=1)]

    def _draw_strays(self, easel: Easel, pixels: Floats) -> None:
        """Point from the edge towards the points that are out of view, and count them."""
        size, (xs, ys) = np.array(self.mapping[1:]), pixels.T
        strays = np.flatnonzero(((xs < 0) | (xs > size[0]) | (ys < 0) | (ys > size[1])) & (xs != NOWHERE))
        if len(strays):
            some = strays[:: 1 + len(strays) // 2000]
            tips = pixels[some].clip(1, size - 1)
            for index in np.unique(tips // 12, axis=0, return_index=True)[1]:
                out = np.sign(pixels[some[index]] - tips[index])
                colour = theme.CLASS_INK[int(self.scene.points.labels[some[index]])]
                easel.arrowhead(tips[index], out / np.linalg.norm(out), 8, 5, colour)
            easel.label((size[0] - 10, 10), f"{counted(len(strays), 'point')} out of view", anchor=(1, 0))

    def active_pixels(self) -> Floats:
        """Return the pixels of the points that take part, in the order of every result."""
        pixels, rows = self.point_pixels(self.scene), self.scene.points.rows
        return pixels if len(rows) == len(pixels) else pixels.take(rows, axis=0)

    def draw_axis_names(self, easel: Easel) -> None:
        names = self.scene.axis_symbols[: self.scene.dimension]
        for corner, name in zip(((self.mapping.width, self.mapping.height), (0, 0)), names, strict=False):
            easel.label(corner, name)

    def class_keys(self) -> list[Key]:
        # The tools speak of + and −, so classes with names of their own say which they are.
        negative, positive = self.scene.class_names
        plain = negative in ("−1", "-1") and positive in ("+1", "1")
        signs = {1: "", -1: ""} if plain else {1: " (+)", -1: " (−)"}
        keys = [Key(markers.point(label), self.scene.class_name(label) + sign) for label, sign in signs.items()]
        return keys + [Key(markers.point(1, aside=True), "set aside")] * bool(self.scene.points.aside.any())

    def draw_over(self, easel: Easel) -> None:
        workspace, scene = self.workspace, self.workspace.scene
        if scene.dimension != self.scene.dimension:
            return
        row = workspace.hovered
        if len(workspace.selection) or row is not None:
            pixels = self.point_pixels(scene)
            easel.markers(
                pixels[workspace.selection], Marker("square", self.radius + 5, theme.INK, theme.SELECTED, opacity=0.25)
            )
            if row is not None:
                easel.markers(pixels[row], Marker("circle", self.radius + 7, None, theme.INK, opacity=0.22))
                if self.pointer is not None and self.gesture is None and scene.points is self.scene.points:
                    facts = [] if workspace.question_open else self.facts(row)
                    easel.card(self.card_pixel(pixels[row]), self.point_title(row, scene), facts)
        if self.pointer is not None and workspace.tool in _SPRAYS + _BRUSHES:
            radius = tools.SPRAY_RADIUS if workspace.tool in _SPRAYS else tools.BRUSH_RADIUS
            easel.markers(self.pointer.pixel, markers.ring(radius, theme.MUTED, 1))

    def point_title(self, row: int, scene: Scene) -> str:
        extent = self.mapping.box.width
        place = ", ".join(show(v, digits_for(v, extent), extent) for v in scene.points.places[row, : scene.dimension])
        return f"Point {row + 1} at ({place}), class {scene.class_name(scene.points.labels[row])}"

    # The mouse

    def point_at(self, pointer: Pointer) -> int | None:
        scene = self.workspace.scene
        if not len(scene.points) or scene.dimension != self.scene.dimension:
            return None
        distances = np.hypot(*(self.point_pixels(scene) - pointer.pixel).T)
        nearest = int(distances.argmin())
        return nearest if distances[nearest] <= min(REACH, self.radius + 3) else None

    def hovered(self) -> None:
        pointing = self.pointer is not None and self.workspace.tool not in _SPRAYS + _BRUSHES
        row = self.key_pointer.row if self.key_pointer.shown else None  # another may lie on it
        self.workspace.hover(self.point_at(self.pointer) if self.pointer and pointing and row is None else row)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        tool = self.workspace.tool
        if tool is Tool.PAN:
            return Handle("pan", "", _Cursor.OpenHandCursor, lambda at: Pan(at, self.pan), stops="none")
        if tool in _SPRAYS:
            return Handle("spray", "", _Cursor.CrossCursor, lambda at: tools.Spray(self, at, _LABELS[tool]), _LOCKS)
        if tool in _BRUSHES:
            text, edit = ("Erase", edits.remove_points) if tool is Tool.ERASE else ("Flip class", edits.flip_points)
            return Handle("brush", "", _Cursor.CrossCursor, lambda at: tools.Brush(self, at, text, edit), _LOCKS)
        grabbed = self._grabbable(pointer)
        if tool is Tool.SELECT:
            return grabbed or Handle(
                "band",
                "Drag to select points. Scroll to zoom, and drag with the right button to pan.",
                _Cursor.ArrowCursor,
                lambda at: tools.RubberBand(self, at),
            )

        def add(at: Pointer) -> Gesture:
            return tools.Add(self, at, _LABELS[tool])

        if grabbed is None:
            return Handle("add", "", _Cursor.CrossCursor, add, _LOCKS)
        # Lines and points stay draggable while adding, so that a student need not go back to Select.
        start: Callable[[Pointer], Gesture] = grabbed.start
        return grabbed._replace(start=lambda at: tools.ClickInstead(start(at), lambda: add(at)))

    def fixture_at(self, pointer: Pointer) -> Handle | None:
        if self.workspace.scene.dimension != self.scene.dimension:
            return None
        return self.own_handle(pointer, True) or self.own_handle(pointer, False)

    def _grabbable(self, pointer: Pointer) -> Handle | None:
        if self.workspace.scene.dimension != self.scene.dimension:
            return None
        # In a dense cloud there is a point everywhere, and a line must still be within reach.
        if handle := self.own_handle(pointer, True) or (self.own_handle(pointer, False) if self.crowded else None):
            return handle
        if (row := self.point_at(pointer)) is not None:
            return self.point_handle(row)
        return self.own_handle(pointer, False)

    def point_handle(self, row: int) -> Handle:
        hint = "Drag to move this point. Right-click to flip its class, set it aside or delete it."
        return Handle("point", hint, _Cursor.PointingHandCursor, lambda at: tools.MovePoints(self, at, row), _LOCKS)

    def open_menu(self, pointer: Pointer) -> None:
        row = self.point_at(pointer)
        if row is not None and row not in self.workspace.selection:
            self.workspace.select([row])
        spot = self.plot.spot(pointer.pixel)
        self.menu_requested.emit(self.plot.mapToGlobal(spot))
