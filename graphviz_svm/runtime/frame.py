"""A view's job answers a request with frames. They are frozen, so they can cross between threads."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar

from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.runtime.trials import Results
from graphviz_svm.scene.scene import Scene


class Quality(IntEnum):
    """How far a frame's results are from the scene's own. A job may follow a frame with others that add detail."""

    PENDING = 0
    """It has the scene, and at most the results that need no slow work."""
    SKETCH = 1
    """Its scene is a sample of the points, and its results are that sample's."""
    PROVISIONAL = 2
    """It is pending, but has pictures of the solver's best iterate so far."""
    DRAFT = 3
    """It is solved, but during a gesture: its pictures are coarse, and what can wait is left out."""
    FULL = 4


@dataclass(frozen=True, eq=False)
class BaseFrame:
    """Results carry the request that they answer. A pane draws the points from here too, so the two match."""

    request: Request
    trials: Results[Any] | None = field(default=None, kw_only=True)
    """In a view with an experiment, these are the trials so far. They are None if the scene can have none."""
    quality: Quality = field(default=Quality.FULL, kw_only=True)
    stopped: bool = field(default=False, kw_only=True)
    """No better frame will come, because the user stopped the work or it failed."""
    sketch: Self | None = field(default=None, kw_only=True)
    """A pending frame may bring a sketch, for the panes that can show one in its place."""
    provisional: Mapping[str, SvmPicture[Solution]] = field(default_factory=dict, kw_only=True)
    """In a provisional frame, these are the iterate's pictures, by the name of the pane."""

    @property
    def scene(self) -> Scene:
        return self.request.scene

    def or_sketch(self) -> Self:
        """Return the frame for a pane that can show a sketch."""
        return self.sketch or self


F = TypeVar("F", bound=BaseFrame)


class ViewJob(NamedTuple, Generic[F]):
    """These are the two names that a view's `job.py` defines."""

    compute: Callable[[Any, JobContext], Iterator[F]]
    """It yields a frame and then finer ones. The first has all that the cache has, and each yield ends a step."""
    frame: Callable[[Any], F]
    """This is the class of its frames."""

    def pending(self, request: Request) -> F:
        """Return a frame with no results."""
        return replace(self.frame(request), quality=Quality.PENDING)
