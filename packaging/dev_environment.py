"""A virtual environment of the checkout's own: `.venv`, unless another is named."""

import hashlib
import json
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dev_common import SetupError, say, succeeds
from dev_system import provide_venv


class Environment:
    """An editable install of the project at `root`.

    A record inside it holds the place it was made for and, once pip has finished, the `pyproject.toml` and the extras
    that are installed. An environment with no record is one that the user made, and is used if it works.
    """

    def __init__(self, root: Path, folder: Path | None = None, base: str = "", pins: Path | None = None) -> None:
        """`base` is the Python to make it from, and `pins` a file of constraints for pip."""
        self.root, self._base, self._pins = root, base, pins
        self.folder = folder or root / ".venv"
        self.python = self.program("python")
        self._record = self.folder / "installed.json"

    def program(self, name: str) -> Path:
        if sys.platform == "win32":
            return self.folder / "Scripts" / f"{name}.exe"
        return self.folder / "bin" / name

    def prepare(self, extras: Iterable[str] = ()) -> None:
        """Make, repair or update the environment. When it is up to date, pip is not run and no network is needed."""
        record = self._read_record()
        moved_or_unfinished = record is not None and (record.get("root") != str(self.root) or "project" not in record)
        rebased = record is not None and record.get("base", "") != self._base
        if moved_or_unfinished or rebased or not self._works():
            self._create()
            record = None

        pins = self._pins.read_bytes() if self._pins else b""
        project = hashlib.sha256((self.root / "pyproject.toml").read_bytes() + pins).hexdigest()
        wanted = set(extras)
        installed = set()
        if record and record["project"] == project:
            installed = set(record.get("extras", ()))
            if wanted <= installed:
                return
        self._install(sorted(wanted))
        self._write_record(project=project, extras=sorted(wanted | installed))

    def _works(self) -> bool:
        check = "import pip, sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
        return succeeds([self.python, "-I", "-c", check], quiet=True)

    def _create(self) -> None:
        provide_venv()
        say(f"Making a Python environment in {self.folder}")
        # If this environment is the active one, sys.executable is about to be deleted.
        base_python = self._base or getattr(sys, "_base_executable", sys.executable)
        try:
            if self.folder.exists():
                shutil.rmtree(self.folder)
            self.folder.mkdir(parents=True)
            self._write_record()
        except OSError as error:
            raise SetupError(
                f"{self.folder} cannot be made ({error}): delete it if it exists, or move the checkout to a folder "
                "that you can write to."
            ) from error
        if not succeeds([base_python, "-I", "-m", "venv", self.folder]):
            raise SetupError("Python could not make a virtual environment: fix the error above and try again.")

    def _install(self, extras: list[str]) -> None:
        say("Installing graphviz-svm and what it needs; the first time takes a minute or two.")
        target = f"{self.root}[{','.join(extras)}]" if extras else str(self.root)
        pip = [str(self.python), "-I", "-m", "pip", "--disable-pip-version-check"]
        pins = ["--constraint", str(self._pins)] if self._pins else []
        if not succeeds([*pip, "install", "--quiet", *pins, "--editable", target]):
            raise SetupError("pip could not install the project: check the error above and the network, and try again.")

    def _read_record(self) -> dict[str, Any] | None:
        try:
            record = json.loads(self._record.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValueError):
            return {}
        return record if isinstance(record, dict) else {}

    def _write_record(self, **installed: object) -> None:
        self._record.write_text(json.dumps({"root": str(self.root), "base": self._base, **installed}), encoding="utf-8")
