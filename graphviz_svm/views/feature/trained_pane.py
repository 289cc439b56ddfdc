"""This pane shows the induced kernel K̃, and the SVM that is trained with it, laid over the user's boundary."""

from collections.abc import Iterator

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Mark, level
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.feature.induced import InducedKernel
from graphviz_svm.model.feature.sampling import Outline
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.charts import curve
from graphviz_svm.pictures.empty_states import above, offer
from graphviz_svm.pictures.ground import ground_axes
from graphviz_svm.scene import layers
from graphviz_svm.views.feature import sentences
from graphviz_svm.views.feature.ground import cuts, territories
from graphviz_svm.views.feature.job import Classifiers, Frame
from graphviz_svm.views.feature.likeness import likeness
from graphviz_svm.views.feature.retraining import MAX_TRAINED
from graphviz_svm.views.feature.settings import reset_hyperplane

_TRAINED = Stroke(roles.ACCENT, 2.0).on(layers.BOUNDARY)
_YOURS = Stroke(roles.YOURS, 8, opacity=0.38).on(layers.YOUR_LINE)
"""The user's boundary is broad, so that the other can be seen to run along its middle."""
_ORDINARY = roles.WIDEST._replace(opacity=0.6)
_REACH = 3.2  # of the upright axis in 1-D, either way


def trained_svm(frame: Frame, context: Context) -> Picture:
    """In 1-D the pane shows the thresholds, and with Details the functions too."""
    scene, drawn = frame.scene, frame.drawn
    graphs = scene.dimension == 1 and context.details
    axes = ground_axes(scene, context, (-_REACH, _REACH), "score f(x)" if graphs else "")
    points = Scatter(scene, context, heights=svm.AT_TARGETS if graphs else (-0.15, 0.15), named=False)
    marks: list[Mark] = []
    if drawn is None:
        marks += territories(None)
    elif graphs:
        marks += _graphs(drawn)
    else:
        if frame.plane and frame.sheet:
            kernel = frame.retraining.kernel if frame.retraining else InducedKernel(frame.plane, frame.sheet)
            marks += likeness(kernel, drawn.sampling, points)
        marks += _boundaries(drawn, scene.dimension, compared=not context.answers)
    picture = Picture(axes, [*marks, points], caption=_caption(frame, context), notice=above(_notice(frame)))
    return svm.unless_too_narrow(picture, frame.too_narrow, scene, context)


def _caption(frame: Frame, context: Context) -> Caption:
    found, morph = frame.retraining, frame.request.morph
    if found and found.compared:
        agreement = sentences.share(found.agreeing, found.compared)
        stage = "It agrees" if morph == 1 else f"At {morph * 100:.0f} % stretch it agrees"
        if morph == 1 and found.agreeing == found.compared:
            stage = context.answer("Yes", stage)
        return Caption(f"{stage} with yours at {agreement} of {found.compared:,} places.", roles.ACCENT)
    if frame.sheet and frame.scene.count > MAX_TRAINED:
        return Caption(f"Training takes at most {MAX_TRAINED:,} points.", roles.WARNING)
    return Caption(sentences.without_matrices(frame) or "Its kernel is built from your boundary.", roles.MUTED)


def _notice(frame: Frame) -> Notice | None:
    if frame.untrainable:
        return sentences.with_remedy("This kernel's table has too few digits to train on.", frame)
    if frame.plane is None:
        return None if sentences.without_classes(frame) else sentences.without_plane(frame)
    if frame.sheet is None:
        text = "No hard-margin SVM makes a mistake, whatever its kernel."
        return offer(text, "Put yours in the gap", reset_hyperplane)
    return None


def _boundaries(drawn: Classifiers, dimension: int, compared: bool) -> Iterator[Mark]:
    """On the first screen only the other pane has the ordinary SVM. Elsewhere the new one is `compared` with it."""

    def boundary(outline: Outline, stroke: Stroke, name: str) -> Mark:
        return Curves(outline.boundary if dimension == 2 else cuts(outline), stroke, name=name)

    if dimension == 1:
        yield level(0, roles.HAIRLINE)
    if compared:
        yield boundary(drawn.widest, _ORDINARY, "ordinary SVM")
    yield boundary(drawn.yours, _YOURS, "yours")
    if drawn.trained:
        yield boundary(drawn.trained, _TRAINED, "this SVM")


def _graphs(drawn: Classifiers) -> Iterator[Mark]:
    """The three functions are in units of the widest margin. Yours and K̃'s share zeros, but not values."""
    margin = drawn.sampling.plane.margin

    def graph(values: Floats, stroke: Stroke, name: str) -> Mark:
        return curve(drawn.sampling.xs, values[0].clip(-2 * _REACH, 2 * _REACH), stroke, name)

    yield level(0, roles.HAIRLINE)
    for height in (-1, 1):
        yield level(height, roles.WIDEST_MARGIN._replace(opacity=0.4))
    yield Curves(cuts(drawn.yours), _YOURS, name="yours")
    yield graph(drawn.widest.values / margin, _ORDINARY, "ordinary SVM")
    yield graph(drawn.yours.values / margin, roles.YOUR_MARGIN._replace(width=1.5), "your score f₁")
    if drawn.trained:
        yield Curves(cuts(drawn.trained), _TRAINED._replace(width=1.0))
        yield graph(drawn.trained.values, _TRAINED, "this SVM")
