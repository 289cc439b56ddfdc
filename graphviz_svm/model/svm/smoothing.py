"""Problems with hundreds of points on the margin.

The active-set method holds one more point per step, which is slow for a narrow kernel. It also needs the held points
to be independent, which points on a perfect circle are not, to rounding. The augmented Lagrangian method rounds each
hinge off instead, to α = clip(α₀ + σr, 0, C), and Newton's method on that moves all the points at once. A large
sample is worked through in batches, the other multipliers frozen. The answer still has to pass the certificate.
"""

from threading import Event

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.svm.active_set import ActiveSet, Sets
from graphviz_svm.model.svm.kernel_space import KernelSpace

_BATCH = 1000  # points that join those on the margin in one batch
_SEED = 0x5EED_5B3  # not a small one, which the data itself may have been drawn with
_ROUNDS = 18
_SHARPEST = 1e8  # σ: beyond this, σr is mostly rounding
_SHARPENING = 4
_NEWTON_STEPS = 12
_RESIDUAL = 1e-12  # of the points on the margin, at which to stop


def smoothed(run: ActiveSet, space: KernelSpace) -> tuple[Floats, float] | None:
    """α and the free offset of `run`'s problem. None if more points are on the margin than the space can hold."""
    y, C = run.y, run.C
    alpha = np.zeros(len(y))
    r, b = np.ones(len(y)), 0.0
    values, rng = np.zeros(len(y)), np.random.default_rng(_SEED)
    for _ in range(30 + 4 * len(y) // _BATCH):
        between = (alpha > 0) & (alpha < C)
        held = int(np.count_nonzero(between))
        if held > space.capacity:
            return None
        violation = np.where(between, 0, np.where(alpha > 0, -r, r))
        tolerance = _RESIDUAL + 4 * np.abs(r[between]).max(initial=0)
        if violation.max() <= tolerance:
            break
        # Chance spreads the batch over the data; the worst violators alone would crowd in one place.
        urgency = np.where(violation > tolerance, violation * rng.random(len(y)) ** 2, violation)
        batch = np.argsort(np.where(between, -np.inf, -urgency))[: held + _BATCH]
        part = space.restricted(batch)
        own = part.values(part.sum(alpha[batch] * y[batch], None, run.cancel).h)
        targets = run.targets[batch] - y[batch] * (values[batch] - own)
        balance = float(alpha[batch] @ y[batch] - alpha @ y) if run.free else None
        alpha[batch], b = _smooth(part, y[batch], targets, C, alpha[batch], balance, run.cancel)
        if len(batch) == len(y):
            break
        values = space.values(space.sum(alpha * y, None, run.cancel).h)
        r = run.targets - y * (values + b)
    return alpha, b


def vertex_sets(sets: Sets, space: KernelSpace) -> Sets:
    """Of several points at one place, only one can be held."""
    return sets._replace(margin=sets.margin[np.unique(space.points[sets.margin], axis=0, return_index=True)[1]])


def _smooth(
    space: KernelSpace,
    y: Floats,
    targets: Floats,
    C: float,
    centre: Floats,
    balance: float | None,
    cancel: Event | None,
) -> tuple[Floats, float]:
    """α and b for r = targets - y(h + b) and Σαy = balance, starting from α = centre."""
    sigma = 1 / space.largest
    alpha, h, b, r = np.full(len(y), C / 2), np.zeros(2 * len(y)), 0.0, targets
    pull = previous = None
    for _ in range(_ROUNDS):
        for step in range(_NEWTON_STEPS):
            check(cancel)
            zone = np.flatnonzero((alpha > 0) & (alpha < C))
            if len(zone) == 0:
                zone = np.abs(alpha - C / 2).argmin(keepdims=True)
            signs = y * (alpha >= C)
            signs[zone] = 0
            pull = space.sum(signs, pull, cancel)
            levels = y[zone] * (targets[zone] + centre[zone] / sigma)
            rest = None if balance is None else balance - C * signs.sum()
            face = space.face(zone, C * pull.h, levels, rest, cancel, ridge=1 / sigma)
            direction, change = face.h - h, targets - y * (space.values(face.h) + face.b) - r
            # A round's first step keeps the last round's sets, which say more than its own starting point does.
            t = 1.0
            if step:
                slope = h[: len(y)] @ space.values(direction) + (balance or 0) * (face.b - b)
                t = _step_length(slope, space.square(direction), alpha, sigma, change, C)
            h, b, r = h + t * direction, b + t * (face.b - b), r + t * change
            before, alpha = np.digitize(alpha, (0, C)), centre + sigma * r
            if np.array_equal(before, sides := np.digitize(alpha, (0, C))) and t == 1:
                alpha[zone] = y[zone] * face.beta  # the same, but σ has not magnified the rounding of r
                break
        centre = np.clip(alpha, 0, C)
        settled = previous is not None and np.array_equal(sides, previous)
        if settled and np.abs(r[sides == 1]).max(initial=0) <= _RESIDUAL:
            break
        previous, sigma = sides, min(sigma * _SHARPENING ** (1 + settled), _SHARPEST / space.largest)
    return centre, b


def _step_length(slope: float, curvature: float, alpha: Floats, sigma: float, change: Floats, C: float) -> float:
    """The minimiser in (0, 1] of the smoothed objective along a direction, by bisection on its derivative."""

    def derivative(t: float) -> float:
        return slope + t * curvature + float(np.clip(alpha + t * sigma * change, 0, C) @ change)

    low, high = 0.0, 1.0
    for _ in range(40):
        t = (low + high) / 2
        low, high = (t, high) if derivative(t) < 0 else (low, t)
        if high - low < high / 64:
            break
    return high
