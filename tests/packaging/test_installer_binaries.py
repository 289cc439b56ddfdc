"""The checks of compiled files must fail when they should, since a Mac is not there to fail instead."""

import hashlib
import struct
import sys
from pathlib import Path

import numpy as np
import pytest
from installers import libraries, mach_o, prune
from installers.binaries import Binary, binaries_in, floors
from installers.commands import BuildError
from installers.targets import INTEL_MAC, LINUX, MAC

ARM, INTEL = 0x0100000C, 0x01000007


def command(kind, fields, text=""):
    body = fields + text.encode() + bytes(bool(text))
    body += bytes(-len(body) % 8)
    return struct.pack("<II", kind, 8 + len(body)) + body


def library(processor=ARM, oldest=12, needs=(), search=(), signed=True):
    """A Mach-O file of two and a half pages, laid out as in Apple's loader.h and cs_blobs.h."""
    commands = [command(0x32, struct.pack("<4I", 1, oldest << 16, 0, 0))]
    commands += [command(0xC, struct.pack("<4I", 24, 0, 0, 0), name) for name in needs]
    commands += [command(0x8000001C, struct.pack("<I", 12), folder) for folder in search]
    commands += [command(0x1D, struct.pack("<II", 10240, 160))] * signed
    header = struct.pack("<8I", 0xFEEDFACF, processor, 0, 6, len(commands), sum(map(len, commands)), 0, 0)
    code = (header + b"".join(commands)).ljust(10240, b"\x07")
    hashes = b"".join(hashlib.sha256(code[start : start + 4096]).digest() for start in (0, 4096, 8192))
    directory = struct.pack(">9I4BI", 0xFADE0C02, 140, 0x20001, 2, 44, 0, 0, 3, 10240, 32, 2, 0, 12, 0) + hashes
    return code + (struct.pack(">5I", 0xFADE0CC0, 160, 1, 0, 20) + directory) * signed


def universal(intel, arm):
    table = struct.pack(">12I", 0xCAFEBABE, 2, INTEL, 3, 0x4000, len(intel), 14, ARM, 0, 0x8000, len(arm), 14)
    return table.ljust(0x4000, b"\0") + intel.ljust(0x4000, b"\0") + arm


def changed(data, at):
    return data[:at] + b"!" + data[at + 1 :]


@pytest.fixture
def bundle(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "liba.dylib").write_bytes(library())
    return tmp_path


def test_a_sound_bundle_passes(bundle):
    needs = "@rpath/liba.dylib", "@loader_path/lib/liba.dylib", "/usr/lib/libSystem.B.dylib"
    (bundle / "b.so").write_bytes(library(oldest=11, needs=needs, search=["/elsewhere", "@loader_path/lib"]))
    assert floors(libraries.check(bundle, MAC)) == {"macOS": (12, 0)}


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (library(INTEL), "is for x86_64"),
        (universal(library(INTEL), library()), "is for x86_64 and arm64"),
        (library(oldest=26), "needs macOS 26.0"),
        (library(signed=False), "is not signed"),
        (changed(library(), 10239), "was changed after it was signed"),
        (library(needs=["@rpath/liba.dylib"], search=["@loader_path"]), "cannot find @rpath/liba.dylib"),
        (library(needs=[sys.executable.replace("/usr/lib/", "/")]), "cannot find"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_a_mac_would_refuse_stops_the_build(bundle, content, fault):
    (bundle / "b.so").write_bytes(content)
    with pytest.raises(BuildError, match=f"b.so {fault}"):
        libraries.check(bundle, MAC)


def test_an_intel_mac_needs_no_signature(tmp_path):
    (tmp_path / "b.so").write_bytes(library(INTEL, signed=False))
    assert len(libraries.check(tmp_path, INTEL_MAC)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that tells cases apart")
def test_names_that_differ_only_by_case_stop_the_build(bundle):
    (bundle / "lib" / "LibA.dylib").write_bytes(library())
    with pytest.raises(BuildError, match="only by case"):
        libraries.check(bundle, MAC)


def test_thinning_keeps_one_processor_and_its_signature():
    intel, arm = library(INTEL), library()
    assert [mach_o.thin(universal(intel, arm), name) for name in ("x86_64", "arm64")] == [intel, arm]
    assert mach_o.thin(arm, "arm64") == arm


@pytest.mark.skipif(sys.platform != "linux", reason="reads this system's files")
def test_the_floor_of_glibc_is_read_from_the_files(monkeypatch):
    folder = Path(np.fft.__file__).parent
    (binary,) = binaries_in(folder)
    assert "libc.so.6" in binary.needs
    assert b"GLIBC_%d.%d" % binary.floors["GLIBC"][:2] in binary.path.read_bytes()
    monkeypatch.setattr(libraries, "GLIBC", (2, 1))
    with pytest.raises(BuildError, match=r"needs GLIBC 2\."):
        libraries.check(folder, LINUX)


def test_only_libraries_that_nothing_leads_to_are_pruned():
    needs = {
        "QtGui.abi3.so": ["libQt6Gui.so.6"],
        "plugins/platforms/libqxcb.so": ["libxcb-cursor.so.0"],
        "lib/libQt6Gui.so.6": ["libQt6Core.so.6"],
        "lib/libQt6Core.so.6": [],
        "lib/libxcb-cursor.so.0": [],
        "lib/libQt6Quick.so.6": ["libQt6Qml.so.6", "libQt6Gui.so.6"],
        "lib/libQt6Qml.so.6": ["libQt6Quick.so.6"],
        "DLLs/_ctypes.pyd": ["FFI-8.dll"],
        "ffi-8.dll": [],
    }
    unused = prune.unused([Binary(Path(name), ("x86_64",), tuple(each)) for name, each in needs.items()])
    assert [binary.path.name for binary in unused] == ["libQt6Quick.so.6", "libQt6Qml.so.6"]
