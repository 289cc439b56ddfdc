"""This package reads every data file: file or text → `Table` → `TableChoice` of columns and classes → `Dataset`.

A sheet or variable that is named for testing (`Test`, `Xte`) is the last choice. A matrix never takes labels that are
named for other points, as `yval` and `y2` are beside `X`. Variables may be in a MATLAB struct, and JSON's columns are
joined by their row keys. A file of labels is one column or row, or a table with a label, with any IDs in the points'
order.

A header may be NumPy's `# x y label`, or pandas' `0,1,2` where that is unlike the rows below. Comments start with `#`,
`%` or `//`. A formula with no saved value, and a column of pairs such as `(23,61)`, are refused. ARFF's label is
`@outputs`, or else a nominal last attribute, and Orange's is the column with the `class` flag.

A column `y` is an axis if there is an `x`. The user is asked if the first axis would count 1, 2, 3, or if a second may
be spoilt or empty.
"""

from graphviz_svm.files.tables.choice import Guess, TableChoice, default_classes, find_features, guess
from graphviz_svm.files.tables.dataset import (
    NO_LAYOUT,
    Dataset,
    MulticlassDataset,
    TableLayout,
    UnlabelledRows,
    extract,
    extract_classes,
    extract_points,
)
from graphviz_svm.files.tables.errors import TableError
from graphviz_svm.files.tables.options import resolve, resolve_columns
from graphviz_svm.files.tables.parts import Reading
from graphviz_svm.files.tables.reader import read_file, read_text
from graphviz_svm.files.tables.table import Table

__all__ = [
    "NO_LAYOUT",
    "Dataset",
    "Guess",
    "MulticlassDataset",
    "Reading",
    "Table",
    "TableChoice",
    "TableError",
    "TableLayout",
    "UnlabelledRows",
    "default_classes",
    "extract",
    "extract_classes",
    "extract_points",
    "find_features",
    "guess",
    "read_file",
    "read_text",
    "resolve",
    "resolve_columns",
]
