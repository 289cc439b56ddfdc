import pytest

from tests.ui.lessons.learner import Learner


@pytest.fixture
def me(window):
    learner = Learner(window)
    learner.wait()
    return learner
