"""This module keeps copies of unsaved work on disk.

Each running program writes `SESSION-NUMBER.SUFFIX` while it holds `SESSION.lock`. A lock whose holder is gone can
be taken, and that is how work that was abandoned is told from the work of another open window.
"""

import contextlib
import errno
import os
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QLockFile

T = TypeVar("T")

_LINES_OF_A_LOCK = 3  # at least: its holder's process, program and computer


class Format(NamedTuple, Generic[T]):
    """How one kind of work goes into a file and comes out of it."""

    suffix: str
    save: Callable[[Path, T], object]
    load: Callable[[Path, Event], T]
    """Takes a cancel flag too, and raises `ValueError` for a file that it cannot read."""


class AutosavedCopy(NamedTuple, Generic[T]):
    path: Path
    saved: T
    time: datetime


def _take_lock(folder: Path, session: str) -> QLockFile | None:
    lock = QLockFile(str(folder / f"{session}.lock"))
    lock.setStaleLockTime(0)  # only its holder's death frees a lock, never its age
    with contextlib.suppress(OSError):
        # A crash can leave a lock that names no holder, and so never goes stale. Qt will not remove a live one.
        if Path(lock.fileName()).read_bytes().count(b"\n") < _LINES_OF_A_LOCK:
            lock.removeStaleLockFile()
    return lock if lock.tryLock(0) else None


class AutosaveFolder(Generic[T]):
    """A folder of autosaved copies. Only one thread at a time may use it."""

    def __init__(self, folder: Path, format_: Format[T]) -> None:
        self._suffix, self._save, self._load = format_
        self.folder, self._session = folder, os.urandom(8).hex()
        self._lock: QLockFile | None = None
        self._claims: dict[str, QLockFile] = {}
        self._written: dict[int, T] = {}

    def keep(self, unsaved: Mapping[int, T]) -> None:
        """Make the folder hold this unsaved work and no other of this session, or raise `OSError`."""
        if unsaved:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = self._lock or _take_lock(self.folder, self._session)
            if self._lock is None:
                raise OSError(errno.EACCES, "The folder cannot be written to")
        for number, saved in unsaved.items():
            if self._written.get(number) != saved:
                self._save(self._path(number), saved)
                self._written[number] = saved
        for number in self._written.keys() - unsaved.keys():
            self._path(number).unlink(missing_ok=True)
            del self._written[number]

    def claim(self, cancel: Event) -> Iterator[AutosavedCopy[T] | Path]:
        """Yield the work of programs that have ended, or just the path of a copy that cannot be read.

        No other window is offered it until `release`.
        """
        names = [path.stem for pattern in ("*.lock", f"*{self._suffix}") for path in self.folder.glob(pattern)]
        for session in {name.partition("-")[0] for name in names} - {self._session}:
            if (lock := _take_lock(self.folder, session)) is None:
                continue
            self._claims[session] = lock
            for path in list(self.folder.iterdir()):
                try:
                    if path.name.startswith(f".{session}-"):  # a write that was cut short
                        path.unlink()
                    elif path.name.startswith(f"{session}-") and path.suffix == self._suffix:
                        yield AutosavedCopy(
                            path, self._load(path, cancel), datetime.fromtimestamp(path.stat().st_mtime)
                        )
                except (ValueError, OSError):
                    yield path

    def release(self, delete: list[Path]) -> None:
        """Give up the claimed work. What is not deleted is offered again at the next start."""
        for path in delete:
            with contextlib.suppress(OSError):
                path.unlink()
        while self._claims:
            self._claims.popitem()[1].unlock()

    def close(self) -> None:
        self.release([])
        if self._lock is not None:
            self._lock.unlock()
            self._lock = None

    def _path(self, number: int) -> Path:
        return self.folder / f"{self._session}-{number}{self._suffix}"
