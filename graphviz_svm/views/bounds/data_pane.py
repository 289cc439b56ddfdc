"""This pane shows the points that the bound is about, with their standard SVM and its loss on them."""

from collections.abc import Iterator

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Mark
from graphviz_svm.model.stability.risk_curve import empirical_risk
from graphviz_svm.pictures import svm
from graphviz_svm.pictures.empty_states import no_svm, unsolved
from graphviz_svm.pictures.ground import domain, question
from graphviz_svm.pictures.sentences import about_flatness
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.shared_settings import CLIP
from graphviz_svm.views.bounds.job import Frame


def your_points(frame: Frame, context: Context) -> Picture:
    scene, solution = frame.scene, frame.solution
    axes, points = svm.svm_axes(scene, context), Scatter(scene, context, heights=svm.AT_TARGETS)
    if solution is None or not solution.sound:
        why = no_svm(scene, solution.status) if solution else None
        return Picture(axes, question(points), notice=Notice(why or unsolved(scene, frame.stopped)))
    loss = show(float(empirical_risk(solution.margins, CLIP.of(scene))), 2, 1)
    text = f"Its loss, for wrong and unsure answers, is {loss}."
    marks = question(points) if context.concealed else _marks(frame, points, context)
    picture = Picture(axes, marks, caption=Caption(about_flatness(solution) + text))
    return svm.unless_too_narrow(picture, bool(frame.svm and frame.svm.too_narrow), scene, context)


def _marks(frame: Frame, points: Scatter, context: Context) -> Iterator[Mark]:
    scene, drawn = frame.scene, frame.svm
    if drawn and scene.dimension == 2:
        yield svm.shading(drawn.field, context)
    yield from svm.levels(scene)
    if context.details:
        yield domain(scene)
    yield from points.with_lines(svm.boundary(drawn, roles.YOUR_SVM, "SVM") if drawn else [])
    if drawn:
        yield points.mistakes(drawn.solution.mistakes)
