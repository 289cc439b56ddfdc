"""The third pane shows the SVM that is solved with b fixed at the user's offset."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene import controls, edits, layers
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.explore.base import ExplorePane
from graphviz_svm.views.explore.job import Frame
from graphviz_svm.views.explore.summary import intercept
from graphviz_svm.widgets import sentences, theme
from graphviz_svm.widgets.canvas import markers
from graphviz_svm.widgets.canvas.easel import MISTAKE, SUPPORT, Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.words import Message, plain_tip
from graphviz_svm.widgets.controls.fields import drop_down
from graphviz_svm.widgets.empty_states import no_svm, offer_soft_margin, one_class, uncertain, unsolved
from graphviz_svm.widgets.fractions import brief
from graphviz_svm.widgets.sentences import counted_mistakes

_CHOICES = {"line": "b follows your line", "best": "always the best b", "fixed": "fixed b"}
_TIP = "The offset b shifts the boundary. The SVM keeps the b that it is given, and picks the best slope for it."
_KEPT = theme.Stroke(theme.YOURS, 2.0)


def _choice(scene: Scene) -> str:
    return "fixed" if scene.model.offset is not None else "best" if scene.model.best_offset else "line"


class OffsetSvmPane(ExplorePane, SvmPane[Frame]):
    def set_up(self) -> None:
        self.frozen: Solution | None = None
        """While the boundary is dragged, this is the solution at the press."""
        self.choice = drop_down("The offset b", _CHOICES, self._choose)
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.choice.setToolTip(plain_tip(_TIP))
        self.add_control(self.choice)

    def _choose(self, choice: str) -> None:
        fixed = self.frame.svms.fixed if self.frame.svms else None
        offset = None if choice != "fixed" else fixed.offset if fixed else 0.0
        self.document.edit("Change offset", partial(edits.with_model, offset=offset, best_offset=choice == "best"))
        self.describe()

    @property
    def _follows(self) -> bool:
        """Say whether the user's line gives the SVM its b."""
        return bool(self.frame.svms and self.frame.svms.can_follow) and _choice(self.scene) == "line"

    @property
    def _shows_origin(self) -> bool:
        """A lesson that comes before offsets hides all that sets one."""
        early = self.scene.model.best_offset and controls.ORIGIN in self.document.restriction.hidden
        return not early and (self.workspace.details or not self.scene.model.best_offset)

    @property
    def _shows_yours(self) -> bool:
        return self._follows or controls.LINE not in self.document.restriction.locked

    @property
    def _ghost(self) -> SvmPicture[Solution] | None:
        """Return the SVM that this one is compared with, if they differ."""
        svms = self.frame.svms
        differs = svms and (svms.ghost is not svms.standard or not svms.optimal)
        return self.frame.frozen or (self.frame.standard if self.workspace.details and differs else None)

    # Words

    @property
    def too_narrow(self) -> bool:
        return bool(self.frame.fixed and self.frame.fixed.too_narrow)

    def describe(self) -> None:
        scene, svms, word = self.scene, self.frame.svms, sentences.line_word(self.scene)
        self.choice.setItemText(0, f"b follows your {word}")
        self.choice.setCurrentIndex(self.choice.findData(_choice(self.workspace.scene)))
        self.title.say("The SVM" if scene.model.best_offset else "The SVM at your offset")
        keys, message = [], self._obstacle()
        self.caption.say("")
        if svms and (solution := svms.solved):
            self.caption.say(*self._summary(svms, solution))
            keys = [] if solution.flat else [Key(theme.YOUR_SVM, "SVM"), Key(theme.SVM_MARGIN, "margin")]
            keys += [Key(theme.YOUR_GHOST, "yours")] * self._shows_yours
            if self._ghost:
                ghost = "with the best b" if svms.ghost is svms.standard else "with the rule's b"
                keys += [Key(theme.FROZEN, "if the slope stayed") if self.frame.frozen else Key(theme.STANDARD, ghost)]
            keys += [SUPPORT] * bool(len(solution.support))
            keys += [Key(markers.support(5, True), "with α = C")] * bool(self.workspace.details and svms.at_bound.any())
            keys += [Key(theme.SLACK, "slack")] * bool(self.workspace.details and solution.slack.any())
            keys += [MISTAKE] * bool(len(solution.mistakes))
        self.plot.set_legend(keys)
        self.tell(message)

    def _summary(self, svms: SceneSvms, solution: Solution) -> tuple[str, str]:
        scene, word = self.scene, sentences.line_word(self.scene)
        offset = f"b = {brief(solution.offset, scale=1)}"
        rest = sentences.shape_word(scene)
        errors = counted_mistakes(solution, "mistake") if len(solution.mistakes) else "no mistakes"
        if self.frame.frozen:
            return f"{offset}. Picking the best {rest} again undoes part of your move.", theme.ACCENT
        if self._follows:
            return (
                f"Your {word} sets this second SVM's offset b. It picks the {rest} afresh, and makes {errors}.",
                theme.ACCENT,
            )
        if scene.model.offset is not None:
            return f"It keeps the offset {offset}, and picks the best {rest}. It makes {errors}.", theme.ACCENT
        if svms.standard.status == "one_class":
            return f"{offset}: with one class the standard SVM is a constant.", theme.INK
        if not scene.model.best_offset:
            reason = f"no {word} separates" if scene.model.hard else "the linear SVM has w = 0"
            return f"b cannot follow your {word}: {reason}. It is the best one, {offset[4:]}.", theme.INK
        support, free = counted(len(solution.support), "support vector"), brief(intercept(scene, solution), 5, 1)
        where = f" Its intercept is {free}." * (controls.OFFSET not in self.document.restriction.hidden)
        return f"It has {support}, and makes {errors}.{where}", theme.ACCENT

    def _obstacle(self) -> Message | None:
        svms, hard = self.frame.svms, self.scene.model.hard
        if svms is None:
            return Message(unsolved(self.scene, self.stopped))
        if svms.solved is None and (text := no_svm(self.scene, svms.standard.status)):
            return offer_soft_margin(text) if hard else Message(text)
        assert svms.fixed is not None
        if svms.fixed.status == "not_separable":
            return Message(
                f"No hard margin exists at b = {brief(svms.fixed.offset)}. Move b towards "
                f"{brief(svms.standard.offset, scale=1)}, move the origin into the gap, or use a soft margin."
            )
        if svms.solved is None:
            return Message(uncertain(self.scene))
        if svms.standard.status == "one_class" and svms.solved.flat:
            return Message(one_class(self.scene))
        if svms.solved.flat:
            return Message(
                "The best h is 0 here (w = 0), so f is the constant b and has no boundary. "
                "Try another kernel, or another b."
            )
        return None

    # Drawing

    def draw(self, easel: Easel) -> None:
        frame, svms = self.frame, self.frame.svms
        if frame.fixed:
            easel.field(frame.fixed.field)
        if self.workspace.details:
            easel.keep("domain", (self.scene.domain, self.scene.dimension), self._draw_domain)
        self.draw_levels(easel, theme.SVM_MARGIN)
        if frame.fixed and svms:
            self._draw_support(easel, svms, frame.fixed.solution)
        self.draw_with_points(easel, self._draw_lines)
        if self._shows_origin:
            self.draw_origin(easel)

    def _draw_kept(self, easel: Easel) -> None:
        """Draw the way from the origin to the user's line, whose length sets b."""
        origin, foot = self.origin_pixel(self.scene), self.scene.hyperplane.nearest_to(self.scene.origin_place).place
        end = self.mapping.pixel(*np.append(foot, 0)[:2])
        easel.path(np.array([origin, end]), _KEPT)
        if self.mapping.box.holds(np.append(foot, 0)[None, :2])[0] and np.linalg.norm(end - origin) > 2 * REACH:
            easel.label((origin + end) / 2 - (0, 8), "sets b", theme.YOURS, (0.5, 1), bold=True)

    def _draw_lines(self, easel: Easel) -> None:
        frame = self.frame
        if self._shows_yours and frame.svms:
            easel.line(self.scene.hyperplane, theme.YOUR_GHOST)
        if ghost := self._ghost:
            stroke, inputs = theme.FROZEN if frame.frozen else theme.STANDARD, (ghost.field, frame.frozen is None)
            easel.keep("ghost", inputs, lambda easel: easel.curves(ghost.outline, stroke))
        if frame.fixed:
            easel.curves(frame.fixed.margins, theme.SVM_MARGIN)
            self.draw_svm(easel, frame.fixed, theme.YOUR_SVM)
        if self._follows and easel.shows(layers.ORIGIN, layers.YOUR_LINE):
            self._draw_kept(easel)

    def _draw_domain(self, easel: Easel) -> None:
        self.draw_domain(easel)
        box = self.scene.domain.box
        corner = self.mapping.pixel(box.right, box.top if self.scene.dimension == 2 else -1.5)
        if 0 < corner[0] < self.mapping.width and -1 < corner[1] < self.mapping.height - 30:
            easel.label(
                np.add(corner, (2, 0)), "domain, locked" if self.scene.domain.locked else "domain", anchor=(0, 0)
            )

    def _draw_support(self, easel: Easel, svms: SceneSvms, solution: Solution) -> None:
        pixels, alpha = self.active_pixels(), svms.alpha
        easel.markers(pixels.take(solution.mistakes, 0), markers.wrong_ring(self.radius))
        if not self.workspace.details:
            right = solution.support[solution.margins[solution.support] > 0]
            easel.markers(pixels.take(right, 0), markers.support(self.radius + 3, False))
            return
        if self.frame.slack is not None:
            self.draw_slack(easel, self.frame.slack)
        if not alpha.any():
            return
        # The area between a point and its ring goes with α.
        inner = self.radius + 1.5
        full = solution.problem.C if svms.at_bound.any() else alpha.max()
        radii = np.round(2 * inner * np.sqrt(1 + 2 * alpha / full)) / 2
        easel.markers(pixels.compress(svms.at_bound, axis=0), markers.support(float(radii.max()), True))
        between = solution.on_margin & ~svms.at_bound
        for radius in sorted(set(radii[between].tolist())):
            easel.markers(pixels[between & (radii == radius)], markers.support(radius, False))

    def draw_over(self, easel: Easel) -> None:
        grabbed = self.handle.name if self.handle else ""
        if grabbed == "boundary" and self.frame.fixed and self.gesture is None:
            easel.curves(self.frame.fixed.outline, theme.Stroke(theme.ACCENT, 8, opacity=0.2))
        if grabbed == "origin":
            pixel = self.origin_pixel(self.workspace.scene)
            easel.markers(pixel, markers.ring(9, theme.ACCENT))
            easel.label(np.add(pixel, (7, 3)), "origin", theme.ACCENT, (0, 0))
        super().draw_over(easel)

    # Handles

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if above_points:
            if (
                not self._shows_origin
                or layers.ORIGIN in self.workspace.hidden
                or np.linalg.norm(self.origin_pixel(self.workspace.scene) - pointer.pixel) > REACH - 2
            ):
                return None
            hint = (
                "Drag to move the origin. The kernel measures x from here; with the linear one, b is f at this place."
            )
            return Handle("origin", hint, Qt.CursorShape.SizeAllCursor, self._move_origin, (controls.ORIGIN,))
        drawn = self.frame.fixed
        if drawn is None:
            return None
        hint = "Drag to change the offset b. The SVM is solved again at each b."
        by_height = self.mapping.gap(pointer.pixel, drawn.outline) <= REACH
        if not by_height and all(abs(x - pointer.place[0]) > REACH * self.mapping.unit for x in drawn.thresholds):
            return None
        cursor = Qt.CursorShape.SizeAllCursor if by_height else Qt.CursorShape.SizeHorCursor
        return Handle(
            "boundary", hint, cursor, lambda _: self._move_boundary(drawn.solution, by_height), (controls.OFFSET,)
        )

    def _move_origin(self, start: Pointer) -> Gesture:
        return Drag(
            self.document, "Move origin", lambda scene, at: edits.with_origin(scene, self.coordinates(at.place))
        )

    def _move_boundary(self, solution: Solution, by_height: bool) -> Gesture:
        def moved(scene: Scene, at: Pointer) -> Scene:
            self.frozen = solution
            return edits.with_model(scene, offset=self.offset_through(solution, at, by_height))

        def thaw() -> None:
            self.frozen = None

        return Drag(self.document, "Change offset", moved, thaw)
