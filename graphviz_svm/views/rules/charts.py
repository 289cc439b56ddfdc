"""Three charts plot what the rules minimise against b. They share their range, and mark the rules on their curves."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.axes import Axes, Axis
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.mapping import Mapping, pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.shapes import Curves, Dots, Label, Mark, fitted, level
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.rules import RULES, RuleName, Trained
from graphviz_svm.pictures.charts import bands, short_upright, stepped_up
from graphviz_svm.pictures.empty_states import offer_example
from graphviz_svm.pictures.loss_chart import ZERO_ONE
from graphviz_svm.pictures.sentences import any_mistakes, shape_word
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import counted, offsets_text, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import OFFSET_RULE, rule_of
from graphviz_svm.views.rules import sentences
from graphviz_svm.views.rules.job import Frame, Graph
from graphviz_svm.views.rules.loss_pane import CLIPPED_INK
from graphviz_svm.views.rules.settings import with_fixed_offset
from graphviz_svm.views.rules.svm_pane import CHOSEN, OTHER

_DOT = Marker("circle", 4.5, roles.PAPER, roles.ACCENT)
_CHOSEN_DOT = Marker("circle", 5.5, roles.ACCENT, roles.PAPER, 2.4)
_OUTSIDE = Fill(roles.MUTED, 0.2)
_BELOW_LABEL = 20  # pixels
_LABEL_ROWS = 10 + 17.0 * np.arange(len(RULES) + 2)  # pixels down a rule's line at which its name may stand
_NEAR = 5  # pixels within which a click chooses a rule
_HARD_CEILING = 8  # times the least ½‖h‖², which can grow without bound
_ROOMY = 200  # pixels: in a lower plot the other rules' labels would hide the curve
_MOST_BANDS = 200
_RISK_NOISE = 1e-9  # a risk that is nowhere above this is 0, and is not magnified

Offsets = list[tuple[RuleName, float]]


class _Criterion(NamedTuple):
    """What a rule minimises."""

    rule: RuleName
    name: str
    colour: str
    axis: Axis = Axis()


_OBJECTIVE = _Criterion("midpoint", "objective J", roles.INK)
_MISTAKES = _Criterion("least-error", "the standard SVM, shifted", ZERO_ONE.colour, Axis("mistakes", whole=True))
_CLIPPED = _Criterion("least-clipped", "mean loss", CLIPPED_INK)


def objective(frame: Frame, context: Context) -> Picture:
    graph, standard = frame.objective_graph, frame.standard
    if graph is None or standard is None:
        return _no_curve(frame, _OBJECTIVE)
    low, high = standard.optimal_offsets
    where = f"at b = {sentences.offset_text(frame, low)}" if low == high else f"on {offsets_text(low, high)}"
    verdict = f"The standard SVM takes the least: {show(standard.objective)}, {where}."
    peak = graph.peak if standard.problem.lam else min(graph.peak, _HARD_CEILING * standard.objective)
    return _chart(frame, _OBJECTIVE, graph, _top(peak, 1e-250), verdict)


def mistakes(frame: Frame, context: Context) -> Picture:
    graph = frame.mistakes_graph
    if graph is None or frame.errors is None:
        return _no_curve(frame, _MISTAKES)
    least = round(frame.errors.least * frame.scene.count)
    picture = _chart(frame, _MISTAKES, graph, _top(graph.peak, _RISK_NOISE), _about_mistakes(frame, least, context))
    return replace(picture, notice=_if_no_gain(frame, least, context))


def _about_mistakes(frame: Frame, least: int, context: Context) -> str:
    standard, chosen = frame.result("midpoint"), frame.result()
    assert standard is not None
    if chosen and not _on_curve(frame, _MISTAKES, chosen):
        return (
            f"This curve only shifts the standard SVM. “{chosen.rule.title}” also picks a new "
            f"{shape_word(frame.scene)}, and makes {counted(len(chosen.solution.mistakes), 'mistake')}."
        )
    if standard.solution.flat:
        return "The standard SVM has no boundary here, so a shift only decides which class gets every point."
    if least < (own := len(standard.solution.mistakes)):
        text = (
            f"The standard SVM seeks a wide margin, and makes {counted(own, 'mistake')}. Shifted, it makes {least:,}."
        )
        return context.answer("It depends", text)
    return f"The standard SVM makes {any_mistakes(standard.solution)}, and no shift does better."


def _if_no_gain(frame: Frame, least: int, context: Context) -> Notice | None:
    """Offer the example if there is no reason to leave the standard rule."""
    if not (context.on_screen and context.answers) or frame.pending or OFFSET_RULE.of(frame.scene) != "midpoint":
        return None
    if frame.standard is None or (len(frame.standard.mistakes) > least and not frame.standard.flat):
        return None
    return offer_example("On other points a shift can help.")


def clipped_loss(frame: Frame, context: Context) -> Picture:
    graph, rule = frame.clipped_graph, rule_of(frame.scene, _CLIPPED.rule)
    if graph is None or frame.risks is None:
        if frame.scene.model.hard:
            return _no_curve(frame, _CLIPPED, "The hard margin (λ = 0) has no range of offsets to search.")
        return _no_curve(frame, _CLIPPED, frame.path if isinstance(frame.path, str) else sentences.SEARCHING)
    least = show(frame.risks.least, scale=1e2)
    meaning = sentences.CLIPPED if rule.clip else "Only mistakes count."
    verdict = f"{meaning} Least: {'' if frame.result(rule.name) else 'about '}{least}."
    return _chart(frame, _CLIPPED, graph, _top(graph.peak, _RISK_NOISE), verdict)


def _top(peak: float, noise: float) -> float:
    """Return the top of a chart. It moves in steps, so that the axis is still during most drags."""
    return 1.2 * stepped_up(peak, 2) if noise < peak < 1e250 else 1.0


def _use(frame: Frame, rule: RuleName) -> Button:
    action = None if OFFSET_RULE.of(frame.scene) == rule else Edit.of(OFFSET_RULE, rule)
    return Button("use", "Use", RULES[rule].choice, action, rare=True)


def _no_curve(frame: Frame, criterion: _Criterion, reason: str = sentences.SEARCHING) -> Picture:
    """The `reason` is given if there is a standard SVM."""
    text = sentences.no_standard(frame)
    notice = Notice(text) if text else sentences.with_remedy(reason, frame.scene)
    return Picture(notice=notice, controls=[_use(frame, criterion.rule)])


def _chart(frame: Frame, criterion: _Criterion, graph: Graph, top: float, verdict: str) -> Picture:
    left, right = frame.window
    return Picture(
        Axes(Box(left, -0.05 * top, right, top), Axis("offset b"), criterion.axis),
        [*_curve(graph, criterion, left, right), *_choices(frame, criterion, graph)],
        caption=Caption(sentences.SEARCHING, roles.MUTED) if graph.stale else Caption(verdict),
        controls=[_use(frame, criterion.rule)],
    )


def _curve(graph: Graph, criterion: _Criterion, left: float, right: float) -> Iterator[Mark]:
    if not graph.stale:
        # A curve ends with U_λ, or at the hard margin with the offsets that have a solution.
        low, high = graph.outline[[0, -1], 0] if len(graph.outline) else (right, right)
        beyond: Floats = np.array([[left, low], [high, right]])
        yield bands(beyond[beyond[:, 0] < beyond[:, 1]], _OUTSIDE)
        yield bands(graph.minimisers[:_MOST_BANDS], Fill(criterion.colour, 0.13), "lowest", 1.5, _BELOW_LABEL)
    yield level(0, roles.HAIRLINE)
    yield Curves([graph.outline], Stroke(criterion.colour, 2.2, opacity=0.3 if graph.stale else 1), name=criterion.name)


def _choices(frame: Frame, criterion: _Criterion, graph: Graph) -> Iterator[Mark]:
    """Mark the b of each rule whose SVM is on the curve, and on top the chosen rule's, even if it has no SVM."""
    chosen, fixed_offset = OFFSET_RULE.of(frame.scene), rule_of(frame.scene, "fixed").offset
    found = {
        name: result.offset
        for name, result in frame.shown.items()
        if name == chosen or _on_curve(frame, criterion, result)
    }
    if chosen == "fixed":
        found[chosen] = fixed_offset
    others: Offsets = [(name, found[name]) for name in RULES if name in found and name != chosen]
    apart: Offsets = [(name, offset) for name, offset in others if offset != found.get(chosen)]
    offsets = [*others, (chosen, found[chosen])] if chosen in found else others
    for name, offset in offsets:
        yield short_upright(offset, CHOSEN if name == chosen else OTHER, headroom=_BELOW_LABEL)
        if (height := _height(frame, criterion, graph, name)) is None:
            continue
        place = pairs(offset, height)
        yield Dots(place, _CHOSEN_DOT) if name == chosen else Dots(place, _DOT, name="another rule")
    if chosen in found:
        text = f"{RULES[chosen].title}: {sentences.offset_text(frame, found[chosen])}"
        yield Label((found[chosen], np.inf), text, roles.ACCENT, bold=True)
    yield fitted(_names, apart)
    # The last is taken first: by the keys the chosen rule, and by a click on rules that agree the chart's own.
    ranked = sorted(offsets, key=lambda each: (each[1] == found.get(chosen), each[0] == criterion.rule))
    yield fitted(_handles, ranked, fixed_offset)


def _on_curve(frame: Frame, criterion: _Criterion, result: Trained) -> bool:
    """The mistakes are those of the standard SVM's h at each b. The other charts solve h anew for each b."""
    if frame.standard and result.offset == frame.standard.offset:
        return True
    if criterion is _MISTAKES:
        return result.rule.name not in ("fixed", "least-clipped")
    return result.rule.name != "least-error"


def _height(frame: Frame, criterion: _Criterion, graph: Graph, name: RuleName) -> float | None:
    """Return the height of a rule's dot. It has one only if its SVM is on the curve."""
    result, (offsets, heights) = frame.result(name), graph.outline.T
    if result is None or not _on_curve(frame, criterion, result):
        return None
    if criterion is _MISTAKES:
        return len(result.solution.mistakes)
    if graph.stale or not len(offsets) or not offsets[0] <= result.offset <= offsets[-1]:
        return None
    return float(np.interp(result.offset, offsets, heights))


def _names(mapping: Mapping, offsets: Offsets) -> Iterator[Mark]:
    if mapping.height > _ROOMY:
        for name, offset in offsets:
            places = pairs(mapping.pixel(offset, 0)[0], _LABEL_ROWS)
            yield Label(places, RULES[name].title, roles.ACCENT, optional=True, in_pixels=True)


def _handles(mapping: Mapping, offsets: Offsets, fixed_offset: float) -> Iterator[Mark]:
    """A drag anywhere fixes b, to the digits that a pixel can tell. A click on a rule's line chooses that rule."""

    def fix(scene: Scene, offset: float) -> Scene:
        return with_fixed_offset(scene, round(offset, -math.floor(math.log10(mapping.unit))) + 0.0)

    locks = controls.OFFSET, controls.RULE
    yield (fixed := Draggable("fixed", "offset", fixed_offset, fix, locks, "Click or drag to fix b yourself."))
    for name, offset in offsets:
        line = replace(fixed, name=name, value=offset, reach=_NEAR, on_click=Edit.of(OFFSET_RULE, name))
        hint = f"Click to choose the rule “{RULES[name].title}”. Drag to fix b yourself."
        yield line if name == "fixed" else replace(line, locks=(controls.RULE,), hint=hint, cursor="finger")
