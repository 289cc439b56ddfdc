"""Load all the code, and whatever it loads only on first use, which a rare command might be alone in needing."""

import ast
import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path

import graphviz_svm
from graphviz_svm.window.window import Window

_LEFT_OUT = ".__main__", ".estimator"  # The installers do not carry scikit-learn.


def late_imports(source: str) -> Iterator[str]:
    """Yield the modules that functions import, except under an `if`, where one may be for another system."""
    if "    import " in source or "    from " in source:
        for function in ast.walk(ast.parse(source)):
            for statement in function.body if isinstance(function, ast.FunctionDef) else ():
                if isinstance(statement, ast.Import):
                    yield from (alias.name for alias in statement.names)
                elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                    yield statement.module


def check(window: Window, folder: Path) -> str:
    found = pkgutil.walk_packages(graphviz_svm.__path__, f"{graphviz_svm.__name__}.")
    names = [module.name for module in found if not module.name.endswith(_LEFT_OUT)]
    for name in names:
        file = importlib.import_module(name).__file__
        for late in late_imports(Path(file).read_text("utf-8")) if file else ():
            importlib.import_module(late)
    return f"{len(names)} modules"
