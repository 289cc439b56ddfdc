"""A cache carries a view's results from one job to the next."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

T = TypeVar("T")


class Cache:
    """Each name has one value, the latest, with the key that it was made for. A key is all that the value depends on.

    Keys are compared, not hashed, so they can be arrays or tuples with arrays in them.
    """

    def __init__(self) -> None:
        self._entries: dict[str, tuple[object, Any]] = {}

    def get(self, name: str, key: object, make: Callable[[], T]) -> T:
        """Return the value for this key, and `make` it first if there is none."""
        return cast(T, self.last(name)) if self.has(name, key) else self.put(name, key, make())

    def put(self, name: str, key: object, value: T) -> T:
        self._entries[name] = key, value
        return value

    def has(self, name: str, key: object) -> bool:
        return name in self._entries and _equal(self._entries[name][0], key)

    def find(self, name: str, key: object) -> Any:
        """Return the value for this key, or None if it has not been made."""
        return self.last(name) if self.has(name, key) else None

    def last(self, name: str) -> Any:
        """Return the latest value whatever its key, as a warm start or to show meanwhile, or None if there is none."""
        return self._entries[name][1] if name in self._entries else None

    def copy(self) -> "Cache":
        """Return a cache for another thread. This is safe to call while a job is using the original."""
        copy = Cache()
        for name, (key, value) in self._entries.copy().items():
            copy.put(name, key, value.copy() if isinstance(value, Cache | dict) else value)
        return copy


def _equal(first: object, second: object) -> bool:
    if first is second:
        return True
    if isinstance(first, tuple) and isinstance(second, tuple):
        return type(first) is type(second) and len(first) == len(second) and all(map(_equal, first, second))
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(np.asarray(first), np.asarray(second))
    return first == second
