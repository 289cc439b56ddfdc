"""Stopping long work from another thread."""

from threading import Event


class Cancelled(Exception):
    """The work was stopped because its cancel flag was set."""


def check(cancel: Event | None) -> None:
    """Raise `Cancelled` if the flag is set. Every long loop calls this."""
    if cancel is not None and cancel.is_set():
        raise Cancelled
