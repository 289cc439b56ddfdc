"""The parts of Apple's file format that a Mac would check, for a build that has no Mac to ask."""

import hashlib
import os
import struct
from collections.abc import Iterator
from pathlib import Path

from installers.binaries import MACH_PROCESSORS, Binary

_UNIVERSAL = b"\xca\xfe\xba\xbe"
_CODE_SIGNATURE, _CODE_DIRECTORY = 0x1D, 0xFADE0C02
_HASHES = {1: "sha1", 2: "sha256", 3: "sha256", 4: "sha384"}


def thin(data: bytes, processor: str) -> bytes:
    """The part of a universal file that is for one processor. Each part has its own signature, which stays good."""
    if not data.startswith(_UNIVERSAL):
        return data
    for index in range(struct.unpack_from(">I", data, 4)[0]):
        kind, _, start, size = struct.unpack_from(">4I", data, 8 + 20 * index)
        if MACH_PROCESSORS.get(kind) == processor:
            return data[start : start + size]
    return data


def signature_holds(data: bytes) -> bool | None:
    """Whether every page of a thin file has the hash that was signed; None if it is not signed."""
    directories = list(_code_directories(data))
    for directory in directories:
        hashes, _, _, pages, limit, size, kind, _, shift = struct.unpack_from(">5I4B", directory, 16)
        for page in range(pages):
            found = hashlib.new(_HASHES[kind], data[page << shift : min((page + 1) << shift, limit)]).digest()
            if found[:size] != directory[hashes + page * size : hashes + (page + 1) * size]:
                return False
    return True if directories else None


def _code_directories(data: bytes) -> Iterator[bytes]:
    position = 32
    for _ in range(struct.unpack_from("<I", data, 16)[0]):
        command, length, start = struct.unpack_from("<3I", data, position)
        position += length
        if command == _CODE_SIGNATURE:
            for index in range(struct.unpack_from(">I", data, start + 8)[0]):
                blob = start + struct.unpack_from(">I", data, start + 16 + 8 * index)[0]
                magic, size = struct.unpack_from(">2I", data, blob)
                if magic == _CODE_DIRECTORY:
                    yield data[blob : blob + size]


def unresolved(binary: Binary, bundle: Path) -> list[str]:
    """The libraries that the loader would find neither in macOS nor in the bundle, from the file's own search path."""
    missing = []
    for library in binary.needs:
        if library.startswith(("/usr/lib/", "/System/Library/")):
            continue
        tries = [library.replace("@rpath", folder) for folder in binary.search] if "@rpath" in library else [library]
        places = (Path(os.path.realpath(each.replace("@loader_path", str(binary.path.parent)))) for each in tries)
        if not any(place.is_file() and place.is_relative_to(bundle.resolve()) for place in places):
            missing.append(library)
    return missing
