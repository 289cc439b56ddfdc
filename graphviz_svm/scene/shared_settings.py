"""This module holds the settings that several views share, and what follows from them."""

from typing import Any

from graphviz_svm.model.stability.bounds import Bounds
from graphviz_svm.model.stability.rules import RULES, Rule, RuleName
from graphviz_svm.scene import controls
from graphviz_svm.scene.numbers import counted
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Choice, Number, Setting

CLIP_RANGE = 1e-6, 1e6

SMOOTH = Setting(
    "sheet.smooth",
    False,
    "smooth map",
    label="Smooth map (C¹)",
    tip="Stretch by a φ that has no corners, in place of the piecewise-linear one.",
    control=controls.SHEET,
)
OFFSET_RULE: Choice[RuleName] = Choice(
    "rule.name",
    "midpoint",
    "offset rule",
    {name: about.title for name, about in RULES.items()},
    label="Offset rule",
    control=controls.RULE,
)
RULE_CLIP: Number[float | None] = Number(
    "rule.clip_width",
    None,  # it follows γ
    "rule's clip width",
    CLIP_RANGE,
    or_zero=True,
    label="Rule's width γ̂",
    tip="The width of the clipped loss that the rule minimises. 0 is the 0–1 loss.",
    control=controls.RULE,
)
CLIP = Number(
    "bounds.clip",
    1.0,
    "clip width γ",
    CLIP_RANGE,
    or_zero=True,
    decades=(-2, 2),
    label="Clip width γ",
    tip="The clipped loss falls from 1 at the boundary to 0 at y·f(x) = γ. This is not the kernel's gamma.",
    control=controls.BOUNDS,
)
DELTA = Number(
    "bounds.delta",
    0.05,
    "chance δ",
    (1e-15, 0.999),
    decades=(-6, 0),
    label="Chance δ",
    tip="A bound may fail on this share of all samples. Equation (7) needs δ ≤ 1/e = 0.368.",
    control=controls.BOUNDS,
)
EPSILON = Number(
    "bounds.epsilon",
    0.1,
    "tolerance ε",
    (1e-9, 1e6),
    decades=(-3, 1),
    label="Tolerance ε",
    tip="An amount of clipped loss: the deviation that equation (6) asks about, and the radius of the net's balls.",
    control=controls.BOUNDS,
)
SHARED_SETTINGS: tuple[Setting[Any], ...] = SMOOTH, OFFSET_RULE, RULE_CLIP, CLIP, DELTA, EPSILON


def rule_of(scene: Scene, name: RuleName | None = None) -> Rule:
    """Return the scene's rule, or another with the scene's settings. It holds only the setting that it uses."""
    name = name or OFFSET_RULE.of(scene)
    if name == "fixed":
        return Rule(name, offset=scene.model.offset or 0.0)
    if name == "least-clipped":
        return Rule(name, clip=CLIP.of(scene) if (clip := RULE_CLIP.of(scene)) is None else clip)
    return Rule(name)


def has_constants(scene: Scene) -> bool:
    """Say whether the margin is soft, and K/√λ is small enough for its powers to be doubles."""
    return not scene.model.hard and scene.offset_limit <= 1e60


def bounds_of(scene: Scene) -> Bounds:
    """The bounds mean something only while `no_bound` is empty."""
    return Bounds(scene.lam, scene.K, CLIP.of(scene))


def no_bound(scene: Scene) -> str:
    """Say why the theorems give this scene no bound, and what to try. It is empty if they give one."""
    if scene.model.hard:
        return "At the hard margin λ = 0, so β = K²/(2λn) is infinite and there is no bound. Use a soft margin."
    if CLIP.of(scene) == 0:
        return "γ = 0 is the 0–1 loss, which jumps, and the bounds need a loss of slope at most 1/γ. Choose γ above 0."
    if outside := scene.outside_domain:
        return f"The locked domain leaves out {counted(outside, 'point')}, so K is no bound. Unlock or widen it."
    if not bounds_of(scene).computable:
        return "K²/(λγ) is beyond 1e60, too large to compute a bound. Standardise the data, or use the RBF kernel."
    return ""


def new_scene(**parts: Any) -> Scene:
    """Return a scene to start from. Its sheet is smooth, as rubber is; a file that does not say has the corners."""
    return SMOOTH.set(Scene(**parts), True)
