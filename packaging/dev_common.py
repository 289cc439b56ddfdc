"""What the parts of `dev.py` share. Set-up writes to stderr only, which leaves stdout to the program being run."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class SetupError(Exception):
    """Set-up cannot go on. The message is one sentence that says what to do."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str | Path], *, quiet: bool = False) -> bool:
    """Run one step of set-up."""
    output = subprocess.DEVNULL if quiet else 2
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
    except OSError:
        return False
