"""How colours look to people, by formulas that the theme does not use."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.widgets import theme

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    "tritanopia": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
}
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colour, ground=None):
    """The sRGB of a QColor that is painted over a ground, by default the paper."""
    ground = np.array(theme.colour(roles.PAPER).getRgbF()[:3]) if ground is None else ground
    return ground + colour.alphaF() * (np.array(colour.getRgbF()[:3]) - ground)


def _linear(rgb):
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def _lab(linear):
    xyz = _TO_XYZ @ linear / _TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def difference(first, second):
    """The least CIE76 distance between two sRGB colours under any of the visions, and that vision."""
    distances = []
    for name, matrix in VISIONS.items():
        one, other = (_lab((matrix @ _linear(rgb)).clip(0, 1)) for rgb in (first, second))
        distances.append((float(np.linalg.norm(one - other)), name))
    return min(distances)


def contrast(first, second):
    """WCAG's ratio."""
    low, high = sorted(_TO_XYZ[1] @ _linear(rgb) for rgb in (first, second))
    return (high + 0.05) / (low + 0.05)
