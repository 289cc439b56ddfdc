from dataclasses import dataclass

import numpy as np

from graphviz_svm.runtime.frame import BaseFrame
from tests.views.reach import RADIUS


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    inside: int | None = None


def compute(request, context):
    scene = request.scene
    distances = np.linalg.norm(scene.sample[0] - scene.origin_place, axis=1)
    yield Frame(request, int((distances <= RADIUS.of(scene)).sum()))
