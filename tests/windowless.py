"""Asks what a pane shows, or what a read-out says, with no window."""

from dataclasses import replace

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.notation import Notation
from graphviz_svm.pictures.view import first_state, picture_of, readout_of, request_of
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.scene.camera import camera_for
from graphviz_svm.scene.saved import Display
from graphviz_svm.views import view_of

WIDTH, HEIGHT = 520, 400


def context_of(name, scene, details=True, **fields):
    """The context of the pane, or of the view, that has this name."""
    display = Display(camera_for(scene), details=details)
    return Context(scene, display, name, first_state(view_of(name)), Notation.of(scene), **fields)


def mapping_of(axes):
    return axes.mapping_for(axes.box_for(WIDTH, HEIGHT), WIDTH, HEIGHT)


def frame_of(name, context):
    """The last frame that the view's job gives when all its panes are shown."""
    view = view_of(name)
    job, viewports = view.load("job"), {}
    empty = job.Frame(request_of(view, context, {}))
    for pane in view.pane_names:
        axes = picture_of(view, empty, replace(context, pane=pane)).axes
        viewports[pane] = mapping_of(axes).viewport if axes.sampled else None
    *_, frame = job.compute(request_of(view, context, viewports), JobContext())
    return frame


def lay_out(picture, hidden=frozenset()):
    return Layout(picture, mapping_of(picture.axes), lambda text, bold: 6.5 * len(text), hidden)


def layout_of(pane, scene, **fields):
    """The picture of a pane for this scene, laid out. The keywords are `details` and fields of the context."""
    context = context_of(pane, scene, **fields)
    return lay_out(picture_of(view_of(pane), frame_of(pane, context), context))


def readout_text(view, scene, frame=None):
    context = context_of(view, scene)
    return readout_of(view_of(view), frame or frame_of(view, context), context).text
