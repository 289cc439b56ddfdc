"""Pure edits of the Solutions view's settings."""

from dataclasses import replace
from typing import Any

from graphviz_svm.scene import edits
from graphviz_svm.scene.scene import Scene


def with_path(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, path=replace(scene.path, **changes))


def with_swept(scene: Scene, value: float) -> Scene:
    """Set whichever of b and λ is swept."""
    if scene.path.sweep == "lambda":
        return edits.with_strength(scene, "lambda", value)
    return edits.with_model(scene, offset=value)
