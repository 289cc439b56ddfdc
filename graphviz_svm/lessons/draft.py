"""A student's work on a homework is kept as a draft of the hand-in, so that it outlasts the program.

A draft's file is named `STUDENT-EDITION-LOCK.svmhandin`. STUDENT is a fingerprint of the title and the name, EDITION of
what the homework asks, and LOCK of the password, if there is one. So a draft is found wherever the homework's file has
moved, and no other homework or version writes over it. The first release's drafts are named by STUDENT alone.
"""

import hashlib
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from graphviz_svm.files.kept import KeptFile
from graphviz_svm.lessons.hand_in import (
    VERSION,
    HandIn,
    HandInError,
    StepWork,
    decode_hand_in,
    encode_hand_in,
    load_hand_in,
    now,
)
from graphviz_svm.lessons.homework import plain_name, seed_of
from graphviz_svm.lessons.lesson import Lesson
from graphviz_svm.lessons.sniff import HAND_IN_SUFFIX
from graphviz_svm.lessons.writer import edition_of

_HASH_ROUNDS = 200_000  # a password is slow to guess from a file's name, and Start takes under a tenth of a second


class Draft:
    """One student's answers to one edition of a homework."""

    def __init__(self, lesson: Lesson, name: str, path: Path, on_damage: Callable[[Path], object]) -> None:
        self.lesson, self.name, self._edition = lesson, name, edition_of(lesson)
        self.student_number = ""
        empty = HandIn(lesson=lesson.title, edition=self._edition, name=name, saved=now(), steps=[])
        self.file = KeptFile(path, empty, decode_hand_in, self._encode, on_damage)

    @property
    def work_by_title(self) -> dict[str, StepWork]:
        """Return the student's work by the title of its step."""
        return {work.title: work for work in self.file.value.steps}

    @property
    def seed(self) -> int | None:
        """Return the seed of this student's points, or None if none has been dealt."""
        seeded = {self.lesson.steps[index].title for index in self.lesson.seeded}
        if self.file.value.seed is None and not seeded.isdisjoint(self.work_by_title):  # begun in version 1
            return seed_of(self.lesson, self.name)
        return self.file.value.seed

    def begin(self, seed: int, works: list[StepWork]) -> None:
        """Record the seed that was dealt, unless another window has, and any work that is brought over."""

        def edit(draft: HandIn) -> None:
            if draft.seed is None:
                draft.seed = seed
            draft.steps += [work for work in works if all(work.title != own.title for own in draft.steps)]

        self.file.change(edit)

    def take_over(self, seed: int, works: list[StepWork]) -> None:
        """Put work from a hand-in in place of the same steps here. Work on other points than this seed's goes too."""
        titles = {work.title for work in works}
        if seed != self.seed:
            titles |= {self.lesson.steps[index].title for index in self.lesson.seeded}

        def edit(draft: HandIn) -> None:
            draft.seed, draft.steps = seed, [work for work in draft.steps if work.title not in titles] + works

        self.file.change(edit)

    def keep(self, work: StepWork) -> None:
        self._replace({work.title}, [work])

    def forget(self, *titles: str) -> None:
        self._replace({*titles}, [])

    def hand_in(self) -> bytes:
        return self._encode(self.file.value)

    def _replace(self, titles: set[str], works: list[StepWork]) -> None:
        def edit(draft: HandIn) -> None:
            draft.steps = [work for work in draft.steps if work.title not in titles] + works

        self.file.change(edit)

    def _encode(self, draft: HandIn) -> bytes:
        places = {step.title: index for index, step in enumerate(self.lesson.steps)}
        steps = sorted(draft.steps, key=lambda work: places.get(work.title, len(places)))
        student = {"name": self.name, "student_number": self.student_number}
        return encode_hand_in(msgspec.structs.replace(draft, version=VERSION, saved=now(), steps=steps, **student))


class Drafts(NamedTuple):
    """What a folder holds under one title and one name."""

    own: Path
    """The draft of this edition is here, or will be."""
    earlier: HandIn | None
    """The latest draft of any other edition."""
    locked: bool
    """There are drafts, but each has another password."""


def find_drafts(folder: Path, lesson: Lesson, name: str, password: str) -> Drafts:
    """Look for a student's drafts. Those that have no password yet are given this one."""
    student = hashlib.sha256(f"{lesson.title}\n{lesson.student_copy}\n{plain_name(name)}".encode()).hexdigest()[:24]
    lock, edition = _lock_of(password, student), edition_of(lesson)

    def path_for(edition: str) -> Path:
        return folder / f"{student}-{edition}-{lock}{HAND_IN_SUFFIX}"

    paths: list[Path] = []
    with suppress(OSError):  # the draft meets the same fault when it is read, and tells of it
        paths = sorted(folder.glob(f"{student}*{HAND_IN_SUFFIX}"), key=lambda path: path.stat().st_mtime)
    found: dict[str, Path] = {}
    for path in paths:
        _, its_edition, its_lock, *_ = *path.stem.split("-"), "", ""
        if its_lock in ("", lock):
            its_edition = its_edition or _edition_in(path) or edition
            found[its_edition] = _moved(path, path_for(its_edition))
    own, earlier = found.get(edition, path_for(edition)), None
    for path in found.values():
        if path != own:
            with suppress(HandInError):  # it is left as it is, for its own edition to tell of
                earlier = load_hand_in(path)
    return Drafts(own, earlier, bool(paths) and not found)


def _lock_of(password: str, salt: str) -> str:
    if not password:
        return ""
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    return hashlib.pbkdf2_hmac("sha256", typed, salt.encode(), _HASH_ROUNDS).hex()[:16]


def _edition_in(path: Path) -> str:
    with suppress(HandInError):
        if (edition := load_hand_in(path).edition).isalnum():
            return edition
    return ""


def _moved(path: Path, wanted: Path) -> Path:
    """Give a draft the wanted name if that is free, and return the path to use."""
    try:
        return wanted if wanted.exists() else path.rename(wanted)
    except OSError:
        return path
