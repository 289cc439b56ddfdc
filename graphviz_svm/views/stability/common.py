"""The styles and words that Stability's panes and read-out share.

The SVM with a fixed offset is blue, and the one with a free offset is magenta, in every pane.
"""

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Marker, Stroke
from graphviz_svm.model.stability.moves import Move
from graphviz_svm.scene.numbers import offsets_text, show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import rule_of
from graphviz_svm.views.stability.job import Frame, Norm

FREE_INK = roles.role("free-offset", "#b5179e", "#f98ae6")
FIXED_MARK = Marker("circle", 3.6, None, roles.ACCENT)
RULED_MARK = Marker("circle", 4.6, FREE_INK, roles.PAPER, 1.8)
CHOSEN_COLUMN = Stroke(roles.MUTED, 16, opacity=0.14)

_VISIBLE_MOVE = 0.25  # of f, which is 1 on the margin

NORM_NAMES: dict[Norm, str] = {"sup": "sup |f − f′|", "norm": "‖h − h′‖"}
BOUND_NAMES: dict[Norm, str] = {"sup": "β", "norm": "K/(2λn)"}


def rule_word(scene: Scene) -> str:
    """Name the offset that the scene's rule gives, briefly enough for a legend."""
    return "rule's offset" if rule_of(scene).name == "fixed" else "free offset"


def is_jump(fixed: float, free: float) -> bool:
    """Say whether a free offset makes a move of f both far larger than a fixed one does, and plain to see."""
    return free > max(2 * fixed, _VISIBLE_MOVE)


def share(ratio: float) -> str:
    return "under 0.001 %" if 0 < ratio < 1e-5 else f"{show(100 * ratio)} %"


def size_text(frame: Frame, move: Move | None, norm: Norm) -> str:
    """Write the size of a move, where None is one that is not known yet."""
    if move is None:
        return "…"
    size = getattr(move, norm)
    return show(0 if size < frame.noise(norm) else size)


def offset_text(offset: float, interval: tuple[float, float]) -> str:
    """Write an offset, and the interval of optimal ones if it has others in it."""
    text = show(offset, scale=1)
    return f"{text}, from {offsets_text(*interval)}" if interval[0] < interval[1] else text
