"""The `handout` key holds a lecturer's note and restrictions. See `resources/manual/scenes.md`."""

from difflib import get_close_matches

from msgspec import Struct

from graphviz_svm.scene.handout import Handout
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.saved import SceneFileError
from graphviz_svm.views import all_controls


class StoredHandout(Struct, forbid_unknown_fields=True):
    note: str = ""
    hidden: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()
    hide_answer: bool = False


def to_part(handout: Handout) -> StoredHandout | None:
    """`lifted` is left out, so that a lecturer who lifts, mends and saves does not hand out an unlocked scene."""
    if not handout:
        return None
    hidden, locked = (
        tuple(str(name) for name in all_controls() if name in names) for names in (handout.hidden, handout.locked)
    )
    return StoredHandout(handout.note.encode(errors="replace").decode(), hidden, locked, handout.hide_answer)


def from_part(part: StoredHandout) -> Handout:
    hidden, locked = _names(part.hidden, "hidden"), _names(part.locked, "locked")
    return Handout(part.note, hidden, locked, hide_answer=part.hide_answer)


def _names(names: tuple[str, ...], key: str) -> frozenset[str]:
    known = all_controls()
    for name in names:
        if name not in known:
            near = get_close_matches(name[:40].lower(), known, 1)
            advice = f"Did you mean “{near[0]}”?" if near else f"The names are: {', '.join(known)}."
            problem = f"There is no control called “{as_name(name, 40)}”."
            raise SceneFileError(f"`handout.{key}` has a wrong name. {problem} {advice}")
    return frozenset(names)
