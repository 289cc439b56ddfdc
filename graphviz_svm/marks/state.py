"""A view's state is what the user is in the middle of there. It is neither saved nor undone."""

from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class State:
    """A view that needs one subclasses this, with a default for each field, and changes it with `SetState`.

    Its panes and its job's `request_for` read it from their context. It starts afresh with each new scene.
    """

    def after(self, frame: Any) -> Self:
        """Return the state that a new frame leaves, as for a record that is kept."""
        return self

    def interrupted(self) -> Self:
        """Return the state after Esc, a change of tool, or leaving the view."""
        return self

    def paused(self, frame: Any) -> Self | None:
        """Return the state in which the job leaves out its long part, if that is what Stop should do now."""
        return None
