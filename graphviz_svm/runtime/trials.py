"""An experiment is many seeded trials, whose results can be shown as they come in."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from threading import Event
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.random import Generator

from graphviz_svm.model.cancel import check
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.trial_settings import TrialSettings

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Plan(Protocol[T_co]):
    """A plan is a frozen value that fixes what each trial gives. Equal plans have equal outcomes."""

    PACE: ClassVar[float]
    """The panes are updated after so many seconds. Painting takes its time from the trials."""

    @property
    def seed(self) -> int: ...

    def tally(self, outcomes: tuple[Any, ...]) -> Any:
        """Sum up at least one trial."""

    def prepare(self, cancel: Event | None) -> Callable[[Generator], T_co]:
        """Do what the trials share, and return the function that makes one."""


@dataclass(frozen=True)
class Order(Generic[T]):
    """An order asks for the first `count` trials of a plan."""

    plan: Plan[T]
    count: int


@dataclass(frozen=True, eq=False)
class Results(Generic[T]):
    plan: Plan[T]
    outcomes: tuple[T, ...] = ()
    """These are of the first trials, in order."""
    wanted: int = 0
    """There will be this many outcomes when the run has ended."""

    @property
    def running(self) -> bool:
        return len(self.outcomes) < self.wanted

    @cached_property
    def tally(self) -> Any:
        return self.plan.tally(self.outcomes) if self.outcomes else None


def part_for(order: Order[T], results: Results[T] | None) -> Results[T]:
    """Return as much of `results` as answers `order`, which is nothing if they are of another plan."""
    outcomes = results.outcomes if results is not None and results.plan == order.plan else ()
    return Results(order.plan, outcomes[: order.count], order.count)


def run_trials(order: Order[T], earlier: Results[T] | None, cancel: Event | None) -> Iterator[Results[T]]:
    """Go on from `earlier`, yielding at the plan's pace, and last of all the whole.

    Each trial has a seed of its own, so it makes no difference where a run was interrupted.
    """
    outcomes = list(part_for(order, earlier).outcomes)
    if len(outcomes) < order.count:
        trial, shown = order.plan.prepare(cancel), time.monotonic()
        for index in range(len(outcomes), order.count):
            check(cancel)
            if outcomes and time.monotonic() - shown >= order.plan.PACE:
                yield Results(order.plan, tuple(outcomes), order.count)
                shown = time.monotonic()
            outcomes.append(trial(np.random.default_rng([order.plan.seed, index])))
    yield Results(order.plan, tuple(outcomes), order.count)


class Experiment(NamedTuple, Generic[T]):
    settings: TrialSettings
    plan_of: Callable[[Scene], Plan[T] | None]
    """It gives None for a scene that cannot have the experiment."""

    def order_for(self, scene: Scene) -> Order[T] | None:
        plan = self.plan_of(scene)
        return None if plan is None else Order(plan, self.settings.asked.of(scene))
