"""These sentences say what is wrong and what to try, in the states that several panes share."""

from graphviz_svm.marks import roles
from graphviz_svm.marks.picture import Caption, Notice
from graphviz_svm.pictures.empty_states import about_clashes, offer, offer_example, one_class, unsolved
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.views.feature.job import Frame
from graphviz_svm.views.feature.retraining import MAX_TRAINED


def share(part: int, whole: int) -> str:
    """Write a percentage rounded down, so that it is 100 % only when it is."""
    return "100 %" if part == whole else f"{1000 * part // whole / 10:.1f} %"


def with_remedy(text: str, frame: Frame) -> Notice:
    """Add a button for a kernel that is known to separate these points."""
    model = frame.remedy
    if not frame.remedy_sought:
        return Notice(text, "Finding a kernel…")
    if model is None:
        return offer_example(f"{text} No better kernel was found. Standardise, or set aside points where classes mix.")
    button = "Lift to (x, x²)" if model.kernel_name == "poly" else f"Use RBF, gamma {show(model.rbf_gamma)}"
    return offer(text, button, lambda scene: edits.with_kernel_of(scene, model))


def without_classes(frame: Frame) -> str | None:
    """Say why there are not two classes with a finished solve."""
    scene = frame.scene
    if frame.widest is None:
        return unsolved(scene, frame.stopped)
    return one_class(scene) if frame.widest.status == "one_class" else None


def without_plane(frame: Frame) -> Notice:
    if frame.widest is None or frame.widest.status == "one_class":
        return Notice(without_sheet(frame) or "")
    if notice := about_clashes(frame.scene, "kernel"):
        return notice
    if frame.widest.status != "not_separable" or frame.scene.model.kernel_name == "rbf":
        return with_remedy("This kernel's hard margin cannot be computed reliably.", frame)
    return with_remedy("This kernel cannot separate the classes.", frame)


def without_sheet(frame: Frame) -> str | None:
    """Say why there is no Ψ, in a pane that leaves the remedy to another."""
    if frame.widest is None and frame.scene.count:
        return "Not solved yet."
    if frame.widest is None or frame.widest.status == "one_class":
        return "This needs points of both classes."
    if frame.plane is None:
        return (
            "This needs a kernel that separates the classes."
            if frame.widest.status == "not_separable"
            else ("This needs a kernel whose ordinary SVM can be computed.")
        )
    return None if frame.sheet else "This needs a boundary that makes no mistakes."


def without_matrices(frame: Frame) -> str | None:
    if reason := without_sheet(frame):
        return reason
    if frame.scene.count > MAX_TRAINED:
        return (
            f"The new kernel's whole table is made for at most {MAX_TRAINED:,} points, "
            f"and there are {frame.scene.count:,}. Use a smaller sample."
        )
    if frame.retraining is None:
        return "Training waits for the end of the drag." if frame.request.quick else "Training…"
    return None


def mistakes(frame: Frame) -> Caption:
    return Caption(f"Your boundary makes {counted(max(1, int(frame.wrong.sum())), 'mistake')}.", roles.WARNING)
