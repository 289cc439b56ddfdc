"""Three charts plot what the rules minimise against b. They share their range, and each marks every rule's choice."""

import math
from functools import partial
from typing import ClassVar

import numpy as np
from PySide6.QtCore import Qt

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.risk_curve import RiskCurve
from graphviz_svm.model.stability.rules import RULES, RuleName
from graphviz_svm.pictures.sentences import offsets_text
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import OFFSET_RULE, rule_of
from graphviz_svm.views.rules import sentences, style
from graphviz_svm.views.rules.job import Frame
from graphviz_svm.views.rules.settings import with_fixed_offset
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.chart import ChartPane, Slide
from graphviz_svm.widgets.canvas.draggable import Draggable
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.gestures import Gesture, Handle
from graphviz_svm.widgets.canvas.mapping import Pointer
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.tools import ClickInstead
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.controls.editors import change

_DOT = Marker("circle", 4.5, roles.PAPER, roles.ACCENT)
_OUTSIDE = theme.tint(roles.MUTED, 0.2)
_BELOW_LABEL = 20  # pixels
_NEAR = 5  # pixels within which a click chooses a rule
_HARD_CEILING = 8  # times the least ½‖h‖², which can grow without bound
_ROOMY = 200  # pixels: in a lower plot the other rules' labels would hide the curve
_ROW = 16  # pixels between the labels of two rules


class RuleChart(ChartPane[Frame]):
    RULE: ClassVar[RuleName]
    """This rule minimises the curve."""
    INK: ClassVar[str]
    HEIGHT: ClassVar[str]
    """This names the upright axis."""
    NOISE: ClassVar[float] = 1e-250
    """A curve that is nowhere above this is 0, and is not magnified."""

    def set_up(self) -> None:
        self._outline: Floats | None = None
        self.use = self.add_button("Use", RULES[self.RULE].choice, self._use, rare=True)

    # For subclasses

    def curve(self) -> Floats | None:
        raise NotImplementedError

    def minimisers(self) -> Floats:
        """Return the (k, 2) intervals on which the curve is least. There must be a curve."""
        raise NotImplementedError

    def verdict(self) -> str:
        raise NotImplementedError

    def obstacle(self) -> str:
        """Say why there is no curve, given a standard SVM."""
        return sentences.SEARCHING

    def ceiling(self) -> float:
        return math.inf

    def height_of(self, name: RuleName, offset: float, outline: Floats) -> float | None:
        """A rule has a dot only if its own SVM is on this curve: two rules that share b need not share h."""
        on_curve = name != "least-error" and not self.stale and len(outline)
        return float(np.interp(offset, *outline.T)) if on_curve and outline[0, 0] <= offset <= outline[-1, 0] else None

    @property
    def stale(self) -> bool:
        return self.frame.pending

    # Words

    def _use(self) -> None:
        change(self.document, OFFSET_RULE, self.RULE)

    def describe(self) -> None:
        frame, (left, right) = self.frame, self.frame.window
        self.use.setEnabled(OFFSET_RULE.of(frame.scene) != self.RULE)
        curve = self.curve()
        self._outline = outline = None if curve is None else _cut(curve, left, right)
        if outline is None:
            text = sentences.no_standard(frame, self.stopped)
            self.show_nothing(Message(text) if text else sentences.with_remedy(self.obstacle(), self.scene))
            return
        peak = min(float(outline[:, 1].max(initial=0)), self.ceiling())
        top = 1.2 * 2 ** (math.ceil(2 * math.log2(peak)) / 2) if self.NOISE < peak < 1e250 else 1.0
        self.show_box(Box(left, -0.05 * top, right, top))
        self.caption.say(*((sentences.SEARCHING, roles.MUTED) if self.stale else (self.verdict(), roles.INK)))
        self.plot.set_legend(
            [
                Key(Stroke(self.INK, 2.2), self.HEIGHT),
                Key(theme.tint(self.INK, 0.13), "lowest"),
                Key(_DOT, "a rule's own SVM"),
            ]
        )
        self.tell(None)

    # Drawing

    def _marks(self) -> list[tuple[RuleName, float]]:
        """Return each rule's b. The fixed one can be dragged even where it has no SVM."""
        offsets = {name: result.offset for name, result in self.frame.shown.items()}
        offsets["fixed"] = rule_of(self.scene, "fixed").offset
        return [(name, offsets[name]) for name in RULES if name in offsets]

    def _band(self, left: float, right: float, top: float = 0) -> Floats:
        box, least = self.box, 1.5 * self.mapping.unit
        left, right = np.clip([left - least, right + least], box.left, box.right)
        return np.maximum(self.mapping.pixels(box._replace(left=left, right=right).corners), (-math.inf, top))

    def draw(self, easel: Easel) -> None:
        outline, scene, ink = self._outline, self.scene, self.INK
        if outline is None:
            return
        # A curve ends with U_λ, or at the hard margin with the offsets that have a solution.
        low, high = outline[[0, -1], 0] if len(outline) else (self.box.right, self.box.right)
        for left, right in ((self.box.left, low), (high, self.box.right)):
            if left < right and not self.stale:
                easel.fill([self._band(left, right)], _OUTSIDE)
        if not self.stale:
            for left, right in self.minimisers()[:200].tolist():
                easel.fill([self._band(left, right, _BELOW_LABEL)], theme.colour(ink, 0.13))
        easel.level(0, roles.HAIRLINE)
        heights = np.minimum(outline, (math.inf, 20 * self.box.top))
        easel.curves([heights], Stroke(ink, 2.2, opacity=0.3 if self.stale else 1))
        easel.label((easel.mapping.width, easel.mapping.height - 22), "offset b")
        for name, offset in sorted(self._marks(), key=lambda mark: mark[0] == OFFSET_RULE.of(scene)):
            self._draw_mark(easel, name, offset, outline)
        marks = sorted(self._marks(), key=lambda mark: mark[0] != OFFSET_RULE.of(scene))
        for row, (name, offset) in enumerate(marks):
            x, text = easel.mapping.pixel(offset, 0)[0], style.SHORT[name]
            if not row and name == OFFSET_RULE.of(scene):
                easel.label((x, 10), f"{text}: {sentences.offset_text(self.frame, offset)}", roles.ACCENT, bold=True)
            elif self.box.left <= offset <= self.box.right and easel.mapping.height > _ROOMY:
                easel.label((x, 12 + _ROW * row), text, roles.ACCENT)

    def _draw_mark(self, easel: Easel, name: RuleName, offset: float, outline: Floats) -> None:
        mapping, ink, chosen = easel.mapping, roles.ACCENT, name == OFFSET_RULE.of(self.scene)
        x = mapping.pixel(offset, 0)[0]
        stroke = style.CHOSEN if chosen else style.OTHER
        easel.path(np.array([[x, _BELOW_LABEL], [x, mapping.height]]), stroke)
        if (height := self.height_of(name, offset, outline)) is not None:
            pixel = mapping.pixel(offset, height)
            dot = Marker("circle", 5.5, ink, roles.PAPER, 2.4) if chosen else _DOT
            easel.markers(pixel, dot)

    # The mouse

    def draggables(self) -> list[Draggable]:
        def fix(scene: Scene, offset: float) -> Scene:
            return with_fixed_offset(scene, round(offset, -math.floor(math.log10(self.mapping.unit))) + 0.0)

        locks, hint = (controls.OFFSET, controls.RULE), "Click or drag to fix b yourself."
        return [Draggable("fixed", "offset", rule_of(self.scene, "fixed").offset, fix, locks, hint)]

    def stops(self) -> list[Floats]:
        """The chosen rule's mark comes first."""
        marks = sorted(self._marks(), key=lambda mark: mark[0] != OFFSET_RULE.of(self.scene)) if self.numbered else []
        return [np.array([self.mapping.pixel(offset, 0)[0], self.mapping.height - 6]) for _, offset in marks]

    def handle_at(self, pointer: Pointer) -> Handle | None:
        """A click on a rule's mark chooses that rule. Of rules that agree, the chart's own is the one meant."""
        if not self.numbered:
            return None
        name, offset = min(self._marks(), key=lambda mark: (abs(mark[1] - pointer.place[0]), mark[0] != self.RULE))
        (fixed,), near = self.draggables(), abs(offset - pointer.place[0]) <= _NEAR * self.mapping.unit
        if not near:
            return super().handle_at(pointer)

        def start(at: Pointer) -> Gesture:
            choose = partial(change, self.document, OFFSET_RULE, name)
            return ClickInstead(Slide(self, fixed._replace(value=offset), at), choose)

        if name == "fixed":
            return fixed.handle(start)
        hint = f"Click to choose the rule “{RULES[name].title}”. Drag to fix b yourself."
        return Handle(name, hint, Qt.CursorShape.PointingHandCursor, start, (controls.RULE,))


def _cut(outline: Floats, left: float, right: float) -> Floats:
    """Return the part of a graph between two offsets."""
    inside = outline[(left <= outline[:, 0]) & (outline[:, 0] <= right)]
    first, last = (
        [[end, np.interp(end, *outline.T)]] if len(outline) and outline[0, 0] < end < outline[-1, 0] else inside[:0]
        for end in (left, right)
    )
    return np.r_[first, inside, last]


class ObjectiveChart(RuleChart):
    RULE, INK, HEIGHT = "midpoint", roles.INK, "objective J"

    def curve(self) -> Floats | None:
        return self.frame.objective

    def minimisers(self) -> Floats:
        assert self.frame.standard is not None
        return np.array([self.frame.standard.optimal_offsets])

    def ceiling(self) -> float:
        standard = self.frame.standard
        return _HARD_CEILING * standard.objective if standard and not standard.problem.lam else math.inf

    def verdict(self) -> str:
        assert self.frame.standard is not None
        (low, high), least = self.minimisers()[0].tolist(), show(self.frame.standard.objective)
        where = f"at b = {sentences.offset_text(self.frame, low)}" if low == high else f"on {offsets_text(low, high)}"
        return f"The standard SVM takes the least: {least}, {where}."


class _RiskChart(RuleChart):
    NOISE = 1e-9

    def risks(self) -> RiskCurve | None:
        raise NotImplementedError

    def curve(self) -> Floats | None:
        risks = self.risks()
        return risks.outline() if risks else None

    def minimisers(self) -> Floats:
        risks = self.risks()
        assert risks is not None
        return risks.minimisers()


class ErrorChart(_RiskChart):
    RULE, INK, HEIGHT = "least-error", style.ERROR_INK, "standard, shifted"

    @property
    def stale(self) -> bool:
        return False

    def risks(self) -> RiskCurve | None:
        return self.frame.errors

    def curve(self) -> Floats | None:
        shares = super().curve()
        return None if shares is None else shares * (1, self.scene.count)

    def height_of(self, name: RuleName, offset: float, outline: Floats) -> float | None:
        """Each dot is at its rule's own mistakes, so that of a rule with another h can be off the curve."""
        result = self.frame.result(name)
        return len(result.solution.mistakes) if result else None

    def draw(self, easel: Easel) -> None:
        super().draw(easel)
        if self.numbered:
            easel.label((0, 0), "mistakes")

    def verdict(self) -> str:
        assert self.frame.errors is not None
        least, standard = round(self.frame.errors.least * self.scene.count), self.frame.result("midpoint")
        if standard and least < len(standard.solution.mistakes):
            text = f"The standard rule wants a wide margin; a shift gives just {counted(least, 'mistake')}."
            return self.answer("It depends", text)
        return f"Shifting the standard SVM gives at best {counted(least, 'mistake')}."


class ClippedChart(_RiskChart):
    RULE, INK, HEIGHT = "least-clipped", style.CLIPPED_INK, "mean loss"

    def risks(self) -> RiskCurve | None:
        return self.frame.risks

    def obstacle(self) -> str:
        if self.scene.model.hard:
            return "The hard margin (λ = 0) has no range of offsets to search."
        return self.frame.path if isinstance(self.frame.path, str) else super().obstacle()

    def verdict(self) -> str:
        assert self.frame.risks is not None
        least = show(self.frame.risks.least, scale=1e2)
        misses = "Near misses count too" if rule_of(self.scene, self.RULE).clip else "Only mistakes count"
        return f"{misses}. Least: {'' if self.frame.result(self.RULE) else 'about '}{least}."
