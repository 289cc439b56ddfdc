"""Edits of γ, δ, ε and the what-if n, and the bounds that a scene has."""

from dataclasses import replace

from graphviz_svm.model.stability.bounds import Bounds
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.parts.bounds import CLIP_RANGE, DELTA_RANGE, EPSILON_RANGE, MAX_SIZE, Across
from graphviz_svm.scene.scene import Scene


def _within(value: float, limits: tuple[float, float], start: str) -> float:
    if not limits[0] <= value <= limits[1]:
        raise EditError(f"{start} from {show(limits[0])} to {show(limits[1])}.")
    return float(value)


def with_clip(scene: Scene, clip: float) -> Scene:
    clip = _within(clip, CLIP_RANGE, "The clip width γ must be 0, or") if clip else 0.0
    return replace(scene, bounds=replace(scene.bounds, clip=clip))


def with_delta(scene: Scene, delta: float) -> Scene:
    delta = _within(delta, DELTA_RANGE, "δ is a probability, and must be")
    return replace(scene, bounds=replace(scene.bounds, delta=delta))


def with_epsilon(scene: Scene, epsilon: float) -> Scene:
    return replace(scene, bounds=replace(scene.bounds, epsilon=_within(epsilon, EPSILON_RANGE, "ε must be")))


def with_size(scene: Scene, size: int | None) -> Scene:
    """Set the what-if n. None, or the scene's own n, follows the points again."""
    if size is not None and not 1 <= size <= MAX_SIZE:
        raise EditError(f"n must be a whole number from 1 to {show(MAX_SIZE)}.")
    return replace(scene, bounds=replace(scene.bounds, size=None if size == scene.count else size))


def with_across(scene: Scene, across: Across) -> Scene:
    return replace(scene, bounds=replace(scene.bounds, across=across))


def bounds_of(scene: Scene) -> Bounds:
    """They mean something only while `no_bound` is empty."""
    return Bounds(scene.lam, scene.K, scene.bounds.clip)


def no_bound(scene: Scene) -> str:
    """Why the theorems give this scene no bound, and what to try; empty if they give one."""
    if scene.model.hard:
        return "At the hard margin λ = 0, so β = K²/(2λn) is infinite and there is no bound. Use a soft margin."
    if scene.bounds.clip == 0:
        return "γ = 0 is the 0–1 loss, which jumps, and the bounds need a loss of slope at most 1/γ. Choose γ above 0."
    if outside := scene.outside_domain:
        return f"The locked domain leaves out {counted(outside, 'point')}, so K is no bound. Unlock or widen it."
    if not bounds_of(scene).computable:
        return "K²/(λγ) is beyond 1e60, too large to compute a bound. Standardise the data, or use the RBF kernel."
    return ""


def size_of(scene: Scene) -> int:
    """The n that the view Bounds asks about: the what-if n, or else the scene's own, or with no points 100."""
    return scene.bounds.size or scene.count or 100
