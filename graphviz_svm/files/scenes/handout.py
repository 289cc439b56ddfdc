"""The `handout` key of a scene file, which `resources/manual/teaching.md` documents. It is new in version 2."""

from msgspec import Struct

from graphviz_svm.scene.controls import CONTROLS, known
from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.saved import SceneFileError


class Part(Struct, forbid_unknown_fields=True):
    note: str = ""
    hidden: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()


def to_part(handout: Handout) -> Part | None:
    """`lifted` is left out, so that a lecturer who lifts, mends and saves does not hand out an unlocked scene."""
    if not handout:
        return None
    hidden, locked = (tuple(name for name in CONTROLS if name in names) for names in (handout.hidden, handout.locked))
    return Part(handout.note.encode(errors="replace").decode(), hidden, locked)


def from_part(part: Part) -> Handout:
    return Handout(part.note, _names(part.hidden, "hidden"), _names(part.locked, "locked"))


def _names(names: tuple[str, ...], key: str) -> frozenset[str]:
    try:
        return known(names)
    except ValueError as error:
        raise SceneFileError(f"`handout.{key}` has a wrong name. {error}") from None
