"""This module tells when a computed number is a simple fraction or surd, as the answers in a textbook are."""

from typing import NamedTuple

TOLERANCE = 1e-12
"""This is relative. It is above the solver's rounding on small problems, and far below gaps between simple values."""
_LARGEST = 999  # above and below the line of a fraction
_LARGEST_IN_A_SURD = 99


class Exact(NamedTuple):
    """This stands for above · √root / below, in lowest terms."""

    above: int
    below: int = 1
    root: int = 1

    def __str__(self) -> str:
        size = abs(self.above)
        top = str(size) if self.root == 1 else f"{size if size > 1 else ''}√{self.root}"
        return ("−" if self.above < 0 else "") + top + (f"/{self.below}" if self.below > 1 else "")


def _ratio(size: float, largest: int, tolerance: float) -> tuple[int, int] | None:
    """Find a fraction within `tolerance`. One so close can only be a convergent of the continued fraction."""
    rest, above, below, last_above, last_below = size, 1, 0, 0, 1
    while True:
        whole = int(rest)
        above, below, last_above, last_below = whole * above + last_above, whole * below + last_below, above, below
        if above > largest or below > largest:
            return None
        if abs(size * below - above) <= tolerance * above:
            return above, below
        if rest == whole:
            return None
        rest = 1 / (rest - whole)


def _square_free(number: int) -> tuple[int, int]:
    """Return the a and r of number = a²r."""
    outside, factor = 1, 2
    while factor * factor <= number:
        while number % (factor * factor) == 0:
            number, outside = number // (factor * factor), outside * factor
        factor += 1
    return outside, number


def recognise(value: float) -> Exact | None:
    """Return the simple value that this one agrees with to 12 digits, if there is one. 0 is not among them."""
    size, sign = abs(float(value)), -1 if value < 0 else 1
    if not 1 / (_LARGEST + 1) < size < _LARGEST + 1:
        return None
    if fraction := _ratio(size, _LARGEST, TOLERANCE):
        return Exact(sign * fraction[0], fraction[1])
    if square := _ratio(size * size, _LARGEST_IN_A_SURD**2, 2 * TOLERANCE):
        # √(a²r / c²s) = a√(rs) / cs
        (a, r), (c, s) = map(_square_free, square)
        if max(a, r * s, c * s) <= _LARGEST_IN_A_SURD:
            return Exact(sign * a, c * s, r * s)
    return None
