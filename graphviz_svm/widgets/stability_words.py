"""Sentences that the Stability and Lemmas views share."""

from graphviz_svm.model.stability.probes import GRID
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import edits
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.stability.job import within_range
from graphviz_svm.widgets.canvas.words import Message
from graphviz_svm.widgets.sentences import uncertain


def no_constants(scene: Scene, document: Document) -> Message | None:
    """Why the scene has no β, κ or U_λ that can be worked with."""
    if scene.model.hard:
        return Message(
            "The hard margin is λ = 0, where β and U_λ are infinite and the lemmas say nothing.",
            "Use a soft margin",
            lambda: document.edit("Soft margin", edits.soften),
        )
    if not within_range(scene):
        return Message("K/√λ is beyond 1e60, too large to work with. Standardise the data, or use the RBF kernel.")
    return None


def no_result(scene: Scene, document: Document, doubtful: bool, stopped: bool, least: int = 1) -> Message:
    """Why a frame has no SVM in it. It takes `least` points."""
    if not len(scene.points):
        return Message("There are no points yet. Add some with Add + and Add −, or pick one of the Examples.")
    if not scene.count:
        return Message("Every point is set aside. Use Edit ▸ Bring Back All Points.")
    if scene.count < least:
        return Message("Leaving out the only point leaves nothing to learn from. Add another.")
    waiting = "Solving was stopped. Change anything, or press Solve again below." if stopped else "Solving…"
    return no_constants(scene, document) or Message(uncertain(scene) if doubtful else waiting)


def outside(scene: Scene, document: Document) -> Message | None:
    if not (count := scene.outside_domain):
        return None
    return Message(
        f"The locked domain leaves out {counted(count, 'point')}, so K is no bound.",
        "Unlock it",
        lambda: document.edit("Unlock domain", lambda now: edits.lock_domain(now, False)),
    )


def about_sup(scene: Scene) -> str:
    """How a sup over the domain is taken, and where K is from."""
    start = f"K = <b>{show(scene.K)}</b> is the largest √k(x, x) on the scene's domain, which is dotted."
    if scene.model.kernel_name == "linear":
        return f"{start} With the linear kernel each sup over it is exact."
    grid = "&nbsp;×&nbsp;".join([f"{GRID[scene.dimension]:,}"] * scene.dimension)
    return f"{start} Each sup is taken over {grid} places on it and the points, so it can be a little too small."
