"""This module says which controls are hidden and locked, and whether an edit breaks a lock."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from graphviz_svm.scene.controls import ANSWER, EXPORTING, SHARED_CONTROLS, Control
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.scene import Scene


@dataclass(frozen=True)
class Restriction:
    hidden: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()
    """What is hidden but not locked can still be changed in other ways, such as by a drag."""

    @staticmethod
    def of(hidden: Iterable[str], locked: Iterable[str], among: Iterable[Control] = SHARED_CONTROLS) -> "Restriction":
        """Hide and lock these, but for any `among` them that cannot be."""
        return Restriction(
            frozenset(hidden).difference(each for each in among if not each.can_hide),
            frozenset(locked).difference(each for each in among if not each.can_lock),
        )

    def __bool__(self) -> bool:
        return bool(self.hidden or self.locked)

    def __or__(self, other: "Restriction") -> "Restriction":
        return Restriction(self.hidden | other.hidden, self.locked | other.locked)


@lru_cache(maxsize=4)
def restriction_of(handout: Handout) -> Restriction:
    hidden = handout.hidden | {ANSWER, EXPORTING} if handout.hide_answer else handout.hidden
    return Restriction() if handout.lifted else Restriction.of(hidden, handout.hidden | handout.locked)


def broken_lock(before: Scene, after: Scene, locked: Collection[str]) -> str | None:
    """Return the start of a sentence, such as "The points are", about the first locked thing that differs.

    Another scene altogether breaks no lock.
    """
    if not locked or before.identity is not after.identity:
        return None
    edited = [
        each.control for each in {**before.settings, **after.settings} if each.stored(before) != each.stored(after)
    ]
    for control in (*SHARED_CONTROLS, *edited):
        if control in locked and (control.changed(before, after) if control.changed else control in edited):
            return control.subject
    return None
