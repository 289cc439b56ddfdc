"""Between the widgets and the `ViewState` that a scene file holds."""

from graphviz_svm.scene.file import PANES, ViewState
from graphviz_svm.ui.explore.view import ExploreView


def read_view(explore: ExploreView) -> ViewState:
    enlarged = (name for name, pane in zip(PANES, explore.panes, strict=True) if pane.enlarge.isChecked())
    return ViewState(
        camera=explore.workspace.camera,
        morph=explore.sheet_pane.morph,
        snap=explore.workspace.snap,
        offsets=explore.objective_pane.offsets,
        enlarged=next(enlarged, None),
    )


def show_view(explore: ExploreView, view: ViewState) -> None:
    if view.camera is not None:
        explore.workspace.look_at(view.camera)
    explore.workspace.set_snap(view.snap)
    explore.sheet_pane.set_morph(view.morph)
    explore.objective_pane.set_offsets(view.offsets)
    # The enlarged pane comes last, because releasing another one's button shows all four.
    for name, pane in sorted(zip(PANES, explore.panes, strict=True), key=lambda pair: pair[0] == view.enlarged):
        pane.enlarge.setChecked(name == view.enlarged)
