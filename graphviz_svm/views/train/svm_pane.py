"""The large pane shows the boundary so far, the ghost of the exact answer, and the points of the last step."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action, Edit, Show
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Widget
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Curves, Mark, upright
from graphviz_svm.marks.spotlight import Picking, lit
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.training.sgd import SgdRun
from graphviz_svm.model.training.smo import SmoRun
from graphviz_svm.pictures import ordinary, svm
from graphviz_svm.pictures.empty_states import offer_soft_margin
from graphviz_svm.pictures.ground import question
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.train import sentences
from graphviz_svm.views.train.job import Frame
from graphviz_svm.views.train.settings import METHOD, PAIRS, PICKS, with_pick


def so_far(frame: Frame, context: Context) -> Picture:
    scene, run, axes = frame.scene, frame.run, svm.svm_axes(frame.scene, context)
    points = Scatter(scene, context, heights=svm.AT_TARGETS, facts=partial(_facts, frame, context))
    if frame.waiting and (exact := frame.picture) and not context.concealed:
        marks = [svm.shading(exact.field, context), *points.with_lines(_ghost(exact))]
        caption = Caption("This is the exact answer. With so many points, training waits for the end of the drag.")
        picture = Picture(axes, marks, caption=caption, controls=_controls(frame, context))
        return svm.unless_too_narrow(picture, exact.too_narrow, scene, context)
    if run is None or frame.so_far is None or context.concealed:
        return Picture(axes, question(points), notice=_obstacle(frame), controls=_controls(frame, context))
    marks, caption = [*_marks(frame, points, context)], Caption(sentences.last_step(frame, context))
    if _is_picking(frame, context):
        marks += context.state.marks(points, partial(_picked, frame), PAIRS)
        caption = Caption(context.state.prompt, roles.YOURS)
    title = f"Step {frame.step:,} of {run.length:,}" if frame.step else "Before the first step"
    if context.withheld:  # a question may ask how many steps it takes
        title = ""
    picture = Picture(axes, marks, title=title, caption=caption, controls=_controls(frame, context))
    return svm.unless_too_narrow(picture, bool(frame.picture and frame.picture.too_narrow), scene, context)


def _is_picking(frame: Frame, context: Context) -> bool:
    return isinstance(frame.run, SmoRun) and isinstance(context.state, Picking) and context.state.picking


def _controls(frame: Frame, context: Context) -> list[Widget]:
    controls = frame.timeline.controls(context.display.morph)
    if METHOD.of(context.scene) == "smo" and PAIRS not in context.restriction.hidden:
        free = frame.timeline.length > 0 and PAIRS not in context.restriction.locked
        restart = frame.timeline.go_to(0) if frame.step == frame.timeline.length else None
        pick, tip = ((context.state or Picking()).toggle, restart), "Choose the two points of the next step yourself."
        controls.append(Button("pick", "Pick the pair", tip, pick, checked=_is_picking(frame, context), enabled=free))
        if PICKS.of(context.scene):
            controls.append(Button("forget", "Forget my pairs", "Let SMO choose.", Edit.of(PICKS, ()), enabled=free))
    return controls


def _picked(frame: Frame, first: int, second: int) -> Action:
    step = min(frame.step + 1, frame.timeline.length)
    edit = Edit("Pick a pair", lambda scene: with_pick(scene, step, first, second))
    return edit, Show(morph=frame.timeline.morph_at(step))


def _obstacle(frame: Frame) -> Notice | None:
    if frame.scene.count and frame.scene.model.hard and METHOD.of(frame.scene) == "sgd":
        return offer_soft_margin("Gradient descent follows the cost of slack, and a hard margin allows none.")
    return ordinary.obstacle(frame)


def _ghost(exact: SvmPicture[Solution]) -> list[Mark]:
    outline = Curves(exact.outline, roles.EXACT, name="exact answer")
    return [outline, *(upright(x, roles.EXACT) for x in exact.thresholds)]


def _marks(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    scene, now, exact = frame.scene, frame.so_far, frame.picture
    assert now is not None
    assert exact is not None
    yield svm.shading(now.field, context)
    yield from svm.levels(scene, roles.SVM_MARGIN, "margin")
    name = "boundary so far" if scene.dimension == 2 else "score f so far"
    lines = [
        *_ghost(exact),
        Curves(now.margins, roles.SVM_MARGIN, name="margin"),
        *svm.boundary(now, roles.YOUR_SVM, name),
    ]
    yield from points.with_lines([*lines, *_last_step(frame, points, context)])
    if isinstance(frame.run, SmoRun) and frame.pushes is not None and frame.pushes.any():
        # Between this step's scale and the whole run's, the first pushes can be seen, and they still grow.
        yield ordinary.push_arrows(
            points, frame.pushes, (frame.run.largest_alpha * np.hypot(*frame.pushes.T).max()) ** 0.5
        )


def _last_step(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    if isinstance(run := frame.run, SmoRun) and frame.step and not run.at_rest(frame.step):
        step = run.steps[frame.step - 1]
        colour, name = (roles.YOURS, "your pair") if step.picked else (roles.SECOND, "the pair")
        texts = [_change(old, new, context.notation) for old, new in zip(step.before, step.after, strict=True)]
        yield Curves([points.active[list(step.pair)]], Stroke(colour, 1.2, (2, 3)))
        yield from lit(points, dict(zip(step.pair, texts, strict=True)), colour, name)
    elif isinstance(run, SgdRun) and frame.step:
        text = "pushed" if run.margins[frame.step - 1] < 1 else "no push"
        yield from lit(points, {int(run.drawn[frame.step - 1]): text}, roles.SECOND, "the point drawn")


def _change(old: float, new: float, notation: Notation) -> str:
    """Write how a push changed, with the digits that show it."""
    digits = next((digits for digits in range(3, 9) if show(old, digits) != show(new, digits)), 3)
    return f"push {notation.brief(old, digits)} → {notation.brief(new, digits)}"


def _facts(frame: Frame, context: Context, row: int) -> Facts:
    points = frame.scene.points
    if frame.so_far is None or points.aside[row]:
        return []
    index, result = points.index_of(row), context.notation.result
    score = frame.so_far.solution.function(points.places[row, None, : frame.scene.dimension]).item()
    push = [] if frame.alpha is None else [("push α", result(frame.alpha[index]))]
    return [*push, ("score f(x)", result(score, scale=1))]
