"""dev.py as a user calls it, in a small checkout whose environment is already up to date."""

import hashlib
import json
import shutil
import subprocess
import sys
import venv

import pytest
from dev_common import ROOT

PROGRAM = "import json, os, random, sys; print(json.dumps([os.getcwd(), sys.argv[1:]])); sys.exit(7)"


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path.resolve() / "a checkout"
    shutil.copytree(ROOT / "packaging", root / "packaging")
    with (root / "packaging" / "dev_system.py").open("a") as system:
        system.write("def provide_libraries(window): pass\n")
    (root / "pyproject.toml").touch()
    venv.create(root / ".venv", symlinks=sys.platform != "win32")
    for module in ("pip", "graphviz_svm", "pytest"):
        (next(root.rglob("site-packages")) / f"{module}.py").write_text("" if module == "pip" else PROGRAM)
    record = {"root": str(root), "project": hashlib.sha256().hexdigest(), "extras": ["test"]}
    (root / ".venv" / "installed.json").write_text(json.dumps(record))
    return root


def python(*arguments, cwd=None):
    """With -I -S, only the standard library can be imported."""
    return subprocess.run([sys.executable, "-I", "-S", *arguments], cwd=cwd, capture_output=True, text=True)


def test_run_keeps_the_directory_the_arguments_and_the_status(checkout):
    (checkout.parent / "random.py").write_text("raise SystemExit('shadowed')")
    result = python("a checkout/packaging/dev.py", "run", "my data.csv", "--help", cwd=checkout.parent)
    assert (result.returncode, result.stderr) == (7, "")
    assert json.loads(result.stdout) == [str(checkout.parent), ["my data.csv", "--help"]]


def test_tests_run_at_the_top_of_the_checkout(checkout):
    result = python("dev.py", "test", "-k", "solver", cwd=checkout / "packaging")
    assert result.returncode == 7
    assert json.loads(result.stdout) == [str(checkout), ["-k", "solver"]]


def test_unknown_command_gets_the_usage():
    result = python(ROOT / "packaging" / "dev.py", "dance")
    assert result.returncode == 2
    assert result.stderr.startswith("usage:")


def test_old_python_gets_a_sentence():
    script = str(ROOT / "packaging" / "dev.py")
    result = python("-c", f"import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path({script!r})")
    assert result.returncode == 1
    (sentence,) = result.stderr.splitlines()
    assert "needs Python 3.11 or newer" in sentence


@pytest.mark.skipif(sys.platform != "linux", reason="other systems need no packages")
def test_libraries_are_checked_before_anything_is_installed():
    code = "import sys; sys.path[:0] = ['.']; import dev_system as s; print(s.missing_library_packages(window=False))"
    result = python("-c", code, cwd=ROOT / "packaging")
    assert (result.stdout.strip(), result.stderr) == ("[]", "")
