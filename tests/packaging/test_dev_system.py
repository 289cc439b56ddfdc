"""Installing system packages, on a make-believe system that records the commands it is given."""

import io
import sys
from types import SimpleNamespace

import dev_system
import pytest
from dev_common import SetupError


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def system(monkeypatch):
    system = SimpleNamespace(root=False, programs={"apt-get", "sudo"}, renamed=set(), failing=set(), commands=[])

    def succeeds(command, quiet=False):
        if command[0] == "apt-cache":
            return command[-1] in system.renamed
        system.commands.append(command)
        return system.failing.isdisjoint(command)

    monkeypatch.setattr(dev_system, "succeeds", succeeds)
    monkeypatch.setattr(dev_system, "_is_root", lambda: system.root)
    monkeypatch.setattr(dev_system, "shutil", SimpleNamespace(which=lambda name: name in system.programs))
    monkeypatch.setattr(sys, "stdin", None)
    return system


def test_root_installs_unasked_under_the_current_names(system):
    system.root = True
    system.renamed = {"libglib2.0-0t64"}
    dev_system.install(["libegl1", "libglib2.0-0"])
    update, install = system.commands
    assert update[-1] == "update"
    assert install[-2:] == ["libegl1", "libglib2.0-0t64"]
    assert "sudo" not in install


@pytest.mark.parametrize("answer", ["\n", "y\n", " YES \n"])
def test_user_who_agrees_installs_with_sudo(system, monkeypatch, capsys, answer):
    monkeypatch.setattr(sys, "stdin", Terminal(answer))
    dev_system.install(["libegl1"])
    assert [command[0] for command in system.commands] == ["sudo", "sudo"]
    assert "libegl1\nInstall them" in capsys.readouterr().err


@pytest.mark.parametrize("stdin", [None, io.StringIO("y\n"), Terminal("n\n"), Terminal("")])
def test_nothing_is_installed_without_consent(system, monkeypatch, stdin):
    monkeypatch.setattr(sys, "stdin", stdin)
    with pytest.raises(SetupError, match="sudo apt-get install libegl1"):
        dev_system.install(["libegl1"])
    assert system.commands == []


@pytest.mark.parametrize(("absent", "advice"), [("sudo", "administrator"), ("apt-get", "equivalents")])
def test_system_without_the_means_gets_advice(system, absent, advice):
    system.programs.remove(absent)
    with pytest.raises(SetupError, match=f"{advice}.*libegl1"):
        dev_system.install(["libegl1"])
    assert system.commands == []


def test_only_the_install_decides_failure(system):
    system.root = True
    system.failing = {"update"}
    dev_system.install(["libegl1"])
    system.failing = {"install"}
    with pytest.raises(SetupError, match="could not be installed"):
        dev_system.install(["libegl1"])
