from graphviz_svm.marks import roles
from graphviz_svm.marks.axes import Axes
from graphviz_svm.marks.draggable import Draggable
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import upright
from tests.views.reach import INSIDE, RADIUS


def reach(frame, context):
    marks = [upright(RADIUS.of(frame.scene), roles.YOUR_LINE), Draggable.of(RADIUS, frame.scene, "the radius")]
    caption = Caption(f"{INSIDE.label}: {INSIDE.text(INSIDE.value(frame))}")
    return Picture(Axes.over(RADIUS.limits, (0, 1)), marks, caption=caption)
