"""Packages of conda-forge, unpacked as they were built. Installing them would rewrite paths and break signatures."""

import asyncio
from pathlib import Path

from dev_cache import cached
from dev_common import SetupError, say

from installers.project import PINS, PYTHON, pinned_lines
from installers.targets import GLIBC, LINUX, MACOS, TARGETS

CHANNEL = "conda-forge"
XCB = "xcb-util", "xcb-util-cursor", "xcb-util-image", "xcb-util-keysyms", "xcb-util-renderutil", "xcb-util-wm"
"""Qt needs these on X11 and many desktops lack them, which someone with no root could not put right."""


def fetch(pins: str) -> list[Path]:
    """The folder of each package that a file of `pins/` lists."""
    return [_unpacked(*line.split()) for line in pinned_lines(PINS / f"{pins}.txt")]


def _unpacked(file: str, sha256: str) -> Path:
    def download(folder: Path) -> None:
        from rattler import Channel, Client
        from rattler.package_streaming import download_and_extract

        say(f"Fetching {file}")
        address = f"{Channel(CHANNEL).base_url.rstrip('/')}/{file}"
        try:
            found, _ = asyncio.run(download_and_extract(Client(), address, folder, bytes.fromhex(sha256)))
        except Exception as error:  # rattler's errors have no common base
            raise SetupError(f"{file} could not be fetched ({error}): check the network, and try again.") from error
        if found.hex() != sha256:
            raise SetupError(f"{file} is not the file that was pinned: its checksum is {found.hex()}.")

    return cached("conda/" + file.partition("/")[2].rsplit("-", 1)[0], sha256, download)


def update_pins() -> None:
    """Pin the newest release of this Python that runs on the oldest systems, with all that it needs."""
    for target in TARGETS.values():
        _pin(target.conda, target.conda, [f"python {PYTHON}.*"], alone=False)
    _pin("xcb", LINUX.conda, list(XCB), alone=True)
    _pin("icu", LINUX.conda, ["icu"], alone=True)  # for its notice, which Qt's wheel leaves out


def _pin(pins: str, platform: str, wanted: list[str], *, alone: bool) -> None:
    from rattler import BuildString, GenericVirtualPackage, PackageName, Version, solve

    oldest: dict[str, dict[str, tuple[int, ...]]] = {
        "linux": {"__glibc": GLIBC, "__unix": (0,)},
        "osx": {"__osx": MACOS, "__unix": (0,)},
        "win": {"__win": (10,)},
    }
    system = [
        GenericVirtualPackage(PackageName(name), Version(".".join(map(str, version))), BuildString("0"))
        for name, version in oldest[platform.partition("-")[0]].items()
    ]
    records = asyncio.run(solve([CHANNEL], wanted, platforms=[platform, "noarch"], virtual_packages=system))
    lines = sorted(
        f"{record.subdir}/{record.file_name} {record.sha256.hex()}\n"
        for record in records
        if not alone or record.name.normalized in wanted
    )
    heading = "# Files of conda-forge, and their SHA-256. Written by `dev.py installer --update-pins`.\n"
    (PINS / f"{pins}.txt").write_text(heading + "".join(lines), "utf-8")
