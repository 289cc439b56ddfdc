"""Starting the `installers` package, in an environment that holds its pinned tools."""

import os
import subprocess
import sys
from pathlib import Path

from dev_cache import cached
from dev_common import ROOT, SetupError, say, succeeds
from dev_environment import Environment
from dev_system import provide_venv

_PACKAGING = ROOT / "packaging"
_PINS = _PACKAGING / "installers" / "pins"


def installer_command(arguments: list[str]) -> list[str]:
    """To be run in `packaging/`, which this changes to."""
    python = Path("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    base, tools = getattr(sys, "_base_executable", sys.executable), _PINS / "tools.txt"

    def make(folder: Path) -> None:
        provide_venv()
        say(f"Installing the tools that build installers in {folder}")
        pip = ["-I", "-m", "pip", "--disable-pip-version-check", "install", "--quiet", "--requirement", str(tools)]
        if not (succeeds([base, "-I", "-m", "venv", folder]) and succeeds([folder / python, *pip])):
            raise SetupError("The tools could not be installed: check the error above and the network, and try again.")

    folder = cached("tools", (os.path.realpath(base), sys.version, tools.read_bytes()), make)
    os.chdir(_PACKAGING)
    return [str(folder / python), "-X", "utf8", "-m", "installers", *arguments]


def pinned_environment() -> Environment:
    """The project on the Python and the wheels that the installers hold."""
    answer = subprocess.run(installer_command(["--python"]), stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if answer.returncode:
        raise SetupError("The pinned Python could not be prepared: fix the error above, and try again.")
    return Environment(ROOT, ROOT / "build" / "pinned", answer.stdout.strip(), _PINS / "wheels.txt")
