"""Reach counts the points near the origin. It is a whole view, and the example in the developers' page."""

from graphviz_svm.runtime.declaration import PaneEntry, View
from graphviz_svm.runtime.quantities import Quantity
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.settings import Number

LOCK = Control("radius", "The radius", "The radius is")
RADIUS = Number("reach.radius", 1.0, "radius", label="Radius", limits=(0.0, 10.0), control=LOCK)
INSIDE = Quantity("inside", "Points inside", lambda frame: frame.inside, "count")

VIEW = View(
    name="reach",
    package=__name__,
    title="Reach",
    question="How many points are near the origin?",
    hint="Drag the radius.",
    manual=("explore",),
    panes=(PaneEntry("reach-chart", "Points near the origin", "chart:reach", (0, 0, 1, 1)),),
    settings=(RADIUS,),
    quantities=(INSIDE,),
)
