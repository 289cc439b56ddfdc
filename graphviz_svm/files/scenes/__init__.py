"""A `.svmscene` file holds a scene and the way it was being looked at, as versioned JSON."""

from graphviz_svm.files.scenes.storage import (
    SUFFIX,
    decode,
    encode,
    is_scene_file,
    is_scene_text,
    load_scene,
    save_scene,
)
from graphviz_svm.scene.saved import Display, Saved, SceneFileError

__all__ = [
    "SUFFIX",
    "Display",
    "Saved",
    "SceneFileError",
    "decode",
    "encode",
    "is_scene_file",
    "is_scene_text",
    "load_scene",
    "save_scene",
]
