"""The application bundle, in a zip."""

import plistlib
import shutil
from pathlib import Path

from installers import archives, icons, launcher, libraries, runtime, signing
from installers.binaries import Binary, dotted
from installers.project import APP_ID, DOCUMENTS, NAME, VERSION, numeric_version
from installers.targets import MACOS, Target


def build(target: Target, work: Path) -> list[Binary]:
    bundle = work / f"{NAME}.app"
    contents, prefix = bundle / "Contents", bundle / "Contents" / "Resources" / "runtime"
    shutil.copy(runtime.install(prefix, target), prefix.parent)
    shutil.copy(icons.rendered() / "app.icns", prefix.parent)
    python = prefix / target.python
    launcher.build(contents / "MacOS" / NAME, target, python.name)
    # A process belongs to the bundle, and gets its name, icon and files, only if its program is in MacOS.
    # From there, Python looks for its library in ../lib.
    python.rename(contents / "MacOS" / python.name)
    python.parent.rmdir()
    (contents / "lib").symlink_to("Resources/runtime/lib")
    for framework in prefix.rglob("*.framework"):
        _restore_links(framework)
    (contents / "Info.plist").write_bytes(plistlib.dumps(information()))
    (contents / "PkgInfo").write_text("APPL????", "ascii")
    binaries = libraries.check(bundle, target)
    signing.sign_for_macos(bundle, binaries)
    archives.write_zip(bundle, work / target.files[0])
    return binaries


def _restore_links(framework: Path) -> None:
    """A wheel cannot hold links, and codesign does not know a framework without them."""
    shutil.rmtree(framework / "Resources", ignore_errors=True)
    (framework / "Versions" / "Current").symlink_to("A")
    for name in (framework.stem, "Resources"):
        (framework / name).symlink_to(f"Versions/Current/{name}")


def information() -> dict[str, object]:
    types = {f"{APP_ID}.{ending}": (ending, title) for ending, title in DOCUMENTS.items()}
    ours = [
        {"CFBundleTypeName": title, "CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner", "LSItemContentTypes": [uti]}
        for uti, (_, title) in types.items()
    ]
    tables = {
        "CFBundleTypeName": "Table of points",
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
        "LSItemContentTypes": ["public.delimited-values-text", "org.openxmlformats.spreadsheetml.sheet"],
    }
    return {
        "CFBundleName": NAME,
        "CFBundleDisplayName": NAME,
        "CFBundleExecutable": NAME,
        "CFBundleIdentifier": APP_ID,
        "CFBundleIconFile": "app.icns",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": dotted(numeric_version()),
        "CFBundleDocumentTypes": [*ours, tables],
        "LSApplicationCategoryType": "public.app-category.education",
        "LSMinimumSystemVersion": dotted(MACOS),
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": uti,
                "UTTypeDescription": title,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeIconFile": "app.icns",
                "UTTypeTagSpecification": {"public.filename-extension": [ending]},
            }
            for uti, (ending, title) in types.items()
        ],
    }
