"""These sentences say what the lift's cut looks like on the present points, and what to try if it makes no curve."""

import numpy as np

from graphviz_svm.marks.axes import TRUE_SHAPE
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.picture import Notice
from graphviz_svm.pictures import ordinary
from graphviz_svm.pictures.empty_states import offer, offer_example, offer_soft_margin
from graphviz_svm.pictures.sentences import any_mistakes
from graphviz_svm.scene import edits
from graphviz_svm.scene.camera import equal_lengths
from graphviz_svm.views.lift.job import Frame
from graphviz_svm.views.lift.settings import LIFT

_TOO_FAR = "The squares of coordinates beyond 1e50 are too large. Standardise the axes, or zoom in."


def about_ground(frame: Frame, dropped: bool) -> str:
    """Say what has become of the cut on the ground."""
    if (svm := frame.solved) is None:
        return ""
    if not dropped:
        return "This is the same ground, before it rises."
    if svm.flat:
        return "No cut pays for its cost, so w = 0. Try another lift, or a larger C."
    errors, picture = any_mistakes(svm), frame.picture
    pieces = (picture.outline if frame.scene.dimension == 2 else picture.thresholds) if picture else []
    if not pieces:
        return f"The flat cut misses the ground that is in view. The SVM makes {errors}."
    cut = "this blue boundary"
    if frame.scene.dimension == 1:
        cut = "the upright blue lines" if len(pieces) > 1 else "the upright blue line"
    return f"The flat cut drops back as {cut}, with {errors}."


def about_lift(frame: Frame, context: Context) -> str:
    """Say how the points rise, and what that does for a flat cut."""
    scene, svm, name = frame.scene, frame.solved, LIFT.of(frame.scene)
    if frame.space is None:
        return ""
    if name == "products":
        return "This cone is the whole feature space of the kernel (x·z)². Opposite points land on one spot."
    if name == "svm":
        if not frame.space.lift.cuts:
            return "This lift's height is the distance along the SVM's w. There is no w here, so nothing rises."
        if _is_linear(frame):
            return "The height is the true distance along the SVM's w. With the linear kernel the ground only tilts."
        return "The height is the true distance along the SVM's w. Distances along the ground are not the kernel's."
    if scene.dimension == 2:
        rise = "Each point rises by its squared distance from the origin."
        return f"{rise} {_about_bowl(frame, context)}" if frame.phases.cut and not context.withheld else rise
    if svm is None or len(svm.mistakes):
        return "Each point rises by x². A straight line cuts this parabola in two places at most."
    return "Each point rises by x². Now one straight line cuts them apart, in two places at most."


def _about_bowl(frame: Frame, context: Context) -> str:
    if frame.picture is None or not (outline := frame.picture.outline):
        return "From above, a flat cut is a circle, or a line if it is upright."
    if frame.looks_straight:
        return "From above, the cut looks straight here."
    whole = len(outline) == 1 and np.array_equal(outline[0][0], outline[0][-1])
    cut = "a circle" if whole else "part of a circle"
    if equal_lengths(frame.scene, context.camera, context.display.aspect) != TRUE_SHAPE:
        return f"From above, this cut is {cut}, which the axes' scales distort."
    return f"From above, this flat cut of the bowl is {cut}."


def notice(frame: Frame, context: Context) -> Notice | None:
    """Say why there is no cut, or why it makes no curved boundary, and offer what would."""
    if frame.too_far:
        return Notice(_TOO_FAR)
    if frame.svm and frame.svm.status == "not_separable" and LIFT.of(frame.scene) != "svm":
        return offer_soft_margin("No hard margin exists: no flat cut separates the classes. Another lift may have one.")
    if frame.solved is None or frame.solved.flat:
        return ordinary.obstacle(frame)
    if not (context.on_screen and context.answers) or context.concealed:
        return None
    if _is_linear(frame):
        text = "The linear kernel never curves the boundary."
        return offer(text, "Use RBF", lambda scene: edits.with_model(scene, kernel_name="rbf"))._replace(above=True)
    if not (frame.looks_straight and _shows_every_point(frame)):
        return None
    found = "makes no curve" if frame.scene.dimension == 2 else "makes only one threshold"
    return offer_example(f"Here the cut {found}.")


def _is_linear(frame: Frame) -> bool:
    return LIFT.of(frame.scene) == "svm" and frame.scene.model.kernel_name == "linear"


def _shows_every_point(frame: Frame) -> bool:
    """Any curve looks straight from close enough."""
    return frame.picture is not None and bool(frame.picture.view.box.holds(frame.scene.sample[0]).all())
