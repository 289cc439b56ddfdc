"""Every test runs without a display, and away from the user's own settings and files."""

import os

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The folder of the program's own files, new for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GRAPHVIZ_SVM_HOME", str(folder))
    return folder
