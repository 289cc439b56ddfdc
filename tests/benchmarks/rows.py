"""What a benchmark reports, and the data and the clock that all of them share."""

import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil
from sklearn.datasets import make_moons

LAM = 0.01
GAMMA = 1.0


class Row(NamedTuple):
    """Our work and a peer's, measured in one run."""

    work: str
    against: str
    ours: float
    theirs: float
    target: float
    at_most: bool = False
    """Whether ours may be up to `target` times theirs. Otherwise theirs must be at least `target` times ours."""
    unit: str = "s"
    """Or "B", for bytes."""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.at_most else self.theirs / self.ours

    @property
    def holds(self) -> bool:
        return self.ratio <= self.target if self.at_most else self.ratio >= self.target


def moons(count, noise=0.3, seed=0):
    X, y = make_moons(count, noise=noise, random_state=seed)
    return X, 2.0 * y - 1


def peak_bytes():
    """The most resident memory that this process has had."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":  # where `getrusage` would count the parent's peak too
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def timed(work, *arguments):
    """The seconds that it takes, and its result."""
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result
