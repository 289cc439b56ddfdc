"""An animation sweeps b across the range of the objective's chart."""

import numpy as np

from graphviz_svm.runtime.animations import Sweep
from graphviz_svm.views.explore.job import Frame

_INSET = 0.04  # of the range of b, so that its marker stays whole at both ends
_HARD_CEILING = 4  # times the least ½‖h‖². Beyond that it soars, and its axis would have to follow.


def sweep(frame: Frame) -> Sweep | str:
    """Return the sweep, or the reason why there is none."""
    svms, curve = frame.svms, frame.curve
    if svms is None or curve is None:
        return "There is no b to sweep, as this scene has no SVM. It needs points, and perhaps a soft margin."
    best, (low, high) = svms.standard.offset, curve.window
    low, high = low + _INSET * (high - low), high - _INSET * (high - low)
    if frame.scene.model.hard and svms.standard.objective:
        along, objective, _ = curve.outline()
        if not len(tame := along[objective <= _HARD_CEILING * svms.standard.objective]):
            return "There is no b to sweep: the objective's range is too far from the best b."
        low, high = np.clip([low, high], tame.min(), tame.max()).tolist()
    return Sweep(low, high, svms.fixed.offset if svms.fixed else best, best, curve.window)
