"""These panes rescale one axis, and draw the widest line of each space in both."""

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Tool
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.sheet.ground import grid_lines, stripes
from graphviz_svm.pictures.sentences import line_word, percent
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import digits_for, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.map.job import Frame
from graphviz_svm.views.map.settings import FACTOR, factors_of, rescaled_axis
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.axis import label_width
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.scene_pane import CHECKER, GRID, ScenePane, bars
from graphviz_svm.widgets.canvas.tools import RubberBand
from graphviz_svm.widgets.separators.pane import (
    add_bring_back_button,
    conflict_keys,
    conflict_ring,
    inseparable,
    no_separator,
    obstacle,
)

RESCALED_INK = roles.ACCENT
_RESCALED = Stroke(RESCALED_INK, 2.4).on(layers.WIDEST_LINE)
_RESCALED_MARGIN = Stroke(RESCALED_INK, 1.0, (2, 3)).on(layers.WIDEST_LINE, layers.MARGINS)
_VEIL = theme.tint(roles.PAPER, 0.35)  # over the checks, which would outshout the two lines
_CELLS = 2  # of the usual grid to a check in 2-D, so that the checks stay large when the rescaled pane draws back
_KEYS = [Key(roles.WIDEST, "widest in original units"), Key(_RESCALED, "widest in new units")]


def _draw_margins(easel: Easel, line: Hyperplane, margin: float, stroke: Stroke) -> None:
    edges = line.shifted(-margin), line.shifted(margin)
    easel.fill([easel.mapping.side(*edges)], theme.colour(roles.PAPER, 0.6))
    for edge in edges:
        easel.line(edge, stroke)


def _name_threshold(easel: Easel, line: Hyperplane) -> None:
    x, extent = float(line.place[0]), easel.mapping.box.width
    text = f"both at {show(x, digits_for(x, extent), extent)}"
    easel.label(easel.mapping.pixel(x, 0.6), text, RESCALED_INK, bold=True)


def _subject(frame: Frame) -> tuple[object, ...]:
    """Return all that the two pictures depend on. Neither the user's line nor the penalty is part of it."""
    scene = frame.scene
    return (
        id(frame.rescaled),
        frame.separating and id(frame.separating.conflict),
        id(scene.points),
        scene.dimension,
        scene.axis_symbols,
        *factors_of(scene),
    )


class OriginalPane(ScenePane[Frame]):
    def set_up(self) -> None:
        self.bring_back_button = add_bring_back_button(self)

    def looks_different(self, before: Frame) -> bool:
        return _subject(before) != _subject(self.frame)

    def describe(self) -> None:
        rescaled = self.frame.rescaled
        if inseparable(self.frame.separating):
            self.caption.say(f"{no_separator(self.frame.separating)} Move some points, or set them aside.", roles.MUTED)
        elif rescaled is None:
            self.caption.say(f"The widest {line_word(self.scene)} before and after rescaling one axis.", roles.MUTED)
        elif self.scene.dimension == 1:
            self.caption.say("Not in 1-D: the middle of the gap stays its middle. Try 2-D.")
        elif FACTOR.of(self.scene) == 1:
            self.caption.say("At a factor of 1 the units are the same. Move the slider.")
        elif rescaled.same:
            self.caption.say("Not this time. Try another factor, or move a point.")
        else:
            turn = show(rescaled.turn, 2)
            self.caption.say(self.answer("Yes", f"The change of units turns the widest line by {turn}°."))
        keys = [*_KEYS, Key(roles.WIDEST_MARGIN, "margin")] if rescaled else conflict_keys(self.frame.separating)
        self.plot.set_legend(self.class_keys() + keys)
        self.bring_back_button.setVisible(bool(self.scene.points.aside.any()))

    def draw(self, easel: Easel) -> None:
        rescaled = self.frame.rescaled
        checks = stripes(easel.mapping.box, _CELLS * easel.mapping.cell) if self.scene.dimension == 2 else None
        self.draw_ground(easel, rescaled.family.widest if rescaled else None, checks)
        easel.wash(_VEIL)
        if rescaled:
            _draw_margins(easel, rescaled.family.widest, rescaled.family.margin, roles.WIDEST_MARGIN)
            easel.line(rescaled.back, _RESCALED)
            easel.line(rescaled.family.widest, roles.WIDEST)
            if self.scene.dimension == 1:
                _name_threshold(easel, rescaled.back)
        self.draw_axis_names(easel)
        if (found := self.frame.separating) and found.conflict:
            easel.markers(self.active_pixels()[found.conflict.points], conflict_ring(self.radius))
        self.draw_points(easel)


class RescaledPane(ScenePane[Frame]):
    """This shows the image of what the camera sees, at equal aspect, so that right angles and margins are true."""

    def looks_different(self, before: Frame) -> bool:
        return _subject(before) != _subject(self.frame)

    def describe(self) -> None:
        scene, rescaled = self.scene, self.frame.rescaled
        self.lay_out()
        self.title.say(f"In the new units: {self._axis_name(rescaled_axis(scene))}")
        self.tell(obstacle(self.frame, self.stopped, remedy=True))
        if inseparable(self.frame.separating):
            self.caption.say(f"No change of units lets a {line_word(scene)} separate them.", roles.MUTED)
        elif rescaled is None and self.frame.separating and self.frame.separating.family:
            text = f"The gap is too thin to find the widest {line_word(scene)}. Try a factor nearer to 1."
            self.caption.say(text, roles.WARNING)
        elif rescaled is None:
            self.caption.say("The same points in other units.", roles.MUTED)
        elif scene.dimension == 1:
            self.caption.say(f"The gap and the margin are both multiplied by {show(FACTOR.of(scene))}.")
        elif rescaled.same:
            self.caption.say("The old widest line is the widest here too.")
        else:
            kept = percent(rescaled.old_margin_there / rescaled.margin_there)
            self.caption.say(
                f"Here the blue line has the widest gap, or margin. The dashed one has {kept} of that.", RESCALED_INK
            )
        self.plot.set_legend([*_KEYS, Key(_RESCALED_MARGIN, "margin")] if rescaled else [])

    def _axis_name(self, axis: int) -> str:
        scene = self.scene
        name = scene.axis_symbols[axis]
        return f"{show(FACTOR.of(scene))} × {name}" if axis == rescaled_axis(scene) else name

    def choose_mapping(self, width: float, height: float) -> Mapping:
        camera, factors = self.workspace.camera, factors_of(self.scene)
        box = Box.around(camera.corners * factors)
        if self.scene.dimension == 2:
            return Mapping.with_equal_aspect(box, width, height)
        return Mapping(box.padded(max(0, camera.width - box.width) / 2, 0)._replace(bottom=-1, top=1), width, height)

    def left_axis(self) -> tuple[int, bool]:
        box = self.choose_mapping(2, 1).box
        return (max(20, label_width(box.bottom, box.top)), True) if self.scene.dimension == 2 else (20, False)

    def point_pixels(self, scene: Scene) -> Floats:
        places = scene.points.places * factors_of(scene)
        if scene.dimension == 1:
            places = np.c_[places[:, 0], self.heights_1d(scene.points.labels)]
        return self.mapping.pixels(places)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        return super().handle_at(pointer) if self.workspace.tool is Tool.PAN else self.point_handle(0)

    def point_handle(self, row: int) -> Handle:
        hint = "Drag to select points. They are edited in the original units."
        return Handle("band", hint, Qt.CursorShape.ArrowCursor, lambda at: RubberBand(self, at))

    def pan(self, across: float, down: float) -> None:
        scene = self.scene
        step = np.array([-across, down * (scene.dimension == 2)]) * self.mapping.unit / factors_of(scene)
        self.workspace.look_at(Box.around(self.workspace.camera.corners + step))

    def zoom(self, factor: float, pointer: Pointer) -> None:
        self.workspace.zoom(factor, (pointer.place / factors_of(self.scene))[: self.scene.dimension])

    def draw(self, easel: Easel) -> None:
        scene, rescaled, mapping = self.scene, self.frame.rescaled, easel.mapping
        self._draw_ground(easel, rescaled.there if rescaled else None)
        easel.wash(_VEIL)
        if rescaled:
            _draw_margins(easel, rescaled.there, rescaled.margin_there, _RESCALED_MARGIN)
            easel.line(rescaled.there, _RESCALED)
            easel.line(rescaled.old_there, roles.WIDEST)
            if scene.dimension == 1:
                _name_threshold(easel, rescaled.there)
        for axis, corner in enumerate([(mapping.width, mapping.height), (0, 0)][: scene.dimension]):
            easel.label(corner, self._axis_name(axis))
        self.draw_points(easel)

    def _draw_ground(self, easel: Easel, divide: Hyperplane | None) -> None:
        """Draw the original space's squares, rescaled with the points."""
        mapping, scene = easel.mapping, self.scene
        camera, factors = self.workspace.camera, factors_of(scene)
        easel.wash(theme.colour(roles.CLASS_GROUND[-1] if divide else roles.NO_GROUND))
        if divide:
            easel.fill([mapping.side(divide)], theme.colour(roles.CLASS_GROUND[1]))
        source = Box.around(mapping.box.corners / factors)
        if scene.dimension == 1:
            cell = max(Mapping(camera, mapping.width, mapping.height).cell, 3 * mapping.unit / factors[0])
            easel.fill(bars(mapping, factors[0] * grid_lines(source.left, source.right, cell), -1, 1), CHECKER)
        else:
            families = stripes(source, _CELLS * Mapping.with_equal_aspect(camera, mapping.width, mapping.height).cell)
            easel.curves([stripe for family in families for stripe in family * factors], GRID)
