"""The facts that every installer states, each read from the one place where it stands."""

import ast
import re
import tomllib
from pathlib import Path

from dev_common import ROOT

HERE = Path(__file__).parent
PINS = HERE / "pins"
WHEELS = PINS / "wheels.txt"
DIST = ROOT / "dist"
WORK = ROOT / "build" / "installers"
NAME = "graphviz-svm"
PYTHON = "3.12"


def constant(module: str, name: str) -> str:
    """A string that a module of the program assigns. Importing it would need the program's dependencies."""
    for node in ast.parse((ROOT / "graphviz_svm" / module).read_bytes()).body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            return str(ast.literal_eval(node.value))
    raise LookupError(f"{module} does not assign {name}")


VERSION = constant("__init__.py", "__version__")
APP_ID = constant("window/system.py", "APP_ID")
METADATA = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
SUMMARY: str = METADATA["description"]
DOCUMENTS = {"svmscene": "SVM scene", "svmlesson": "SVM lesson"}
"""The endings that a double click opens, with what a file manager calls them."""


def numeric_version() -> tuple[int, int, int]:
    """For the places where Windows and macOS take digits only."""
    digits = re.match(r"(\d+)(?:\.(\d+))?(?:\.(\d+))?", VERSION)
    assert digits is not None
    major, minor, patch = (int(part or 0) for part in digits.groups())
    return major, minor, patch


def template(name: str, **values: object) -> str:
    """A file of `templates/`, with each `@KEY@` filled in."""
    known = {"NAME": NAME, "VERSION": VERSION, "SUMMARY": SUMMARY, **values}
    return re.sub(r"@([A-Z_]+)@", lambda key: str(known[key[1]]), (HERE / "templates" / name).read_text("utf-8"))


def pinned_lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
