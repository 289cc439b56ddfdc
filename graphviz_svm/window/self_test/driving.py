"""These helpers let the self-test wait for the window, and fail."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QMessageBox

from graphviz_svm.window.window import Window

_TIMEOUT = 60.0


class SelfTestError(Exception):
    pass


def require(condition: object, failure: str) -> None:
    if not condition:
        raise SelfTestError(failure)


def settle(window: Window) -> None:
    """Let the window run until it has nothing left to compute."""
    deadline = time.monotonic() + _TIMEOUT
    while True:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if window.settled:
            return
        require(time.monotonic() < deadline, "the panes did not finish")
        time.sleep(0.001)


@contextmanager
def step(window: Window, doing: str) -> Iterator[None]:
    """Give a command, and see it through. It has failed if the window then has anything to complain of."""
    yield
    settle(window)
    require(not window.errors.count, f"{doing} raised an exception")
    for box in window.findChildren(QMessageBox):
        require(not box.isVisible(), f"{doing} led to the message “{box.text()}”")
