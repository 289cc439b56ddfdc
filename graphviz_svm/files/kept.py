"""A kept file is one that the program writes for the user unasked, such as a homework's draft."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from graphviz_svm.files.atomic import write_atomically

T = TypeVar("T")


class KeptFile(Generic[T]):
    """A value that is written at each change, on top of whatever another window has written meanwhile.

    What cannot be read is never written over. A change that cannot be written waits, and is tried again with the next.
    """

    def __init__(
        self,
        path: Path,
        empty: T,
        decode: Callable[[bytes], T],
        encode: Callable[[T], bytes],
        on_damage: Callable[[Path], object],
    ) -> None:
        """`decode` raises `ValueError` for a damaged file, which is then renamed. `on_damage` gets its new path."""
        self.path, self._decode, self._encode, self._on_damage = path, decode, encode, on_damage
        self.value, self._stored = empty, encode(empty)
        self._waiting: list[Callable[[T], object]] = []
        self.failure: OSError | None = None
        """Why the file does not hold `value`, or None if it does."""
        self.sync()

    def change(self, edit: Callable[[T], object]) -> None:
        """Apply an edit, which alters the value in place, and write the result."""
        edit(self.value)
        self._waiting.append(edit)
        self.sync()

    def sync(self) -> None:
        """Read the file, and write the changes that wait."""
        try:
            value = self._read()
            for edit in self._waiting:
                edit(value)
            self.value = value
            if self._waiting:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(self.path, data := self._encode(value))
                self._stored, self._waiting = data, []
        except OSError as error:
            self.failure = error
        else:
            self.failure = None

    def keep_damaged_copy(self) -> None:
        """Keep the file as it is under another name, because a part of it has turned out to be unusable."""
        with suppress(OSError):  # a file that cannot be renamed cannot be replaced either
            self._set_aside()
        self.change(lambda _: None)

    def back_up(self) -> Path:
        """Write the value beside the file, before a part of it is replaced, and return where. Raise `OSError`."""
        self.sync()
        write_atomically(path := self._free_path("replaced"), self._encode(self.value))
        return path

    def _read(self) -> T:
        try:
            data = self.path.read_bytes()
            value = self._decode(data)
        except FileNotFoundError:
            return self._decode(self._stored)
        except (ValueError, RecursionError):
            self._set_aside()
            return self._decode(self._stored)
        self._stored = data
        return value

    def _set_aside(self) -> None:
        self._on_damage(self.path.rename(self._free_path("damaged")))

    def _free_path(self, why: str) -> Path:
        paths = (self.path.with_name(f"{self.path.name}.{why}-{number}") for number in itertools.count(1))
        return next(path for path in paths if not path.exists())
