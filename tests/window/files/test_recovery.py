"""The other window is the real program in a process of its own, so that it can really be killed."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from graphviz_svm.files.scenes import Saved, load_scene, save_scene
from graphviz_svm.scene import examples
from graphviz_svm.scene.scene import Scene

PROGRAM = """
import sys
import numpy as np
from PySide6.QtCore import QTimer
from graphviz_svm.scene import edits
from graphviz_svm.window import app

def draw():
    (window,) = (widget for widget in app.QApplication.topLevelWidgets() if isinstance(widget, app.Window))
    window.start_blank()
    window.document.edit("Add", lambda scene: edits.add_points(scene, np.array([[0.1, 1 / 3], [-2, 7]]), 1))
    if sys.argv[1:]:
        window.files.recovery.timer.stop()
        window.close()
        print("asking", flush=True)

app.application()
QTimer.singleShot(0, draw)
sys.exit(app.run())
"""
POINTS = [[0.1, 1 / 3], [-2, 7]]


@pytest.fixture
def launch():
    started = []

    def launch(*arguments):
        command = [sys.executable, "-c", PROGRAM, *arguments]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
        process.communicate()


def copies(home):
    return sorted((home / "autosave").glob("*.svmscene"))


def abandon(home, name, scene):
    (home / "autosave").mkdir(exist_ok=True)
    save_scene(home / "autosave" / f"{name}.svmscene", Saved(scene))


def start(user):
    user.files.recovery.start()
    user.wait()


def test_the_points_come_back_after_a_kill(launch, user, home, qtbot):
    other = launch()
    qtbot.waitUntil(lambda: bool(copies(home)), timeout=60_000)
    other.kill()
    other.wait()
    (old,) = copies(home)
    start(user)
    assert "“Untitled”, 2 points" in user.dialog.text()
    user.answer("Restore")
    assert (user.scene.points.places.tolist(), user.window.isWindowModified()) == (POINTS, True)
    (new,) = copies(home)  # a second crash would lose nothing either
    assert (new != old, load_scene(new).scene) == (True, user.scene)
    user.save_as("rescued")
    qtbot.waitUntil(lambda: not copies(home), timeout=60_000)
    assert user.window.close()
    assert not list((home / "autosave").iterdir())


def test_two_open_windows_leave_each_other_alone(launch, user, home, qtbot):
    other = launch()
    qtbot.waitUntil(lambda: bool(copies(home)), timeout=60_000)
    start(user)
    assert user.dialog is None
    user.add_point()
    qtbot.waitUntil(lambda: len(copies(home)) == 2, timeout=60_000)
    user.window.close()
    user.answer("Don’t Save")
    assert other.poll() is None
    assert [load_scene(path).scene.points.places.tolist() for path in copies(home)] == [POINTS]


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent to one process")
def test_ctrl_c_ends_quietly_even_at_a_question_and_keeps_the_work(launch, home):
    other = launch("ask")
    assert other.stdout.readline() == "asking\n"
    other.send_signal(signal.SIGINT)
    errors = [line for line in other.communicate(timeout=60)[1].splitlines() if "This plugin does not" not in line]
    assert (other.returncode, errors) == (0, [])
    assert [load_scene(path).scene.points.places.tolist() for path in copies(home)] == [POINTS]


@pytest.mark.parametrize(("answer", "left"), [("Discard", ["c-1"]), ("Ask Next Time", ["a-1", "b-1", "c-1"])])
def test_declining_the_offer(user, home, answer, left):
    abandon(home, "a-1", examples.TEXTBOOK[0])
    abandon(home, "b-1", examples.TEXTBOOK[1])
    (home / "autosave" / "c-1.svmscene").write_text('{"format": "graphviz-svm scene", "version": 3}')
    start(user)
    user.answer(answer)
    assert ([path.stem for path in (sorted((home / "autosave").iterdir()))], user.steps) == (left, 0)


def test_all_restored_and_left_behind_work_is_kept(user, home):
    abandon(home, "a-1", examples.TEXTBOOK[0])
    abandon(home, "a-2", examples.TEXTBOOK[1])
    start(user)
    user.answer("Restore")
    user.open(Scene())
    user.add_point()
    user.window.shut_down()
    assert sorted(load_scene(path).scene.count for path in copies(home)) == [1, 3, 7]


def test_what_the_release_autosaved_is_offered_back(user, home):
    shutil.copytree(Path(__file__).with_name("released-home"), home, dirs_exist_ok=True)
    start(user)
    user.answer("Restore")
    assert user.scene.points == examples.TEXTBOOK[1].points
    user.window.slides.recovery.start()
    user.wait()
    user.answer("Restore")
    assert [(slide.title, slide.marked) for slide in user.window.slides.editor.deck] == [
        ("A line", True),
        ("Guess", False),
    ]


@pytest.mark.parametrize("name", ["autosave/a-1.svmscene", "autosave-slides/a-1.svmlesson"])
def test_a_damaged_autosave_is_told_of_and_left(user, home, name):
    (path := home / name).parent.mkdir()
    path.write_text("{ cut")
    user.window.slides.recovery.start()
    start(user)
    assert "cannot be read" in user.window.status.text.text
    assert str(path) in user.window.status.text.text
    user.window.shut_down()
    assert path.read_text() == "{ cut"


def test_a_broken_autosave_is_reported(user, home, qtbot):
    (home / "autosave").write_text("a file is in the way")
    start(user)
    user.add_point()
    qtbot.waitUntil(lambda: "Autosave is not working" in user.window.status.text.text, timeout=60_000)


def test_the_self_test_passes_and_neither_offers_nor_touches_autosaves(home):
    abandon(home, "a-1", examples.TEXTBOOK[0])
    run = subprocess.run([sys.executable, "-m", "graphviz_svm", "--self-test"], capture_output=True, timeout=300)
    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.startswith(b"Self-test passed")
    assert [path.name for path in home.rglob("*")] == ["autosave", "a-1.svmscene"]


@pytest.mark.parametrize("lock", [b"", b"\0" * 60], ids=["empty", "zeros"])
def test_a_lock_that_names_no_holder_hides_no_work(user, home, lock):
    abandon(home, "a-1", examples.TEXTBOOK[0])
    (home / "autosave" / "a.lock").write_bytes(lock)
    start(user)
    user.answer("Restore")
    assert user.scene.points == examples.TEXTBOOK[0].points
