"""The large pane shows the standard SVM, with the layers that are switched on."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Facts, Scatter
from graphviz_svm.marks.shapes import Line, Mark, fitted
from graphviz_svm.model.hyperplane import boundary
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures import ordinary
from graphviz_svm.pictures.empty_states import offer_example
from graphviz_svm.pictures.sentences import any_mistakes
from graphviz_svm.pictures.svm import AT_TARGETS, slack, svm_axes, unless_too_narrow
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.ordinary import is_weighted
from graphviz_svm.views.plain.job import Frame
from graphviz_svm.views.plain.ruler import ruler
from graphviz_svm.views.plain.settings import LAYERS, LOGISTIC, LOGISTIC_LINE, PUSHES, RULER, SLACK

_RARE = 0.25  # a class with less than this share of the points has its own count of mistakes
_CONTROLS = [Editor(layer) for layer in LAYERS.values()]


def plain_svm(frame: Frame, context: Context) -> Picture:
    svm = frame.solved
    points = Scatter(frame.scene, context, heights=AT_TARGETS, facts=partial(_facts, frame, context))
    sentences = (_verdict(frame, svm, context), _about_layers(frame, svm, context)) if svm else ()
    picture = Picture(
        svm_axes(frame.scene, context),
        [*ordinary.solved(frame, points, _under(frame)), *_over(frame, points, context)],
        caption=Caption(" ".join(filter(None, sentences))),
        notice=ordinary.obstacle(frame) or _if_all_hold_it(frame, context),
        controls=_CONTROLS,
    )
    return unless_too_narrow(picture, bool(frame.picture and frame.picture.too_narrow), frame.scene, context)


def _if_all_hold_it(frame: Frame, context: Context) -> Notice | None:
    """The view's hint asks for a point without a ring."""
    svm, asked = frame.solved, context.on_screen and context.answers and not context.concealed
    if not asked or svm is None or svm.flat or len(svm.support) < frame.scene.count:
        return None
    advice = "a larger C, another kernel or other points" if svm.slack.any() else "other points"
    return offer_example(f"No point here is without a ring. Try {advice}.")


def _under(frame: Frame) -> Iterator[Mark]:
    if frame.slack is not None:
        yield slack(frame.slack, frame.scene.dimension)
    if LOGISTIC.of(frame.scene) and frame.logistic and frame.logistic.line:
        yield Line(frame.logistic.line, LOGISTIC_LINE, name="logistic regression")


def _over(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    if context.concealed or frame.solved is None:
        return
    if frame.pushes is not None:
        yield ordinary.push_arrows(points, frame.pushes)
    if RULER.of(frame.scene) and (line := boundary(frame.solved)):
        yield fitted(ruler, line, frame.solved, context.notation)


def _verdict(frame: Frame, svm: Solution, context: Context) -> str:
    scene, sizes, missed, rarer = frame.scene, frame.sizes, frame.missed, frame.rarer
    rare, sign = sizes[rarer] < _RARE * scene.count, "+" if rarer > 0 else "−"
    if rare and missed[rarer] == sizes[rarer] and not is_weighted(scene):
        return f"It ignores the rare class {sign}: all {sizes[rarer]:,} are mistakes. Try balanced weights."
    if svm.flat:
        return "No boundary pays for its cost here, so w = 0. Try another kernel, or a larger C."
    if (rare or is_weighted(scene)) and len(svm.mistakes):
        found = sizes[rarer] - missed[rarer]
        others = counted(missed[-rarer], "mistake")
        return f"It finds {found:,} of the {sizes[rarer]:,} in class {sign}, and makes {others} in the other."
    errors = any_mistakes(svm)
    if context.answers and len(svm.support) == scene.count:
        return f"All {scene.count:,} points are ringed: they are all support vectors. The SVM makes {errors}."
    if context.answers:
        return f"Only the {len(svm.support):,} ringed points, the support vectors, hold it. The SVM makes {errors}."
    return f"It has {counted(len(svm.support), 'support vector')}, and makes {errors}."


def _about_layers(frame: Frame, svm: Solution, context: Context) -> str:
    """Describe one of the layers that are on, since the caption has room for no more."""
    scene, brief = frame.scene, context.notation.brief
    if PUSHES.of(scene):
        balance = f"The pushes balance: {brief(frame.alpha.sum() / 2)} from each class."
        return f"{balance} They are too many to draw." if frame.pushes is None and not svm.flat else balance
    if SLACK.of(scene):
        total = svm.slack.sum()
        return f"The slack adds up to {brief(total)}." if total else "No point has slack. Try a smaller C."
    if LOGISTIC.of(scene) and frame.logistic:
        return f"Logistic regression makes {np.count_nonzero(frame.logistic.margins <= 0):,}."
    return "Here w lies in feature space, with the hulls." if RULER.of(scene) and svm.weights is None else ""


def _facts(frame: Frame, context: Context, row: int) -> Facts:
    points, svm, result = frame.scene.points, frame.solved, context.notation.result
    if svm is None or points.aside[row]:
        return []
    index = points.index_of(row)
    facts = [("push α", result(frame.alpha[index])), ("slack ξ", result(svm.slack[index]))]
    if context.details:
        return [*facts, ("score f(x)", result(svm.problem.y[index] * svm.margins[index]))]
    if not context.asked:  # a lesson names each when it draws it
        return [fact for fact, layer in zip(facts, (PUSHES, SLACK), strict=True) if layer.of(frame.scene)]
    return facts
