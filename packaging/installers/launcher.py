"""The small native program that a student starts. Zig compiles it for any system, on any system."""

import os
import shutil
import sys
from pathlib import Path

from dev_cache import cache_folder, cached

from installers import icons
from installers.binaries import dotted
from installers.commands import run
from installers.project import PINS, numeric_version, template
from installers.targets import GLIBC, MACOS, Target

_SYSTEMS = {"linux": f"linux-gnu.{dotted(GLIBC)}", "windows": "windows-gnu", "macos": f"macos.{dotted(MACOS)}"}


def build(output: Path, target: Target, python: str, *, windowed: bool = False) -> None:
    """`python` is the interpreter's path from the folder of `output`. On Windows, `windowed` means no console."""
    sources = {"launcher.c": f'#define PYTHON "{python}"\n{template("launcher.c")}'.encode()}
    options = ["-target", f"{target.processor.replace('arm64', 'aarch64')}-{_SYSTEMS[target.system]}", "launcher.c"]
    if target.system == "windows":
        numbers = ",".join(map(str, (*numeric_version(), 0)))
        sources["launcher.rc"] = template("launcher.rc", NUMBERS=numbers).encode()
        sources["launcher.manifest"] = template("launcher.manifest").encode()
        sources["app.ico"] = (icons.rendered() / "app.ico").read_bytes()
        options += ["launcher.rc", *(["-DWINDOWED", "-Wl,--subsystem,windows"] if windowed else [])]
    elif target.system == "macos":
        options.append("-Wl,-headerpad_max_install_names")  # room for codesign

    def compile_in(folder: Path) -> None:
        for name, content in sources.items():
            (folder / name).write_bytes(content)
        cache = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(cache_folder() / "zig"))
        zig = sys.executable, "-m", "ziglang", "cc", "-Os", "-s", "-Wall", "-Werror"
        run([*zig, *options, "-o", output.name], cwd=folder, env=os.environ | cache)

    made = cached("launcher", (sources, options, output.name, (PINS / "tools.txt").read_bytes()), compile_in)
    output.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(made / output.name, output)
    output.chmod(0o755)
