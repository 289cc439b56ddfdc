"""An interior-point method finds a start for the active-set method, where there are many explicit features.

The active-set method takes thousands of steps through the monomials of a high degree, because they are nearly
dependent. Mehrotra's method takes a few dozen, and in an orthonormal basis it loses few digits. Divided by C, the
problem is

    minimise  ½‖Pv‖² + Σ sξ      with  Av + ξ - z = targets,  ξ ≥ 0,  z ≥ 0.

The multiplier of z is a = α/C, and that of ξ is s - a. Nothing here is certified: a poor answer only costs time.

S. Mehrotra, "On the implementation of a primal-dual interior point method", SIAM Journal on Optimization 2 (1992).
"""

import math
from functools import partial

import numpy as np

from graphviz_svm.model.arrays import Floats, Indices, Mask
from graphviz_svm.model.cancel import check, report
from graphviz_svm.model.svm.active_set import ActiveSet, Sets
from graphviz_svm.model.svm.feature_space import FeatureSpace
from graphviz_svm.model.svm.kernel_sums import blocks

_STEPS = 150  # a sound run takes a few dozen
_GAP = 1e-9  # relative, at which to stop
_WORST_CONDITION = 1e8  # of Newton's system, before the basis is changed to make it the identity
_TO_BOUNDARY = 0.995  # the share of the way to it that a step may go
_TIGHT = 1e-3  # a larger slack is not 0, however fast it shrinks
_DEPENDENT = 1e-9  # the share of a point's features that is outside the span of the others'
_HARDEST = 1e-18  # of the space's own C for a hard margin, which is further than this method can go


def start_inside(run: ActiveSet, space: FeatureSpace) -> bool:
    """Put the run near its solution, and return whether that worked."""
    C = min(run.C, _HARDEST * space.hard_C) if run.hard else run.C
    try:
        A, basis = _orthonormal(run, space.features, C)
        weights, held, bound = _minimise(run, A, basis, C)
    except np.linalg.LinAlgError:
        return False
    finally:
        report(run.cancel, None)
    if not np.isfinite(weights).all():
        return False
    run.start_near(*_split(weights, run.free), Sets(_independent(A, held), bound))
    return True


def _split(weights: Floats, free: bool) -> tuple[Floats, float]:
    """Return h and the free offset, which comes last if there is one."""
    return (weights[:-1], weights[-1]) if free else (weights, 0.0)


def _orthonormal(run: ActiveSet, features: Floats, C: float) -> tuple[Floats, Floats]:
    """Return Aᵀ in a basis where AᵀA + PᵀP = I, and the matrix that takes v to h, followed by a free offset."""
    rank, count = features.shape
    size = rank + run.free
    triangle = np.eye(rank, size) / math.sqrt(C)
    A = np.ones((size, count))
    A[:rank] = features
    for points in blocks(count, size, run.cancel):
        triangle = np.asarray(np.linalg.qr(np.concatenate([A[:, points].T, triangle]), mode="r"))
    basis = np.asarray(np.linalg.inv(triangle), dtype=float)
    for points in blocks(count, size, run.cancel):
        A[:, points] = basis.T @ A[:, points] * run.y[points]
    return A, basis


def _minimise(run: ActiveSet, A: Floats, basis: Floats, C: float) -> tuple[Floats, Indices, Mask]:
    """Return h and a free offset, the points that seem to be on the margin, and those whose α is over half its cap."""
    count, caps = len(run.y), np.abs(run.pulls)
    # The rows are z and ξ, and then their multipliers.
    v, state = np.zeros(len(A)), np.concatenate([np.full((2, count), 2.0), [caps / 2, caps / 2]])
    shrinking = np.ones_like(state)
    for _ in range(_STEPS):
        check(run.cancel)
        slacks, multipliers = state[:2], state[2:]
        P = basis[: len(A) - run.free] / math.sqrt(C)
        gap, objective = np.vdot(slacks, multipliers), (P @ v) @ (P @ v) / 2 + caps @ state[1]
        if not gap > _GAP * objective > 0:
            break
        report(run.cancel, min(1.0, max(0.0, math.log(gap / objective) / math.log(_GAP))))
        run.offer(partial(_split, basis @ v, run.free), False)
        ratios = slacks / multipliers
        weights = 1 / (ratios[0] + ratios[1])
        system = P.T @ P
        for points in blocks(count, len(A), run.cancel):
            scaled = A[:, points] * np.sqrt(weights[points])
            system += scaled @ scaled.T
        primal = run.targets - v @ A - state[1] + state[0]
        try:
            lower = np.linalg.cholesky(system)
        except np.linalg.LinAlgError:
            break
        inverse = np.linalg.inv(lower)
        dual = A @ state[2] - (P @ v) @ P
        # The predictor aims at products of 0. The corrector makes up for its curvature, and keeps off the boundary.
        aims, move = -slacks, np.empty_like(state)
        for is_predictor in (True, False):
            missing = (primal + aims[0] - aims[1]) * weights
            change = (inverse @ (dual + A @ missing)) @ inverse
            move[2] = missing - weights * (change @ A)
            move[3] = -move[2]
            move[:2] = aims - ratios * move[2:]
            relative = move / state
            t = _TO_BOUNDARY / max(_TO_BOUNDARY, -relative.min())
            if is_predictor:
                ahead = state + t * move
                centre = (np.vdot(ahead[:2], ahead[2:]) / gap) ** 2 * gap / (2 * count)
                aims = (centre - t * move[:2] * move[2:]) / multipliers - slacks
        if not np.isfinite(change).all():
            break
        v, state, shrinking = v + t * change, state + t * move, relative
        if np.vdot(inverse, inverse) * system.trace() > _WORST_CONDITION:
            v, basis = v @ lower, basis @ inverse.T
            for points in blocks(count, len(A), run.cancel):
                A[:, points] = inverse @ A[:, points]
    # Of a slack and its multiplier, the one that shrinks faster is on its way to 0, whatever their units.
    tight = (shrinking[:2] < shrinking[2:]) & (state[:2] < _TIGHT)
    return basis @ v, (tight[0] & tight[1]).nonzero()[0], state[2] > state[3]


def _independent(A: Floats, held: Indices) -> Indices:
    """Return as many of these points as have independent features, by Gram-Schmidt with pivoting."""
    columns, chosen = A.take(held, 1), []
    columns /= np.sqrt((columns * columns).sum(axis=0)) + 1e-300
    for _ in range(min(columns.shape)):
        squares = np.einsum("ij,ij->j", columns, columns)
        if not squares[best := int(squares.argmax())] > _DEPENDENT**2:
            break
        chosen.append(best)
        columns -= columns[:, best, None] * (columns[:, best] @ columns / squares[best])
    return held[chosen]
