"""Check that Qt can start, because when it cannot it aborts the process instead of raising.

`packaging/dev.py` loads this file by its path before anything is installed, so at module level it imports the
standard library only.
"""

import ctypes
import importlib
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

# What Qt's wheels take from a Linux system, each with the Debian package that holds it. Where a release has added
# "t64" to a package's name, apt still accepts the name given here.
BASE_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
PACKAGES = BASE_LIBRARIES | X11_LIBRARIES | WAYLAND_LIBRARIES

CONNECT_SECONDS = 10.0
_ADVICE = 'start graphviz-svm from a desktop session (or over "ssh -X"), or use "graphviz-svm solve", which needs none'


class DisplayError(Exception):
    """Qt cannot start here. The message is one sentence that tells the user what to do."""


def require_display() -> None:
    """Raise `DisplayError` unless a `QApplication` can be created on the platform that Qt would choose.

    If Qt's first choice is unusable and a later one works, `QT_QPA_PLATFORM` is set to that one.
    """
    choices = _platform_choices()
    names = [choice.partition(":")[0].lower() for choice in choices]
    _require_qt(names[0])
    problems = []
    for choice, name in zip(choices, names, strict=True):
        try:
            _require_platform(name)
        except DisplayError as problem:
            problems.append(problem)
        else:
            if problems:
                os.environ["QT_QPA_PLATFORM"] = choice
            return
    raise problems[0]


def require_libraries() -> None:
    """Raise `DisplayError` unless Qt can draw on its offscreen platform, which the caller then selects."""
    _require_qt("offscreen")
    _require_platform("offscreen")


def missing_libraries(libraries: Iterable[str]) -> list[str]:
    """Return those of the known `libraries` that this system lacks."""
    missing = []
    for library in libraries:
        try:
            ctypes.CDLL(library)
        except OSError as error:
            cause = _library_named_in(str(error))
            missing.append(cause if cause in PACKAGES else library)
    return list(dict.fromkeys(missing))


def _platform_choices() -> list[str]:
    """Return the platforms that Qt would try, in order, each as `name` or `name:options`."""
    if chosen := [choice for choice in os.environ.get("QT_QPA_PLATFORM", "").split(";") if choice]:
        return chosen
    if native := {"win32": "windows", "darwin": "cocoa"}.get(sys.platform):
        return [native]
    wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return ["wayland", "xcb"] if wayland else ["xcb"]


def _require_qt(platform: str) -> None:
    try:
        importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise _load_failure(str(error), platform) from error


def _require_platform(name: str) -> None:
    from PySide6.QtCore import QPluginLoader

    # Installing a plugin's libraries is no use to someone who has no display, so that is said first.
    if name == "xcb" and not os.environ.get("DISPLAY"):
        raise DisplayError(f"There is no display to open a window on: {_ADVICE}.")
    plugin = QPluginLoader(_find_plugin(name))
    if not plugin.load():
        raise _load_failure(plugin.errorString(), name)
    if name == "xcb" and not _x_server_answers():
        raise DisplayError(f'The display "{os.environ["DISPLAY"]}" named in DISPLAY cannot be opened: {_ADVICE}.')
    if name.startswith("wayland") and not _compositor_answers():
        raise DisplayError(f'The Wayland display "{_wayland_display()}" cannot be opened: {_ADVICE}.')


def _find_plugin(name: str) -> str:
    """Return the file that provides the platform `name`."""
    from PySide6.QtCore import QLibrary, QLibraryInfo, QPluginLoader

    roots = [QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)]
    roots += os.environ.get("QT_PLUGIN_PATH", "").split(os.pathsep)
    folders = [Path(root, "platforms") for root in roots if root]
    if extra := os.environ.get("QT_QPA_PLATFORM_PLUGIN_PATH"):
        folders.append(Path(extra))
    for folder in folders:
        for file in map(str, sorted(folder.glob("*"))):
            if QLibrary.isLibrary(file):
                description: object = QPluginLoader(file).metaData().get("MetaData")
                if isinstance(description, dict) and name in description.get("Keys", ()):
                    return file
    if name != "offscreen" and os.environ.get("QT_QPA_PLATFORM"):
        raise DisplayError(f'Qt has no platform called "{name}": unset QT_QPA_PLATFORM and try again.')
    raise DisplayError(f'Qt\'s "{name}" platform plugin is missing: reinstall the PySide6-Essentials package.')


def _library_named_in(loader_message: str) -> str | None:
    found = re.search(r"([\w.+-]+\.so[\d.]*): cannot open shared object file", loader_message)
    return found[1] if found else None


def _load_failure(loader_message: str, platform: str) -> DisplayError:
    """The loader stops at the first missing library; name them all, so that one install is enough."""
    first = _library_named_in(loader_message)
    if first is None or first.startswith(("libQt6", "libpyside", "libshiboken")):
        reason = " ".join(loader_message.split()).rstrip(".")
        return DisplayError(f"Qt cannot be loaded ({reason}): reinstall the PySide6-Essentials package.")
    extra = X11_LIBRARIES if platform == "xcb" else WAYLAND_LIBRARIES if platform.startswith("wayland") else {}
    missing = list(dict.fromkeys([first, *missing_libraries(BASE_LIBRARIES | extra)]))
    packages = " ".join(dict.fromkeys(PACKAGES[library] for library in missing if library in PACKAGES))
    command = f' (on Debian or Ubuntu, "sudo apt install {packages}")' if packages else ""
    noun, pronoun = ("library", "it") if len(missing) == 1 else ("libraries", "them")
    return DisplayError(
        f"Qt needs the system {noun} {', '.join(missing)}: install {pronoun} with your package manager{command}."
    )


def _x_server_answers() -> bool:
    """Connect as Qt will, which also tests the authorisation."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connected = threading.Event()

    def connect() -> None:
        # The connection stays open: an X server resets or exits when its last client leaves, and would refuse Qt.
        connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
        if not xcb.xcb_connection_has_error(connection):
            connected.set()

    # xcb_connect has no time limit of its own, and prints the server's refusal.
    attempt = threading.Thread(target=connect, daemon=True)
    with _stderr_discarded():
        attempt.start()
        attempt.join(CONNECT_SECONDS)
    return connected.is_set()


@contextmanager
def _stderr_discarded() -> Iterator[None]:
    with open(os.devnull, "wb") as nowhere:
        original = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original, 2)
            os.close(original)


def _wayland_display() -> str:
    return os.environ.get("WAYLAND_DISPLAY") or "wayland-0"


def _compositor_answers() -> bool:
    if sys.platform == "win32":
        return False
    if os.environ.get("WAYLAND_SOCKET"):  # The compositor has handed over an open connection.
        return True
    import socket

    address = os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), _wayland_display())
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(CONNECT_SECONDS)
        try:
            connection.connect(address)
        except OSError:
            return False
    return True
