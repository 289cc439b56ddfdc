"""A view asks its job for frames with a request. It is frozen, so it can cross between threads."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from graphviz_svm.runtime.viewport import Viewport
from graphviz_svm.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class Request:
    scene: Scene
    viewports: Mapping[str, Viewport | None] = field(default_factory=dict)
    """Each pane that is shown is here by name, with what it has in view if it shows the points."""
    morph: float = 1.0
    quick: bool = False
    """A gesture is under way, so a draft will do."""

    @property
    def subject(self) -> object:
        """Return what is being solved. Only a request with another subject may cancel a solve."""
        return self.scene
