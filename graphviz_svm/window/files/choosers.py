"""These dialogs choose a file to open or a place to save a scene. Neither blocks: the answer comes as a call."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from graphviz_svm.files.scenes import SUFFIX
from graphviz_svm.lessons.sniff import SUFFIX as LESSON_SUFFIX

_SCENES = f"Scenes (*{SUFFIX})"
_LESSONS = f"Lessons (*{LESSON_SUFFIX})"
_DATA = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods *.json *.arff *.tab *.mat *.npy *.npz *.libsvm *.svm"
_TITLES = {
    "any": "Open a scene, a lesson or a data file",
    "lesson": "Open a lesson",
    "homework": "Open the homework that this hand-in answers",
    "test": "Open points to test on or to classify",
    "labels": "Open a file of labels",
}

Wanted = Literal["any", "lesson", "homework", "test", "labels"]


def _chooser(parent: QWidget, title: str, folder: Path, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog


def choose_to_open(parent: QWidget, folder: Path, chosen: Callable[[Path], object], wanted: Wanted = "any") -> None:
    dialog = _chooser(parent, _TITLES[wanted], folder, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    # All files come first: the content tells the format, and many data sets have no suffix.
    dialog.setNameFilters(
        ["All files (*)", *([] if wanted in ("test", "labels") else [_SCENES, _LESSONS]), f"Data files ({_DATA})"]
    )
    if wanted in ("lesson", "homework"):
        dialog.selectNameFilter(_LESSONS)
    dialog.open()


def choose_folder(parent: QWidget, title: str, start: Path, chosen: Callable[[Path], object]) -> None:
    dialog = _chooser(parent, title, start, chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def choose_to_save(parent: QWidget, suggested: Path, chosen: Callable[[Path], object], kind: str = "scene") -> None:
    """Any `kind` of file but a scene has the suffix that is suggested."""
    suffix = SUFFIX if kind == "scene" else suggested.suffix
    dialog = _chooser(parent, f"Save the {kind}", suggested.parent, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_SCENES if kind == "scene" else f"*{suffix}")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggested.name)
    dialog.open()
