"""A cancel flag lets another thread stop long work. A monitor also lets it see how far the work has come."""

from threading import Event


class Cancelled(Exception):
    """The work was stopped because its cancel flag was set."""


class Monitor(Event):
    """A monitor is a cancel flag to which a long solve reports its progress."""

    progress: float | None = None
    """It goes from 0 to 1. It is None between solves, and during a quick one."""

    def report(self, progress: float | None) -> None:
        self.progress = progress


def check(cancel: Event | None) -> None:
    """Raise `Cancelled` if the flag is set. Every long loop calls this."""
    if cancel is not None and cancel.is_set():
        raise Cancelled


def report(cancel: Event | None, progress: float | None) -> None:
    """Report a solve's progress, if the flag is a `Monitor`."""
    if isinstance(cancel, Monitor):
        cancel.report(progress)
