"""A result is written as a fraction or a surd where it is one, for points that were typed or put on a grid.

A value must agree to 12 digits with p/q or a√r/b, and in a caption q is at most 99. Decimals such as 2.3 stay, as do
the terms of a formula with no simple result.
"""

from typing import NamedTuple

from graphviz_svm.scene.exact import recognise
from graphviz_svm.scene.numbers import offsets_text, show
from graphviz_svm.scene.scene import Scene


class Notation(NamedTuple):
    """A way to write numbers. In each method, `scale` is the size beside which rounding noise is written as 0."""

    fractions: bool = False

    @staticmethod
    def of(scene: Scene, wanted: bool = True) -> "Notation":
        """Measured data gives fractions too, such as 179/82, but nobody would check those by hand."""
        return Notation(wanted and scene.points.by_hand)

    def result(self, value: float, digits: int = 3, scale: float = 0.0) -> str:
        """Write as `show` does, but "1/3" or "√2/2" where the value is that. In a formula, use `term` or `operand`."""
        decimal, simple = self._forms(value, digits, scale)
        return simple or decimal

    def brief(self, value: float, digits: int = 3, scale: float = 0.0) -> str:
        """Write a `result` for a caption, which is read at a glance: 0.883 tells more there than 113/128."""
        decimal, simple = self._forms(value, digits, scale)
        return simple if simple and len(simple.partition("/")[2]) <= 2 else decimal

    def term(self, value: float, total: float, scale: float = 0.0) -> str:
        """Write a number in a formula, as a fraction only if the `total` is exact too: "0.707 × 1/5" helps nobody."""
        exact = self.fractions and (abs(total) < 1e-12 or recognise(total))
        return self.result(value, 3, scale) if exact else show(value, 3, scale)

    def operand(self, value: float, total: float, scale: float = 0.0) -> str:
        """Write a `term`, in brackets where "1/2/4", "1/2√2" or "3 × −1" could be misread."""
        text = self.term(value, total, scale)
        return f"({text})" if text[0] == "−" or "/" in text or "√" in text[1:] else text

    def interval(self, low: float, high: float) -> str:
        """Write an interval of offsets."""
        if self.fractions and all(recognise(end) or show(end, scale=1) == "0" for end in (low, high)):
            ends = [self.brief(end, scale=1) for end in (low, high)]
            if ends == [self.result(end, scale=1) for end in (low, high)]:
                return f"[{', '.join(ends)}]"
        return offsets_text(low, high)

    def roughly(self, value: float, scale: float = 0.0) -> str:
        """Return the decimal to follow a `result` whose size is hard to see, such as " ≈ 0.707" after √2/2, or ""."""
        decimal, simple = self._forms(value, 3, scale)
        if "√" not in simple and len(simple.partition("/")[2]) < 2:
            return ""
        return f" {'=' if show(value, 10) == decimal else '≈'} {decimal}"

    def _forms(self, value: float, digits: int, scale: float) -> tuple[str, str]:
        """Return the decimal, and the fraction or surd if that is to be shown instead."""
        decimal = show(value, digits, scale)
        found = recognise(value) if self.fractions and decimal != "0" else None
        if found is None or found.below == found.root == 1:
            return decimal, ""
        # 2.3 and 0.05 are exact as they stand, and plainer than 23/10 and 1/20.
        if found.root == 1 and found.below % 10 == 0:
            ratio = found.above / found.below
            if float(f"{ratio:.{digits}g}") == ratio:
                return decimal, ""
        return decimal, str(found)
