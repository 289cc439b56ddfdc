"""This pane shows the scene's sample over its true distribution, with the SVM that the rule gives."""

from collections.abc import Iterator

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Caption, Notice, Picture
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Label, Mark
from graphviz_svm.pictures.cloud_handles import CloudHandles
from graphviz_svm.pictures.empty_states import no_points
from graphviz_svm.pictures.ground import ground_axes
from graphviz_svm.pictures.sentences import about_flatness
from graphviz_svm.pictures.svm import levels, unless_too_narrow
from graphviz_svm.pictures.truth import truth
from graphviz_svm.views.experiment.job import Frame
from graphviz_svm.views.experiment.sentences import percent_wrong


def one_sample(frame: Frame, context: Context) -> Picture:
    scene, lack = frame.scene, no_points(frame.scene)
    picture = Picture(
        ground_axes(scene, context, (-2.0, 2.0)),
        _marks(frame, context),
        title="" if frame.solution else "One sample",
        caption=Caption(_verdict(frame)),
        notice=Notice(lack) if lack else None,
    )
    return unless_too_narrow(picture, bool(frame.svm and frame.svm.too_narrow), scene, context)


def _verdict(frame: Frame) -> str:
    solution = frame.solution
    return f"{about_flatness(solution)}It gets {percent_wrong(solution)} wrong." if solution else ""


def _marks(frame: Frame, context: Context) -> Iterator[Mark]:
    scene, svm, points = frame.scene, frame.svm, Scatter(frame.scene, context)
    yield from truth(frame.picture, points, bayes=context.details and not context.concealed)
    yield from levels(scene)
    yield points
    if svm and not context.concealed:
        yield Curves(svm.outline, roles.YOUR_SVM, name="SVM" if scene.dimension == 2 else "the SVM's score")
        yield points.mistakes(svm.solution.mistakes)
        if svm.field.values.min() > 0 or svm.field.values.max() < 0:
            side = scene.class_name(svm.field.values.max())
            yield Label((-np.inf, -np.inf), f"the SVM says {side} all over", roles.ACCENT, (0, 1))
    yield CloudHandles(scene, context)
