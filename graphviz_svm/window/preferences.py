"""Preferences are the user's choices that outlast a run and belong to no scene."""

from PySide6.QtCore import QSettings

from graphviz_svm.window.errors import data_folder


def preferences() -> QSettings:
    """What is set is written when this is dropped. A file that cannot be read or written gives the defaults."""
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)
