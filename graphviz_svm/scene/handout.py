"""What a lecturer adds to a scene to hand it out."""

from dataclasses import dataclass
from functools import cached_property

from graphviz_svm.scene.controls import NEVER_HIDDEN, NEVER_LOCKED, Restriction


@dataclass(frozen=True)
class Handout:
    note: str = ""
    """Plain text."""
    hidden: frozenset[str] = frozenset()
    """These are locked too: a kernel that cannot be seen must not be changed by a pane's button."""
    locked: frozenset[str] = frozenset()
    lifted: bool = False
    """The lists are kept, but not in force."""

    def __bool__(self) -> bool:
        return bool(self.note or self.hidden or self.locked)

    @cached_property
    def restriction(self) -> Restriction:
        if self.lifted:
            return Restriction()
        return Restriction(self.hidden - NEVER_HIDDEN, (self.hidden | self.locked) - NEVER_LOCKED)
