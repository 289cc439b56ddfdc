"""The .deb and the portable archive, which hold the same folder."""

import re
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dev_common import SetupError

from installers import archives, icons, launcher, libraries, runtime
from installers.binaries import Binary, files_in
from installers.commands import run
from installers.project import DOCUMENTS, NAME, VERSION, template
from installers.targets import Target

MIME_TYPES = {f"application/x-{ending}": ending for ending in DOCUMENTS}


def build(target: Target, work: Path) -> list[Binary]:
    if not shutil.which("dpkg-deb"):
        raise SetupError("The Linux installers need dpkg-deb: install your system's dpkg package.")
    root = work / "deb"
    tree = root / "usr" / "lib" / NAME
    shutil.copy(runtime.install(tree / "runtime", target), tree)
    launcher.build(tree / NAME, target, f"runtime/{target.python}")
    _write(tree / "README.txt", template("portable.txt"))
    binaries = libraries.check(tree, target)
    integrate(root, icons.rendered())
    shutil.copy(tree / runtime.NOTICES, _write(root / "usr/share/doc" / NAME / "copyright", ""))
    kilobytes = sum(-(-file.stat().st_size // 1024) for file in files_in(root))
    _write(root / "DEBIAN" / "control", control(libraries.debian_packages(binaries), kilobytes))
    for path in (root, *root.rglob("*")):
        if not path.is_symlink():
            path.chmod(stat.S_IMODE(archives.mode_of(path)))
    deb, portable = (work / name for name in target.files)
    with ThreadPoolExecutor() as pool:
        packing = pool.submit(run, ["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, deb])
        archives.write_tar(tree, portable)
        packing.result()
    return binaries


def control(packages: list[str], kilobytes: int) -> str:
    # Debian sorts a version with "~" before the same one without, as Python sorts a pre-release.
    version = re.sub(r"\.?(a|b|rc|dev)(?=\d)", r"~\1", VERSION)
    return template("control", DEBIAN_VERSION=version, KILOBYTES=kilobytes, DEPENDS=", ".join(packages))


def integrate(root: Path, pictures: Path) -> None:
    """The command, the menu entry, the icon and the file types. The desktop's own dpkg triggers take them up."""
    share = root / "usr" / "share"
    _write(share / "applications" / f"{NAME}.desktop", template("app.desktop", TYPES=";".join(MIME_TYPES) + ";"))
    types = "".join(
        f'  <mime-type type="{kind}">\n    <comment>{DOCUMENTS[ending]}</comment>\n    <icon name="{NAME}"/>\n'
        f'    <glob pattern="*.{ending}"/>\n  </mime-type>\n'
        for kind, ending in MIME_TYPES.items()
    )
    _write(
        share / "mime" / "packages" / f"{NAME}.xml",
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n{types}</mime-info>\n',
    )
    sizes = {f"{file.stem}x{file.stem}": file for file in pictures.glob("*.png")} | {"scalable": icons.SOURCE}
    for size, file in sizes.items():
        (folder := share / "icons" / "hicolor" / size / "apps").mkdir(parents=True)
        shutil.copy(file, folder / f"{NAME}{file.suffix}")
    (root / "usr" / "bin").mkdir()
    (root / "usr" / "bin" / NAME).symlink_to(f"../lib/{NAME}/{NAME}")


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path
