"""The systems that there is an installer for."""

import platform
import sys
from dataclasses import dataclass

from dev_common import SetupError

from installers.project import NAME, PYTHON, VERSION

GLIBC = 2, 28
"""The oldest that the Linux installers run on. The build fails if a binary asks for more."""
MACOS = 12, 3


@dataclass(frozen=True)
class Target:
    name: str
    system: str
    processor: str
    conda: str
    """conda-forge's name for the platform."""
    wheel_tags: tuple[str, ...]
    endings: tuple[str, ...]
    megabytes: int
    """The most that each file may take."""

    @property
    def library(self) -> str:
        """Where the standard library is, under Python's prefix."""
        return "Lib" if self.system == "windows" else f"lib/python{PYTHON}"

    @property
    def packages(self) -> str:
        return f"{self.library}/site-packages"

    @property
    def python(self) -> str:
        return "python.exe" if self.system == "windows" else f"bin/python{PYTHON}"

    @property
    def files(self) -> list[str]:
        return [f"{NAME}-{VERSION}-{self.system}-{self.processor}{ending}" for ending in self.endings]


_MANYLINUX = "manylinux_2_28_x86_64", "manylinux_2_27_x86_64", "manylinux2014_x86_64"
LINUX = Target("linux", "linux", "x86_64", "linux-64", _MANYLINUX, (".deb", ".tar.xz"), 90)
WINDOWS = Target("windows", "windows", "x86_64", "win-64", ("win_amd64",), ("-Setup.exe",), 70)
MAC = Target("macos", "macos", "arm64", "osx-arm64", ("macosx_12_0_arm64",), (".zip",), 110)
INTEL_MAC = Target("macos-intel", "macos", "x86_64", "osx-64", ("macosx_12_0_x86_64",), (".zip",), 110)
TARGETS = {target.name: target for target in (LINUX, WINDOWS, MAC, INTEL_MAC)}


def host() -> Target:
    """The target that this computer can run."""
    system = {"linux": "linux", "win32": "windows", "darwin": "macos"}.get(sys.platform)
    processor = platform.machine().lower().replace("amd64", "x86_64")
    for target in TARGETS.values():
        if (target.system, target.processor) == (system, processor):
            return target
    raise SetupError(f"There are no pinned versions for {sys.platform} on {processor}: use an x86-64 PC or a Mac.")
