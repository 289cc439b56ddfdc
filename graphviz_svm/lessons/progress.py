"""Progress is the steps that a student has done, and where they stopped. A failure to store it stops no lesson."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from graphviz_svm.files.kept import KeptFile
from graphviz_svm.lessons.course import course, key_of
from graphviz_svm.lessons.moves import EDITION, MOVES, RENAMED


class Record(msgspec.Struct):
    done: list[str] = []
    """Steps are known by their titles, so that a lesson can be edited without losing them."""
    at: str = ""


class _File(msgspec.Struct):
    edition: int = 1
    last: str = ""
    lessons: dict[str, Record] = {}


def _moved(old: _File) -> _File:
    """Bring progress up to the present edition of the course."""
    if old.edition >= EDITION:
        return old
    new, order = _File(EDITION, old.last), [key_of(entry.path) for entry in course()]
    for key, record in old.lessons.items():
        new.lessons.setdefault(key, Record())
        for title in record.done:
            for lesson, step in MOVES.get((key, title), [(key, title)]):
                if step not in (done := new.lessons.setdefault(lesson, Record()).done):
                    done.append(step)
        lesson, step = MOVES.get((key, record.at), [(key, record.at)])[0]
        stop = new.lessons.setdefault(lesson, Record())
        stop.at = stop.at or step
        # To follow a step to a later lesson would skip those in between.
        if key == old.last != lesson and order.index(lesson) < order.index(key):
            new.last = lesson
    return new


def _decode(data: bytes) -> _File:
    known = _moved(msgspec.json.decode(data, type=_File))
    for key, record in known.lessons.items():
        record.done = [RENAMED.get((key, title), title) for title in record.done]
        record.at = RENAMED.get((key, record.at), record.at)
    return known


class LessonProgress:
    """The steps that are done in each lesson, and where each was left. It holds no name and no answer."""

    def __init__(self, path: Path, on_damage: Callable[[Path], object] = lambda _: None) -> None:
        self.file = KeptFile(path, _File(EDITION), _decode, msgspec.json.encode, on_damage)

    @property
    def last(self) -> str:
        """Return the key of the lesson that was played last, or an empty string."""
        return self.file.value.last

    def done(self, key: str, steps: Sequence[str]) -> list[bool]:
        titles = self.file.value.lessons.get(key, Record()).done
        return [step in titles for step in steps]

    def resume_at(self, key: str, steps: Sequence[str]) -> int:
        """Return the first step not done, from where the student stopped. A finished lesson starts again."""
        at, done = self.file.value.lessons.get(key, Record()).at, self.done(key, steps)
        start = steps.index(at) if at in steps else 0
        return next((index for index in (*range(start, len(steps)), *range(start)) if not done[index]), 0)

    def note(self, key: str, step: str, done: bool = False) -> None:
        def edit(known: _File) -> None:
            record = known.lessons.setdefault(key, Record())
            known.last, record.at = key, step
            if done and step not in record.done:
                record.done.append(step)

        self.file.change(edit)

    def forget(self, key: str | None = None) -> None:
        """Forget one lesson's progress, or with no key, every lesson's."""

        def edit(known: _File) -> None:
            if key is None:
                known.last, known.lessons = "", {}
            else:
                known.lessons.pop(key, None)

        self.file.change(edit)
