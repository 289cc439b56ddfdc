"""A result is written as a fraction or a surd where it is one, for points that were typed or put on a grid."""

from graphviz_svm.scene.exact import recognise
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.widgets.sentences import offsets_text

_wanted = _suited = True


def use_fractions(wanted: bool) -> None:
    global _wanted
    _wanted = wanted


def follow(scene: Scene) -> None:
    """Measured data gives fractions too, such as 179/82, but nobody would check those by hand."""
    global _suited
    _suited = scene.points.by_hand


def using_fractions() -> bool:
    return _wanted and _suited


def _simple(value: float, digits: int, scale: float) -> tuple[str, str]:
    """Return the decimal, and the fraction or surd if that is to be shown instead."""
    decimal = show(value, digits, scale)
    found = recognise(value) if using_fractions() and decimal != "0" else None
    if found is None or found.below == found.root == 1:
        return decimal, ""
    # 2.3 and 0.05 are exact as they stand, and plainer than 23/10 and 1/20.
    if found.root == 1 and found.below % 10 == 0:
        ratio = found.above / found.below
        if float(f"{ratio:.{digits}g}") == ratio:
            return decimal, ""
    return decimal, str(found)


def result(value: float, digits: int = 3, scale: float = 0.0) -> str:
    """Write as `show` does, but "1/3" or "√2/2" where the value is that. In a formula, use `term` or `operand`."""
    decimal, simple = _simple(value, digits, scale)
    return simple or decimal


def brief(value: float, digits: int = 3, scale: float = 0.0) -> str:
    """Write a `result` for a caption, which is read at a glance: 0.883 tells more there than 113/128."""
    decimal, simple = _simple(value, digits, scale)
    return simple if simple and len(simple.partition("/")[2]) <= 2 else decimal


def term(value: float, total: float, scale: float = 0.0) -> str:
    """Write a number in a formula, as a fraction only if the `total` is exact too: "0.707 × 1/5" helps nobody."""
    exact = using_fractions() and (abs(total) < 1e-12 or recognise(total))
    return (result if exact else show)(value, 3, scale)


def operand(value: float, total: float, scale: float = 0.0) -> str:
    """Write a `term`, in brackets where "1/2/4", "1/2√2" or "3 × −1" could be misread."""
    text = term(value, total, scale)
    return f"({text})" if text[0] == "−" or "/" in text or "√" in text[1:] else text


def interval(low: float, high: float) -> str:
    """Write an interval of offsets."""
    if using_fractions() and all(recognise(end) or show(end, scale=1) == "0" for end in (low, high)):
        ends = [brief(end, scale=1) for end in (low, high)]
        if ends == [result(end, scale=1) for end in (low, high)]:
            return f"[{', '.join(ends)}]"
    return offsets_text(low, high)


def roughly(value: float, scale: float = 0.0) -> str:
    """Return the decimal to follow a `result` whose size is hard to see, such as " ≈ 0.707" after √2/2, or else ""."""
    decimal, simple = _simple(value, 3, scale)
    if "√" not in simple and len(simple.partition("/")[2]) < 2:
        return ""
    return f" {'=' if show(value, 10) == decimal else '≈'} {decimal}"
