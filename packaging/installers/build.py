"""From a target to its files in `dist/`."""

import shutil
from pathlib import Path

from dev_cache import emptied
from dev_common import say

from installers import archives, libraries, linux, macos, windows
from installers.commands import require
from installers.project import DIST, WORK
from installers.targets import TARGETS, Target

_BUILDERS = {"linux": linux.build, "windows": windows.build, "macos": macos.build}


def build(target: Target) -> None:
    say(f"== Building for {target.name}")
    work = emptied(WORK / target.name)
    for name in target.files:  # so that a failed build leaves no older file to be mistaken for its own
        (DIST / name).unlink(missing_ok=True)
    say(libraries.describe(_BUILDERS[target.system](target, work)))
    DIST.mkdir(exist_ok=True)
    for name in target.files:
        say(f"{DIST / name}: {check_size(work / name, target)}")
        shutil.move(work / name, DIST / name)
    files = [DIST / name for each in TARGETS.values() for name in each.files]
    archives.write_checksums([file for file in files if file.exists()], DIST / "SHA256SUMS")


def check_size(file: Path, target: Target) -> str:
    megabytes = file.stat().st_size / 1e6
    require(megabytes <= target.megabytes, f"{file} takes {megabytes:.1f} MB, and the limit is {target.megabytes} MB.")
    return f"{megabytes:.1f} MB of at most {target.megabytes}"
