"""What a compiled file needs, read from the file itself. This works on any system for the files of every system."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

Version = tuple[int, ...]
_MACH_O = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
MACH_PROCESSORS = {0x01000007: "x86_64", 0x0100000C: "arm64"}


@dataclass(frozen=True)
class Binary:
    path: Path
    processors: tuple[str, ...]
    needs: tuple[str, ...]
    """The libraries that the loader must find, as the file names them."""
    search: tuple[str, ...] = ()
    """The folders that the file tells the loader to look in."""
    floors: dict[str, Version] = field(default_factory=dict)
    """The oldest release that will do of each of macOS, GLIBC, GLIBCXX and so on."""


def key(library: str) -> str:
    return PurePosixPath(library).name.lower()


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def binaries_in(folder: Path) -> Iterator[Binary]:
    for path in files_in(folder):
        if path.suffix in (".py", ".pyc"):
            continue
        with path.open("rb") as file:
            start = file.read(4)
        if start == b"\x7fELF":
            yield _elf(path)
        elif start in _MACH_O:
            yield _mach_o(path)
        elif start.startswith(b"MZ") and path.suffix.lower() in (".exe", ".dll", ".pyd"):
            yield _pe(path)


def floors(binaries: list[Binary]) -> dict[str, Version]:
    names = sorted({name for binary in binaries for name in binary.floors})
    return {name: max(binary.floors.get(name, ()) for binary in binaries) for name in names}


def _elf(path: Path) -> Binary:
    from elftools.elf.elffile import ELFFile

    needs, search, newest = list[str](), list[str](), dict[str, Version]()
    with path.open("rb") as file:
        elf = ELFFile(file)
        for section in elf.iter_sections("SHT_DYNAMIC"):
            for tag in section.iter_tags():
                if tag.entry.d_tag == "DT_NEEDED":
                    needs.append(tag.needed)
                elif tag.entry.d_tag in ("DT_RPATH", "DT_RUNPATH"):
                    search += (getattr(tag, "rpath", None) or getattr(tag, "runpath", "")).split(":")
        for section in elf.iter_sections("SHT_GNU_verneed"):
            for _, wanted in section.iter_versions():
                for name, _, number in (each.name.partition("_") for each in wanted):
                    if name in ("GLIBC", "GLIBCXX") and number[:1].isdigit():
                        newest[name] = max(newest.get(name, ()), tuple(map(int, number.split("."))))
        processor = elf["e_machine"].removeprefix("EM_").lower()
    return Binary(path, (processor,), tuple(needs), tuple(search), newest)


def _pe(path: Path) -> Binary:
    import pefile

    with pefile.PE(path, fast_load=True) as pe:
        pe.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]], import_dllnames_only=True)
        needs = tuple(entry.dll.decode() for entry in getattr(pe, "DIRECTORY_ENTRY_IMPORT", ()))
        machine = pefile.MACHINE_TYPE[pe.FILE_HEADER.Machine].removeprefix("IMAGE_FILE_MACHINE_")
    return Binary(path, (machine.lower().replace("amd64", "x86_64"),), needs)


def _mach_o(path: Path) -> Binary:
    from macholib import mach_o
    from macholib.MachO import MachO

    headers = MachO(str(path), allow_unknown_load_commands=True).headers
    needs, search, oldest = [], [], 0
    for header in headers:
        needs += [name for _, _, name in header.walkRelocatables()]
        for load, command, data in header.commands:
            if load.cmd == mach_o.LC_RPATH:
                search.append(data.rstrip(b"\0").decode())
            elif load.cmd == mach_o.LC_BUILD_VERSION:
                oldest = max(oldest, int(command.minos))
            elif load.cmd == mach_o.LC_VERSION_MIN_MACOSX:
                oldest = max(oldest, int(command.version))
    processors = tuple(MACH_PROCESSORS.get(int(header.header.cputype), "other") for header in headers)
    floor: dict[str, Version] = {"macOS": (oldest >> 16, oldest >> 8 & 0xFF)}
    return Binary(path, processors, tuple(dict.fromkeys(needs)), tuple(dict.fromkeys(search)), floor)
