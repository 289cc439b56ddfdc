"""See what a support vector machine does. Importing this package loads no Qt."""

from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.model.sheet.sheet import RubberSheet, rubber_sheet
from graphviz_svm.model.svm.kernels import RBF, Linear, Polynomial
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.model.svm.solve import solve

__version__ = "0.1.0"

__all__ = ["RBF", "Cancelled", "Linear", "Polynomial", "RubberSheet", "Solution", "rubber_sheet", "solve"]
