"""The fourth pane plots the best objective at each offset. An animation sweeps b across its range."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Show
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Area, Curves, Dots, Label, Mark, fitted, level
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.svm.offset_curve import OffsetCurve, Sample
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.charts import curve, short_upright, stepped_up, value_label
from graphviz_svm.pictures.empty_states import no_svm, unsolved
from graphviz_svm.runtime.animations import Sweep
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.scene import controls, edits, layers
from graphviz_svm.scene.numbers import digits_for, offsets_text, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.explore.job import Frame

_OPTIMAL, _EXCLUDED = Fill(roles.INK, 0.3), Fill(roles.MUTED, 0.2)
_BRACKET = Stroke(roles.MUTED, 1.4)
_HEADROOM = 1.3  # above the curve, for the bracket of U_λ and the label of b
_BELOW_LABELS = 40  # pixels
_HARD_CEILING = 8  # times the least ½‖h‖², which can grow without bound
_SWEEP_INSET = 0.04  # of the range of b, so that its marker stays whole at both ends
_SWEEP_CEILING = 4  # times the least ½‖h‖². Beyond that it soars, and its axis would have to follow.

Outline = tuple[Floats, Floats, Floats]
"""The offsets, and at each the objective and its part that is the penalty."""


def objective(frame: Frame, context: Context) -> Picture:
    scene, svms, traced = frame.scene, frame.svms, frame.curve
    buttons = [_range_button(frame, context)] if context.display.offsets or not scene.model.hard else []
    if svms is None or traced is None:
        text = no_svm(scene, svms.standard.status) if svms else None
        return Picture(notice=Notice(text or unsolved(scene, frame.stopped)), controls=buttons)
    # A finished curve is within a pixel of every exact value. A first one is led through the user's.
    yours = svms.solved
    led = yours and not traced.finished and traced.window[0] < yours.offset < traced.window[1]
    outline = traced.outline(Sample.of(yours) if yours and led else None)
    left, right = context.state.offsets or context.display.offsets or traced.window
    top = _top(svms, outline, left, right)
    return Picture(
        Axes(Box(left, -0.04 * top, right, top), Axis("offset b"), navigate=lambda box: Show(offsets=box[::2])),
        _marks(scene, svms, traced, outline, context),
        caption=Caption(_verdict(svms, context.notation)),
        controls=buttons,
    )


def _top(svms: SceneSvms, outline: Outline, left: float, right: float) -> float:
    """Return the top of the chart. It moves in steps, so that the axis is still during most drags."""
    offsets, values, _ = outline
    peak = float(np.interp([left, right], offsets, values).max()) if len(offsets) else 0
    if not svms.standard.problem.lam and svms.standard.objective:
        yours = svms.solved.objective if svms.solved else 0
        peak = min(peak, max(_HARD_CEILING * svms.standard.objective, yours))
    return _HEADROOM * stepped_up(peak, 4) if 1e-250 < peak < 1e250 else 1.0


def _range_button(frame: Frame, context: Context) -> Button:
    chosen, limit = context.display.offsets, 1.08 * frame.scene.offset_limit
    action: Action = Show(offsets=None if chosen else (-limit, limit)) if frame.curve else None
    tip = "Switch between all offsets that can be best, U_λ, and the range near the optimum."
    return Button("range", "Near the optimum" if chosen else "All offsets", tip, action, rare=True)


def _verdict(svms: SceneSvms, notation: Notation) -> str:
    standard, yours, brief = svms.standard, svms.solved, notation.brief
    low, high = standard.optimal_offsets
    where = f"at b = {brief(low, scale=1)}" if low == high else f"for all b in {notation.interval(low, high)}"
    if yours is None:
        return f"The least objective is {brief(standard.objective)}, {where}."
    if svms.optimal:
        return f"Your b is optimal: the objective is {brief(standard.objective)} {where}."
    if yours.objective - standard.objective <= 1e-9 * standard.objective:  # too little to show in J
        off = show(max(low - yours.offset, yours.offset - high), 2)
        return f"Your b is {off} off the optimum. The best is {brief(standard.objective)}, {where}."
    digits = digits_for(yours.objective, yours.objective - standard.objective, 1)
    values = [brief(solution.objective, max(3, digits)) for solution in (yours, standard)]
    return f"Your b gives {values[0]}. The best is {values[1]}, {where}."


def _marks(scene: Scene, svms: SceneSvms, traced: OffsetCurve, outline: Outline, context: Context) -> Iterator[Mark]:
    hard, limit = scene.model.hard, scene.offset_limit
    ruled = svms.ruled.offset if svms.ruled and svms.ruled.status == "optimal" else None
    yield fitted(_curve, outline, svms.standard, traced.feasible if hard else (-limit, limit), ruled)
    # The range follows from the domain, so a lesson holds both back together.
    if not hard and context.details and (context.asked or layers.DOMAIN not in context.display.hidden):
        yield fitted(_bracket, limit, scene.outside_domain)
    if svms.fixed:
        yield fitted(_yours, svms.fixed.offset, svms.solved.objective if svms.solved else None, context.notation)
    yield Draggable(
        "offset",
        "offset",
        svms.fixed.offset if svms.fixed else 0.0,
        edits.with_offset,
        (controls.OFFSET,),
        "Click or drag to set the offset b.",
        keeps_range_in="offsets",
    )


def _curve(
    mapping: Mapping, outline: Outline, standard: Solution, allowed: tuple[float, float], ruled: float | None
) -> Iterator[Mark]:
    """Outside the `allowed` offsets there is no hard margin, or no b that can be best."""
    (offsets, values, penalty), box, hard = outline, mapping.box, not standard.problem.lam
    for heights, colour, name in ((values, roles.LOSS, "for slack"), (penalty, roles.PENALTY, "for steepness")):
        if len(offsets):
            area = np.vstack([pairs(offsets, heights), [[offsets[-1], 0], [offsets[0], 0]]])
            yield Area([area], Fill(colour), name="" if hard else name)
    excluded = [Box(left, 0, right, box.top) for left, right in ((box.left, allowed[0]), (allowed[1], box.right))]
    name = "no hard margin" if hard else "never best"
    yield Area([each.corners for each in excluded if each.width > 0], _EXCLUDED, name=name)
    (low, high), below_labels = standard.optimal_offsets, mapping.place(np.array([0, _BELOW_LABELS]))[1]
    yield Area([Box(low, 0, high, below_labels).padded(2 * mapping.unit, 0).corners], _OPTIMAL, name="best b")
    yield level(0, roles.HAIRLINE)
    yield curve(offsets, values, roles.OBJECTIVE, "½‖h‖²" if hard else "objective J")
    yield Dots(np.array([standard.offset, standard.objective]), Marker("circle", 4, roles.PAPER, roles.INK))
    if ruled is not None:
        yield short_upright(ruled, roles.STANDARD, "the rule's b", _BELOW_LABELS)


def _yours(mapping: Mapping, offset: float, value: float | None, notation: Notation) -> Iterator[Mark]:
    yield short_upright(offset, roles.CURSOR, headroom=_BELOW_LABELS)
    if value is not None:
        yield Dots(np.array([offset, value]), Marker("circle", 6, roles.ACCENT, roles.PAPER, 2.4))
    text = f"your b = {notation.brief(offset, digits_for(offset, mapping.box.width), 1)}"
    yield value_label(offset, text, down=32)


def _bracket(mapping: Mapping, limit: float, outside_domain: int) -> Iterator[Mark]:
    """Name U_λ along the top, with a bracket only if both its ends are in view."""
    ends, middle = mapping.pixels(pairs(np.array([-limit, limit]), 0))[:, 0], mapping.width / 2
    text, colour = f"The best b is always in U_λ = {offsets_text(-limit, limit)}", roles.MUTED
    if outside_domain:
        text, colour = "No U_λ: the locked domain leaves points out. Unlock or widen it.", roles.WARNING
    elif ends[0] >= 0 and ends[1] <= mapping.width:
        yield Curves([pairs(ends.repeat(2), np.array([16, 10, 10, 16]))], _BRACKET, in_pixels=True)
        middle, colour = ends.mean(), roles.INK
    yield Label((middle, 10), text, colour, in_pixels=True)


def sweep(frame: Frame) -> Sweep | str:
    """Return the sweep of b, or the reason why there is none."""
    svms, curve = frame.svms, frame.curve
    if svms is None or curve is None:
        return "There is no b to sweep, as this scene has no SVM. It needs points, and perhaps a soft margin."
    best, (low, high) = svms.standard.offset, curve.window
    low, high = low + _SWEEP_INSET * (high - low), high - _SWEEP_INSET * (high - low)
    if frame.scene.model.hard and svms.standard.objective:
        along, objective, _ = curve.outline()
        if not len(tame := along[objective <= _SWEEP_CEILING * svms.standard.objective]):
            return "There is no b to sweep: the objective's range is too far from the best b."
        low, high = np.clip([low, high], tame.min(), tame.max()).tolist()
    return Sweep(low, high, svms.fixed.offset if svms.fixed else best, best, curve.window)
