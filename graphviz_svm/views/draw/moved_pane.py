"""The second pane shows the plane and the points, moved until the curve is the widest line."""

import math

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Tool
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.draw import sentences
from graphviz_svm.views.draw.base import PlanePane
from graphviz_svm.views.draw.job import grown
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.morph import MorphControl
from graphviz_svm.widgets.canvas.scene_pane import draw_match
from graphviz_svm.widgets.canvas.tools import RubberBand

MARGIN = theme.tint(roles.PAPER, 0.4)
_PLAY_MS = 5000
_PHASES = {
    "unfold": "Tucking the overhangs in, one vertex at a time…",
    "shear": "Sliding the ground until the curve lies flat…",
    "open": "Stretching the strip beside it, to open a margin…",
    "turn": "The rubber sheet turns it onto the widest line…",
}


class MovedPane(PlanePane):
    def set_up(self) -> None:
        self.morph = MorphControl(self, _PLAY_MS)
        self.morph.animation.stateChanged.connect(self.plot.picture.redraw)
        self.morph.slider.sliderReleased.connect(self.plot.picture.redraw)

    # The view

    def choose_mapping(self, width: float, height: float) -> Mapping:
        mapping = super().choose_mapping(width, height)
        return mapping._replace(box=grown(mapping.box, self.frame.zoom_out))

    @property
    def viewport(self) -> Viewport:
        """It is taken before a frame zooms it out, so that a request never depends on an earlier answer."""
        return super().choose_mapping(self.mapping.width, self.mapping.height).viewport

    def point_pixels(self, scene: Scene) -> Floats:
        places = self.frame.places
        if places is None or len(places) != len(scene.points) or scene.dimension == 1:
            return super().point_pixels(scene)
        return self.mapping.pixels(places)

    # Words

    def describe(self) -> None:
        frame, stage = self.frame, self.frame.stage
        self.lay_out()
        self.morph.set_enabled(stage is not None)
        keys = []
        if stage is None:
            self.caption.say("It pulls the ground until your curve is the widest line.", roles.MUTED)
        else:
            name = sentences.curve_name(frame)
            keys = [Key(roles.YOUR_LINE, name)]
            if stage.phase == "turn":
                keys += [Key(roles.WIDEST, "widest line"), Key(roles.WIDEST_MARGIN, "margin")]
                keys += [Key(roles.support_ring(5), "support vector")]
            if stage.share == 1:
                subject = "the zigzag" if frame.boundary and frame.boundary.example else name
                self.caption.say(self.answer("Yes", f"Now {subject} is straight, and it is the widest line."))
            else:
                self.caption.say(_PHASES[stage.phase] if stage.share else "Nothing has moved yet. Press Play.")
        self.plot.set_legend(keys)
        self.tell(sentences.about_straightening(frame))

    def facts(self, row: int) -> list[tuple[str, str]]:
        if self.frame.places is None:
            return []
        extent = self.mapping.box.width
        return [("moved by", show(math.dist(self.frame.places[row], self.scene.points.places[row]), 3, extent))]

    # Drawing

    def draw(self, easel: Easel) -> None:
        stage, ground, mapping = self.frame.stage, self.frame.ground, easel.mapping
        if stage is None or ground is None:
            self.draw_ground(easel, None)
            self.draw_points(easel)
            return
        self.draw_territories(easel, ground.left_hand, ground.checks)
        arrived, line = stage.phase == "turn", stage.line
        edges = line.shifted(-stage.margin), line.shifted(stage.margin)
        if arrived:
            easel.fill([mapping.side(*edges)], MARGIN)
        if stage.share == 1:
            easel.line(line, roles.YOUR_LINE)
        else:
            self.draw_curve(easel, ground.left_hand, self.curve_stroke)
        if arrived:
            easel.line(line, roles.WIDEST)
            for edge in edges:
                easel.line(edge, roles.WIDEST_MARGIN)
            self._draw_ruler(easel)
        self.draw_points(easel)
        if arrived:
            easel.markers(self.active_pixels()[stage.limiting], roles.support_ring(self.radius + 3))

    def _draw_ruler(self, easel: Easel) -> None:
        """Draw a ruler from the line to a support vector."""
        if not easel.shows(layers.MARGINS):
            return
        stage = self.frame.stage
        assert stage is not None
        point = stage.moved[stage.limiting.argmax()]
        ends = easel.mapping.pixels(np.array([point, stage.line.nearest_to(point).place]))
        easel.path(ends, Stroke(roles.INK, 1.4))
        if easel.mapping.box.holds(point[None])[0]:
            easel.label(ends.mean(axis=0), f"margin {show(stage.margin)}", roles.INK, bold=True)

    def draw_over(self, easel: Easel) -> None:
        if self.match is not None:
            draw_match(easel, self.match[1])
        super().draw_over(easel)

    # The mouse

    def handle_at(self, pointer: Pointer) -> Handle | None:
        if self.workspace.tool is Tool.PAN:
            return super().handle_at(pointer)
        hint = "Drag to select points. They and the curve are edited in the other pane."
        return Handle("band", hint, Qt.CursorShape.ArrowCursor, lambda at: RubberBand(self, at))
