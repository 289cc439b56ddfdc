"""The Solutions view says these sentences."""

from graphviz_svm.marks.picture import Notice
from graphviz_svm.model.stability.path_events import CLEAR, INSIDE, ON, PathEvents
from graphviz_svm.pictures.empty_states import offer, offer_soft_margin, one_class, uncertain, unsolved
from graphviz_svm.scene.numbers import offsets_text, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import OFFSET_RULE
from graphviz_svm.views.solutions.job import Frame
from graphviz_svm.views.solutions.settings import SWEEP

_CHANGES = {
    (CLEAR, ON): "reaches the margin",
    (INSIDE, ON): "comes out onto the margin",
    (ON, CLEAR): "leaves the margin",
    (ON, INSIDE): "slips inside the margin",
    (CLEAR, INSIDE): "crosses the margin inwards",
    (INSIDE, CLEAR): "crosses the margin outwards",
}


def symbol(scene: Scene) -> str:
    return "λ" if SWEEP.of(scene) == "lambda" else "b"


def setting(scene: Scene, place: float, digits: int = 3) -> str:
    """Write the swept value with its name, such as "b = 0.5"."""
    return f"{symbol(scene)} = {show(place, digits, float(SWEEP.of(scene) == 'offset'))}"


def shows_rule(frame: Frame, details: bool) -> bool:
    """The usual rule takes the best b, which the charts mark anyway, so only Details adds its SVM."""
    return details or OFFSET_RULE.of(frame.scene) != "midpoint"


def optimal_set(low: float, high: float) -> str:
    return f"{{{show(low, scale=1)}}}" if low == high else offsets_text(low, high)


def no_family(frame: Frame) -> Notice | None:
    scene = frame.scene
    if scene.count and scene.model.hard:
        return offer_soft_margin("This view needs a soft margin. The hard margin (λ = 0) has no range to sweep.")
    if frame.standard is None:
        return Notice(unsolved(scene, frame.stopped))
    if frame.window is not None:
        return None
    if frame.standard.status == "one_class" and frame.by_lambda:
        return offer(one_class(scene), "Sweep b", lambda now: SWEEP.set(now, "offset"))
    if frame.standard.status == "inaccurate":
        return Notice(uncertain(scene))
    return Notice(
        f"The offsets to sweep reach b = {show(scene.offset_limit)}, too far to compute with. "
        "Move the origin among the points in Explore, or try a lower degree, a smaller gamma or a larger λ."
    )


def change(scene: Scene, story: PathEvents, breakpoint_: float) -> str:
    """Say what happens at a breakpoint, as b or λ rises through it."""
    changes = story.changes_at(breakpoint_)
    numbers = [str(scene.points.rows[point] + 1) for point, _, _ in changes]
    if len(changes) == 1:
        return f"point {numbers[0]} {_CHANGES[changes[0][1:]]}"
    if len(changes) > 3:
        return f"{len(changes)} points change at once"
    return f"points {', '.join(numbers[:-1])} and {numbers[-1]} change together"
