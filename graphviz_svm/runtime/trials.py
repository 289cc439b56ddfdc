"""Long experiments: many seeded trials in a lane of their own, shown as they come in."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.random import Generator
from PySide6.QtCore import QObject, Signal

from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.document import Document
from graphviz_svm.runtime.lane import Lane
from graphviz_svm.scene.scene import Scene

_SNAPSHOT_SECONDS = 0.1

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Plan(Protocol[T_co]):
    """A frozen value that fixes what each trial gives. Equal plans have equal outcomes."""

    @property
    def seed(self) -> int: ...

    def prepare(self, cancel: Event | None) -> Callable[[Generator], T_co]:
        """Do what the trials share, and return the function that makes one."""


@dataclass(frozen=True)
class Order(Generic[T]):
    """The first `count` trials of a plan."""

    plan: Plan[T]
    count: int


@dataclass(frozen=True, eq=False)
class Results(Generic[T]):
    plan: Plan[T]
    outcomes: tuple[T, ...] = ()
    """Of the first trials, in order."""


def part_for(order: Order[T], results: Results[T] | None) -> Results[T]:
    """As much of `results` as answers `order`: nothing, if they are of another plan."""
    if results is None or results.plan != order.plan:
        return Results(order.plan)
    return results if len(results.outcomes) <= order.count else Results(order.plan, results.outcomes[: order.count])


def run_trials(
    order: Order[T], earlier: Results[T] | None, cancel: Event | None, pace: float | None = None
) -> Iterator[Results[T]]:
    """Go on from `earlier`, yielding every `pace` seconds, or ten times a second, and last of all the whole.

    Each trial has a seed of its own, so it makes no difference where a run was interrupted.
    """
    outcomes = list(part_for(order, earlier).outcomes)
    if len(outcomes) < order.count:
        trial, shown = order.plan.prepare(cancel), time.monotonic()
        for index in range(len(outcomes), order.count):
            check(cancel)
            if outcomes and time.monotonic() - shown >= (pace or _SNAPSHOT_SECONDS):
                yield Results(order.plan, tuple(outcomes))
                shown = time.monotonic()
            outcomes.append(trial(np.random.default_rng([order.plan.seed, index])))
    yield Results(order.plan, tuple(outcomes))


class Experiment(QObject, Generic[T]):
    """While it is active, it works towards whatever the document's scene orders, except during a gesture."""

    updated = Signal()

    def __init__(
        self,
        document: Document,
        order_of: Callable[[Scene], Order[T] | None],
        parent: QObject | None = None,
        pace: float | None = None,
    ) -> None:
        """`pace` is the seconds between updates. Painting takes its time from the trials."""
        super().__init__(parent)
        self._document, self._order_of, self._pace = document, order_of, pace
        self._active = False
        self.latest: Results[T] | None = None
        """Of whichever plan ran last. `part_for` tells how much of it answers an order."""
        self._working_on: Order[T] | None = None
        self.lane = Lane("experiment", self)
        self.lane.produced.connect(self._accept)
        self.lane.failed.connect(self.updated)
        document.changed.connect(self._follow)

    @property
    def results(self) -> Results[T] | None:
        """What there is so far for the present scene, and never anything for another."""
        order = self._order_of(self._document.scene)
        return None if order is None else part_for(order, self.latest)

    @property
    def done(self) -> int:
        return len(results.outcomes) if (results := self.results) else 0

    @property
    def unfinished(self) -> bool:
        order = self._order_of(self._document.scene)
        return order is not None and self.done < order.count

    def set_active(self, active: bool) -> None:
        self._active = active
        self._follow()

    def _follow(self) -> None:
        # A busy Python thread makes a drag stutter. Pausing drops the trials since the last snapshot, and no more.
        wanted = self._active and not self._document.in_gesture and self.unfinished
        order, earlier = self._order_of(self._document.scene) if wanted else None, self.latest
        if order != self._working_on:
            self._working_on = order
            self.lane.stop()
            if order is not None:
                self.lane.submit(lambda cancel: run_trials(order, earlier, cancel, self._pace))
        if self._active:
            self.updated.emit()

    def _accept(self, results: Results[T]) -> None:
        self.latest = results
        self.updated.emit()
