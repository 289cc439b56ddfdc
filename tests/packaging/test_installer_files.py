"""What the installers are made from. The installers themselves are checked by `dev.py installer --test`."""

import os
import re
import stat
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import distribution

import pytest
from dev_cache import cached
from dev_common import ROOT
from installers import archives, linux, macos, notices, project, signing, windows
from installers.build import check_size
from installers.checks.usage import save_scene
from installers.commands import BuildError
from installers.scripts import render_icons
from installers.scripts.search_path import edited
from installers.targets import MAC, TARGETS, WINDOWS
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

import graphviz_svm
from graphviz_svm.files.scenes import SUFFIX, load_scene
from graphviz_svm.window import system

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name, "utf-8")
    return folder


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    pins = dict(line.split("==") for line in project.pinned_lines(project.WHEELS))
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    for needed in map(Requirement, project.METADATA["dependencies"]):
        assert pins[canonicalize_name(needed.name)] in needed.specifier


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_python_is_pinned_by_checksum_and_with_no_address(target):
    lines = project.pinned_lines(project.PINS / f"{target.conda}.txt")
    assert all(re.fullmatch(rf"({target.conda}|noarch)/[\w.+-]+ [0-9a-f]{{64}}", line) for line in lines)
    assert any(line.startswith(f"{target.conda}/python-{project.PYTHON}.") for line in lines)


def test_the_installers_state_what_the_program_does():
    assert graphviz_svm.__version__ == project.VERSION
    assert (project.APP_ID, project.NAME) == (system.APP_ID, system.DESKTOP_NAME)
    assert SUFFIX[1:] in project.DOCUMENTS
    assert macos.information()["CFBundleShortVersionString"] == project.VERSION


def test_the_workflow_builds_every_target():
    workflow = (ROOT / ".github" / "workflows" / "release.yml").read_text("utf-8")
    assert set(re.findall(r"\{ target: ([\w-]+),", workflow)) == set(TARGETS)


def test_the_scene_that_an_installed_program_opens_exists(tmp_path):
    assert load_scene(save_scene(tmp_path)).scene.count


QT_FOR_PYTHON = {
    "3.11": ["6.9.3", "6.10.0", "6.11.3", "6.12.1"],
    "3.12": ["6.9.3", "6.10.0", "6.11.3", "6.12.1"],
    "3.13": ["6.9.3", "6.10.0", "6.11.3", "6.12.1"],
    "3.14": ["6.10.1", "6.11.3", "6.12.1"],
    "3.15": ["6.12.0", "6.12.1"],
}
"""Releases of PySide6 that each Python can install, by their Requires-Python."""


@pytest.mark.parametrize("system", ["darwin", "win32", "linux"])
@pytest.mark.parametrize("python", QT_FOR_PYTHON)
def test_every_python_gets_a_qt_and_a_mac_the_one_for_the_oldest_macos(system, python):
    where, versions = {"sys_platform": system, "python_version": python}, QT_FOR_PYTHON[python]
    for needed in map(Requirement, project.METADATA["dependencies"]):
        if needed.name.startswith("PySide6") and (not needed.marker or needed.marker.evaluate(where)):
            versions = list(needed.specifier.filter(versions))
    on_a_mac = {"3.14": "6.11.3", "3.15": "6.12.1"}.get(python, "6.9.3")
    assert versions[-1:] == [on_a_mac if system == "darwin" else "6.12.1"]


def test_the_offer_of_gcc_s_source_is_for_the_pinned_wheels_and_comes_with_a_mac_s_installer(monkeypatch):
    monkeypatch.setattr(notices, "distribution", lambda _: distribution("pytest"))  # in place of the build's Zig
    (offer,) = (file for notice in notices._others(MAC) for file in notice.files if file.name == "gcc.txt")
    pins = dict(line.split("==") for line in project.pinned_lines(project.WHEELS))
    text = offer.read_text("utf-8")
    assert text.startswith(f"NumPy {pins['numpy']} and SciPy {pins['scipy']} "), "see installers/__init__.py"
    # The workflow fetches each address, and attaches the files whose names begin so.
    assert {address.rpartition("/")[2][:4] for address in re.findall("https://.*", text)} == {"gcc-"}


def test_windows_signs_every_bare_file_with_a_key_that_azure_keeps(monkeypatch, tmp_path):
    commands, files = [], [f"{number}.dll" for number in range(100)]
    monkeypatch.setattr(os.path, "expandvars", lambda _: make(tmp_path, "10.0/x64/signtool.exe"))
    monkeypatch.setattr(signing, "run", commands.append)
    monkeypatch.setattr(signing, "_is_signed", lambda file: file == files[0])
    monkeypatch.setenv("WINDOWS_SIGNING_METADATA", "signing.json")
    monkeypatch.setenv("WINDOWS_SIGNING_DLIB", "client")
    signing.sign_for_windows(*files)
    assert all(command[1:6] == ["sign", "/dlib", "client", "/dmdf", "signing.json"] for command in commands)
    assert [word for command in commands for word in command if word in files] == files[1:]


def test_a_pre_release_gets_versions_that_each_system_takes(monkeypatch):
    for module in (project, linux):
        monkeypatch.setattr(module, "VERSION", "1.2rc3")
    assert project.numeric_version() == (1, 2, 0)
    assert "\nVersion: 1.2~rc3\n" in linux.control(["libc6"], 1)


def test_a_file_over_the_limit_is_refused(tmp_path):
    (file := tmp_path / "Setup.exe").touch()
    os.truncate(file, 70_000_000)
    assert check_size(file, WINDOWS).startswith("70.0 MB")
    os.truncate(file, 70_000_001)
    with pytest.raises(BuildError, match="the limit is 70 MB"):
        check_size(file, WINDOWS)


def test_the_uninstaller_deletes_exactly_what_was_installed(tmp_path):
    script = windows.script(make(tmp_path / "files", "a.exe", "runtime/Lib/b.py", "runtime/c.dll"), "Setup.exe")
    commands = [line for line in script.splitlines() if line.startswith(("Delete", "RMDir"))]
    assert sorted(commands[:3]) == [
        r'Delete "$INSTDIR\a.exe"',
        r'Delete "$INSTDIR\runtime\Lib\b.py"',
        r'Delete "$INSTDIR\runtime\c.dll"',
    ]
    assert commands[3:] == [r'RMDir "$INSTDIR\runtime\Lib"', r'RMDir "$INSTDIR\runtime"']
    assert script.count('\nFile "') == 3
    assert "RMDir /r" not in script


@pytest.mark.parametrize("path", ["", "a", r"%HOME%\a;;b;", ";".join([r"C:\long"] * 2000)], ids=lambda path: path[:12])
def test_the_search_path_gains_one_entry_and_is_then_put_back(path):
    added = edited(path, r"C:\É x\bin", present=True)
    assert added.startswith(path)
    assert added.split(";").count(r"C:\É x\bin") == 1
    assert edited(added, "c:\\é X\\BIN\\", present=True) == added
    assert edited(added, r"C:\É x\bin", present=False) == path


@posix
def test_archives_keep_links_and_give_everyone_the_same_access(tmp_path):
    folder = make(tmp_path / "app", "bin/run", "données.txt")
    (folder / "bin/run").chmod(0o700)
    (folder / "données.txt").chmod(0o600)
    (folder / "link").symlink_to("bin")
    modes = {"app": 0o755, "app/bin": 0o755, "app/bin/run": 0o755, "app/données.txt": 0o644, "app/link": 0o777}
    archives.write_tar(folder, tmp_path / "a.tar.xz")
    with tarfile.open(tmp_path / "a.tar.xz") as tar:
        assert {entry.name: entry.mode for entry in tar} == modes
        assert tar.getmember("app/link").linkname == "bin"
    archives.write_zip(folder, tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as zip_:
        assert {entry.filename.rstrip("/"): stat.S_IMODE(entry.external_attr >> 16) for entry in zip_.filelist} == modes
        assert stat.S_ISLNK(zip_.getinfo("app/link").external_attr >> 16)
        assert zip_.read("app/link") == b"bin"


def test_the_icon_is_drawn_in_every_format(tmp_path):
    script = render_icons.__file__
    subprocess.run([sys.executable, script, ROOT / "resources" / "icons" / "app.svg", tmp_path], check=True)
    with Image.open(tmp_path / "app.ico") as ico, Image.open(tmp_path / "app.icns") as icns:
        assert ico.info["sizes"] == {(size, size) for size in render_icons.SIZES}
        assert ico.getpixel((128, 128))[3] == 255
        assert (icns.size, icns.getpixel((512, 512))[3], icns.getpixel((60, 512))[3]) == ((1024, 1024), 255, 0)


def test_a_wheel_gives_all_its_notices_and_one_with_none_stops_the_build(tmp_path, monkeypatch):
    for name, files in (("good", ["good-1.dist-info/LICENSE", "good/part/COPYING", "good/license.py"]), ("bare", [])):
        record = make(tmp_path, *files, f"{name}-1.dist-info/METADATA") / f"{name}-1.dist-info"
        (record / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (record / "RECORD").write_text("".join(f"{file},,\n" for file in files))
    found = {title: [file.name for file in files] for title, files in notices.of_wheels(tmp_path)}
    assert found == {"bare 1": [], "good 1": ["LICENSE", "COPYING"]}
    monkeypatch.setattr(notices, "_others", lambda target: [])
    with pytest.raises(BuildError, match="no licence text for bare 1"):
        notices.text(WINDOWS, [], tmp_path)


def test_the_cache_makes_a_thing_again_only_if_its_inputs_change_or_it_was_cut_short(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHVIZ_SVM_BUILD_CACHE", str(tmp_path))

    def cut_short(folder):
        make(folder, "half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("thing", 1, cut_short)
    made = []
    folders = [cached("thing", inputs, made.append) for inputs in (1, 1, 2)]
    assert made == folders[1:]
    assert folders[0] == folders[1] != folders[2]
    assert not list(folders[0].iterdir())
