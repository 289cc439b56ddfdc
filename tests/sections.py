"""Several settings at once: in a scene, and as a section of a scene file."""

import json

from graphviz_svm.files.scenes import Saved, decode, encode
from graphviz_svm.views import all_settings


def having(scene, values):
    """Set each of these settings, in order."""
    for setting, value in values.items():
        scene = setting.set(scene, value)
    return scene


def section_of(scene, section):
    """What the scene holds for each setting of a section, by its name in a file."""
    return {each.key.split(".")[1]: each.stored(scene) for each in all_settings() if each.key.startswith(f"{section}.")}


def written(scene):
    return json.loads(encode(Saved(scene)))


def read(**sections):
    """The scene of a file that has these sections and no points."""
    return decode(json.dumps({"format": "graphviz-svm scene", "version": 1, "points": [], **sections}).encode()).scene
