"""The views' settings are stored in sections of a scene file, which follow from the settings' declarations."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from msgspec import defstruct

from graphviz_svm.files.scenes import schema
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.saved import SceneFileError
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.settings import Setting
from graphviz_svm.views import all_settings

Sections = dict[str, dict[str, Setting[Any]]]


def _sections(settings: Iterable[Setting[Any]]) -> Sections:
    sections: Sections = {}
    for setting in settings:
        section, _, name = setting.key.partition(".")
        sections.setdefault(section, {})[name] = setting
    return sections


@lru_cache(maxsize=2)
def _file_type(settings: tuple[Setting[Any], ...]) -> Any:
    fields: list[Any] = []
    for section, members in _sections(settings).items():
        keys = [(name, setting.kind, setting.default) for name, setting in members.items()]
        fields.append((section, defstruct(section, keys, forbid_unknown_fields=True) | None, None))
    return defstruct("File", fields, bases=(schema.File,), kw_only=True)


def file_type() -> type[schema.File]:
    """Return the type of a whole file: `schema.File`, with a key for each section."""
    return _file_type(all_settings())


def to_sections(scene: Scene) -> dict[str, dict[str, Any]]:
    """A section is written only if the scene has changed something in it, and then with all its keys."""
    return {
        section: {name: each.stored(scene) for name, each in members.items()}
        for section, members in _sections(all_settings()).items()
        if not scene.settings.keys().isdisjoint(members.values())
    }


def with_sections(scene: Scene, file: schema.File) -> Scene:
    """Return the scene with the file's settings, or raise `SceneFileError` with a clause that names the faulty key."""
    values = {}
    for setting in all_settings():
        section, _, name = setting.key.partition(".")
        try:
            value = setting.checked(getattr(getattr(file, section), name, setting.default))
        except EditError as error:
            raise SceneFileError(f"`{setting.key}` has a wrong value. {error}") from None
        if value != setting.default:
            values[setting] = value
    scene = replace(scene, settings=values)
    for setting in all_settings():
        if conflict := setting.conflict(scene):
            raise SceneFileError(conflict)
    return scene
