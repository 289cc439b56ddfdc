"""The one reader of data files: file or text → `Table` → `Choice` of columns and classes → `Dataset`."""

from graphviz_svm.scene.table.choice import Choice, Guess, default_classes, guess
from graphviz_svm.scene.table.dataset import Dataset, extract
from graphviz_svm.scene.table.errors import TableError
from graphviz_svm.scene.table.options import resolve
from graphviz_svm.scene.table.reader import read_file, read_text
from graphviz_svm.scene.table.table import Table

__all__ = [
    "Choice",
    "Dataset",
    "Guess",
    "Table",
    "TableError",
    "default_classes",
    "extract",
    "guess",
    "read_file",
    "read_text",
    "resolve",
]
