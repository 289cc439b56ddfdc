import numpy as np
from graphviz_svm.widgets.canvas.chart import ChartPane
from graphviz_svm.widgets.canvas.draggable import Draggable

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from tests.views.reach import INSIDE, RADIUS


class ReachChart(ChartPane):
    def describe(self):
        self.show_range(RADIUS.limits, (0, 1))
        self.caption.say(f"{INSIDE.label}: {INSIDE.text(INSIDE.value(self.frame))}")

    def draw(self, easel):
        self.draw_curve(easel, RADIUS.of(self.scene), np.array([0, 1]), Stroke(roles.YOURS, 2))

    def draggables(self):
        return [Draggable.of(RADIUS, self.scene, "the radius")]
