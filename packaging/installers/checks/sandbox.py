"""Throwaway Debian systems, and a screen for them to draw on."""

import os
import shlex
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dev_cache import cache_folder, cached, emptied
from dev_common import SetupError, say
from dev_system import provide_program

from installers.commands import run

USER = "student"
_PATH = "PATH=/usr/sbin:/usr/bin:/sbin:/bin"
_FIRST_DISPLAY = 81
# In namespaces of its own, so that no mount and no process outlives the command, however that ends.
_ISOLATED = "unshare", "--mount", "--pid", "--fork", "--kill-child"
_ENTER = """
root=$1/root
mount -t overlay overlay -o "lowerdir=$2,upperdir=$1/changes,workdir=$1/work" "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --bind "$1/results" "$root/mnt"
show() { mkdir -p "$root$2" && mount --bind -o ro "$1" "$root$2"; }
show /tmp/.X11-unix /tmp/.X11-unix
shift 2
while [ "$1" != -- ]; do show "$1" "$2" && shift 2; done
shift
exec chroot "$root" "$@"
"""


def debian(release: str, packages: Sequence[str] = ()) -> Path:
    """The least that Debian can be, with `packages` and an ordinary user."""
    if os.geteuid() != 0:
        raise SetupError("This check installs into a chroot, which needs root: run it with sudo.")

    def make(root: Path) -> None:
        provide_program("debootstrap", "debootstrap")
        say(f"Making a Debian {release} system in {root}; this is done once.")
        run([*_ISOLATED, "debootstrap", "--variant=minbase", release, root])
        steps = f"useradd --create-home {USER} && apt-get update"
        if packages:
            steps += f" && apt-get satisfy --yes --no-install-recommends {shlex.join(packages)}"
        run([*_ISOLATED, "chroot", root, "env", _PATH, "DEBIAN_FRONTEND=noninteractive", "sh", "-c", steps])

    return cached(f"debian-{release}", list(packages), make)


@dataclass(frozen=True)
class Sandbox:
    """Changes to a system, kept apart from it. It has no network. It can read `shown`, and its /mnt is `results`."""

    system: Path
    shown: dict[str, Path]
    folder: Path
    display: str

    @classmethod
    def fresh(cls, name: str, system: Path, shown: dict[str, Path], display: str) -> "Sandbox":
        folder = emptied(cache_folder() / f"sandbox-{name}")
        for part in ("root", "changes", "work", "results"):
            (folder / part).mkdir()
        (folder / "results").chmod(0o777)
        return cls(system, shown, folder, display)

    @property
    def results(self) -> Path:
        return self.folder / "results"

    def command(self, script: str, *, as_root: bool = False) -> list[str | Path]:
        become = "setpriv", f"--reuid={USER}", f"--regid={USER}", "--clear-groups", "--pdeathsig=keep"
        user = () if as_root else become
        home = "/root" if as_root else f"/home/{USER}"
        names = [_PATH, f"HOME={home}", "LANG=C.UTF-8", f"DISPLAY={self.display}", "DEBIAN_FRONTEND=noninteractive"]
        inside = [*user, "env", "-i", *names, "sh", "-euc", f"cd /mnt\n{script}"]
        mounts = [each for place, folder in self.shown.items() for each in (str(folder), place)]
        return [*_ISOLATED, "--net", "sh", "-euc", _ENTER, "sh", self.folder, self.system, *mounts, "--", *inside]

    def run(self, script: str, *, as_root: bool = False) -> str:
        return run(self.command(script, as_root=as_root), title=script)


@contextmanager
def screen() -> Iterator[str]:
    """A virtual display, the size of a small laptop's."""
    provide_program("Xvfb", "xvfb")
    number = next(n for n in range(_FIRST_DISPLAY, 1000) if not os.path.exists(f"/tmp/.X{n}-lock"))
    command = ["Xvfb", f":{number}", "-screen", "0", "1366x768x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            while not os.path.exists(f"/tmp/.X11-unix/X{number}"):
                if server.poll() is not None:
                    raise SetupError(f"Xvfb did not start: run “{' '.join(command)}” to see why.")
                time.sleep(0.05)
            yield f":{number}"
        finally:
            server.terminate()
