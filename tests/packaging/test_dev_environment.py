"""When `.venv` is made, reused and repaired. The environments are real, with a pip that only logs its arguments."""

import shutil
import subprocess
from pathlib import Path

import dev_environment
import pytest
from dev_common import SetupError, succeeds
from dev_environment import Environment


class Steps:
    def __init__(self):
        self.log = []
        self.online = True

    def __call__(self, command, quiet=False):
        if "venv" in command:
            self.log.append("make")
            subprocess.run([*command, "--without-pip"], check=True)
            (next(Path(command[-1]).rglob("site-packages")) / "pip.py").touch()
            return True
        if "install" in command:
            self.log.append("install" + "".join(Path(command[-1]).name.partition("[")[1:]))
            return self.online
        return succeeds(command, quiet=quiet)

    def taken(self, root, *extras):
        self.log = []
        Environment(root).prepare(extras)
        return self.log


@pytest.fixture
def steps(monkeypatch):
    steps = Steps()
    monkeypatch.setattr(dev_environment, "succeeds", steps)
    monkeypatch.setattr(dev_environment, "provide_venv", lambda: None)
    return steps


@pytest.fixture
def root(tmp_path, steps):
    root = tmp_path / "a checkout"
    root.mkdir()
    (root / "pyproject.toml").write_text("[project]")
    assert steps.taken(root) == ["make", "install"]
    return root


def test_each_extra_is_installed_once(root, steps):
    assert steps.taken(root) == []
    assert steps.taken(root, "test") == ["install[test]"]
    assert steps.taken(root, "lint") == ["install[lint]"]
    assert steps.taken(root, "test") == []
    assert steps.taken(root) == []


def test_changed_project_is_installed_again_and_so_are_its_extras(root, steps):
    steps.taken(root, "test")
    (root / "pyproject.toml").write_text("[project]\ndependencies = []")
    assert steps.taken(root) == ["install"]
    assert steps.taken(root, "test") == ["install[test]"]


def test_moved_checkout_gets_a_new_environment(root, steps):
    assert steps.taken(root.rename(root.with_name("moved"))) == ["make", "install"]


@pytest.mark.parametrize("damage", ["python", "pip", "record"])
def test_damaged_environment_is_remade(root, steps, damage):
    environment = Environment(root)
    if damage == "python":
        environment.python.unlink()
    elif damage == "pip":
        shutil.rmtree(next(environment.folder.rglob("site-packages")))
    else:
        (environment.folder / "installed.json").write_text('{"ro')
    assert steps.taken(root) == ["make", "install"]


def test_unfinished_first_install_starts_again(root, steps):
    shutil.rmtree(root / ".venv")
    steps.online = False
    with pytest.raises(SetupError, match="pip could not install"):
        steps.taken(root)
    steps.online = True
    assert steps.taken(root) == ["make", "install"]


def test_failing_to_add_an_extra_leaves_the_program_usable(root, steps):
    steps.online = False
    with pytest.raises(SetupError):
        steps.taken(root, "test")
    assert steps.taken(root) == []


def test_users_own_environment_is_kept(root, steps):
    (root / ".venv" / "installed.json").unlink()
    assert steps.taken(root) == ["install"]
