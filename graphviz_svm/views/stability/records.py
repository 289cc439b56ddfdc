"""Records are the student's best attempts to beat β. They are no part of the scene, so are neither undone nor saved."""

from typing import get_args

from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.views.stability.settings import WEIGHT


class Records:
    """Each norm and convention has a record, since each has its own bound. Only the fixed-b SVM counts."""

    def __init__(self) -> None:
        self._best: dict[tuple[str, Norm], float] = {}

    def note(self, frame: Frame) -> None:
        for norm in get_args(Norm):
            if (ratio := frame.ratio(norm)) is not None:
                key = WEIGHT.of(frame.scene), norm
                self._best[key] = max(ratio, self._best.get(key, 0.0))

    def best(self, weight: str, norm: Norm) -> float | None:
        return self._best.get((weight, norm))

    def clear(self) -> None:
        self._best.clear()
