"""Pane 1: the data, the user's line, and the widest line."""

import math

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted, digits_for, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.ui import theme
from graphviz_svm.ui.canvas import markers
from graphviz_svm.ui.canvas.easel import Easel, Key
from graphviz_svm.ui.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.ui.canvas.mapping import Pointer, distance_to_path
from graphviz_svm.ui.canvas.markers import Marker
from graphviz_svm.ui.canvas.pane import REACH
from graphviz_svm.ui.canvas.words import Message
from graphviz_svm.ui.explore import sentences
from graphviz_svm.ui.explore.base import ExplorePane
from graphviz_svm.ui.workspace import Workspace

_KNOB = Marker("circle", 6, theme.TEAL, theme.PAPER, 2.2)
_INSET = 16  # pixels between a knob and the edge of the plot


def wrong_ring(radius: float) -> Marker:
    return markers.ring(radius + 3, theme.WARNING, 2 if radius > 3 else 1)


class LinePane(ExplorePane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Your data and your line")
        self.parallel_button = self.add_button(
            "Make parallel", "Turn your line until it is parallel to the dashed one.", self.make_parallel
        )
        self.snap_button = self.add_button("Snap to widest", "Lay your line on the dashed one.", self.snap_to_reference)
        self.document.changed.connect(self.plot.overlay.redraw)

    def snap_to_reference(self) -> None:
        if reference := self._current_reference():
            self.document.edit("Snap line", lambda scene: edits.with_line(scene, reference.nearest_to(self._pivot())))

    def make_parallel(self) -> None:
        if reference := self._current_reference():
            line = Hyperplane(self._pivot(), reference.normal)
            self.document.edit("Make line parallel", lambda scene: edits.with_line(scene, line))

    def _current_reference(self) -> Hyperplane | None:
        lines, scene = self.frame.lines, self.workspace.scene
        current = self.scene.points is scene.points and self.scene.dimension == scene.dimension
        return lines.reference if lines and current else None

    # Words

    def describe(self) -> None:
        scene, lines = self.scene, self.frame.lines
        word = sentences.line_word(scene)
        soft = bool(lines and lines.soft_line and not lines.widest_line)
        self.title.say(f"Your data and your {word}")
        self.snap_button.setText("Snap to soft margin" if soft else "Snap to widest")
        self.parallel_button.setVisible(scene.dimension == 2)
        for button in (self.snap_button, self.parallel_button):
            button.setEnabled(bool(lines and lines.reference))

        keys, message = [*self.class_keys(), Key(theme.YOUR_LINE, f"your {word}")], None
        if lines is None:
            text = sentences.without_results(self.frame, self.stopped)
            self.caption.say(text if scene.count else "", theme.MUTED)
            message = None if scene.count else Message(text)
        elif lines.widest.status == "one_class":
            self.caption.say(sentences.one_class(scene))
        else:
            wrong = int(lines.wrong.sum())
            self.caption.say(*self._verdict(wrong))
            if lines.widest_line:
                keys += [Key(theme.WIDEST, "widest"), Key(theme.WIDEST_MARGIN, "its margin")]
            keys += [Key(theme.SOFT_LINE, "soft margin")] * soft
            keys += [Key(wrong_ring(4)._replace(radius=5), "wrong side") if wrong else Key(markers.ring(5), "limiting")]
        self.plot.set_legend(keys)
        self.tell(message)

    def _verdict(self, wrong: int) -> tuple[str, str]:
        lines, word = self.frame.lines, sentences.line_word(self.scene)
        assert lines is not None
        if lines.widest_line and not wrong:
            if lines.kept > 1 - 1e-9:
                return f"Your {word} is the widest one: it keeps 100 % of the margin.", theme.TEAL
            return f"Your {word} keeps {sentences.percent(lines.kept)} of the widest margin.", theme.TEAL
        if lines.widest_line:
            return f"Your {word} misclassifies {counted(wrong, 'point')}. Drag it into the gap.", theme.WARNING
        if lines.soft_line is None:
            return f"No {word} helps here: the best has w = 0. Try the RBF or polynomial kernel.", theme.INK
        soft_wrong = np.count_nonzero(lines.soft.problem.y * lines.soft.values <= 0)
        return f"No {word} separates these. Yours gets {wrong:,} wrong, the soft margin {soft_wrong:,}.", theme.INK

    # Drawing

    def draw(self, easel: Easel) -> None:
        lines, scene = self.frame.lines, self.scene
        two_classes = lines is not None and lines.widest.status != "one_class"
        self.draw_ground(easel, lines.yours if lines and two_classes else None)
        if scene.dimension == 1:
            easel.level(0, theme.HAIRLINE)
        if lines and lines.sheet:
            edges = [lines.yours.shifted(side * lines.margin) for side in (-1, 1)]
            easel.fill([self.mapping.side(*edges)], theme.colour(theme.PAPER, 0.4))
            for edge in edges:
                easel.line(edge, theme.YOUR_MARGIN)
        elif lines and lines.soft_line and not lines.widest_line:
            easel.line(lines.soft_line, theme.SOFT_LINE)
        easel.line(scene.hyperplane, theme.YOUR_LINE)
        self.draw_widest(easel)
        self.draw_axis_names(easel)
        self.draw_points(easel)
        if lines and two_classes:
            pixels = self.active_pixels()
            if lines.widest_line:
                easel.markers(pixels[lines.limiting & ~lines.wrong], markers.ring(self.radius + 3))
            if lines.sheet:
                nearest = lines.margins <= lines.margin * (1 + 1e-9)
                easel.markers(pixels[nearest], markers.ring(self.radius + 5.5, theme.TEAL))
            easel.markers(pixels[lines.wrong], wrong_ring(self.radius))

    def draw_over(self, easel: Easel) -> None:
        scene = self.workspace.scene
        if scene.dimension == self.scene.dimension:
            grabbed = self.handle.name if self.handle else ""
            if grabbed in ("line", "knob"):
                easel.line(scene.hyperplane, theme.Stroke(theme.TEAL, 8, opacity=0.2))
            knobs = self.knobs()
            easel.markers(knobs, _KNOB._replace(fill=theme.TEAL) if grabbed == "knob" else _KNOB)
            if not len(knobs):
                word = sentences.line_word(scene)
                easel.label(
                    (self.mapping.width / 2, 0), f"Your {word} is out of view: zoom out, or snap it back", theme.TEAL
                )
            elif scene.dimension == 1:
                x = scene.line.threshold
                text = f"x = {show(x, digits_for(x, self.mapping.box.width), self.mapping.box.width)}"
                easel.label(knobs[0] - (0, 10), text, theme.TEAL, (0.5, 1), bold=True)
            else:
                easel.markers(self.mapping.pixels(self._pivot()), Marker("circle", 3, None, theme.TEAL))
        if self.match is not None:
            self.draw_match(easel, np.append(self.match[0], 0)[:2])
        super().draw_over(easel)

    def source(self) -> Floats | None:
        """The place under the mouse, while that is not busy with something to grab."""
        free = self.pointer and self.gesture is None and self.workspace.hovered is None
        return self.pointer.place[: self.scene.dimension] if self.pointer and free else None

    # Handles

    def _pivot(self) -> Floats:
        """What the line turns about: its own place if that is well in view, or else the middle of what is."""
        line, mapping = self.workspace.scene.hyperplane, self.mapping
        if len(line.place) == 1 or mapping.box.padded(*[-3 * _INSET * mapping.unit] * 2).holds(line.place[None])[0]:
            return line.place
        ends = mapping.segment(line)
        return line.nearest_to(mapping.box.centre if ends is None else mapping.place(ends.mean(axis=0))).place

    def knobs(self) -> Floats:
        """In pixels: the two handles that turn the line, or the one grip of a threshold."""
        ends = self.mapping.segment(self.workspace.scene.hyperplane)
        if ends is None:
            return np.zeros((0, 2))
        if self.workspace.scene.dimension == 1:
            return np.array([[ends[0, 0], 0.2 * self.mapping.height]])
        pivot = self.mapping.pixels(self._pivot())
        lengths = np.maximum(np.linalg.norm(ends - pivot, axis=1, keepdims=True), 1e-9)
        return pivot + (ends - pivot) / lengths * np.clip(lengths - _INSET, lengths / 2, 0.38 * self.mapping.height)

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        scene = self.workspace.scene
        if above_points:
            if scene.dimension == 2 and (np.linalg.norm(self.knobs() - pointer.pixel, axis=1) <= REACH + 2).any():
                return Handle("knob", "Drag to turn your line.", Qt.CursorShape.OpenHandCursor, self._turn)
            return None
        ends = self.mapping.segment(scene.hyperplane)
        if ends is None or distance_to_path(pointer.pixel, ends)[0] > REACH:
            return None
        if scene.dimension == 1:
            return Handle("line", "Drag to move your threshold.", Qt.CursorShape.SizeHorCursor, self._shift)
        return Handle(
            "line", "Drag to shift your line. Its round handles turn it.", Qt.CursorShape.SizeAllCursor, self._shift
        )

    def _shift(self, start: Pointer) -> Gesture:
        pivot = np.resize(self._pivot(), 2)

        def shifted(scene: Scene, at: Pointer) -> Scene:
            place = self.coordinates(pivot + (at.place - start.place))
            return edits.with_line(scene, scene.hyperplane._replace(place=place))

        return Drag(self.document, f"Move {sentences.line_word(self.scene)}", shifted)

    def _turn(self, start: Pointer) -> Gesture:
        pivot = self._pivot()
        # The mouse is seldom exactly on the handle. Keeping that difference avoids a jump at the first move.
        miss = start.place - self.workspace.scene.hyperplane.nearest_to(start.place).place

        def turned(scene: Scene, at: Pointer) -> Scene:
            across, up = self.coordinates(at.place - miss) - pivot
            length = math.hypot(across, up)
            return edits.with_line(scene, Hyperplane(pivot, np.array([-up, across]) / length)) if length else scene

        return Drag(self.document, "Turn line", turned)
