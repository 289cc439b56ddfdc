import pytest

from tests.window.lesson_dock.learner import Learner


@pytest.fixture
def me(window):
    learner = Learner(window)
    learner.wait()
    return learner
