"""The `.svmscene` file: a scene and the way it was being looked at, as versioned JSON."""

from graphviz_svm.scene.file.saved import Saved, SceneFileError, ViewState
from graphviz_svm.scene.file.storage import SUFFIX, decode, encode, is_scene_file, is_scene_text, load_scene, save_scene

__all__ = [
    "SUFFIX",
    "Saved",
    "SceneFileError",
    "ViewState",
    "decode",
    "encode",
    "is_scene_file",
    "is_scene_text",
    "load_scene",
    "save_scene",
]
