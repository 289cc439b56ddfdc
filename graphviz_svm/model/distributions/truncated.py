"""A truncated component is cut off at the domain's edge and scaled up to mass 1."""

import math
from abc import ABC, abstractmethod

import numpy as np

from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.box import Box
from graphviz_svm.model.distributions import polygons
from graphviz_svm.model.distributions.component import SQUARE, Component

_SLIGHT = 1.5e-4  # a Gaussian that loses less to the edge is integrated as a whole, which is twenty times quicker
_ARC_ERROR = 1e-6
_BLOCK = 200_000  # numbers in one working array
_FAR = 1e6  # in u: a line is never taken to be further off, so that no sum overflows
_BEYOND = 7.5  # standard deviations, past which a Gaussian has under 1e-13 of its mass


class Truncated(ABC):
    def __init__(self, component: Component, box: Box) -> None:
        self.component, self.box = component, box
        self.mass = 1.0
        """This share of the component lies in the box."""
        self.error = 0.0
        """`below` is off by at most this much."""

    def log_density(self, places: Floats) -> Floats:
        """Return log p at (m, 2) places, or that of the first coordinate alone at (m, 1) places. It is −∞ if p = 0."""
        logs, inside = np.full(len(places), -np.inf), self.box.holds(places)
        with np.errstate(divide="ignore", over="ignore"):
            if places.shape[1] == 1:
                logs[inside] = self._log_marginal(places[inside, 0] - self.component.centre[0])
            else:
                logs[inside] = self._log_unit(self.component.units(places[inside])) - math.log(self.component.stretch)
        return logs - math.log(self.mass)

    def below(self, normals: Floats, offsets: Floats) -> Floats:
        """Return the (k, m) probabilities that normal·x ≤ offset, for (k, 2) normals and (k, m) offsets."""
        pulled = normals @ np.array(self.component.axes).T
        lengths = np.hypot(*pulled.T)[:, None]
        rest = offsets - (normals @ self.component.centre)[:, None]
        safe = np.where(lengths > 0, lengths, 1.0)
        with np.errstate(over="ignore"):
            shares = self._below(pulled / safe, (rest / safe).clip(-_FAR, _FAR))
        return np.where(lengths > 0, shares.clip(0, 1), rest >= 0)

    @abstractmethod
    def _log_unit(self, units: Floats) -> Floats:
        """Return the log density of u, before the cut."""

    @abstractmethod
    def _log_marginal(self, xs: Floats) -> Floats:
        """Return the log of the mass in the box for each unit of x, which is measured from the centre."""

    @abstractmethod
    def _below(self, normals: Floats, offsets: Floats) -> Floats:
        """Do what `below` does, for lines in u with normals of length 1."""


class _Band(Truncated):
    def __init__(self, component: Component, box: Box) -> None:
        super().__init__(component, box)
        self._polygon = polygons.clipped(SQUARE @ np.array(component.axes), Box.around(box.corners - component.centre))
        self._units = self._polygon @ np.linalg.inv(component.axes)
        self.mass = polygons.measure(self._units, polygons.area) / 4

    def _log_unit(self, units: Floats) -> Floats:
        return np.log((np.abs(units) <= 1).all(axis=1) / 4)

    def _log_marginal(self, xs: Floats) -> Floats:
        return np.log(polygons.heights(self._polygon, xs) / (4 * self.component.stretch))

    def _below(self, normals: Floats, offsets: Floats) -> Floats:
        whole = (normals @ self._units.T).max(axis=1)[:, None] <= offsets  # exactly 1, so that no error is exactly 0
        part = polygons.measure_below(self._units, polygons.area, normals, offsets)
        return np.where(whole, 1.0, part / (4 * self.mass))


class _Beads(Truncated):
    def __init__(self, component: Component, box: Box) -> None:
        super().__init__(component, box)
        self._centres, self._weights, self._deviation = component.beads
        own = component.box
        near = own.padded(own.width, own.height)  # no mass is further off, and a remote corner would cost precision
        self._boxes = (component.units(box.corners.clip(near[:2], near[2:])) - self._centres[:, None]) / self._deviation
        """These (b, 4, 2) corners are the box as each bead sees it, in standard deviations."""
        self._kept = np.abs(polygons.gaussian_mass(self._boxes.T, np.roll(self._boxes, -1, axis=1).T).sum(axis=0))
        self.mass = float(self._weights @ self._kept)
        lost = np.where(1 - self._kept < _SLIGHT, np.abs(1 - self._kept), 0)
        self.error = (float(self._weights @ lost) + (_ARC_ERROR if len(lost) > 1 else 0)) / max(self.mass, 1e-300)

    def _log_unit(self, units: Floats) -> Floats:
        variance = self._deviation**2
        constants = np.log(self._weights) - (self._centres**2).sum(axis=1) / (2 * variance)
        sums = [_log_sum(self._centres @ block.T / variance + constants[:, None]) for block in self._blocks(units)]
        logs = np.concatenate(sums) - (units**2).sum(axis=1) / (2 * variance)
        return np.asarray(logs - math.log(2 * math.pi * variance))

    def _log_marginal(self, xs: Floats) -> Floats:
        """Sum each bead's own marginal times the chance that y is in the box, given x."""
        from scipy.special import ndtr

        axes = np.array(self.component.axes)
        width = self._deviation * math.hypot(*axes[:, 0])
        slope = self._deviation**2 * float(axes[:, 0] @ axes[:, 1]) / width
        height = self._deviation**2 * self.component.stretch / width
        means_x, means_y = (self._centres @ axes).T[:, :, None]
        bottom, top = (edge - self.component.centre[1] - means_y for edge in (self.box.bottom, self.box.top))
        sums = []
        for block in self._blocks(xs):
            z = (block - means_x) / width
            inside = ndtr((top - slope * z) / height) - ndtr((bottom - slope * z) / height)
            sums.append(_log_sum(np.log(self._weights[:, None] * inside) - z**2 / 2))
        return np.concatenate(sums) - math.log(width * math.sqrt(2 * math.pi))

    def _below(self, normals: Floats, offsets: Floats) -> Floats:
        from scipy.special import ndtr

        total = np.zeros(offsets.shape)
        for centre, weight, kept, box in zip(self._centres, self._weights, self._kept, self._boxes, strict=True):
            z = (offsets - (normals @ centre)[:, None]) / self._deviation
            if 1 - kept < _SLIGHT:
                total += weight * kept * ndtr(z)
            elif kept > 1e-14:
                near, mass = np.abs(z) < _BEYOND, kept * (z > 0)
                lines = normals[np.nonzero(near)[0]], z[near][:, None]
                mass[near] = polygons.measure_below(box, polygons.gaussian_mass, *lines)[:, 0]
                total += weight * mass
        return total / self.mass

    def _blocks(self, rows: Floats) -> list[Floats]:
        return np.array_split(rows, len(rows) * len(self._weights) // _BLOCK + 1)


def _log_sum(logs: Floats) -> Floats:
    """Return log Σ exp down each column."""
    top = logs.max(axis=0)
    shifted = (logs - top.clip(min=-1e300)).clip(min=-50)  # an exp that underflows is many times slower
    return np.asarray(top + np.log(np.exp(shifted).sum(axis=0)))


def truncate(component: Component, box: Box) -> Truncated:
    return _Band(component, box) if component.shape == "band" else _Beads(component, box)
