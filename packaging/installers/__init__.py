"""Building and checking the installers. `dev.py installer` runs this package in an environment of its own.

Each installer has conda-forge's Python, the pinned wheels and the program, with bytecode and a launcher that isolates
that Python. Qt's libraries stay replaceable. Icons come from `resources/icons/app.svg`. The build fetches its tools,
except NSIS, `strip` and `dpkg-deb`, which it installs on Debian and asks for elsewhere.

A build fails if a file is too large, a licence is missing, or a binary needs an absent library, another processor or a
newer system. `targets.py` has the limits. The oldest Windows is not read from the binaries.

- `pins/` has the versions. Add a dependency, and all that it needs, to `wheels.txt`. `installer --update-pins` pins the
  newest Python 3.12 that the oldest systems run.
- `prune.py` drops most of Qt, half of SciPy, OpenSSL and unneeded libraries.
- `licences/` has notices that the wheels lack, and `templates/` the launcher and the packaging scripts.
- `licences/gcc.txt` lists the source of each `libquadmath` and `libgfortran` in NumPy's and SciPy's wheels, and the
  workflow fetches it. When either pin changes, match the list again: `strings` shows most builds' names, and a Linux
  library's build ID identifies its package. The Macs' archives match by GCC's version only.
"""
