"""A cache holds arrays that are quicker to keep than to make again.

Every solution holds on to its space, and a program may hold dozens of solutions. So all caches share one budget, and
those that have gone unused for longest are emptied to make room.
"""

from collections.abc import Hashable, Mapping
from itertools import count
from threading import Lock
from weakref import WeakSet

from graphviz_svm.model.arrays import Floats

BUDGET = 20_000_000  # entries in all caches together: 160 MB
_SLIGHT = 100_000  # a cache with fewer is not worth the bookkeeping

_counted: "WeakSet[ArrayCache]" = WeakSet()
_lock, _clock = Lock(), count()


class ArrayCache:
    """A cache can be emptied at any time, from any thread. What a reader has already got stays valid."""

    def __init__(self) -> None:
        self._items: dict[Hashable, Floats] = {}
        self._entries = self._used = 0

    @property
    def items(self) -> Mapping[Hashable, Floats]:
        self._used = next(_clock)
        return self._items

    def put(self, items: Mapping[Hashable, Floats], most: int = BUDGET) -> None:
        """Add these, in place of all the others if the cache would have more than `most` entries."""
        entries = sum([array.size for array in items.values()])
        with _lock:
            if self._entries + entries > most:
                self._empty()
            self._items.update(items)
            self._entries, self._used = self._entries + entries, next(_clock)
            if self._entries > _SLIGHT:
                _counted.add(self)
                _evict(entries_kept() - BUDGET, self)

    def _empty(self) -> None:
        self._items, self._entries = {}, 0
        _counted.discard(self)


def make_room(entries: int) -> None:
    """Empty as many caches as it takes for the budget to hold a temporary array of this size too."""
    if entries > _SLIGHT:
        with _lock:
            _evict(entries_kept() + entries - BUDGET, None)


def _evict(excess: int, spared: ArrayCache | None) -> None:
    """Empty the caches that were used longest ago, until so many entries are gone."""
    for cache in sorted(_counted, key=lambda cache: cache._used) if excess > 0 else ():
        if excess > 0 and cache is not spared:
            excess -= cache._entries
            cache._empty()


def entries_kept() -> int:
    return sum([cache._entries for cache in _counted])
