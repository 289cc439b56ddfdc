import pytest

from tests.window.files.user import User


@pytest.fixture
def user(window, tmp_path):
    user = User(window, tmp_path)
    user.wait()
    return user
