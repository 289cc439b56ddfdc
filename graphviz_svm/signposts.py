"""The public `solve` sends whoever calls it in scikit-learn's way to `SVC`."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from graphviz_svm.model.svm import solve as solver
from graphviz_svm.model.svm.solution import Solution

Arguments = ParamSpec("Arguments")

_OF_SVC = "C", "gamma", "degree", "coef0", "class_weight"


def _signposted(function: Callable[Arguments, Solution]) -> Callable[Arguments, Solution]:
    @wraps(function)
    def solve(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Solution:
        for name in _OF_SVC:
            if name in kwargs:
                own = ", but lam = 1/(2·C·n)" if name == "C" else ""
                raise TypeError(f"solve takes no {name}{own}; or use gs.SVC({name}={kwargs[name]!r}).fit(X, y)")
        kernel = args[2] if len(args) > 2 else kwargs.get("kernel")
        if isinstance(kernel, str):
            raise ValueError(
                f"kernel must be Linear(), Polynomial(...) or RBF(...), not {kernel!r}; "
                'to give a name, as in scikit-learn, use gs.SVC(kernel="rbf").fit(X, y)'
            )
        return function(*args, **kwargs)

    solve.__module__ = __name__  # where pickle finds it
    return solve


solve = _signposted(solver.solve)
