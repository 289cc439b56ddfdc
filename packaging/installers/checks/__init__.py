"""`dev.py installer --test`: the files in `dist/`, installed and run as a student would.

Each runs `--version`, `solve`, `export` and `--self-test`, which drags the line, tries every view, lesson, format and
module, and checks that an endless reader in a child process is stopped.

- Linux runs as an ordinary user in Debian 12 and 13 chroots, with only the declared dependencies and no network. It
  checks both packages, reinstalling, the desktop entry, file types, a screenshot and removal. The need for no more than
  glibc 2.28 is read from the binaries.
- Windows runs natively or under wine 10. It checks a silent install to a path with a space and an accent, opening a
  scene, a screenshot, refusal while running, upgrading, uninstalling and `/ALLUSERS`. Wine cannot show the taskbar icon
  or SmartScreen, and that no administrator is needed is read from the manifest.
- macOS runs only on a Mac, with a screenshot. Its processor, oldest system, libraries, signature hashes, case clashes
  and `Info.plist` are inspected anywhere.
"""
