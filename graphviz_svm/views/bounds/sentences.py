"""Bounds says these sentences, in plain text."""

import math

import numpy as np

from graphviz_svm.marks.picture import Notice
from graphviz_svm.model.stability.bounds import Form
from graphviz_svm.pictures.empty_states import STOPPED, offer, offer_clip, offer_soft_margin, offer_unlocking
from graphviz_svm.scene import edits, units
from graphviz_svm.scene.numbers import bound_text, rounded_up, short_size, show
from graphviz_svm.scene.scene import STRENGTH_RANGE, Scene
from graphviz_svm.scene.shared_settings import CLIP, DELTA, no_bound
from graphviz_svm.views.bounds.job import BoundResults, Frame

NAMES: dict[Form, str] = {
    "closed": "free offset",
    "inverted": "sharper form",
    "exact": "exact net",
    "fixed": "offset fixed at 0",
}
NO_CLOSED_FORM = "The closed formula is proved only for a chance δ ≤ 1/e = 0.368. The other bounds still hold."
_LARGE = 30  # a coordinate of this size multiplies the points needed by thousands, against standardised ones
_EXACT_COUNTS = 10**12  # beyond it, rounding can move a first n by one


def obstacle(frame: Frame) -> Notice | None:
    """Say what keeps a bound off the screen, with the remedy."""
    scene = frame.scene
    if frame.results:
        usual = offer(NO_CLOSED_FORM, f"Set δ = {DELTA.default}", lambda now: DELTA.set(now, DELTA.default))
        return None if frame.results.terms else usual
    if not (text := no_bound(scene)):
        return Notice(STOPPED) if frame.stopped else None
    if scene.model.hard:
        return offer_soft_margin(text)
    if CLIP.of(scene) == 0:
        return offer_clip(text)
    if scene.outside_domain:
        return offer_unlocking(text)
    return offer(text, "Use RBF", lambda now: edits.with_model(now, kernel_name="rbf"))


def about_units(scene: Scene) -> Notice | None:
    """Say so if the bound is large because the coordinates are, and offer what helps."""
    if scene.model.kernel_name == "rbf" or any(scene.scales) or np.abs(scene.sample[0]).max() < _LARGE:
        return None
    return offer("The bound grows with the size of these coordinates.", "Standardise", units.standardise)._replace(
        above=True
    )


def size_text(n: float) -> str:
    """Write a sample size. Like `short_size`, never round it down."""
    return f"{int(n):,}" if n <= _EXACT_COUNTS else short_size(n)


def chance_text(exponent: float) -> str:
    """Write a bound on a probability that is given in log₁₀, however small it is. None is above 1."""
    if exponent > -300:
        return bound_text(10 ** min(exponent, 0))
    if abs(exponent) >= 1e7:
        return f"10^({show(exponent)})"
    digits, carry = f"{10 ** (exponent % 1):.1e}".split("e")
    return f"{digits}e{math.floor(exponent) + int(carry)}".replace("-", "−")


def points_text(n: float) -> str:
    return "1 point" if n == 1 else f"{short_size(n)} points"


def against_size(results: BoundResults) -> str:
    value, size = results.deviations[results.leading], points_text(results.size)
    needs = f"No promise below {points_text(results.first_useful[results.leading])}."
    if value >= 1:
        return f"{needs} With {size} the bound is {bound_text(value)}, and no difference is above 1."
    share = f"all but {show(100 * results.delta)} % of cases"
    return f"{needs} With {size}: by at most {bound_text(value)}, in {share}."


def against_lambda(results: BoundResults) -> str:
    start, lam = f"With {points_text(results.size)}", results.useful_lam
    if lam is None:
        return f"{start}, no penalty up to {show(STRENGTH_RANGE[1])} brings the bound below 1. It takes more points."
    if lam < 1.01 * STRENGTH_RANGE[0]:
        return f"{start}, the bound is below 1 for every penalty that a scene can have."
    return f"{start}, the bound is below 1 from a penalty of {show(rounded_up(lam))} up."


def chance(results: BoundResults) -> str:
    exponent, beyond = results.log_tails["inverted"], results.threshold
    if exponent >= 0 and (epsilon := results.sweeps["epsilon"].at) < 1:
        first = points_text(results.first_chance)
        return f"A difference as small as the tolerance, {show(epsilon)}, gets no promise below {first}."
    if beyond >= 1:
        return f"This asks about a difference above {show(beyond)}. No difference is above 1, so it says nothing."
    return f"A difference above {show(beyond)} has a chance of at most {chance_text(exponent)}."


def price(results: BoundResults) -> str:
    ratio = results.deviations[results.leading] / results.deviations["fixed"]
    return f"With {points_text(results.size)}, freeing the offset multiplies the bound by {show(ratio)}."
