"""This pane shows every rule's boundary on the points, and the chosen rule's SVM in full."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import Click, Handle
from graphviz_svm.marks.mapping import pairs
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Curves, Label, Mark, fitted
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.rules import RULES, RuleName, Trained
from graphviz_svm.model.svm.field import Paths
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.ground import question
from graphviz_svm.pictures.sentences import any_mistakes
from graphviz_svm.scene import controls, layers
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.views.rules import sentences
from graphviz_svm.views.rules.job import Frame

# Every rule gives a trained SVM, so all are blue, and are told apart by labels.
CHOSEN = roles.YOUR_SVM._replace(width=3.2)
OTHER = Stroke(roles.ACCENT, 1.3, opacity=0.65).on(layers.OTHER_SVMS)
_GRAPH = Stroke(roles.ACCENT, 1.8, (2, 2)).on(layers.BOUNDARY)
_PIN_SHARES = 0.07, 0.88, 0.24, 0.61, 0.41, 0.76  # of the way along a line, for each rule that is shown
_PIN = Marker("circle", 3.5, None, roles.ACCENT)


def boundaries(frame: Frame, context: Context) -> Picture:
    scene, result, axes = frame.scene, frame.result(), svm.svm_axes(frame.scene, context)
    points = Scatter(scene, context, heights=svm.AT_TARGETS, facts=partial(_facts, frame))
    picture = Picture(
        axes,
        question(points) if context.concealed else _marks(frame, points, _outlines(frame, axes.box), context),
        caption=Caption(_verdict(frame, result) if result else ""),
        notice=_obstacle(frame, result),
    )
    return svm.unless_too_narrow(picture, bool(frame.chosen and frame.chosen.too_narrow), scene, context)


def _obstacle(frame: Frame, result: Trained | None) -> Notice | None:
    if result is None:
        return sentences.with_remedy(sentences.no_result(frame), frame.scene)
    if result.status == "one_class":
        return Notice(f"With one class there is no boundary. The paper takes (b, h) = ({show(result.offset)}, 0).")
    if result.solution.flat:
        return Notice("This SVM gives the same answer everywhere, so it has no boundary. Try another kernel or b.")
    return None


def _verdict(frame: Frame, result: Trained) -> str:
    standard = frame.result("midpoint")
    assert standard is not None
    offset = sentences.offset_text(frame, result.offset)
    outcome = f"b = {offset} makes {any_mistakes(result.solution)}."
    text = f"{result.rule.title}: {outcome}"
    if frame.pending and result.rule.name == "least-clipped" and result.solution is not standard.solution:
        return f"For now it keeps the last b, {offset}. The search for the best one is still to come."
    if result.status == "one_class":
        return f"{text} Add a point of the other class to get a boundary."
    if result.rule.name == "midpoint":
        if result.solution.flat:
            return text
        return f"Each rule picks an offset b, which shifts the boundary. The standard {outcome}"
    if result.offset == standard.offset:
        text += " The standard SVM agrees."
    else:
        text += f" The standard SVM makes {len(standard.solution.mistakes):,}."
    return f"{text} {sentences.CLIPPED}" if result.rule.name == "least-clipped" and result.rule.clip else text


def _facts(frame: Frame, row: int) -> Facts:
    points = frame.scene.points
    if frame.loss_spots is None or points.aside[row]:
        return []
    margins, losses = frame.loss_spots[:, points.index_of(row)].T.tolist()
    names = "margin y·f(x)", "hinge loss", "clipped loss", "0–1 loss"
    return [(name, show(value)) for name, value in zip(names, (margins[0], *losses), strict=True)]


def _outlines(frame: Frame, box: Box) -> dict[RuleName, Paths]:
    """Return each rule's boundary. In 1-D that is an upright line at each threshold."""
    pictures = frame.others | {OFFSET_RULE.of(frame.scene): frame.chosen} if frame.chosen else frame.others
    if frame.scene.dimension == 2:
        return {name: picture.outline for name, picture in pictures.items()}
    heights = np.array([box.bottom, box.top])
    return {name: [pairs(x, heights) for x in picture.thresholds] for name, picture in pictures.items()}


def _marks(frame: Frame, points: Scatter, outlines: dict[RuleName, Paths], context: Context) -> Iterator[Mark]:
    chosen = frame.chosen
    if chosen:
        yield svm.shading(chosen.field, context)
    margin_name = "margin" if chosen and chosen.outline else ""
    yield from svm.levels(frame.scene, roles.SVM_MARGIN if context.details else None, margin_name)
    yield from points.with_lines([*_lines(frame, outlines, context)])
    if (result := frame.result()) and not points.crowded:
        yield points.mistakes(result.solution.mistakes)
    yield from _labels(frame, outlines)


def _lines(frame: Frame, outlines: dict[RuleName, Paths], context: Context) -> Iterator[Mark]:
    on_number_line = frame.scene.dimension == 1
    for name in reversed(frame.others):  # of rules that agree, a click takes the first
        yield Curves(outlines[name], OTHER, name="other rules", handle=_choosing(name))
    if context.details and on_number_line and (standard := frame.others.get("midpoint")):
        yield Curves(standard.outline, OTHER)
    if chosen := frame.chosen:
        if context.details:
            yield Curves(chosen.margins, roles.SVM_MARGIN, name="margin")
        yield Curves(outlines[OFFSET_RULE.of(frame.scene)], CHOSEN, name="chosen rule")
        if on_number_line:
            yield Curves(chosen.outline, _GRAPH, name="its f(x)")


def _choosing(name: RuleName) -> Handle:
    hint = f"Click to choose the rule “{RULES[name].title}”."
    if name == "least-clipped":
        hint += f" {sentences.CLIPPED}"
    return Handle(name, hint, "finger", lambda _: Click(Edit.of(OFFSET_RULE, name)), (controls.RULE,))


def _labels(frame: Frame, outlines: dict[RuleName, Paths]) -> Iterator[Mark]:
    """Each rule is named at a place of its own, towards one end of its line, so that rules which agree all show."""
    stays = frame.scene.count > svm.ROOMY  # to dodge so many points, a name would stray onto another line
    for index, name in enumerate(frame.shown):
        chosen = name == OFFSET_RULE.of(frame.scene)
        label = Label((0, 0), RULES[name].title, roles.ACCENT, (0, 0.5), (5, 0), chosen, fixed=stays, optional=stays)
        pin = fitted(svm.marker_along, outlines.get(name, []), _PIN_SHARES[index], _PIN, label)
        yield pin.on(*(CHOSEN if chosen else OTHER).layers)
