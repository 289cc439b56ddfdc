"""This module converts between the window and the `Display` that a scene file holds."""

from dataclasses import replace

from graphviz_svm.scene.saved import Display
from graphviz_svm.widgets.tabs import Tabs


def read_view(tabs: Tabs) -> Display:
    """A file has the user's own switch for Details, which a lesson or a slide may be overriding."""
    return replace(tabs.workspace.display, enlarged=tabs.current.enlarged, details=tabs.details.isChecked())


def show_view(tabs: Tabs, display: Display) -> None:
    workspace = tabs.workspace
    workspace.show(
        camera=display.camera or workspace.camera,
        aspect=display.aspect,
        snap=display.snap,
        offsets=display.offsets,
        hidden=display.hidden,
        more=display.more or workspace.display.more,
    )
    tabs.details.setChecked(display.details or tabs.details.isChecked())
    tabs.show_view(display.tab).enlarge(display.enlarged)
    workspace.show(morph=display.morph)  # last, as a view may start at a stage of its own
