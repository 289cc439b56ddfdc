"""Pure edits of the rule that chooses the offset."""

from dataclasses import replace

from graphviz_svm.model.stability.rules import Rule, RuleName
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.parts.rule import CLIP_RANGE
from graphviz_svm.scene.scene import Scene


def rule_of(scene: Scene, name: RuleName | None = None) -> Rule:
    """The scene's rule, or another with the scene's settings. It holds only the setting that it uses."""
    name = name or scene.rule.name
    if name == "fixed":
        return Rule(name, offset=scene.model.offset or 0.0)
    if name == "least-clipped":
        return Rule(name, clip=scene.bounds.clip if scene.rule.clip is None else scene.rule.clip)
    return Rule(name)


def with_rule(scene: Scene, name: RuleName) -> Scene:
    return replace(scene, rule=replace(scene.rule, name=name))


def with_rule_clip(scene: Scene, clip: float | None) -> Scene:
    """Set γ̂. None makes it follow γ."""
    if clip and not CLIP_RANGE[0] <= clip <= CLIP_RANGE[1]:
        raise EditError("The rule's clip width must be between 1e-6 and 1e6, or 0 for the 0–1 loss.")
    return replace(scene, rule=replace(scene.rule, clip=None if clip is None else abs(clip)))
