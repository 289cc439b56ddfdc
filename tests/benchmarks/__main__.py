"""`dev.py bench`: each group of rows in a process of its own, and a status of 1 if any row misses its target."""

import argparse
import importlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version

_GROUPS = {"solver": False, "tuning": False, "scale": False, "frames": True, "memory": True, "waits": True}
"""With whether each needs a window."""
_LIBRARIES = "numpy", "PySide6-Essentials", "scikit-learn", "matplotlib"


def _amount(value, unit):
    if unit == "B":
        return f"{value / 1e6:.0f} MB"
    return f"{value:.2f} s" if round(value, 3) >= 1 else f"{value * 1e3:.3g} ms"


def line(row):
    amounts = f"{_amount(row.ours, row.unit):>9} against {_amount(row.theirs, row.unit):>9}"
    ratio = f"{row.ratio:.2f}×" if row.ratio < 10 else f"{row.ratio:.1f}×"
    target = f"at {'most' if row.at_most else 'least'} {row.target:g}×"
    return f"{'ok  ' if row.holds else 'MISS'} {row.work:<62}{amounts} {ratio:>8} ({target}; {row.against})"


def report(rows):
    """Print each row as it comes, and return the exit status."""
    missed = False
    for row in rows:
        print(line(row), flush=True)
        missed |= not row.holds
    return int(missed)


def _run(group, minutes):
    command = [sys.executable, "-m", __package__, "--here", group]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "PYTHONUTF8"), "1")
        environment |= {"GRAPHVIZ_SVM_HOME": home, "GRAPHVIZ_SVM_BENCH_MINUTES": str(minutes), "QT_API": "pyside6"}
        environment.pop("QT_QPA_PLATFORM", None)
        if _GROUPS[group] and sys.platform == "linux":
            if shutil.which("xvfb-run") and shutil.which("xauth"):
                environment["QT_QPA_PLATFORM"] = "xcb"
                command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24 -noreset", *command]
            elif not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
                print(f"The {group} rows need a display: install the packages xvfb and xauth.", file=sys.stderr)
                return 2
        return subprocess.call(command, env=environment)


def main():
    parser = argparse.ArgumentParser(prog="python packaging/dev.py bench")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(_GROUPS)}; all, if none is named")
    parser.add_argument("--minutes", type=float, default=1, help="how long the memory group drags (default: 1)")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := [group for group in args.groups if group not in _GROUPS]:
        parser.error(f"there is no group “{unknown[0]}”; choose from {', '.join(_GROUPS)}")
    if args.here:
        return report(importlib.import_module(f"{__package__}.{args.groups[0]}").rows())
    libraries = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(libraries, flush=True)
    return max(abs(_run(group, args.minutes)) for group in args.groups or _GROUPS)


if __name__ == "__main__":
    sys.exit(main())
