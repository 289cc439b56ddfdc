"""A Python that runs from any folder, with the pinned wheels: whole for the build's use, or pruned to be shipped."""

import shutil
import sys
from pathlib import Path

from dev_cache import cached
from dev_common import ROOT, say
from dev_system import provide_program

from installers import conda, libraries, mach_o, notices
from installers.binaries import binaries_in, files_in
from installers.commands import run
from installers.project import HERE, PINS, PYTHON, WHEELS
from installers.prune import prune
from installers.targets import Target, host

NOTICES = "Licences.txt"


def pinned_python(target: Target | None = None) -> Path:
    """The installers' Python and wheels, by default for this computer."""
    target = target or host()
    pins = (PINS / f"{target.conda}.txt").read_bytes(), WHEELS.read_bytes()
    return cached(f"python-{target.name}", pins, lambda prefix: _lay_out(prefix, target)) / target.python


def install(prefix: Path, target: Target) -> Path:
    """Put Python, the wheels and the program at `prefix`. Returns the file of their licence notices."""
    recipe = [HERE / f"{name}.py" for name in ("runtime", "prune", "notices", "libraries", "mach_o", "binaries")]
    inputs = [file.read_bytes() for file in (*recipe, *files_in(PINS), *files_in(HERE / "licences"))]
    ready = cached(f"runtime-{target.name}", (inputs, target), lambda folder: _prepare(folder, target))
    shutil.copytree(ready / "runtime", prefix)
    program = prefix / target.packages / "graphviz_svm"
    litter = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "graphviz_svm", program, ignore=litter)
    shutil.copytree(ROOT / "resources", program / "resources", ignore=litter)
    _compile(program, prefix)
    return ready / NOTICES


def _prepare(folder: Path, target: Target) -> None:
    say(f"Preparing Python and the libraries for {target.name}; this is done once for each set of pins.")
    prefix = folder / "runtime"
    origins = _lay_out(prefix, target)
    if target.system == "linux":
        for package in conda.fetch("xcb"):
            for file in package.glob("lib/*.so.*"):
                origins[_copy(file, prefix / target.packages / "PySide6/Qt/lib" / file.name)] = package
    prune(prefix, target, libraries.DEBIAN)
    if target.system == "linux":
        # Most of conda's Python is debugging information. The wheels are stripped already, and strip can damage them.
        provide_program("strip", "binutils")
        run(["strip", "--strip-debug", prefix / target.python, *(prefix / target.library).glob("lib-dynload/*.so")])
    elif target.system == "macos":
        for binary in binaries_in(prefix):
            if len(binary.processors) > 1:
                binary.path.write_bytes(mach_o.thin(binary.path.read_bytes(), target.processor))
    shipped = sorted({package for file, package in origins.items() if file.exists()})
    (folder / NOTICES).write_text(notices.text(target, shipped, _wheels(target)), "utf-8")
    _compile(prefix / target.library, prefix)


def _lay_out(prefix: Path, target: Target) -> dict[Path, Path]:
    """Returns the conda package that each file came from."""
    if target.system == "windows":
        patterns = "python*.exe", "*.dll", "DLLs/*", "Lib/**/*", "Library/bin/*.dll"
    else:
        patterns = target.python, "lib/*.so.*", "lib/*.dylib", f"lib/python{PYTHON}/**/*", "ssl/*"
    origins = {}
    for package in conda.fetch(target.conda):
        for file in (file for pattern in patterns for file in package.glob(pattern) if file.is_file()):
            # Only an activated conda environment finds Library/bin, but Windows always looks beside the program.
            place = file.relative_to(package).as_posix().removeprefix("Library/bin/")
            origins[_copy(file, prefix / place)] = package
    shutil.copytree(_wheels(target), prefix / target.packages, dirs_exist_ok=True)
    return origins


def _copy(source: Path, destination: Path) -> Path:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, destination)
    return destination


def _wheels(target: Target) -> Path:
    def unpack(folder: Path) -> None:
        say(f"Fetching the wheels for {target.name}")
        options = ["--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", f"--python-version={PYTHON}"]
        options += ["--ignore-requires-python"]  # which `pip install` would compare with its own Python
        options += [f"--platform={tag}" for tag in target.wheel_tags]
        run([sys.executable, "-m", "pip", "install", *options, "--target", folder, "--requirement", WHEELS])

    return cached(f"wheels-{target.name}", (WHEELS.read_bytes(), target.wheel_tags), unpack)


def _compile(folder: Path, prefix: Path) -> None:
    """Bytecode that is trusted without a look at the source, because installing changes the files' dates."""
    options = "-q", "-f", "-j0", "--invalidation-mode=unchecked-hash"
    run([pinned_python(), "-I", "-m", "compileall", *options, "-s", prefix, folder])
