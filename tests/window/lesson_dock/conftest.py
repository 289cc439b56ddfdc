import pytest

from tests.window.lesson_dock.learner import Learner


@pytest.fixture
def me(window):
    learner = Learner(window)
    learner.wait()
    return learner


@pytest.fixture
def load(me, tmp_path):
    def load(text, name="week3.svmlesson"):
        (path := tmp_path / name).write_text(text, "utf-8")
        me.window.opener.open(path)
        me.wait()
        return path

    return load
