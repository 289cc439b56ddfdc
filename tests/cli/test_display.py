"""The start-up guard, run in a fresh process that goes on to create the application as the command line does."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import PySide6
import pytest

from graphviz_svm.cli import display

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="X11, Wayland and system libraries are Linux's")
needs_x11_libraries = pytest.mark.skipif(
    sys.platform != "linux" or bool(display.missing_libraries(display.X11_LIBRARIES)),
    reason="Qt's X11 libraries are not installed",
)
needs_wayland_libraries = pytest.mark.skipif(
    sys.platform != "linux" or bool(display.missing_libraries(display.WAYLAND_LIBRARIES)),
    reason="Qt's Wayland libraries are not installed",
)

START = """
import runpy, sys
guard = runpy.run_path({path!r})
scope = guard["require_display"].__globals__
{before}
try:
    guard[{check!r}]()
except guard["DisplayError"] as error:
    print(error, file=sys.stderr)
    sys.exit(2)
{after}
"""
OPEN = "from PySide6.QtWidgets import QApplication; print(QApplication([]).platformName())"


def start(check="require_display", before="", after=OPEN, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("QT_", "DISPLAY", "WAYLAND", "XDG_SESSION"))}
    code = START.format(path=display.__file__, check=check, before=before, after=after)
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=inherited | variables, capture_output=True, text=True, timeout=60)


def refusal(result):
    assert result.returncode == 2, result.stderr
    (sentence,) = result.stderr.splitlines()
    assert sentence.endswith(".")
    assert ". " not in sentence
    return sentence


def platform(result):
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.fixture
def port():
    """A local port that no X server can be on, and the DISPLAY that names it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held, f"127.0.0.1:{held.getsockname()[1] - 6000}"


@pytest.fixture
def x_server():
    """An X server that exits when its last client leaves."""
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-terminate", "-nolisten", "tcp", "-screen", "0", "64x64x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def runtime_folder():
    """Shorter than tmp_path, which can exceed the length allowed for a socket's name."""
    with tempfile.TemporaryDirectory() as folder:
        yield folder


@pytest.mark.parametrize("choice", ["offscreen", "OffScreen:option", "nonsense;offscreen"])
def test_offscreen_needs_no_display(choice):
    result = start(QT_QPA_PLATFORM=choice)
    assert platform(result) == "offscreen"
    assert "nonsense" not in result.stderr


def test_unknown_platform_names_the_variable():
    assert 'no platform called "nonsense": unset QT_QPA_PLATFORM' in refusal(start(QT_QPA_PLATFORM="nonsense"))


def test_export_needs_no_display_whatever_platform_is_set():
    assert platform(start("require_libraries", after="print('ready')", QT_QPA_PLATFORM="nonsense")) == "ready"


def test_broken_qt_install_says_to_reinstall():
    assert "reinstall the PySide6-Essentials" in refusal(start(before="sys.modules['PySide6'] = None"))


@linux_only
@pytest.mark.parametrize("variables", [{}, {"DISPLAY": ""}, {"QT_QPA_PLATFORM": "xcb"}, {"QT_QPA_PLATFORM": ""}])
def test_no_display(variables):
    assert refusal(start(**variables)).startswith("There is no display")


@needs_x11_libraries
def test_dead_display(port):
    _, name = port
    assert f'"{name}" named in DISPLAY cannot be opened' in refusal(start(DISPLAY=name))


@needs_x11_libraries
def test_display_that_never_answers(port):
    held, name = port
    held.listen()
    assert "cannot be opened" in refusal(start(before="scope['CONNECT_SECONDS'] = 0.1", DISPLAY=name))


@needs_x11_libraries
def test_live_display_survives_the_check(x_server):
    assert platform(start(DISPLAY=x_server)) == "xcb"


@needs_x11_libraries
def test_dead_wayland_falls_back_to_x11_in_silence(x_server, runtime_folder):
    result = start(DISPLAY=x_server, WAYLAND_DISPLAY="gone", XDG_RUNTIME_DIR=runtime_folder)
    assert platform(result) == "xcb"
    assert "wayland" not in result.stderr.lower()


@needs_wayland_libraries
def test_wayland_needs_a_listening_compositor(runtime_folder):
    variables = {"WAYLAND_DISPLAY": "screen", "XDG_RUNTIME_DIR": runtime_folder}
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind(f"{runtime_folder}/screen")
        assert 'Wayland display "screen" cannot be opened' in refusal(start(**variables))
        compositor.listen()
        assert platform(start(after="print('ready')", **variables)) == "ready"


@needs_x11_libraries
def test_missing_plugin_libraries_are_named_together_with_their_packages(tmp_path, port):
    """A copy of the real plugin is made to need a library that no system has."""
    plugins = Path(PySide6.__file__).parent / "Qt" / "plugins"
    plugin = (plugins / "platforms" / "libqxcb.so").read_bytes()
    copy = tmp_path / "libqxcb.so"
    copy.write_bytes(plugin.replace(b"libxcb-cursor.so.0", b"libxcb-absent.so.0"))
    before = f"""
scope["_find_plugin"] = lambda name: {str(copy)!r}
for table in "X11_LIBRARIES", "PACKAGES":
    scope[table].update({{"libxcb-absent.so.0": "absent0", "libother.so.1": "other1"}})
"""
    sentence = refusal(start(before=before, DISPLAY=port[1], LD_LIBRARY_PATH=str(plugins.parent / "lib")))
    assert "system libraries libxcb-absent.so.0, libother.so.1:" in sentence
    assert '"sudo apt install absent0 other1"' in sentence


@linux_only
@pytest.mark.parametrize("check", ["require_display", "require_libraries"])
def test_missing_library_of_qt_itself(tmp_path, check):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open shared object file: No such')")
    sentence = refusal(start(check, PYTHONPATH=str(tmp_path), QT_QPA_PLATFORM="offscreen"))
    assert "system library libEGL.so.1:" in sentence
    assert '"sudo apt install libegl1"' in sentence
