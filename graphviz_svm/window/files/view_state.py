"""Between the widgets and the `ViewState` that a scene file holds."""

from graphviz_svm.files.scenes import ViewState
from graphviz_svm.views.explore.view import ExploreView
from graphviz_svm.widgets.tabs import Tabs


def _explore(tabs: Tabs) -> ExploreView:
    view = tabs.views[ExploreView.NAME]
    assert isinstance(view, ExploreView)
    return view


def read_view(tabs: Tabs) -> ViewState:
    return ViewState(
        camera=tabs.workspace.camera,
        morph=tabs.workspace.morph,
        snap=tabs.workspace.snap,
        offsets=_explore(tabs).objective_pane.offsets,
        enlarged=tabs.current.enlarged,
        tab=tabs.current.NAME,
    )


def show_view(tabs: Tabs, state: ViewState) -> None:
    if state.camera is not None:
        tabs.workspace.look_at(state.camera)
    tabs.workspace.set_snap(state.snap)
    tabs.workspace.set_morph(state.morph)
    _explore(tabs).objective_pane.set_offsets(state.offsets)
    view = tabs.show_view(state.tab)
    view.enlarge(state.enlarged)
