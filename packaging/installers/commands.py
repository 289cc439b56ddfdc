"""Running a tool, and failing in a way that says which and why."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

_TIMEOUT = 3600


class BuildError(Exception):
    """An installer could not be made, or is not right."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise BuildError(failure)


def run(
    command: Sequence[str | Path], *, title: str = "", cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> str:
    """What the command printed, which is shown only if it fails."""
    title = title or " ".join(map(str, command))
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, cwd=cwd, env=env, timeout=_TIMEOUT, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BuildError(f"{title}\ncould not be run: {error}") from error
    printed = (done.stdout + done.stderr).decode(errors="replace")
    require(done.returncode == 0, f"{title}\nended with status {done.returncode}:\n{printed[-6000:]}")
    return done.stdout.decode(errors="replace")
