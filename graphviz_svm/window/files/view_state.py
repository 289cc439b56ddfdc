"""This module converts between the widgets and the `Display` that a scene file holds."""

from graphviz_svm.files.scenes import Display
from graphviz_svm.widgets.tabs import Tabs


def read_view(tabs: Tabs) -> Display:
    return Display(
        camera=tabs.workspace.camera,
        morph=tabs.workspace.morph,
        snap=tabs.workspace.snap,
        offsets=tabs.workspace.offsets,
        enlarged=tabs.current.enlarged,
        tab=tabs.current.name,
        more=tabs.more.isChecked(),
        details=tabs.details.isChecked(),
        hidden=tabs.workspace.hidden,
    )


def show_view(tabs: Tabs, state: Display) -> None:
    if state.camera is not None:
        tabs.workspace.look_at(state.camera)
    tabs.workspace.set_snap(state.snap)
    tabs.workspace.set_morph(state.morph)
    tabs.workspace.set_offsets(state.offsets)
    tabs.workspace.set_hidden(state.hidden)
    for switch, wanted in ((tabs.more, state.more), (tabs.details, state.details)):
        switch.setChecked(wanted or switch.isChecked())
    view = tabs.show_view(state.tab)
    view.enlarge(state.enlarged)
