"""Stopping long work from another thread, and hearing how far it has come."""

from threading import Event


class Cancelled(Exception):
    """The work was stopped because its cancel flag was set."""


class Progress(Event):
    """A cancel flag on which a long solve also leaves word of how far it has come."""

    share: float | None = None
    """From 0 to 1, of the solve that is running. None between solves, and during a quick one."""


def check(cancel: Event | None) -> None:
    """Raise `Cancelled` if the flag is set. Every long loop calls this."""
    if cancel is not None and cancel.is_set():
        raise Cancelled


def report(cancel: Event | None, share: float | None) -> None:
    """Set the `share` of a flag that is a `Progress`."""
    if isinstance(cancel, Progress):
        cancel.share = share
