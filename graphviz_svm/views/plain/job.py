"""This job solves the ordinary SVM, and works out whichever layers and panes are shown."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.ordinary.hulls import Hulls
from graphviz_svm.model.ordinary.logistic import Logistic, fit_logistic, logistic_loss
from graphviz_svm.model.ordinary.pushes import pushes
from graphviz_svm.model.stability.losses import hinge, zero_one
from graphviz_svm.model.svm.field import slack_segments
from graphviz_svm.model.svm.multipliers import least_norm_alpha
from graphviz_svm.model.svm.preparation import sample_weights
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.ordinary import OrdinaryFrame, ordinary_svm
from graphviz_svm.runtime.request import Request
from graphviz_svm.runtime.svm_picture import svm_picture
from graphviz_svm.scene.ordinary import ordinary
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.plain.settings import LOGISTIC, PUSHES, SLACK

_MOST_PUSHES = 400  # more arrows would only be a smear


@dataclass(frozen=True, eq=False)
class Frame(OrdinaryFrame):
    alpha: Floats = field(default_factory=lambda: np.zeros(0))
    """Of the optimal α, this has the least norm, so that points which are alike push alike."""
    several_alphas: bool = False
    slack: Floats | None = None
    """These (k, 2, 2) segments run from each point that has slack to where it would have none."""
    pushes: Floats | None = None
    """Each point pushes the boundary by this (n, 2) vector, whose length is its α."""
    hulls: Hulls | None = None
    logistic: Logistic | None = None

    @cached_property
    def loss_spots(self) -> Floats | None:
        """Return each point's margin and its hinge, 0–1 and logistic loss, in the shape (3, n, 2)."""
        if (svm := self.solved) is None or self.logistic is None:
            return None
        losses = (svm.margins, hinge), (svm.margins, zero_one), (self.logistic.margins, logistic_loss)
        return np.array([np.c_[margins, loss(margins)] for margins, loss in losses])

    @property
    def sizes(self) -> dict[int, int]:
        positives = int(np.count_nonzero(self.scene.sample[1] > 0))
        return {1: positives, -1: self.scene.count - positives}

    @property
    def rarer(self) -> int:
        return min(self.sizes, key=self.sizes.__getitem__)

    @property
    def missed(self) -> dict[int, int]:
        """Count the mistakes in each class."""
        labels = self.solved.problem.y[self.solved.mistakes] if self.solved else np.zeros(0)
        return {label: int(np.count_nonzero(labels == label)) for label in (1, -1)}


def compute(request: Request, context: JobContext) -> Iterator[Frame]:
    scene, views, cache = ordinary(request.scene), request.viewports, context.cache
    frame = Frame(request, ordinary_svm(scene, context))
    if (found := frame.svm) and "plain-hulls" in views:
        frame = replace(frame, hulls=cache.get("hulls", found, lambda: Hulls.of(found)))
    if (svm := frame.solved) is None:
        yield frame
        return
    alpha, several = cache.get("alpha", svm, lambda: least_norm_alpha(svm, context))
    picture = svm_picture(svm, replace(request, scene=scene), "plain-svm", cache, margins=True)
    frame = replace(frame, picture=picture, alpha=alpha, several_alphas=several)
    if picture and SLACK.of(scene):
        frame = replace(frame, slack=slack_segments(svm, scene.origin_place, picture.below, picture.above))
    drawable = (scene.dimension == 1 or not svm.flat) and np.count_nonzero(alpha) <= _MOST_PUSHES
    if picture and not picture.too_narrow and PUSHES.of(scene) and drawable:
        pixel = min(picture.view.pixel_size)
        frame = replace(frame, pushes=pushes(svm.decision_function, svm.problem.X, alpha * svm.problem.y, pixel))
    if LOGISTIC.of(scene) or "plain-losses" in views:
        frame = replace(frame, logistic=cache.get("logistic", (svm, scene.C), lambda: _logistic(scene, context)))
    yield frame


def _logistic(scene: Scene, cancel: Event | None) -> Logistic:
    """Logistic regression has no hard margin, so it keeps the C of the soft one."""
    X, y = scene.sample
    weights = sample_weights(y, scene.model.class_weight)
    return fit_logistic(X, y, scene.C * (np.ones(len(y)) if weights is None else weights), cancel)
