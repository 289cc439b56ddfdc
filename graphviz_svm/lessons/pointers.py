"""A step points at things in its panes. This module reads what it points at, and `pointing.py` draws that."""

import re
from typing import Literal, NamedTuple

from graphviz_svm.lessons import schema
from graphviz_svm.lessons.errors import LessonError, unknown
from graphviz_svm.lessons.goals import Values
from graphviz_svm.runtime.declaration import View
from graphviz_svm.scene.names import as_name
from graphviz_svm.views import all_quantities

Place = tuple[float | str, float | str]
"""Each coordinate is a number, or the name of a quantity."""
Target = Place | int | str
"""A target is a place, the row of a point, or the name of a landmark."""
Kind = Literal["at", "dot", "arrow", "ruler", "line"]

_KINDS: tuple[Kind, ...] = "at", "dot", "arrow", "ruler", "line"
_LIVE = re.compile(r"\{(\w+)\}")
_LENGTH = "length"


class LessonPointer(NamedTuple):
    kind: Kind
    targets: tuple[Target, ...]
    """`at` and `dot` have one, and the others two."""
    label: str
    pane: str
    side: str
    when: str

    @property
    def quantities(self) -> set[str]:
        places = (part for target in self.targets if isinstance(target, tuple) for part in target)
        return {part for part in places if isinstance(part, str)} | set(_LIVE.findall(self.label)) - {_LENGTH}

    def text(self, values: Values, length: str) -> str:
        """Return the label, with its numbers written in."""
        known = all_quantities()
        return _LIVE.sub(lambda m: length if m[1] == _LENGTH else known[m[1]].text(values.get(m[1])), self.label)


def parse_pointer(part: schema.StoredPointer, panes: tuple[str, ...], view: View, points: int) -> LessonPointer:
    """`panes` are those that the step ever shows, and its scene has so many `points`."""
    kinds = [kind for kind in _KINDS if getattr(part, kind) is not None]
    if len(kinds) != 1:
        raise LessonError("give exactly one of `at`, `dot`, `arrow`, `ruler` and `line`.")
    kind, pane = kinds[0], part.pane or panes[0]
    if pane not in panes:
        raise LessonError(f"the step does not show the pane `{as_name(pane, 80)}`.")
    if kind == "at" and not part.label:
        raise LessonError("`at` needs a `label`.")
    if f"{{{_LENGTH}}}" in part.label and kind != "ruler":
        raise LessonError("only a `ruler` has a {length}.")
    given = [getattr(part, kind)] if kind in ("at", "dot") else getattr(part, kind)
    targets = tuple(_target(each, view, points) for each in given)
    pointer = LessonPointer(kind, targets, as_name(part.label), pane, part.side, part.when)
    for name in sorted(pointer.quantities - all_quantities().keys()):
        raise unknown("quantity", name, all_quantities())
    return pointer


def _target(given: schema.Target, view: View, points: int) -> Target:
    if not isinstance(given, str):
        return given
    if number := re.fullmatch(r"point ([0-9]{1,9})", given):
        if not 1 <= int(number[1]) <= points:
            raise LessonError(f"there is no {given}: the scene has {points:,}, counted from 1.")
        return int(number[1]) - 1
    names = [landmark.name for landmark in view.landmarks]
    if given not in names:
        offered = ", ".join(f"`{name}`" for name in ("point 1", *names))
        raise LessonError(f"the view `{view.name}` has no `{as_name(given, 80)}`. Give [x, y], or one of {offered}.")
    return given
