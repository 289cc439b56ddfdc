"""One file with the licence of everything that an installer holds."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import PathDistribution, distribution
from pathlib import Path
from typing import NamedTuple

from dev_common import ROOT

from installers import conda
from installers.binaries import files_in
from installers.commands import require
from installers.project import HERE, NAME
from installers.targets import Target

_OURS = HERE / "licences"
_FONTS = ROOT / "resources" / "fonts"
_LICENCE = re.compile(r"(?!.*\.(pyc?|rtf|docx)$).*(licen[cs]e|copying|notice)", re.IGNORECASE)
_LEFT_OUT_OF_WHEELS: dict[str, tuple[str | Path, ...]] = {
    "pyside6_essentials": ("qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt", "inside-qt.txt"),
    "python_calamine": ("inside-calamine.txt",),
    "shiboken6": ("shiboken.txt",),
    "latex2mathml": ("latex2mathml.txt",),
    "ziafont": (_FONTS / "DejaVuSans-licence.txt",),
    "ziamath": ("stix.txt",),
}


class Notice(NamedTuple):
    title: str
    files: list[Path]


def text(target: Target, conda_packages: Iterable[Path], wheels: Path) -> str:
    """Raises `BuildError` if anything comes without a licence."""
    notices = [*map(_of_conda_package, conda_packages), *of_wheels(wheels), *_others(target)]
    bare = [notice.title for notice in notices if not notice.files]
    require(not bare, f"There is no licence text for {', '.join(bare)}: add one to {_OURS} and to notices.py.")
    parts = [f"{NAME} comes with the work of others, each under its own licence, which follows.\n"]
    parts += [f"  {notice.title}" for notice in notices]
    for title, files in notices:
        parts.append(f"\n\n{'=' * 79}\n{title}\n{'=' * 79}")
        parts += [f"\n--- {file.name}\n\n{_read(file).strip()}" for file in files]
    return "\n".join(parts) + "\n"


def of_wheels(folder: Path) -> Iterator[Notice]:
    for record in sorted(folder.glob("*.dist-info"), key=lambda path: path.name.lower()):
        wheel = PathDistribution(record)
        files = [folder / file for file in wheel.files or () if _LICENCE.match(file.name)]
        files += [_OURS / name for name in _LEFT_OUT_OF_WHEELS.get(record.name.partition("-")[0].lower(), ())]
        yield Notice(f"{wheel.name} {wheel.version}", files)


def _of_conda_package(package: Path) -> Notice:
    index = json.loads((package / "info" / "index.json").read_bytes())
    files = [file for file in files_in(package / "info" / "licenses") if _LICENCE.match(file.name)]
    return Notice(f"{index['name']} {index['version']} ({index['license']})", files)


def _others(target: Target) -> Iterator[Notice]:
    zig = Path(str(distribution("ziglang").locate_file("ziglang")))
    yield Notice("Zig's start-up code, in the launcher", [zig / "LICENSE"])
    if target.system == "windows":
        yield Notice("MinGW-w64's start-up code, in the launcher", [zig / "lib" / "libc" / "mingw" / "COPYING"])
        yield Notice("NSIS, in the installer and the uninstaller", [_OURS / "nsis.txt"])
    else:
        yield Notice("GCC's libquadmath and libgfortran, which come with NumPy and SciPy", [_OURS / "gcc.txt"])
    if target.system == "linux":
        yield Notice("ICU, which comes with Qt", _of_conda_package(*conda.fetch("icu")).files)
    yield Notice("The fonts Noto Sans and DejaVu Sans", sorted(_FONTS.glob("*-licence.txt")))
    yield Notice("The example data", [_OURS / "data.txt"])


def _read(file: Path) -> str:
    data = file.read_bytes()
    try:
        decoded = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")
    except UnicodeDecodeError:
        decoded = data.decode("cp1252", errors="replace")
    return decoded.replace("\r\n", "\n")
