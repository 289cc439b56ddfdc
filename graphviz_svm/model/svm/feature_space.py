"""A feature space holds explicit features in double precision: the coordinates, or their monomials."""

import math
from functools import cached_property, lru_cache
from threading import Event

import numpy as np

from graphviz_svm.model.arrays import EPSILON, Floats, Indices
from graphviz_svm.model.svm.array_cache import ArrayCache
from graphviz_svm.model.svm.functions import PolynomialFunction
from graphviz_svm.model.svm.kernel_sums import blocks
from graphviz_svm.model.svm.kernels import Linear, Polynomial
from graphviz_svm.model.svm.monomials import Monomial, evaluate, feature_scales, monomials
from graphviz_svm.model.svm.rounding import MAX_VALUE_ERROR, SAFETY
from graphviz_svm.model.svm.space import Face, Space, Sum, middle, peak

# Far from the origin the monomials are nearly proportional. Past this loss of digits, doubles prove nothing by them.
_MAX_AMPLIFICATION = 1e5


class FeatureSpace(Space):
    """h is the weight vector of the (r, n) features."""

    perturbations = (1e-6, 1e-9)
    relative_tolerance = 1e-12

    def __init__(self, kernel: Linear | Polynomial, points: Floats, free: bool) -> None:
        self._kernel, self._points, self._free = kernel, points, free
        terms, roots = _weighted_terms(kernel, points.shape[1])
        with self.arithmetic():
            # A free offset absorbs any shift of the features, so they are measured from the middle of the data.
            self._centre = middle(points) if free else np.zeros(points.shape[1])
            shift = roots * evaluate(terms, self._centre[None])[:, 0] if free else np.zeros(len(terms))
            features = _table(terms, roots, shift, points)
            scales = np.maximum(features.max(axis=1), -features.min(axis=1))
            # Householder QR respects rows of very different sizes when the largest come first.
            order = (-scales).argsort(kind="stable")[: np.count_nonzero(scales)]
            self.hard_C = 1e30 / scales[order[-1]] ** 2 if len(order) else 1.0
        self._terms = tuple([terms[row] for row in order.tolist()])
        self._roots, self._shift, self._scales = roots[order], shift[order], scales[order]
        self._cache = ArrayCache()
        self._cache.put({0: features[order]})
        self.capacity = len(order)
        # The rounding of a monomial goes with its size before the shift; x - centre is rounded only afterwards.
        self._sizes = self._scales if isinstance(kernel, Linear) else self._scales + np.abs(self._shift)

    @property
    def features(self) -> Floats:
        if (features := self._cache.items.get(0)) is None:
            with self.arithmetic():
                features = _table(self._terms, self._roots, self._shift, self._points)
            self._cache.put({0: features})
        return features

    def sum(self, coefficients: Floats, similar: Sum | None, cancel: Event | None) -> Sum:
        return Sum(coefficients, self.features @ coefficients)

    def values(self, h: Floats) -> Floats:
        return h @ self.features

    def face(
        self, margin: Indices, bound_sum: Floats, targets: Floats, balance: float | None, cancel: Event | None
    ) -> Face:
        held = self.features.take(margin, 1)
        if balance is None:
            h, beta = _closest(held, bound_sum, targets)
            return Face(h, 0.0, beta)
        # Differences from the first margin point eliminate b.
        first = held[:, 0]
        h, beta = _closest(held[:, 1:] - held[:, :1], bound_sum + balance * first, targets[1:] - targets[0])
        return Face(h, targets[0] - first @ h, np.concatenate([[balance - beta.sum()], beta]))

    def rounding(self, h: Floats, size: float) -> tuple[float, float]:
        likely = EPSILON * (self._sizes @ np.abs(h) + size)
        return likely, SAFETY * likely

    def error_bounds(self, h: Floats, beta: Floats, pinned: Indices) -> tuple[float, float]:
        error = np.abs(h - self.features @ beta) + EPSILON * np.abs(beta).sum() * self._sizes
        moved = self._scales @ error
        if moved > 1e-9 and len(pinned):
            # An error in the sum moves h only in the directions that the pinned points leave open.
            held = self.features[:, pinned]
            held = held[:, 1:] - held[:, :1] if self._free else held
            open_ = np.linalg.qr(held, mode="complete").Q[:, held.shape[1] :]
            projection = open_ @ open_.T
            moved = self._scales @ np.abs(projection) @ error
            if moved > MAX_VALUE_ERROR / 10:
                # The points may hardly reach in those directions, as when one column is a sum of others.
                parts = (self.features[:, some] for some in blocks(len(self._points), self.capacity))
                moved = np.max([peak(error @ np.abs(projection @ part)) for part in parts])
        return error @ error, moved

    @cached_property
    def _resolves_monomials(self) -> bool:
        if self._kernel.degree == 1:
            return True
        spread = np.ptp(self._points, axis=0)
        ratios = np.abs(self._points).max(axis=0)[spread > 0] / spread[spread > 0]
        return bool(ratios.max(initial=1) ** self._kernel.degree <= _MAX_AMPLIFICATION)

    def cancels(self, beta: Floats) -> bool:
        used = (beta != 0).nonzero()[0]
        features, weights = self.features.take(used, 1), np.abs(beta[used])
        allowed = EPSILON * (16 * np.abs(features) @ weights + np.abs(self._shift) * weights.sum())
        return bool((np.abs(features @ beta[used]) <= allowed).all()) and self._resolves_monomials

    def function(self, h: Floats, constant: float, beta: Floats, anchor: int) -> PolynomialFunction:
        if isinstance(self._kernel, Linear):
            return PolynomialFunction(self._terms, h, float(constant), self._centre)
        return PolynomialFunction(self._terms, h * self._roots, self.offset(h, constant), np.zeros_like(self._centre))

    def offset(self, h: Floats, constant: float) -> float:
        return float(constant - h @ self._shift)


@lru_cache(maxsize=32)
def _weighted_terms(kernel: Linear | Polynomial, dimension: int) -> tuple[tuple[Monomial, ...], Floats]:
    terms = monomials(kernel, dimension)
    with np.errstate(all="ignore"):
        return terms, feature_scales(kernel, terms)


def _table(terms: tuple[Monomial, ...], roots: Floats, shift: Floats, points: Floats) -> Floats:
    table = evaluate(terms, points)
    table *= roots[:, None]
    table -= shift[:, None]
    return table


def _closest(normals: Floats, point: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """Return the h = point + normals @ β with normalsᵀh = targets, and that β."""
    rank, count = normals.shape
    if count == 0:
        return point, targets
    if count > rank:
        raise np.linalg.LinAlgError
    if rank == 2:
        return _closest_in_plane(normals.T.tolist(), point.tolist(), targets.tolist())
    Q, R = np.linalg.qr(normals, mode="complete")
    inverse = np.linalg.inv(R[:count])
    # In Q's basis the constraints replace coordinates outright, so a huge `point` (a large C) cannot drown them.
    coordinates = point @ Q
    fixed = targets @ inverse
    beta = inverse @ (fixed - coordinates[:count])
    coordinates[:count] = fixed
    return Q @ coordinates, beta


def _closest_in_plane(normals: list[list[float]], point: list[float], targets: list[float]) -> tuple[Floats, Floats]:
    """Do what `_closest` does for two features, where Q is one rotation and arrays would only be in the way."""
    try:
        length = math.hypot(*normals[0])
        cosine, sine = normals[0][0] / length, normals[0][1] / length
        along, across = cosine * point[0] + sine * point[1], cosine * point[1] - sine * point[0]
        first = targets[0] / length
        if len(normals) == 1:
            second, beta = across, [(first - along) / length]
        else:
            u, v = normals[1]
            shared, own = cosine * u + sine * v, cosine * v - sine * u
            second = (targets[1] - shared * first) / own
            last = (second - across) / own
            beta = [(first - along - shared * last) / length, last]
    except ZeroDivisionError:
        raise np.linalg.LinAlgError from None
    return np.array([cosine * first - sine * second, sine * first + cosine * second]), np.array(beta)
