"""A guess at the active sets, for problems with hundreds of points on the margin.

The active-set method holds one more point per step, which is slow for a narrow kernel. The augmented Lagrangian
method rounds each hinge off instead, to α = clip(α₀ + σr, 0, C), and Newton's method on that moves all the points
at once. Only the sets are taken from it, so a poor guess costs time, never accuracy.
"""

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.active_set import ActiveSet, Sets
from graphviz_svm.model.svm.kernel_space import KernelSpace

_FIRST_ZONE = 400  # points on a rounded corner at the start
_ROUNDS = 9
_NEWTON_STEPS = 30


def guess_sets(run: ActiveSet, space: KernelSpace) -> Sets | None:
    """Continue from where `run` stands. None if more points are on the margin than the space can hold."""
    y, C, h, r, pull = run.y, run.C, run.h, run.r, run.pull
    width = np.sort(np.abs(r))[min(len(r) - 1, _FIRST_ZONE + len(run.margin))]
    sigma = min(C / np.clip(width, 1e-3, 1), 1e4 / space.largest)
    centre = np.where(run.sets.bound, C, 0.0)
    centre[run.margin] = np.clip(y[run.margin] * h[run.margin], 0, C)
    previous = None
    for _ in range(_ROUNDS):
        for _ in range(_NEWTON_STEPS):
            check(run.cancel)
            alpha = centre + sigma * r
            inside = (alpha > 0) & (alpha < C)
            if not inside.any():
                inside[np.abs(alpha - C / 2).argmin()] = True
            zone, signs = np.flatnonzero(inside), y * ((alpha >= C) & ~inside)
            if len(zone) > space.capacity:
                return None
            pull = space.sum(signs, pull, run.cancel)
            targets = y[zone] * (run.targets[zone] + centre[zone] / sigma)
            balance = -C * signs.sum() if run.free else None
            face = space.face(zone, C * pull.h, targets, balance, run.cancel, ridge=1 / sigma)
            direction, change = face.h - h, run.targets - y * (space.values(face.h) + face.b) - r
            slope = h[: len(y)] @ space.values(direction)
            t = _step_length(slope, space.square(direction), alpha, sigma, change, C)
            h, r = h + t * direction, r + t * change
            if np.array_equal(*(np.digitize(values, (0, C)) for values in (alpha, centre + sigma * r))):
                break
        centre = np.clip(centre + sigma * r, 0, C)
        inside = (centre > 0) & (centre < C)
        if previous is not None and np.count_nonzero(inside != previous) <= 2:
            break
        previous, sigma = inside, sigma * 10
    # Of several points at one place, only one can be held.
    zone = np.flatnonzero(inside)
    return Sets(zone[np.unique(space.points[zone], axis=0, return_index=True)[1]], centre > C / 2)


def _step_length(slope: float, curvature: float, alpha: Floats, sigma: float, change: Floats, C: float) -> float:
    """The minimiser in (0, 1] of the smoothed objective along a direction, by bisection on its derivative."""

    def derivative(t: float) -> float:
        return slope + t * curvature + np.clip(alpha + t * sigma * change, 0, C) @ change

    low, high = 0.0, 1.0
    for _ in range(40):
        t = (low + high) / 2
        low, high = (t, high) if derivative(t) < 0 else (low, t)
        if high - low < high / 64:
            break
    return high
