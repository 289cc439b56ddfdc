"""The program's icon in each system's format."""

from pathlib import Path

from dev_cache import cached
from dev_common import ROOT
from dev_system import provide_libraries

from installers.commands import run
from installers.project import HERE
from installers.runtime import pinned_python

SOURCE = ROOT / "resources" / "icons" / "app.svg"
_SCRIPT = HERE / "scripts" / "render_icons.py"


def rendered() -> Path:
    """A folder with app.ico, app.icns, welcome.bmp, and a PNG named after each size."""

    def render(folder: Path) -> None:
        provide_libraries(window=False)
        run([pinned_python(), "-I", _SCRIPT, SOURCE, folder])

    return cached("icons", (SOURCE.read_bytes(), _SCRIPT.read_bytes()), render)
