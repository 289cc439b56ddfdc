"""Where each view's class is. A view's code is loaded when its tab is first opened."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphviz_svm.widgets.canvas.view import PaneView
    from graphviz_svm.widgets.workspace import Workspace

VIEWS = {
    "explore": ("Explore", "graphviz_svm.views.explore.view:ExploreView"),
    "feature": ("Feature space", "graphviz_svm.views.feature.view:FeatureView"),
    "draw": ("Draw a boundary", "graphviz_svm.views.draw.view:DrawView"),
    "margin": ("Margin and error", "graphviz_svm.views.margin.view:MarginView"),
    "map": ("Choose the map", "graphviz_svm.views.map.view:MapView"),
    "solutions": ("Solutions", "graphviz_svm.views.solutions.view:SolutionsView"),
    "rules": ("Offset rules", "graphviz_svm.views.rules.view:RulesView"),
    "stability": ("Stability", "graphviz_svm.views.stability.view:StabilityView"),
    "lemmas": ("Lemmas", "graphviz_svm.views.lemmas.view:LemmasView"),
    "bounds": ("Bounds", "graphviz_svm.views.bounds.view:BoundsView"),
    "experiment": ("Experiment", "graphviz_svm.views.experiment.view:ExperimentView"),
}
"""By name, in the order of the tabs: the title and the class."""


def make_view(name: str, workspace: "Workspace") -> "PaneView[Any, Any]":
    return resolve_name(VIEWS[name][1])(workspace)
