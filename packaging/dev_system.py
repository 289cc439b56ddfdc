"""What a Linux system must provide: Qt's libraries, and Python's `venv`."""

import importlib.util
import os
import runpy
import shutil
import sys
from collections.abc import Sequence

from dev_common import ROOT, SetupError, say, succeeds


def provide_libraries(*, window: bool) -> None:
    """Install what Qt lacks to draw offscreen and, with `window`, on a display."""
    if sys.platform == "linux" and (libraries := missing_library_packages(window=window)):
        install(libraries)


def provide_venv() -> None:
    """Debian ships the part of `venv` that installs pip as a separate package."""
    if importlib.util.find_spec("ensurepip") is None:
        install([f"python3.{sys.version_info.minor}-venv"])


def provide_program(program: str, package: str) -> None:
    if not shutil.which(program):
        install([package])


def missing_library_packages(*, window: bool) -> list[str]:
    # Run by its path, because importing the package needs dependencies that are not installed yet.
    guard = runpy.run_path(str(ROOT / "graphviz_svm" / "cli" / "display.py"))
    libraries = list(guard["BASE_LIBRARIES"])
    if window:
        libraries += guard["X11_LIBRARIES"]
        if os.environ.get("WAYLAND_DISPLAY"):
            libraries += guard["WAYLAND_LIBRARIES"]
    return sorted({guard["PACKAGES"][library] for library in guard["missing_libraries"](libraries)})


def install(packages: Sequence[str]) -> None:
    """Install Debian packages, asking first unless root."""
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        raise SetupError(f"System packages are missing: install your system's equivalents of Debian's {names}.")
    by_hand = f"apt-get update && apt-get install {names}"
    as_root = []
    if not _is_root():
        if not shutil.which("sudo"):
            raise SetupError(f'System packages are missing: have an administrator run "{by_hand}".')
        if not _agrees(f"These system packages are missing: {names}\nInstall them with sudo apt-get?"):
            raise SetupError(f'System packages are missing: run "{by_hand.replace("apt-get", "sudo apt-get")}".')
        as_root = ["sudo"]

    say(f"Installing system packages: {names}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    # One unreachable source fails the update, while the lists that matter may be good; the install decides.
    succeeds([*apt, "update"])
    if not succeeds([*apt, "install", "--yes", "--no-install-recommends", *map(_current_name, packages)]):
        raise SetupError(f'System packages could not be installed: fix the error above, or run "{by_hand}" as root.')


def _current_name(package: str) -> str:
    """Debian 13 and Ubuntu 24.04 added "t64" to the names of some libraries."""
    renamed = f"{package}t64"
    return renamed if succeeds(["apt-cache", "show", renamed], quiet=True) else package


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _agrees(question: str) -> bool:
    """With no terminal to ask on, the answer is no."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in {"", "y", "yes"}
