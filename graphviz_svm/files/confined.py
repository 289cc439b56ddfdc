"""This module runs a reader in a child process, which can be stopped at any moment and is capped in time and memory.

It is for code that cannot look at a cancel flag, or whose cost a small file can make unbounded. The parent watches
the child, because the systems' own limits differ and macOS enforces none on memory. A child is kept for the next call.
"""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cached_property
from threading import Event
from typing import Any, TypeVar

import psutil

from graphviz_svm.model.cancel import check

T = TypeVar("T")

MAX_SECONDS = 30.0
"""This is the processor's time, so a busy machine does not count against a file. The largest workbook takes 7."""
MAX_MEGABYTES = 500
_KEPT_MEGABYTES = 150  # A child that has grown beyond this is not kept.
_LONGEST_WAIT = 120  # seconds, after which a child ends itself in case its parent is gone
_GLANCE = 0.01  # seconds
_STARTF_FORCEOFFFEEDBACK = 0x80  # Windows then shows no busy cursor. `subprocess` names it only from Python 3.13.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Overrun(Exception):
    """The child was stopped at a cap, or died. The message is the rest of a sentence about the file."""

    def sentences(self, subject: str, advice: str) -> str:
        """Say what happened to the file that `subject` names, with the advice if the file is at fault."""
        return f"{subject} {self}. {advice}"


class NotStarted(Overrun):
    """The child never got the work, so nothing is known against the file."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"cannot be read, because the process that reads it did not start ({cause})")

    def sentences(self, subject: str, advice: str) -> str:
        return f"{subject} {self}. Close other programs and try again, or check that no security software blocks it."


def confined(
    function: Callable[..., T], *arguments: object, cancel: Event | None = None, seconds: float = MAX_SECONDS
) -> T:
    """Return or raise what the function does, or raise `Overrun` or `Cancelled`. All of it must be picklable."""
    check(cancel)
    child = _free_child()
    with ThreadPoolExecutor(1, thread_name_prefix="confined") as pool:
        try:
            start, _ = child.usage()
            answer = pool.submit(child.call, function, arguments)
            while not wait([answer], _GLANCE).done:
                check(cancel)
                now, megabytes = child.usage()
                if now - start > seconds:
                    raise Overrun(f"takes longer to read than the limit of {seconds:g} seconds")
                if megabytes > MAX_MEGABYTES:
                    raise Overrun(f"takes more memory to read than the limit of {MAX_MEGABYTES} MB")
            value, error = answer.result()
        except BaseException as failure:
            child.process.kill()
            pool.shutdown()
            child.close()
            if isinstance(failure, OSError | EOFError | pickle.UnpicklingError):
                if not child.received:
                    raise NotStarted("it ended without an answer") from None
                raise Overrun("is damaged, or is far too large to read") from None
            raise
    if child.usage()[1] <= _KEPT_MEGABYTES:
        _idle.append(child)
    else:
        child.close()
    if error is not None:
        raise error
    return value


class _Child:
    def __init__(self) -> None:
        program, flags, startup = sys.executable, 0, None
        if sys.platform == "win32":
            # A virtual environment's python.exe only starts the real one, which would go unwatched.
            program, flags = getattr(sys, "_base_executable", program), subprocess.CREATE_NO_WINDOW
            startup = subprocess.STARTUPINFO(dwFlags=_STARTF_FORCEOFFFEEDBACK)
        self.received = False
        """The child has said that it has the latest call. Only then can the file be what ends it."""
        options = ["-I", "-B"] if sys.dont_write_bytecode else ["-I"]
        try:
            self.process = subprocess.Popen(
                [program, *options, "-c", _START, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                creationflags=flags,
                startupinfo=startup,
            )
        except OSError as error:
            raise NotStarted(error.strerror or str(error)) from None

    def call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[Any, Exception | None]:
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        self.received = False
        pickle.dump(pickle.dumps((function, arguments)), self.process.stdin)  # whole, even if it cannot be unpickled
        self.process.stdin.flush()
        self.received = pickle.load(self.process.stdout)
        return pickle.load(self.process.stdout)

    def usage(self) -> tuple[float, float]:
        """Return the seconds and the megabytes that it has taken. Both are 0 once it has died."""
        try:
            watched = psutil.Process(self.process.pid)
            return self._scale * sum(watched.cpu_times()[:2]), watched.memory_info().rss / 2**20
        except (psutil.Error, OSError):
            return 0.0, 0.0

    @cached_property
    def _scale(self) -> float:
        """Return the seconds in psutil's unit of processor time: 1, but 42 for psutil 7 under Rosetta."""
        return time.process_time() / sum(psutil.Process().cpu_times()[:2])

    def close(self) -> None:
        with suppress(OSError), self.process:  # which closes the pipes and waits
            self.process.kill()


_idle: list[_Child] = []


def _free_child() -> _Child:
    with suppress(IndexError):
        while (child := _idle.pop()).process.poll() is not None:
            child.close()
        return child
    return _Child()


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()


def serve() -> None:
    """Acknowledge and answer each call, as the child, until the parent closes the pipe."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(value: object) -> None:
        pickle.dump(value, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()

    with suppress(EOFError):
        while request := pickle.load(sys.stdin.buffer):
            faulthandler.dump_traceback_later(_LONGEST_WAIT, exit=True)
            send(True)
            send(_answer(request))
            faulthandler.cancel_dump_traceback_later()


def _answer(request: bytes) -> tuple[object, Exception | None]:
    try:
        function, arguments = pickle.loads(request)
        return function(*arguments), None
    except Exception as error:
        return None, error
