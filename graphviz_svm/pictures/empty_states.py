"""These notices say what is wrong and what to try, in the states without a picture that several views share."""

from collections.abc import Callable

import numpy as np

from graphviz_svm.marks.actions import Edit
from graphviz_svm.marks.picture import Notice
from graphviz_svm.model.arrays import Mask
from graphviz_svm.model.separators.clash import clashing
from graphviz_svm.model.svm.solution import Status
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP, has_constants
from graphviz_svm.scene.truth_edits import in_domain

STOPPED = "Solving was stopped. Change anything, or press Solve again below."


def no_points(scene: Scene) -> str:
    """Say why no point takes part. It is empty if any does."""
    if not len(scene.points):
        return "There are no points yet. With Add + or Add −, click to place some. Or pick one of the Examples."
    if scene.points.others.all():
        return "These two classes have no points. Add some, or choose another pair in the toolbar."
    return "" if scene.count else "Every point is set aside. Use Edit ▸ Bring Back All Points."


def unsolved(scene: Scene, stopped: bool) -> str:
    """Say why a frame has nothing solved in it."""
    return no_points(scene) or (STOPPED if stopped else "Solving…")


def running(quick: bool) -> Notice:
    """Say that an experiment has no results yet. It pauses while a gesture makes the request `quick`."""
    return Notice("The experiment goes on when you let go." if quick else "Running…")


def offer(text: str, button: str, change: Callable[[Scene], Scene], anew: bool = False) -> Notice:
    """Make a notice whose button edits the scene. With `anew`, that gives another picture altogether."""
    return Notice(text, button, Edit(button, change, anew))


def above(notice: Notice | None) -> Notice | None:
    """Let a notice stand above the plot, where it hides nothing."""
    return notice._replace(above=True) if notice else None


def offer_example(text: str) -> Notice:
    """Say why these points cannot make the view's point, and offer its example. It stands clear of the picture."""
    return Notice(text, "Show an example", "show example", above=True)


def offer_soft_margin(text: str) -> Notice:
    return offer(text, "Use a soft margin", edits.soften)


def offer_clip(text: str) -> Notice:
    return offer(text, "Set the clip width to 1", lambda scene: CLIP.set(scene, 1.0))


def offer_unlocking(text: str) -> Notice:
    return offer(text, "Unlock it", lambda scene: in_domain(edits.lock_domain(scene, False)))


def offer_setting_aside(text: str, scene: Scene, chosen: Mask, edit: Callable[[Scene], Scene]) -> Notice:
    """Offer to set the chosen points aside. The offer lapses if the points have changed since."""
    button = f"Set {counted(int(chosen.sum()), 'point')} aside"
    return offer(text, button, lambda now: edit(now) if now.points is scene.points else now)


def one_class(scene: Scene) -> str:
    label = scene.sample[1][0]
    which = "There is only one point" if scene.count == 1 else f"All {counted(scene.count, 'point')} are of one class"
    return f"{which}, so there is nothing to separate. Add some with Add {'−' if label > 0 else '+'}."


def no_svm(scene: Scene, status: Status) -> str | None:
    """Say why there is no standard SVM, if there is none."""
    if status == "not_separable":
        if scene.model.kernel_name == "rbf":
            return "No hard margin exists: one place has points of both classes. Move one, or use a soft margin."
        return "No hard margin exists: this kernel cannot separate the classes. Use a soft margin, or another kernel."
    if status == "inaccurate":
        return uncertain(scene)
    return None


def uncertain(scene: Scene) -> str:
    if scene.model.hard:
        return "The hard margin is too thin to compute reliably. Use a soft margin, or a narrower kernel."
    return "This SVM cannot be computed reliably, so it is not shown. Try a smaller C, or other kernel settings."


def no_constants(scene: Scene) -> Notice | None:
    """Say why the scene has no β, κ or U_λ that can be worked with."""
    if scene.model.hard:
        return offer_soft_margin("The hard margin is λ = 0, where β and U_λ are infinite and the lemmas say nothing.")
    if not has_constants(scene):
        return Notice("K/√λ is beyond 1e60, too large to work with. Standardise the data, or use the RBF kernel.")
    return None


def no_stable_svm(scene: Scene, doubtful: bool, stopped: bool, least: int = 1) -> Notice:
    """Say why a frame about stability has no SVM in it. It takes `least` points."""
    if 0 < scene.count < least:
        return Notice("Leaving out the only point leaves nothing to learn from. Add another.")
    message = no_constants(scene) if scene.count else None
    return message or Notice(uncertain(scene) if doubtful else unsolved(scene, stopped))


def outside(scene: Scene) -> Notice | None:
    count = scene.outside_domain
    text = f"The locked domain leaves out {counted(count, 'point')}, so K is no bound."
    return offer_unlocking(text) if count else None


def about_clashes(scene: Scene, separator: str) -> Notice | None:
    """Name any place with both classes, which nobody could find by eye. `separator` is what cannot separate them."""
    X, y = scene.sample
    found = clashing(X, y)
    if not found.any():
        return None
    places = np.unique(X[found], axis=0)
    first = ", ".join(show(value, 6) for value in scene.units.as_written(places[:1])[0].tolist())
    first = f"({first})" if scene.dimension == 2 else first
    where = f"The place {first} has" if len(places) == 1 else f"{len(places):,} places, such as {first}, have"

    text = f"{where} points of both classes, so no {separator} separates them."
    if len(set(y[~found].tolist())) < 2:
        return Notice(f"{text} Move or erase one.")
    return offer_setting_aside(text, scene, found, lambda now: edits.set_aside(now, now.points.rows[found]))
