"""The controls that a lesson or a handout can hide or lock. Their names are in files, and so are permanent.

To hide one takes its widgets away. To lock one greys them, and `locks.py` refuses edits of what it sets.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from graphviz_svm.scene.names import as_name

GROUPS = {
    "Dragged in the panes": {
        "points": "The points",
        "line": "Your line",
        "origin": "The origin",
        "curve": "The drawn curve",
    },
    "The window": {
        "tools": "Tools that edit points",
        "dimension": "1-D and 2-D",
        "examples": "Examples",
        "units": "Standardise axes",
        "views": "The tabs of the views",
        "pane-buttons": "The panes' buttons",
        "readout": "The read-out",
    },
    "The SVM": {
        "kernel": "The kernel",
        "strength": "λ and C",
        "hard-margin": "The hard margin",
        "offset": "The offset b",
        "rule": "The offset rule",
        "domain": "The domain",
    },
    "Explore": {
        "equation": "The equation of your line",
        "table": "The table of points",
        "sample": "The example's size, noise and seed",
        "sheet": "The sheet's options",
    },
    "The other views": {
        "hyperplane": "Your hyperplane in feature space",
        "opening": "The opening of the margin",
        "truth": "The true distribution",
        "trials": "An experiment's size and seed",
        "run": "Run, in Experiment",
        "penalty": "The penalty on distortion",
        "rescaling": "The rescaled axis",
        "sweep": "The sweep of b or λ",
        "leave-one-out": "The held b and the weight",
        "pair": "The lemmas' b₁ and b₂",
        "bounds": "γ, δ and ε",
        "what-if": "The what-if n",
    },
}
CONTROLS: dict[str, str] = {name: title for group in GROUPS.values() for name, title in group.items()}
"""Each name, and its title."""

NEVER_HIDDEN = frozenset({"points", "line", "curve", "sheet"})
"""They have no widget of their own, so only a lock does anything."""
NEVER_LOCKED = frozenset({"readout", "table"})
"""They only show. The table is edited unless the points are locked."""


@dataclass(frozen=True)
class Restriction:
    hidden: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()
    """What is hidden but not locked can still be changed in other ways, such as by a drag."""

    def __bool__(self) -> bool:
        return bool(self.hidden or self.locked)

    def __or__(self, other: "Restriction") -> "Restriction":
        return Restriction(self.hidden | other.hidden, self.locked | other.locked)


def known(names: Iterable[str]) -> frozenset[str]:
    """Raises `ValueError`, with a sentence for the user, at the first that is no control's name."""
    listed = list(names)
    for name in listed:
        if name not in CONTROLS:
            near = get_close_matches(name[:40].lower(), CONTROLS, 1)
            advice = f"Did you mean “{near[0]}”?" if near else f"The names are: {', '.join(CONTROLS)}."
            raise ValueError(f"There is no control called “{as_name(name, 40)}”. {advice}")
    return frozenset(listed)
