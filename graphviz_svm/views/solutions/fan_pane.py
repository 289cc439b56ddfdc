"""This pane shows the points under a fan of boundaries, one for each b or λ."""

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON, standings_of
from graphviz_svm.pictures.empty_states import uncertain
from graphviz_svm.pictures.sentences import shape_word
from graphviz_svm.scene import layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.solutions import sentences, style
from graphviz_svm.views.solutions.job import Frame, Member
from graphviz_svm.views.solutions.settings import swept_control, with_swept
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Drag, Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.pane import REACH
from graphviz_svm.widgets.canvas.svm_pane import SvmPane
from graphviz_svm.widgets.canvas.words import Message

_VEIL = theme.tint(roles.PAPER, 0.5)
_WORDS = {INSIDE: "inside the margin", ON: "on the margin", CLEAR: "clear of the margin"}
_FAN_REACH = 3  # pixels: the ground between the thin lines is left for selecting points


class FanPane(SvmPane[Frame]):
    @property
    def too_narrow(self) -> bool:
        return bool((yours := self.frame.yours) and yours.picture and yours.picture.too_narrow)

    def describe(self) -> None:
        frame, scene, keys = self.frame, self.scene, []
        message, name = sentences.no_family(frame, self.stopped), sentences.symbol(scene)
        self.caption.say("")
        if frame.window is not None:
            keys = [Key(roles.YOUR_SVM, f"this {name}"), Key(style.FAN, f"other {name}")]
            keys += [Key(style.RULE_STROKE, "the rule's")] * bool(self._other_choice())
            keys += [Key(roles.SVM_MARGIN, "margin"), Key(roles.support_ring(5, roles.ACCENT), "support vector")]
            if frame.yours is None:
                message = Message(uncertain(scene))
            else:
                self.caption.say(self._summary(frame.yours))
        self.plot.set_legend(keys)
        self.tell(message)

    def _other_choice(self) -> Member | None:
        """Return the rule's SVM, unless it is the user's or is left to Details."""
        chosen, yours = self.frame.chosen, self.frame.yours
        same = chosen and yours and np.allclose(chosen.solution.values, yours.solution.values, rtol=0, atol=1e-7)
        return chosen if not same and sentences.shows_rule(self.frame, self.workspace.details) else None

    def _summary(self, yours: Member) -> str:
        where = sentences.setting(self.scene, yours.place)
        if yours.solution.flat:
            return f"At {where} the SVM gives the same answer everywhere, so it has no boundary."
        if not yours.outline and yours.picture:
            return f"At {where} the boundary is out of view, or there is none."
        if self.frame.by_lambda:
            return "A larger penalty λ widens the margin. Each λ has its own best offset."
        shape = shape_word(self.scene)
        return f"The offset b shifts the boundary. For each b, the SVM picks the best {shape}."

    def facts(self, row: int) -> list[tuple[str, str]]:
        if self.concealed:
            return []
        found = np.flatnonzero(self.scene.points.rows == row)
        if self.frame.yours is None or not len(found):
            return []
        solution, point = self.frame.yours.solution, found[0]
        return [("y·f(x)", show(solution.margins[point], 6)), ("it is", _WORDS[int(standings_of(solution)[point])])]

    # Drawing

    def draw(self, easel: Easel) -> None:
        if self.concealed:
            self.draw_question(easel)
            return
        yours = self.frame.yours
        if yours and yours.picture:
            easel.field(yours.picture.field)
            easel.wash(_VEIL)
        self.draw_levels(easel, roles.SVM_MARGIN)
        if yours:
            easel.markers(
                self.active_pixels()[yours.solution.support], roles.support_ring(self.radius + 3.5, roles.ACCENT)
            )
        self.draw_with_points(easel, self._draw_lines)
        for member, down in zip((*self.frame.fan[:1], *self.frame.fan[1:][-1:]), (0.03, 0.97), strict=False):
            if member.outline and easel.shows(layers.OTHER_SVMS):
                # By height alone, or in 1-D a shallow graph would have its label on a row of points.
                spot = self.spot_on(member.outline, 0.5, down, 0.02)
                easel.label(spot, sentences.setting(self.scene, member.place, 2))
        if yours and yours.outline and easel.shows(layers.BOUNDARY):
            easel.markers(grip := self.spot_on(yours.outline, 0.5, 0.15), roles.GRIP)
            easel.label(np.add(grip, (11, 0)), sentences.setting(self.scene, yours.place), roles.ACCENT, (0, 0.5), True)

    def _draw_lines(self, easel: Easel) -> None:
        frame = self.frame
        paths = [path for member in frame.fan for path in member.outline]
        easel.keep("fan", [member.picture for member in frame.fan], lambda easel: easel.curves(paths, style.FAN))
        if frame.yours and frame.yours.picture:
            easel.curves(frame.yours.picture.margins, roles.SVM_MARGIN)
            self.draw_svm(easel, frame.yours.picture, roles.YOUR_SVM._replace(width=3.6))
            for x in frame.yours.picture.thresholds[:1] if easel.shows(layers.BOUNDARY) else ():
                easel.label((easel.mapping.pixel(x, 0)[0], 0), "boundary", roles.ACCENT, (1, 0))
        if chosen := self._other_choice():
            easel.curves(chosen.outline, style.RULE_STROKE)

    def draw_over(self, easel: Easel) -> None:
        hovering = self.gesture is None and self.handle is not None and self.handle.name == "fan"
        if hovering and self.pointer and (member := self._grabbed(self.pointer)):
            easel.curves(member.outline, Stroke(roles.ACCENT, 7, opacity=0.2))
            if member is not self.frame.yours:  # that one's value stands beside its grip
                easel.label(self.pointer.pixel - (0, 18), sentences.setting(self.scene, member.place), roles.INK)
        super().draw_over(easel)

    # The mouse

    def _nearest(self, pointer: Pointer) -> tuple[float, Member | None]:
        """Return how many pixels away the nearest line is, and whose it is."""
        gaps: list[tuple[float, Member | None]] = [
            (self.mapping.gap(pointer.pixel, member.outline), member)
            for member in filter(None, (self.frame.yours, *self.frame.fan))
            if member.outline
        ]
        return min(gaps, key=lambda pair: pair[0], default=(np.inf, None))

    def _grabbed(self, pointer: Pointer) -> Member | None:
        """The thick line wins wherever it is within reach. A thin one must be hit closely."""
        yours = self.frame.yours
        if yours and self.mapping.gap(pointer.pixel, yours.outline) <= REACH:
            return yours
        gap, member = self._nearest(pointer)
        return member if gap <= _FAN_REACH else None

    def own_handle(self, pointer: Pointer, above_points: bool) -> Handle | None:
        if self.concealed or above_points or (member := self._grabbed(pointer)) is None:
            return None
        hint = f"Drag this line to change {sentences.symbol(self.scene)}. A click on a thin line takes its value."
        return Handle(
            "fan", hint, Qt.CursorShape.OpenHandCursor, lambda _: self._slide(member), (swept_control(self.scene),)
        )

    def _slide(self, grabbed: Member) -> Gesture:
        """Look for the member whose line passes through the mouse, between the two that it lies between."""
        members = sorted({m.place: m for m in (*self.frame.fan, grabbed)}.values(), key=lambda member: member.place)
        places, origin = np.array([member.place for member in members]), self.scene.origin_place
        last = grabbed.place

        def moved(scene: Scene, at: Pointer) -> Scene:
            nonlocal last
            spot, height = at.place[None, : len(origin)] - origin, at.place[1] if len(origin) == 1 else 0.0
            with np.errstate(all="ignore"):
                misses = np.array([member.solution.decision_function(spot)[0] for member in members]) - height
            pairs = np.flatnonzero(np.sign(misses[:-1]) * np.sign(misses[1:]) < 0)
            if len(pairs):
                found = places[pairs] + np.diff(places)[pairs] * misses[pairs] / (misses[pairs] - misses[pairs + 1])
                last = float(found[np.abs(found - last).argmin()])
            elif nearest := self._nearest(at)[1]:
                last = nearest.place
            return with_swept(scene, last)

        drag = Drag(self.document, f"Change {sentences.symbol(self.scene)}", moved)
        self.document.preview(lambda scene: with_swept(scene, grabbed.place))
        return drag
