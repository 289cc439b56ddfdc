"""This module reads numbers as people type them, and writes them for people to read."""

import math
import re

from graphviz_svm.model.box import Box
from graphviz_svm.model.scale import AS_IT_IS, Scale, Scales
from graphviz_svm.scene.edits import EditError

NUMBER = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
"""This pattern matches an unsigned number with either decimal mark."""

_GAP = "\u202f"  # between groups of digits. A comma could be taken for a decimal mark, or for the end of a coordinate


def plain_minus(text: str) -> str:
    return text.replace("−", "-").replace("–", "-")


def as_typed(text: str) -> str:
    """Remove the typography that `show` adds."""
    return plain_minus(text).replace(_GAP, "")


def parse_number(text: str) -> float:
    """Read "1.5", "1,5", "−2e-3" or "1/3", whatever the system's language."""
    match = re.fullmatch(rf"\s*([-+]?)\s*({NUMBER})\s*(?:/\s*({NUMBER})\s*)?", as_typed(text))
    if match is None:
        raise EditError(f"“{text.strip()}” is not a number. Type one such as 0.5, 0,5, 1/2 or 5e-1.")
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", match[2]):
        readings = match[2].replace(",", ""), match[2].replace(",", ".")
        raise EditError("“{}” could be the number {} or {}. Type one of those.".format(match[2], *readings))
    above, below = (float(part.replace(",", ".")) for part in (match[1] + match[2], match[3] or "1"))
    if below == 0 or not math.isfinite(above / below):
        raise EditError(f"“{text.strip()}” is not a finite number.")
    return above / below


def show(value: float, digits: int = 3, scale: float = 0.0) -> str:
    """Write `value` to this many significant digits. Next to a number of size `scale`, rounding error shows as 0."""
    if not math.isfinite(value):
        return "—" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if abs(value) <= 1e-11 * scale:
        return "0"
    text = f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e7 else f"{value:.{digits}g}"
    if abs(value) >= 9999.5:
        text = re.sub(r"(?<![.\d])\d{5,}", lambda whole: f"{int(whole[0]):,}".replace(",", _GAP), text)
    return (re.sub(r"e\+?(-?)0*", r"e\1", text) if "e" in text else text).replace("-", "−")


def digits_for(size: float, extent: float, digits: int = 3) -> int:
    """Return how many digits a coordinate of this size needs to place it as finely as `digits` do within `extent`."""
    further = math.log10(abs(size)) - math.log10(extent) if size and extent else 0
    return digits + math.ceil(min(max(further, 0), 16 - digits))


def coordinate_text(value: float, extent: float, scale: Scale = AS_IT_IS) -> str:
    """Write a coordinate in the data's own units, with the digits that place it within this extent."""
    value, extent = scale.own(value), scale.deviation * extent
    return show(value, digits_for(value, extent), extent)


def box_text(box: Box, units: Scales, dimension: int) -> str:
    """Write a box as a product of intervals, in the data's own units."""
    sides = zip(box[:dimension], box[2:], units, strict=False)
    return " × ".join(
        f"[{coordinate_text(low, high - low, scale)}, {coordinate_text(high, high - low, scale)}]"
        for low, high, scale in sides
    )


def offsets_text(low: float, high: float) -> str:
    """Write an interval of offsets, with the digits that tell its ends apart."""
    digits = digits_for(low, high - low) if 0 < high - low < math.inf else 3
    opening, closing = "(" if math.isinf(low) else "[", ")" if math.isinf(high) else "]"
    return f"{opening}{show(low, digits, 1)}, {show(high, digits, 1)}{closing}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def short_size(n: float) -> str:
    """Write a sample size. It is never rounded down, because it may be the first n at which something holds."""
    return f"{int(n):,}" if n < 1e7 else show(rounded_up(float(n)))


def rounded_up(value: float) -> float:
    """Round up to three digits."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 2)
    return math.ceil(value / unit - 1e-9) * unit


def bound_text(value: float) -> str:
    """Write a bound, with enough digits that one just below 1 does not look like 1."""
    digits = next((digits for digits in range(3, 17) if value >= 1 or float(f"{value:.{digits}g}") < 1), 17)
    return show(value, digits)
