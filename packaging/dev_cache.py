"""What the installers fetch and keep between runs. It is outside the checkout, so every copy of that shares it."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path


def cache_folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "graphviz-svm-build")
    return Path(os.environ.get("GRAPHVIZ_SVM_BUILD_CACHE") or usual).absolute()


def cached(name: str, inputs: object, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for these `inputs`. One that was left unfinished is made again."""
    folder = cache_folder() / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]}"
    finished = folder.with_name(f"{folder.name}.done")
    if not (finished.exists() and folder.is_dir()):
        finished.unlink(missing_ok=True)
        make(emptied(folder))
        finished.touch()
    return folder


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
