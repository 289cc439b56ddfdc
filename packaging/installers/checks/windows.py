"""Runs `on_windows` with a Windows Python: here if this is Windows, and otherwise under wine."""

import shutil
import subprocess
import sys
from pathlib import Path

from dev_cache import emptied
from dev_common import ROOT, SetupError, say

from installers import runtime
from installers.checks.sandbox import Sandbox, debian, screen
from installers.commands import require
from installers.project import WORK
from installers.targets import Target

_WINE = "trixie", ["wine", "wine64", "fonts-dejavu-core", "fonts-liberation"]
# No .NET, no browser and no Linux menu entries; and Microsoft's C library, because wine's lacks what NumPy calls.
_SETTINGS = "WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b'"
_MODULE = "installers.checks.on_windows"


def check(target: Target, pictures: Path) -> None:
    python = runtime.pinned_python(target)
    if sys.platform == "win32":
        results = emptied(WORK / "results")
        status = subprocess.call([python, "-E", "-B", "-m", _MODULE, results], cwd=ROOT / "packaging")
    elif sys.platform == "linux":
        with screen() as display:
            box = Sandbox.fresh("wine", debian(*_WINE), {"/media": ROOT, "/opt": python.parent}, display)
            say(f" {box.run('wine --version').strip()}, as an ordinary user with no network")
            # Wine does not give a Windows program the terminal's own streams reliably, but it does give it pipes.
            script = f"cd /media/packaging; {_SETTINGS} wine /opt/python.exe -X utf8 -E -B -m {_MODULE} Z:/mnt"
            status, results = _relay(box.command(script)), box.results
    else:
        raise SetupError("The Windows installer can be checked on Windows, or on Linux under wine.")
    for picture in results.glob("*.png"):
        shutil.copy(picture, pictures / f"windows-{picture.name}")
    require(status == 0, "The Windows installer failed the check above.")
    say(f"  The pictures are in {pictures}")


def _relay(command: list[str | Path]) -> int:
    pipes = subprocess.DEVNULL, subprocess.PIPE, subprocess.STDOUT
    with subprocess.Popen(command, stdin=pipes[0], stdout=pipes[1], stderr=pipes[2]) as process:
        for line in process.stdout or ():
            say(line.decode(errors="replace").rstrip())
    return process.returncode
