"""Pane 3: the SVM that is solved with b fixed at the user's offset."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.hyperplane import is_flat
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.fits import Machines
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.explore.base import ExplorePane, sketch_caption
from graphviz_svm.views.explore.job import Drawn
from graphviz_svm.widgets import sentences, theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer, distance_to_path
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.words import Message, plain_tip
from graphviz_svm.widgets.fractions import brief


def _support_marker(radius: float, at_bound: bool) -> Marker:
    if at_bound:
        return Marker("circle", radius, None, theme.WARNING, opacity=0.24)
    return markers.ring(radius, theme.ACCENT, 1.6)


class OffsetSvmPane(ExplorePane):
    HEIGHTS_1D = -2.8, 2.8

    def set_up(self) -> None:
        self.frozen: Solution | None = None
        """While the boundary is dragged: the solution at the press."""
        self.link = QCheckBox("b follows your line")
        self.link.setToolTip(plain_tip("On: shifting your line sets the offset b. Off: b stays where you put it."))
        self.link.clicked.connect(self._set_link)
        self.add_control(self.link)
        self._title = self.title.text
        self.document.restricted.connect(self._show_title)
        self._show_title()

    def _set_link(self, linked: bool) -> None:
        fixed = self.frame.machines.fixed if self.frame.machines else None
        offset = None if linked else fixed.offset if fixed else 0.0
        self.document.edit("Link b" if linked else "Unlink b", lambda scene: edits.with_model(scene, offset=offset))
        self.describe()

    # Words

    def _show_title(self) -> None:
        """The first lessons come before offsets, and hide all that sets one."""
        self.title.say("The SVM" if self.document.restriction.hidden >= {"offset", "line"} else self._title)

    def describe(self) -> None:
        scene, machines = self.scene, self.frame.machines
        can_follow = machines is None or machines.can_follow
        free = self.workspace.scene.model.offset is None
        self.link.setText(f"b follows your {sentences.line_word(scene)}" if can_follow else "b is the standard SVM's")
        self.link.setChecked(free)
        keys, message = [], self._obstacle()
        self.caption.say("")
        if machines and (solution := machines.solved):
            self.caption.say(*self._summary(machines, solution))
            keys = [Key(theme.YOUR_SVM, "f = 0" if scene.dimension == 2 else "f(x)"), Key(theme.SVM_MARGIN, "±1")]
            ghost = "standard SVM" if machines.ghost in (None, machines.standard) else "the rule's SVM"
            keys += [Key(theme.FROZEN, "if h stayed") if self.frame.frozen else Key(theme.STANDARD, ghost)]
            keys += [Key(_support_marker(5, False), "on the margin")]
            if not scene.model.hard:
                keys += [Key(_support_marker(6, True), "at the bound C"), Key(theme.SLACK, "slack")]
        if self.frame.request.sketch:
            self.caption.say(*sketch_caption(self.frame, self.stopped, self.document.in_gesture))
            message = None
        self.plot.set_legend(keys)
        self.tell(message)

    def _summary(self, machines: Machines, solution: Solution) -> tuple[str, str]:
        word, offset = sentences.line_word(self.scene), f"b = {brief(solution.offset, scale=1)}"
        if self.frame.frozen:
            return f"{offset}. Solving h again undoes part of your move.", theme.ACCENT
        if not machines.can_follow and self.scene.model.offset is None:
            if machines.standard.status == "one_class":
                return f"{offset}: with one class the standard SVM is a constant.", theme.INK
            reason = f"no {word} separates" if self.scene.model.hard else "the linear SVM has w = 0"
            return f"b cannot follow your {word}: {reason}. It is the standard {offset[4:]}.", theme.INK
        support = counted(int(np.count_nonzero(machines.alpha)), "support vector")
        wrong = int(np.count_nonzero(machines.margins <= 0))
        errors = counted(wrong, "misclassified point") if wrong else "no misclassified points"
        return f"{offset} gives {support}, and {errors}.", theme.ACCENT

    def _obstacle(self) -> Message | None:
        machines, hard = self.frame.machines, self.scene.model.hard
        if machines is None:
            return Message(sentences.without_results(self.frame, self.stopped))
        if machines.solved is None and (text := sentences.no_svm(self.scene, machines.standard.status)):
            return Message(text, "Use a soft margin", self._soften) if hard else Message(text)
        assert machines.fixed is not None
        if machines.fixed.status == "not_separable":
            return Message(
                f"No hard margin exists at b = {brief(machines.fixed.offset)}. Move b towards "
                f"{brief(machines.standard.offset, scale=1)}, move the origin into the gap, or use a soft margin."
            )
        if machines.solved is None:
            return Message(sentences.uncertain(self.scene))
        if machines.standard.status == "one_class" and is_flat(machines.solved):
            return Message(sentences.one_class(self.scene))
        if is_flat(machines.solved):
            return Message(
                "The best h is 0 here (w = 0), so f is the constant b and has no boundary. "
                "Try another kernel, or another b."
            )
        return None

    def _soften(self) -> None:
        self.document.edit("Soft margin", edits.soften)

    # Drawing

    def left_axis(self) -> tuple[int, bool]:
        return super().left_axis()[0], True

    def heights_1d(self, labels: Floats) -> Floats:
        """Each point at the value that f should reach there, so that its slack is its distance from the curve."""
        return labels

    def draw(self, easel: Easel) -> None:
        frame, machines = self.frame, self.frame.machines
        if frame.fixed:
            easel.field(frame.fixed.field)
        easel.keep("domain", (self.scene.domain, self.scene.dimension), self._draw_domain)
        if self.scene.dimension == 1:
            easel.label((0, 0), "f(x)")
            easel.level(0, theme.HAIRLINE)
            for level in (-1, 1):
                easel.level(level, theme.SVM_MARGIN)
        if frame.fixed and machines:
            self._draw_support(easel, machines, frame.fixed)
        # A dense cloud would hide the lines; otherwise the points are better on top.
        for draw in (self.draw_points, self._draw_lines) if self.crowded else (self._draw_lines, self.draw_points):
            draw(easel)
        self.draw_axis_names(easel)
        easel.keep("origin", (self.scene.origin, self.scene.points, self.scene.dimension), self._draw_origin)

    def _draw_lines(self, easel: Easel) -> None:
        frame = self.frame
        if ghost := frame.frozen or frame.standard:
            stroke, inputs = theme.FROZEN if frame.frozen else theme.STANDARD, (ghost.field, frame.frozen is None)
            easel.keep("ghost", inputs, lambda easel: easel.curves(self._outline(ghost), stroke))
        if frame.fixed:
            easel.curves(frame.fixed.margins, theme.SVM_MARGIN)
            easel.curves(self._outline(frame.fixed), theme.YOUR_SVM)
            if self.scene.dimension == 1:
                for x in frame.fixed.field.crossings(0)[:50]:
                    easel.upright(x, theme.YOUR_SVM._replace(width=1.2))

    def _outline(self, drawn: Drawn) -> Paths:
        """The boundary; in 1-D, the graph of f."""
        return drawn.boundary if self.scene.dimension == 2 else [drawn.field.graph(2 * self.HEIGHTS_1D[1])]

    def _draw_domain(self, easel: Easel) -> None:
        box = self.scene.domain.box
        if self.scene.dimension == 1:
            easel.upright(box.left, theme.DOMAIN)
            easel.upright(box.right, theme.DOMAIN)
            corner = self.mapping.pixel(box.right, -1.5)
        else:
            seen = self.mapping.box.padded(*[10 * self.mapping.unit] * 2)
            easel.curves([box.corners[[0, 1, 2, 3, 0]].clip(seen[:2], seen[2:])], theme.DOMAIN)
            corner = self.mapping.pixel(box.right, box.top)
        if 0 < corner[0] < self.mapping.width and -1 < corner[1] < self.mapping.height - 30:
            easel.label(
                np.add(corner, (2, 0)), "domain, locked" if self.scene.domain.locked else "domain", anchor=(0, 0)
            )

    def _origin_pixel(self, scene: Scene) -> Floats:
        return self.mapping.pixel(scene.origin[0], scene.origin[1] if scene.dimension == 2 else 0)

    def _draw_origin(self, easel: Easel) -> None:
        pixel, arms = self._origin_pixel(self.scene), 7 * np.eye(2)
        if 0 <= pixel[0] <= self.mapping.width and 0 <= pixel[1] <= self.mapping.height:
            easel.markers(pixel, Marker("circle", 4.5, theme.INK, theme.PAPER, 1.2, 0.8))
            easel.segments(pixel - arms, pixel + arms, theme.Stroke(theme.INK, 1.2))
            if (np.abs(self.point_pixels(self.scene) - pixel - (28, 11)) > (32, 18)).any(axis=1).all():
                easel.label(np.add(pixel, (7, 3)), "origin", anchor=(0, 0))
        else:
            easel.label(pixel.clip(22, (self.mapping.width - 30, self.mapping.height - 28)), "origin: out of view")

    def _draw_support(self, easel: Easel, machines: Machines, drawn: Drawn) -> None:
        pixels, alpha, solution = self.active_pixels(), machines.alpha, drawn.solution
        # Shortened along their own direction: the mapping would clip each coordinate of a far end by itself.
        starts, runs = drawn.slack[:, 0], drawn.slack[:, 1] - drawn.slack[:, 0]
        if self.scene.dimension == 2:
            runs = runs / np.maximum(1, np.abs(runs).max(axis=1, keepdims=True) / (1e5 * self.mapping.unit))
        slack = self.mapping.pixels(np.stack([starts, starts + runs], axis=1))
        easel.segments(slack[:, 0], slack[:, 1], theme.SLACK._replace(opacity=0.8 if len(slack) < 100 else 0.3))
        if not alpha.any():
            return
        # The area between a point and its ring goes with α.
        inner = self.radius + 1.5
        full = solution.problem.C if machines.at_bound.any() else alpha.max()
        radii = np.round(2 * inner * np.sqrt(1 + 2 * alpha / full)) / 2
        easel.markers(pixels.compress(machines.at_bound, axis=0), _support_marker(float(radii.max()), True))
        between = (alpha > 0) & ~machines.at_bound
        for radius in sorted(set(radii[between].tolist())):
            easel.markers(pixels[between & (radii == radius)], _support_marker(radius, False))

    def draw_over(self, easel: Easel) -> None:
        grabbed = self.handle.name if self.handle else ""
        if grabbed == "boundary" and self.frame.fixed and self.gesture is None:
            easel.curves(self._outline(self.frame.fixed), theme.Stroke(theme.ACCENT, 8, opacity=0.2))
        if grabbed == "origin":
            pixel = self._origin_pixel(self.workspace.scene)
            easel.markers(pixel, markers.ring(9, theme.ACCENT))
            easel.label(np.add(pixel, (7, 3)), "origin", theme.ACCENT, (0, 0))
        super().draw_over(easel)

    # Handles

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if above_points:
            if np.linalg.norm(self._origin_pixel(self.workspace.scene) - pointer.pixel) > REACH - 2:
                return None
            hint = (
                "Drag to move the origin. The kernel measures x from here; with the linear one, b is f at this place."
            )
            return Handle("origin", hint, Qt.CursorShape.SizeAllCursor, self._move_origin)
        drawn = self.frame.fixed
        if drawn is None:
            return None
        hint = "Drag to change the offset b. The SVM is solved again at each b."
        paths = [self.mapping.pixels(path) for path in self._outline(drawn)]
        if any(distance_to_path(pointer.pixel, path).min() <= REACH for path in paths if len(path) > 1):
            return Handle("boundary", hint, Qt.CursorShape.SizeAllCursor, lambda _: self._move_boundary(drawn, True))
        if self.scene.dimension == 1:
            gaps = np.abs(drawn.field.crossings(0) - pointer.place[0]) / self.mapping.unit
            if (gaps <= REACH).any():
                return Handle(
                    "boundary", hint, Qt.CursorShape.SizeHorCursor, lambda _: self._move_boundary(drawn, False)
                )
        return None

    def _move_origin(self, start: Pointer) -> Gesture:
        return Drag(
            self.document, "Move origin", lambda scene, at: edits.with_origin(scene, self.coordinates(at.place))
        )

    def _move_boundary(self, drawn: Drawn, by_height: bool) -> Gesture:
        """b = -h(cursor), with h as it is now. In 1-D the graph of f can also be lifted to the cursor's height."""
        solution, origin = drawn.solution, self.scene.origin_place

        def moved(scene: Scene, at: Pointer) -> Scene:
            self.frozen = solution
            with np.errstate(all="ignore"):
                value = solution.decision_function([at.place[: len(origin)] - origin])[0]
            wanted = at.place[1] if by_height and len(origin) == 1 else 0.0
            return edits.with_model(scene, offset=float(solution.offset + wanted - value))

        def thaw() -> None:
            self.frozen = None

        return Drag(self.document, "Change offset", moved, thaw)
