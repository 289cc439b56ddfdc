"""Archives whose modes and owners do not depend on who built them, or with what umask."""

import hashlib
import os
import stat
import tarfile
import time
import zipfile
from pathlib import Path


def mode_of(path: Path) -> int:
    if path.is_symlink():
        return stat.S_IFLNK | 0o777
    if path.is_dir():
        return stat.S_IFDIR | 0o755
    return stat.S_IFREG | (0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)


def write_tar(folder: Path, output: Path) -> None:
    def anyones(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "root", "root"
        entry.mode, entry.mtime = stat.S_IMODE(mode_of(folder.parent / entry.name)), int(entry.mtime)
        return entry

    with tarfile.open(output, "w:xz", preset=2) as archive:
        archive.add(folder, folder.name, filter=anyones)


def write_zip(folder: Path, output: Path) -> None:
    """With links and modes, in the form that the Finder and unzip restore."""
    with zipfile.ZipFile(output, "w") as archive:
        for path in [folder, *sorted(folder.rglob("*"))]:
            mode, name = mode_of(path), path.relative_to(folder.parent).as_posix()
            entry = zipfile.ZipInfo(f"{name}/" if stat.S_ISDIR(mode) else name, time.localtime()[:6])
            entry.create_system, entry.external_attr = 3, mode << 16
            if stat.S_ISREG(mode):
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
            else:
                archive.writestr(entry, os.readlink(path) if stat.S_ISLNK(mode) else "")


def write_checksums(files: list[Path], output: Path) -> None:
    """As `sha256sum --check` reads them."""
    lines = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    output.write_bytes("".join(lines).encode())
