"""`search_path.py add|remove user|machine FOLDER` edits Windows' PATH. NSIS would cut a long one short."""

import ctypes
import ntpath
import sys

_KEYS = {"user": "Environment", "machine": r"SYSTEM\CurrentControlSet\Control\Session Manager\Environment"}
_EVERY_WINDOW, _SETTING_CHANGED, _UNLESS_HUNG = 0xFFFF, 0x1A, 0x2


def edited(path: str, folder: str, *, present: bool) -> str:
    """The other entries stay exactly as they are."""
    entries = path.split(";") if path else []
    others = [entry for entry in entries if _plain(entry) != _plain(folder)]
    if not present:
        return ";".join(others)
    if others != entries:
        return path
    return f"{path}{folder};" if path.endswith(";") else ";".join([*entries, folder])


def _plain(folder: str) -> str:
    return ntpath.normcase(folder).rstrip("\\")


if sys.platform == "win32" and __name__ == "__main__":
    import winreg

    action, scope, wanted = sys.argv[1:]
    hive = winreg.HKEY_CURRENT_USER if scope == "user" else winreg.HKEY_LOCAL_MACHINE
    with winreg.CreateKeyEx(hive, _KEYS[scope], access=winreg.KEY_READ | winreg.KEY_WRITE) as key:
        try:
            before, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            before, kind = "", winreg.REG_EXPAND_SZ
        after = edited(before, wanted, present=action == "add")
        if after != before:
            winreg.SetValueEx(key, "Path", 0, kind, after)
    ctypes.windll.user32.SendMessageTimeoutW(
        _EVERY_WINDOW, _SETTING_CHANGED, 0, "Environment", _UNLESS_HUNG, 1000, None
    )
