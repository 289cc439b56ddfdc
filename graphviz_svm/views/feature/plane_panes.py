"""These panes show the plane (s, u) of feature space: flat, with the user's hyperplane to drag, and stretched by Ψ."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.framing import Framing
from graphviz_svm.model.feature.plane import WIDEST, Plane
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.pictures.sentences import percent
from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.feature import sentences, style
from graphviz_svm.views.feature.handles import HyperplaneHandles, with_line
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.settings import (
    HYPERPLANE,
    LINE_SHIFT,
    LINE_TILT,
    another_plane,
    hyperplane_of,
    reset_hyperplane,
)
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.easel import MISTAKE, Easel, Key
from graphviz_svm.widgets.canvas.gestures import Handle
from graphviz_svm.widgets.canvas.mapping import Mapping, Pointer
from graphviz_svm.widgets.canvas.morph import MorphControl
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.scene_pane import draw_ground, draw_match
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.theme import OLD_WIDEST

_AXIS_WIDTH = 34


class _PlanePane(ChartPane[Frame]):
    def set_up(self) -> None:
        self.match: Floats | None = None
        """This is (s, u) for the place of the input space that is under the mouse."""
        self.framing: Framing | None = None
        self.workspace.marks_changed.connect(self.redraw_over)

    def carried(self, coordinates: Floats) -> Floats:
        """Return where this pane shows (m, 2) values of (s, u)."""
        return coordinates

    def show_match(self, match: Floats | None) -> None:
        if match is not None or self.match is not None:
            self.match = match
            self.redraw_over()

    def choose_mapping(self, width: float, height: float) -> Mapping:
        self.framing = Framing.of(self.frame.plane, width, height) if self.frame.plane else None
        self.plot.label_axis("bottom", self.framing is not None)
        return Mapping(self.framing.box if self.framing else self.box, width, height)

    def left_axis(self) -> tuple[int, bool]:
        return _AXIS_WIDTH, self.frame.plane is not None

    def number_line_key(self) -> list[Key]:
        return [Key(style.NUMBER_LINE, "number line")] if self.frame.drawn and self.scene.dimension == 1 else []

    def ring_keys(self) -> list[Key]:
        wrong = self.frame.plane is not None and bool(self.frame.wrong.any())
        return [Key(roles.support_ring(5), "support vector")] + [MISTAKE] * wrong

    def draw_contents(self, easel: Easel, plane: Plane, yours: Hyperplane) -> None:
        """Draw all that lies on the ground."""
        frame, mapping, radius = self.frame, easel.mapping, roles.point_radius(len(plane.labels))
        if frame.drawn and frame.scene.dimension == 1:
            easel.curves([self.carried(frame.drawn.sampling.coordinates[0])], style.NUMBER_LINE)
        easel.line(yours, roles.YOUR_LINE)
        easel.line(WIDEST, roles.WIDEST)
        for side in (-1, 1):
            easel.level(side * plane.margin, roles.WIDEST_MARGIN)
        pixels = mapping.pixels(plane.points)
        for label in (-1, 1):
            easel.markers(pixels[plane.labels == label], roles.point(label, radius))
        easel.markers(pixels[plane.widest.on_margin & ~frame.wrong], roles.support_ring(radius + 3))
        easel.markers(pixels[frame.wrong], roles.wrong_ring(radius))
        magnification = self.framing.magnification if self.framing else 1
        easel.label((0, 0), "distance, u" + f" (×{show(magnification)})" * (magnification != 1))
        easel.label((mapping.width, mapping.height), "along it, s" if plane.second else "an empty direction, s")
        if hidden := np.count_nonzero(~mapping.box.holds(plane.points)):
            easel.label((0, mapping.height), f"{counted(int(hidden), 'point')} further out")

    def draw_over(self, easel: Easel) -> None:
        plane, points = self.frame.plane, self.scene.points
        if plane is None:
            return
        if self.match is not None:
            draw_match(easel, self.carried(self.match[None])[0])
        if points is self.workspace.scene.points:
            pixels, radius = easel.mapping.pixels(plane.points), roles.point_radius(len(points))
            selected = np.isin(points.rows, self.workspace.selection)
            easel.markers(pixels[selected], roles.ring(radius + 2, roles.ACCENT, 2))
            easel.markers(pixels[points.rows == self.workspace.hovered], roles.ring(radius + 5, roles.ACCENT, 1.2))

    def hovered(self) -> None:
        """A point under the mouse is marked in every pane."""
        plane, points, row = self.frame.plane, self.scene.points, None
        if plane and self.pointer and points is self.workspace.scene.points:
            distances = np.hypot(*(self.mapping.pixels(plane.points) - self.pointer.pixel).T)
            row = int(points.rows[distances.argmin()]) if distances.min() <= REACH else None
        self.workspace.hover(row)


class PlanePane(_PlanePane):
    def set_up(self) -> None:
        super().set_up()
        self.another_button = self.add_button(
            "Another slice",
            "Keep the widest hyperplane's normal, and draw another second direction.",
            lambda: self.document.edit("Another slice", another_plane),
        )
        self.handles = HyperplaneHandles(
            self, self._read, lambda scene, line: with_line(scene, self.frame.plane, line), HYPERPLANE
        )

    def _read(self, scene: Scene) -> Hyperplane:
        return self.frame.plane.line(*hyperplane_of(scene)) if self.frame.plane else WIDEST

    def describe(self) -> None:
        frame, plane = self.frame, self.frame.plane
        self.another_button.setEnabled(plane is not None)
        keys = [Key(roles.YOUR_LINE, "yours"), Key(roles.WIDEST, "widest")]
        keys += self.number_line_key() or [Key(roles.WIDEST_MARGIN, "margin")]
        keys += self.ring_keys()
        self.plot.set_legend(keys if plane else [])
        self.tell(self._message())
        if plane is None:
            self.caption.say("Here each boundary is a straight line.", roles.MUTED)
        elif frame.sheet is None:
            self.caption.say(f"Your boundary makes {sentences.mistakes(frame)}.", roles.WARNING)
        else:
            kept = percent(float(frame.margins.min()) / plane.margin)
            self.caption.say(f"Here yours is straight, and keeps {kept} of the margin.", roles.YOURS)

    def _message(self) -> Message | None:
        frame = self.frame
        if frame.plane is None:
            return sentences.without_plane(frame)
        if frame.plane.second is None and not (frame.straight and frame.scene.dimension == 1):
            return Message("No second direction was found, so s is 0. Try another slice or kernel.")
        return None

    def draw(self, easel: Easel) -> None:
        plane, line = self.frame.plane, self.frame.line
        if plane is None or line is None or self.framing is None:
            easel.wash(theme.colour(roles.NO_GROUND, 0.75))
            return
        draw_ground(easel, 2, line, self.framing.checks(None))
        self.draw_contents(easel, plane, line)

    def draw_over(self, easel: Easel) -> None:
        if self.frame.plane:
            self.handles.draw(easel)
        super().draw_over(easel)

    def handle_at(self, pointer: Pointer) -> Handle | None:
        return self.handles.knob_at(pointer) or self.handles.body_at(pointer) if self.frame.plane else None


class SheetPane(_PlanePane):
    def set_up(self) -> None:
        super().set_up()
        self.morph = MorphControl(self)

    @property
    def viewport(self) -> Viewport:
        """Only its size is given. What is in view follows from the plane."""
        return self.mapping._replace(box=self.box).viewport

    def carried(self, coordinates: Floats) -> Floats:
        return self.frame.sheet.forward(coordinates) if self.frame.sheet else coordinates

    def describe(self) -> None:
        frame, morph = self.frame, self.frame.request.morph
        self.morph.set_enabled(frame.sheet is not None)
        keys = [Key(roles.YOUR_LINE, "yours"), Key(roles.WIDEST, "widest"), Key(OLD_WIDEST, "old widest")]
        keys += self.number_line_key() or [Key(style.WEDGE, "what moves")]
        keys += self.ring_keys()
        self.plot.set_legend(keys if frame.sheet else [])
        self.tell(self._message())
        if frame.sheet is None:
            self.caption.say("It stretches the slice until yours is the widest.", roles.MUTED)
        elif LINE_SHIFT.of(frame.scene) == LINE_TILT.of(frame.scene) == 0:
            self.caption.say("Yours is already the widest: nothing stretches.")
        elif morph == 1:
            self.caption.say("Now yours is the widest. No point has moved.")
        else:
            self.caption.say(f"{morph * 100:.0f} % stretched: yours is carried towards the widest.")

    def _message(self) -> Message | None:
        if self.frame.plane and self.frame.sheet is None:
            return Message(
                "No stretch can carry your line past a pinned point.",
                "Put it in the gap",
                reset_hyperplane,
            )
        return Message(reason) if (reason := sentences.without_sheet(self.frame)) else None

    def draw(self, easel: Easel) -> None:
        plane, line, sheet = self.frame.plane, self.frame.line, self.frame.sheet
        if plane is None or line is None or self.framing is None:
            easel.wash(theme.colour(roles.NO_GROUND, 0.75))
        elif sheet is None:
            draw_ground(easel, 2, None, self.framing.checks(None))
            self.draw_contents(easel, plane, line)
        else:
            carried = sheet.line(sheet.goal)
            draw_ground(easel, 2, carried, self.frame.checks or self.framing.checks(sheet))
            for edge in (sheet.low, sheet.high):
                easel.line(sheet.line(edge), style.WEDGE)
            easel.line(sheet.image(0), OLD_WIDEST)
            self.draw_contents(easel, plane, carried)
