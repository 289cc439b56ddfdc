"""Where each view's class is. A view's code is loaded when its tab is first opened."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphviz_svm.ui.canvas.view import PaneView
    from graphviz_svm.ui.workspace import Workspace

VIEWS = {
    "explore": ("Explore", "graphviz_svm.ui.explore.view:ExploreView"),
    "feature": ("Feature space", "graphviz_svm.ui.feature.view:FeatureView"),
    "draw": ("Draw a boundary", "graphviz_svm.ui.drawn.view:DrawView"),
    "margin": ("Margin and error", "graphviz_svm.ui.margin.view:MarginView"),
    "map": ("Choose the map", "graphviz_svm.ui.feature_map.view:MapView"),
    "solutions": ("Solutions", "graphviz_svm.ui.solutions.view:SolutionsView"),
    "rules": ("Offset rules", "graphviz_svm.ui.rules.view:RulesView"),
    "stability": ("Stability", "graphviz_svm.ui.stability.view:StabilityView"),
    "lemmas": ("Lemmas", "graphviz_svm.ui.lemmas.view:LemmasView"),
    "bounds": ("Bounds", "graphviz_svm.ui.bounds.view:BoundsView"),
    "experiment": ("Experiment", "graphviz_svm.ui.experiment.view:ExperimentView"),
}
"""By name, in the order of the tabs: the title and the class."""


def make_view(name: str, workspace: "Workspace") -> "PaneView[Any, Any]":
    return resolve_name(VIEWS[name][1])(workspace)
