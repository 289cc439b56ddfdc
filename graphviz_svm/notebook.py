"""`figure` and `show` give arrays to the `export` command and to the window.

Both draw in a process of their own, so a notebook's event loop and any Qt that it has are left alone.
"""

import os
import subprocess
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from numpy.typing import ArrayLike

_EXPORT = "import sys; from graphviz_svm.cli import main; sys.exit(main())"
_WINDOW = "from graphviz_svm.cli.arrays import open_window; open_window()"
_OF_ANOTHER_QT = "QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR", "PYQTGRAPH_QT_LIB"


class NotebookFigure:
    """A picture that shows itself in a notebook: as SVG, or as a GIF if it is animated."""

    def __init__(self, table: bytes, arguments: list[str], animated: bool) -> None:
        self._table, self._arguments, self._animated = table, arguments, animated
        with TemporaryDirectory() as folder:
            shown = Path(folder, "figure.gif" if animated else "figure.svg")
            print(self._export(shown), end="", file=sys.stderr)
            self._shown = shown.read_bytes()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure in the format that the name ends in, as `graphviz-svm export --output` does."""
        self._export(Path(path).expanduser())

    def _repr_svg_(self) -> str | None:
        return None if self._animated else self._shown.decode()

    def _repr_html_(self) -> str | None:
        if not self._animated:
            return None
        return f'<img alt="An animation of the SVM" src="data:image/gif;base64,{b64encode(self._shown).decode()}">'

    def _export(self, output: Path) -> str:
        """Return the command's notes, or raise its refusal."""
        from graphviz_svm.cli.arrays import as_keywords, table_file

        with table_file(self._table) as file:
            command = _python(_EXPORT, "export", str(file), f"--output={output}", *self._arguments)
            done = subprocess.run(command, env=_environment(), capture_output=True, encoding="utf-8", check=False)
        if done.returncode:
            raise ValueError(as_keywords(done.stderr))
        return as_keywords(done.stderr)


def figure(X: ArrayLike, y: ArrayLike, /, **options: Any) -> NotebookFigure:
    """Draw a view or a pane of the SVM on points `X` with any labels `y`. This needs no display.

    The options are those of `graphviz-svm export`, as in `view="margin", kernel="rbf", C=10, no_caption=True`.

    It draws in a process of its own. The default view is the plain picture, or `classes` for more than two.
    """
    from graphviz_svm.cli.arrays import as_command

    table, arguments = as_command(X, y, options, usual_view="plain-svm")
    return NotebookFigure(table, arguments, animated=bool(options.get("animate")))


def show(X: ArrayLike, y: ArrayLike, /, **options: Any) -> None:
    """Open the window on points `X` with any labels `y`, and return as soon as it has started.

    The options are `view`, `aspect`, and those of `graphviz-svm export` that choose the data and the model.

    It draws in a process of its own. The default view is the plain picture, or `classes` for more than two.
    """
    from graphviz_svm.cli.arrays import as_command, scene_file

    scene = scene_file(*as_command(X, y, options, usual_view="plain"))
    with TemporaryFile() as given, TemporaryFile() as said:
        given.write(scene)
        given.seek(0)
        # In a session of its own, the window outlives an interrupt or a restart of the notebook's kernel.
        window = subprocess.Popen(
            _python(_WINDOW),
            env=_environment(),
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=said,
            start_new_session=True,
        )
        assert window.stdout is not None
        with window.stdout:
            started = window.stdout.readline()
        if not started:
            window.wait()
            said.seek(0)
            reason = said.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise RuntimeError(f"The window cannot open here, but gs.figure needs none. {reason}")


def _python(code: str, *arguments: str) -> list[str]:
    """With -P, no file beside the notebook can stand in for a library."""
    return [sys.executable, "-P", "-X", "utf8", "-c", code, *arguments]


def _environment() -> dict[str, str]:
    """The child imports from where this process does."""
    kept = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_QT}
    paths = [*filter(None, [kept.get("PYTHONPATH")]), str(Path(__file__).parents[1])]
    return kept | {"PYTHONPATH": os.pathsep.join(paths)}
