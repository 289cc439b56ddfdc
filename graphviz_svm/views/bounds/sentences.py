"""Bounds says these sentences, in plain text."""

import math

from graphviz_svm.scene.numbers import bound_text, rounded_up, short_size, show
from graphviz_svm.scene.scene import STRENGTH_RANGE
from graphviz_svm.views.bounds.job import Results
from graphviz_svm.views.bounds.style import NAMES

NO_CLOSED_FORM = "Equation (7) is proved only for δ ≤ 1/e = 0.368, so it is left out. The other bounds still hold."
_EXACT_COUNTS = 10**12  # beyond it, rounding can move a first n by one


def size_text(n: float) -> str:
    """Write a sample size. Like `short_size`, never round it down."""
    return f"{int(n):,}" if n <= _EXACT_COUNTS else short_size(n)


def chance_text(exponent: float) -> str:
    """Write a probability that is given in log₁₀, however far below the smallest float it is."""
    if abs(exponent) < 300:
        return bound_text(10**exponent)
    if abs(exponent) >= 1e7:
        return f"10^({show(exponent)})"
    digits, carry = f"{10 ** (exponent % 1):.1e}".split("e")
    return f"{digits}e{math.floor(exponent) + int(carry)}".replace("-", "−")


def against_size(results: Results) -> str:
    form = results.leading
    name, value, first = NAMES[form], results.deviations[form], short_size(results.first_useful[form])
    if value >= 1:
        return f"Bound {name} = {bound_text(value)} says nothing at this n. It is below 1 from n = {first}."
    return f"Bound {name} = {bound_text(value)} at this n. It is below 1 from n = {first}."


def against_lambda(results: Results) -> str:
    start, lam = f"At n = {short_size(results.size)}", results.useful_lam
    name = NAMES[results.leading]
    if lam is None:
        return f"{start}, no λ up to {show(STRENGTH_RANGE[1])} brings {name} below 1."
    if lam < 1.01 * STRENGTH_RANGE[0]:
        return f"{start}, {name} is below 1 for every λ that a scene can have."
    return f"{start}, {name} is below 1 from λ = {show(rounded_up(lam))} up."


def chance(results: Results) -> str:
    exponent = results.log_tails["inverted"]
    if exponent >= 0 and results.sweeps["epsilon"].at < 1:
        first = short_size(results.first_chance)
        return f"Bound (6) = {chance_text(exponent)} says nothing at this n. It is below 1 from n = {first}."
    beyond = results.threshold
    if beyond >= 1:
        return f"No deviation is above ε + base = {show(beyond)}, so (6) says nothing at this n and ε."
    return f"A deviation above ε + base = {show(beyond)} has a chance of at most {chance_text(exponent)}."


def price(results: Results) -> str:
    form = results.leading
    ratio = results.deviations[form] / results.deviations["fixed"]
    return f"At n = {short_size(results.size)}, {NAMES[form]} is {show(ratio)} times the bound for b = 0."
