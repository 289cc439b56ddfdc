"""See what a support vector machine does. Importing this package loads neither Qt nor scikit-learn."""

from typing import TYPE_CHECKING, Any

from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.model.sheet.sheet import RubberSheet, rubber_sheet
from graphviz_svm.model.stability.bounds import deviation_bound
from graphviz_svm.model.stability.leave_one_out import leave_one_out
from graphviz_svm.model.svm.cross_validation import cross_validate
from graphviz_svm.model.svm.kernels import RBF, Linear, Polynomial
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.signposts import solve

if TYPE_CHECKING:
    from graphviz_svm.notebook import figure, show

__version__ = "0.1.0"

__all__ = [
    "RBF",
    "Cancelled",
    "Linear",
    "Polynomial",
    "RubberSheet",
    "Solution",
    "cross_validate",
    "deviation_bound",
    "figure",
    "leave_one_out",
    "rubber_sheet",
    "show",
    "solve",
]


def __getattr__(name: str) -> Any:
    """Import these on first use. `SVC` is not in `__all__`, because `import *` must work without scikit-learn."""
    if name in ("figure", "show"):
        from graphviz_svm import notebook

        return getattr(notebook, name)
    if name == "SVC":
        from graphviz_svm.estimator import SVC

        return SVC
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
