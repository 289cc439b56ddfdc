import math
import os
import subprocess
import sys
import time
from pathlib import Path
from threading import Event
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest

from graphviz_svm.files import confined as confinement
from graphviz_svm.files.confined import Overrun, confined
from graphviz_svm.files.scenes import SceneFileError, decode, storage
from graphviz_svm.files.tables import TableError, read_file
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.opening import open_lesson
from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.window.slides.wording import check_markup

SCENE = b'{"format": "graphviz-svm scene", "version": 1, "points": [%s[0, 0, 1]]}'


def test_results_and_errors_come_back_from_one_other_process():
    assert confined(os.getpid) == confined(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="domain"):
        confined(math.acos, 2)


def test_work_that_never_looks_at_the_flag_is_stopped():
    class SetSoon(Event):
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks > 3

    child = confined(os.getpid)
    with pytest.raises(Cancelled):
        confined(time.sleep, 100, cancel=SetSoon())
    assert not confinement.psutil.pid_exists(child)


def test_a_child_that_dies_is_a_refusal():
    with pytest.raises(Overrun, match="damaged"):
        confined(os._exit, 1)


@pytest.fixture
def new_child():
    confinement._close_idle()
    yield
    confinement._close_idle()


@pytest.mark.parametrize("fault", ["cannot be launched", "ends at once"])
def test_a_child_that_does_not_start_is_not_blamed_on_the_file(fault, new_child, monkeypatch):
    if fault == "cannot be launched":
        monkeypatch.setattr(subprocess, "Popen", MagicMock(side_effect=PermissionError(13, "Permission denied")))
    else:
        monkeypatch.setattr(confinement, "_START", "raise ImportError")
    monkeypatch.setattr(storage, "_SAFE_BYTES", 0)
    tests = Path(__file__).parents[1]
    with pytest.raises(TableError) as workbook:
        read_file(tests / "files" / "tables" / "samples" / "strict.xlsx")
    with pytest.raises(SceneFileError) as scene:
        decode(SCENE % b"")
    with pytest.raises(LessonError) as lesson:
        open_lesson(tests / "lessons" / "version-1.svmlesson")
    for message in (str(workbook.value), str(scene.value), str(lesson.value), check_markup("$q_{17} + 4$")):
        assert "the process that reads it did not start" in message
        assert message.endswith("no security software blocks it.")
        assert ("Permission denied" in message) == (fault == "cannot be launched")


def test_an_answer_comes_back_from_a_child_that_cannot_be_watched(monkeypatch):
    monkeypatch.setattr(psutil.Process, "memory_info", MagicMock(side_effect=OSError))
    assert confined(abs, -2) == 2


@pytest.mark.parametrize("unit", [1, 125 / 3], ids=["native", "Rosetta"])
def test_processor_time_is_in_seconds_whatever_psutil_counts_in(unit, new_child, monkeypatch):
    def cpu_times(process):
        user, system = (1.5, 0.5) if process.pid == os.getpid() else (6.0, 1.0)
        return user / unit, system / unit

    monkeypatch.setattr(psutil.Process, "cpu_times", cpu_times)
    monkeypatch.setattr(time, "process_time", lambda: 2.0)
    confinement._idle.append(child := confinement._Child())
    assert child.usage()[0] == pytest.approx(7)


def test_on_windows_a_child_brings_no_console_and_no_busy_cursor(monkeypatch):
    windows = MagicMock(CREATE_NO_WINDOW=0x08000000, STARTUPINFO=dict)
    monkeypatch.setattr(confinement, "subprocess", windows)
    monkeypatch.setattr(confinement, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    confinement._Child()
    options = windows.Popen.call_args.kwargs
    assert (options["creationflags"], options["startupinfo"]) == (0x08000000, {"dwFlags": 0x80})


def test_a_scene_is_refused_at_the_cap_on_memory(monkeypatch):
    monkeypatch.setattr(storage, "_SAFE_BYTES", 0)
    assert decode(SCENE % b"").scene.count == 1
    monkeypatch.setattr(confinement, "MAX_MEGABYTES", 100)
    with pytest.raises(SceneFileError, match="more memory to read than the limit of 100 MB"):
        decode(SCENE % (b"[0.5,0.5,1]," * 4_000_000))


def test_a_lesson_is_refused_at_the_cap_on_time(tmp_path, monkeypatch):
    formula = "\\sqrt{" * 40 + "x" + "}" * 40
    text = f"format = 'graphviz-svm lesson'\nversion = 1\ntitle = 'a'\n[[step]]\ntitle = 'b'\ntext = '${formula}$'\n"
    (path := tmp_path / "deep.svmlesson").write_text(text + "scene = { example = 'separable' }\n")
    monkeypatch.setattr("graphviz_svm.lessons.opening.MAX_SECONDS", 1)
    with pytest.raises(LessonError, match="takes longer to read"):
        open_lesson(path)
