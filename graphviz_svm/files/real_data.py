"""This module lists the Examples menu's real data: the bundled data sets, with the columns and classes to use."""

from pathlib import Path
from typing import NamedTuple

from graphviz_svm.paths import resource

_IRIS = "Iris flowers: data from R. A. Fisher (1936), as distributed with scikit-learn."
_PENGUINS = "Palmer penguins: data from the Palmer Station LTER, published by Horst, Hill and Gorman (CC0)."


class RealExample(NamedTuple):
    title: str
    file: str
    choice: tuple[int, int, int, str, str]
    """These are the fields of a table's `TableChoice`."""
    credit: str

    @property
    def path(self) -> Path:
        return resource("examples", self.file)


REAL_EXAMPLES = (
    RealExample("Iris: separable species", "iris.csv", (2, 3, 4, "setosa", "versicolor"), _IRIS),
    RealExample("Iris: overlapping species", "iris.csv", (2, 3, 4, "versicolor", "virginica"), _IRIS),
    RealExample("Penguins: bill length and depth", "penguins.csv", (2, 3, 0, "Adelie", "Gentoo"), _PENGUINS),
    RealExample("Penguins: grams against millimetres", "penguins.csv", (5, 3, 0, "Adelie", "Gentoo"), _PENGUINS),
)
