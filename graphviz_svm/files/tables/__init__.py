"""This package reads every data file: file or text → `Table` → `TableChoice` of columns and classes → `Dataset`."""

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
