"""The records are the student's best attempts to beat β. They are no part of the scene, so are not undone or saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self, get_args

from graphviz_svm.marks.state import State
from graphviz_svm.views.stability.job import Frame, Norm
from graphviz_svm.views.stability.settings import WEIGHT


@dataclass(frozen=True)
class Records(State):
    best: Mapping[tuple[str, Norm], float] = field(default_factory=dict)
    """The fixed-b SVM's largest move as a share of its bound, by weight and by norm, since each has its own bound."""

    def after(self, frame: Frame) -> Self:
        best = dict(self.best)
        for norm in get_args(Norm):
            if (ratio := frame.ratio(norm)) is not None:
                key = WEIGHT.of(frame.scene), norm
                best[key] = max(ratio, best.get(key, 0.0))
        return replace(self, best=best)
