"""This module encodes, decodes, loads and saves scenes. It loads the schema on first use, to keep the launch fast."""

import json
import re
from pathlib import Path
from threading import Event

from graphviz_svm.files.atomic import write_atomically
from graphviz_svm.scene.names import LONGEST_NAME, as_name
from graphviz_svm.scene.saved import FORMAT, Saved, SceneFileError
from graphviz_svm.scene.scene import MAX_POINTS

SUFFIX = ".svmscene"

_MAX_BYTES = 50 * 2**20
_SAFE_BYTES = 8 * 2**20  # Decoding can take twenty times the memory of the text, so a larger scene is tried confined.
_HEAD_BYTES = 4096
_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
_LINE_LENGTH = 100
_LONGEST_CLAUSE = 600  # of our own, which may list the names that are allowed


def encode(saved: Saved) -> bytes:
    """Return UTF-8 with one point to a line. Each number has the fewest digits that give it back exactly."""
    import msgspec

    from graphviz_svm.files.scenes.convert import to_file

    file = to_file(saved)
    # The hook turns NumPy's scalars into Python's.
    settings = msgspec.to_builtins(
        msgspec.structs.replace(file, points=[], table=None), enc_hook=lambda value: value.item()
    )
    settings = {key: value for key, value in settings.items() if key != "points" and value is not None}
    text = ("{\n" + _members(settings, "  ")).encode()
    for key, table in (("points", file.points), ("table", file.table)):
        if table is not None:  # msgspec writes a gap, which is NaN, as null
            rows = msgspec.json.encode(table)[1:-1].replace(b",", b", ").replace(b"], ", b"],\n    ")
            text += f',\n  "{key}": '.encode() + (b"[\n    " + rows + b"\n  ]" if rows else b"[]")
    return text + b"\n}\n"


def _members(members: dict[str, object], indent: str) -> str:
    """Format a JSON object's members, each on one line if it fits."""
    lines = []
    for key, value in members.items():
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
        if isinstance(value, dict) and len(text) > _LINE_LENGTH:
            text = "{\n" + _members(value, indent + "  ") + f"\n{indent}}}"
        lines.append(f'{indent}"{key}": {text}')
    return ",\n".join(lines)


def decode(data: bytes, name: str = "The scene", cancel: Event | None = None) -> Saved:
    """Check all of a scene, or raise `SceneFileError` with a sentence about `name`."""
    if len(data) > _MAX_BYTES:
        raise SceneFileError(f"{name} is larger than the limit of 50 MB.")
    if len(data) > _SAFE_BYTES:
        from graphviz_svm.files.confined import Overrun, confined

        try:
            confined(_try_decoding, data, name, cancel=cancel)
        except Overrun as error:
            raise SceneFileError(error.sentences(name, f"A scene can have {MAX_POINTS:,} points.")) from None
    return _decoded(data, name)


def _try_decoding(data: bytes, name: str) -> None:
    _decoded(data, name)  # It is not returned: a scene's settings are known by identity, which pickling would lose.


def _decoded(data: bytes, name: str) -> Saved:
    import msgspec

    from graphviz_svm.files.scenes import schema
    from graphviz_svm.files.scenes.convert import from_file
    from graphviz_svm.files.scenes.settings import file_type

    try:
        text = data.decode(json.detect_encoding(data))  # an editor may have added a BOM, or saved as UTF-16
        header = msgspec.json.decode(text, type=schema.Header)
        if header.format != FORMAT:
            raise SceneFileError(f'`format` must be "{FORMAT}"')
        if header.version <= schema.VERSION:
            return from_file(msgspec.json.decode(text, type=file_type()))
    except SceneFileError as error:
        clause = _plain(str(error), _LONGEST_CLAUSE)
        raise SceneFileError(f"{name} is not a valid scene: {clause}{'' if clause[-1] in '.?' else '.'}") from None
    except msgspec.ValidationError as error:
        raise SceneFileError(f"{name} is not a valid scene: {_plain(str(error))}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else _plain(str(error))
        raise SceneFileError(f"{name} is damaged or incomplete: {cause}.") from None
    raise SceneFileError(f"{name} was saved by a newer version of graphviz-svm. Update the program to open it.")


def _plain(fault: str, longest: int = LONGEST_NAME) -> str:
    """Reword one of msgspec's messages as a plain clause."""
    fault = re.sub(r" - at `\$\.?", " at `", fault).replace("`float`", "a number").replace("`int`", "a whole number")
    return as_name(fault if fault[:2].isupper() else fault[:1].lower() + fault[1:], longest)


def is_scene_text(text: str) -> bool:
    return text[:_HEAD_BYTES].lstrip("\ufeff \t\r\n").startswith("{") and bool(_MARK.search(text))


def is_scene_file(path: Path) -> bool:
    """Judge by the content. The suffix counts only for a file too damaged to be anything else."""
    try:
        if not path.is_file():  # looking into a pipe would use it up
            return False
        with path.open("rb") as file:
            data = file.read(_HEAD_BYTES)
            encoding = json.detect_encoding(data)
            start = data.decode(encoding, errors="ignore").lstrip(" \t\r\n\0")[:1]
            if path.suffix.lower() == SUFFIX and start in ("", "{"):
                return True
            return start == "{" and is_scene_text((data + file.read(_MAX_BYTES)).decode(encoding, errors="ignore"))
    except OSError:
        return False


def load_scene(path: Path, cancel: Event | None = None) -> Saved:
    """Read a scene file. Raise only `SceneFileError` and `Cancelled`."""
    name = f"“{as_name(path.name)}”"
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise SceneFileError(f"Cannot open {name}: {error.strerror or error}.") from None
    return decode(data, name, cancel)


def save_scene(path: Path, saved: Saved) -> None:
    """Write a scene file, or raise `OSError` and leave any old file whole."""
    write_atomically(path, encode(saved))
