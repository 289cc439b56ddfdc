"""This module writes a Python script that fits the scene's SVM again in a scikit-learn pipeline, and draws it.

The script defines `X`, `y`, `model`, `f`, `b`, `alpha` and `slack`. `X` and the argument of `f` are in the data's own
units. The user's names appear only as string literals made by `repr`, never in a comment or a docstring.

At an optimal b it uses scikit-learn's `SVC`, which agrees with f to three digits, and a hard margin becomes a C above
the largest multiplier. It uses `gs.SVC` for any other b, for over 20,000 points, and where `SVC` is slow or inexact.
Its CSV file replaces no other file.
"""

from itertools import count
from pathlib import Path

import numpy as np

from graphviz_svm.export.figures import ExportError, write
from graphviz_svm.model.svm.kernels import RBF, Linear
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.scene import calls
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.spreadsheet import csv_bytes, inert

_MOST_ROWS_INSIDE = 40
_FAR = 1e6  # gamma·|x|², beyond which LIBSVM's RBF kernel loses digits unless x is measured from near the points
_AS_FITTED = "f = model.decision_function"
_NO_SVM = {
    "not_separable": "No hard margin separates these points",
    "one_class": "The points are all of one class",
    "inaccurate": "Double precision cannot certify this SVM",
}
_PICTURE = """\
if __name__ == "__main__":
    import matplotlib.pyplot as plt

    plt.rcParams["text.parse_math"] = False  # a name is plain text, even with $ in it
    low, high = X.min(axis=0), X.max(axis=0)
    room = np.where(high > low, 0.1 * (high - low), 1)
{}
    dots = [plt.scatter(*places[y == label].T, marker=shape) for label, shape in [(-1, "s"), (1, "o")]]
    rings = plt.scatter(*places[alpha > 0].T, s=130, facecolors="none", edgecolors="black")
    plt.legend([*dots, rings], [class_names[-1], class_names[1], "support vectors"])
    plt.xlabel(axis_names[0])
    plt.ylabel({})
    plt.tight_layout()
    plt.show()"""
_CURVE = """\
    grid = np.linspace(low - room, high + room, 400)
    plt.plot(grid, f(grid), color="black")
    plt.hlines([-1, 0, 1], grid.min(), grid.max(), colors="grey", linestyles=["--", "-", "--"])
    places = np.column_stack([X, np.zeros(len(X))])"""
_CONTOURS = """\
    across, up = np.meshgrid(*np.linspace(low - room, high + room, 200).T)
    values = f(np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
    plt.contour(across, up, values, levels=[-1, 0, 1], colors="black", linestyles=["--", "-", "--"])
    places = X"""


def save_script(path: Path, scene: Scene, svms: SceneSvms | None) -> Path | None:
    """Write the script. Many points go in a CSV file beside it, whose path is returned. That replaces no other file."""
    if scene.count <= _MOST_ROWS_INSIDE:
        write(path, python_script(scene, svms).encode())
        return None
    header = [*map(inert, scene.axis_names[: scene.dimension]), "sign"]
    table = csv_bytes([header, *(list(map(repr, row)) for row in _rows(scene))])
    names = (path.with_name(f"{path.stem}-points{f'-{number}' if number > 1 else ''}.csv") for number in count(1))
    beside = next(name for name in names if _is_free_for(name, table))
    script = python_script(scene, svms, beside.name)
    write(beside, table)
    write(path, script.encode())
    return beside


def python_script(scene: Scene, svms: SceneSvms | None, table_name: str | None = None) -> str:
    """Return the script. It holds the points, unless it is given the name of a table beside it."""
    if svms is None:
        raise ExportError("No point takes part, so there is no SVM to write a script for.")
    solution = svms.fixed or svms.standard
    status = "one_class" if svms.standard.status == "one_class" else solution.status
    if status != "optimal":
        raise ExportError(f"{_NO_SVM[status]}, so there is no script to write.")
    fitting = _fitting(scene, svms, solution)
    parts = [
        '"""An SVM from graphviz-svm, fitted again."""',
        *(["from pathlib import Path"] if table_name else []),
        _imports(fitting),
        _data(scene, table_name),
        fitting,
        _results(svms, solution),
        _PICTURE.format(*((_CONTOURS, "axis_names[1]") if scene.dimension == 2 else (_CURVE, '"f(x)"'))),
    ]
    return "\n\n".join(parts) + "\n"


def _is_free_for(path: Path, data: bytes) -> bool:
    try:
        return path.read_bytes() == data
    except OSError:
        return True  # if it cannot be written either, `write` says why


def _imports(fitting: str) -> str:
    lines = ["import numpy as np"]
    if steps := [name for name in ("FunctionTransformer", "StandardScaler") if name in fitting]:
        lines += ["from sklearn.pipeline import make_pipeline", f"from sklearn.preprocessing import {', '.join(steps)}"]
    return "\n".join([*lines, "\nimport graphviz_svm as gs" if "gs.SVC" in fitting else "from sklearn.svm import SVC"])


def _rows(scene: Scene) -> list[list[float]]:
    X, y = scene.units.as_written(scene.sample[0]), scene.sample[1]
    return [[*place, int(label)] for place, label in zip(X.tolist(), y.tolist(), strict=True)]


def _data(scene: Scene, table_name: str | None) -> str:
    aside = len(scene.points) - scene.count
    why = "set aside or of another class" if scene.multiclass else "set aside"
    if table_name is None:
        reading = ["data = np.array([", *(f"    {row!r}," for row in _rows(scene)), "])"]
    else:
        reading = [
            f"table = Path(__file__).with_name({table_name!r})",
            'data = np.loadtxt(table, delimiter=",", skiprows=1, encoding="utf-8")',
        ]
    return "\n".join(
        [
            f"axis_names = {list(scene.axis_names[: scene.dimension])!r}",
            f"class_names = {{-1: {scene.class_name(-1)!r}, 1: {scene.class_name(1)!r}}}",
            "",
            "# Each row is a point and its label." + (f" Left out, as {why}: {aside:,}." if aside else ""),
            *reading,
            "X, y = data[:, :-1], data[:, -1]",
        ]
    )


def _fitting(scene: Scene, svms: SceneSvms, solution: Solution) -> str:
    """Return the lines that define `model`, `svm`, `b` and `f`.

    They use scikit-learn's own `SVC`, if b is where the standard SVM may put it and LIBSVM is up to the problem.
    """
    standard, free = svms.standard, svms.fixed is None or svms.optimal
    low, high = (f"{end:.6g}" for end in standard.offset_interval)
    # With a free b, a linear SVM is the same wherever x is measured from, and the mean is easiest on LIBSVM.
    centred = isinstance(scene.model.kernel, Linear) and not calls.is_easy_for_svc(standard)
    why = calls.obstacle_to_svc(standard, centred) if free else "The offset b is fixed, which scikit-learn cannot do."
    if why:
        if not free and standard.status == "optimal":
            why += f" With offset=None it is {low if low == high else f'any from {low} to {high}'}."
        estimator = calls.own_svc_call(scene, solution, None if free and low == high else float(solution.offset))
        return "\n".join([f"# {why}", *_model(scene, estimator), "b = svm.intercept_[0]", _AS_FITTED])
    lines = _model(scene, calls.svc_call(scene, standard, centred), centred)
    if scene.model.hard:
        lines.insert(0, "# The hard margin: every C above the largest multiplier gives exactly that.")
    origin = scene.units.own(scene.origin_place).tolist()
    b = f"model.decision_function([{origin!r}])[0]" if centred else "svm.intercept_[0]"
    if low == high:
        return "\n".join([*lines, f"b = {b}", _AS_FITTED])
    lines.append(f"b = {float(solution.offset)!r}  # any b from {low} to {high} is optimal")
    return "\n".join([*lines, f"\n\ndef f(points):\n    return model.decision_function(points) - {b} + b\n"])


def _model(scene: Scene, estimator: str, centred: bool = False) -> list[str]:
    kernel = scene.model.kernel
    if centred:
        steps = [f"FunctionTransformer(lambda X: {calls.standardised_points(scene)})"] if any(scene.scales) else []
        model = f"make_pipeline({', '.join([*steps, 'StandardScaler(with_std=False)', estimator])})"
    else:
        anywhere = isinstance(kernel, RBF) and kernel.gamma * np.square(scene.origin_place).sum() < _FAR
        model = calls.on_own_units(scene, estimator, from_origin=not anywhere)
    return [f"model = {model}.fit(X, y)", "svm = model" if model == estimator else "svm = model[-1]"]


def _results(svms: SceneSvms, solution: Solution) -> str:
    """Each line that prints has what graphviz-svm found beside it."""
    # Rounding may put a point that is on the boundary a little to its right side.
    room = f"{solution.margins[solution.margins > 0].min(initial=1) / 2:.1g}" if solution.on_boundary.any() else "0"
    lines = ["alpha = np.zeros(len(y))", "alpha[svm.support_] = np.abs(svm.dual_coef_[0])"]
    if svms.alpha_was_chosen:
        lines.insert(0, "# Other multipliers give the same f; graphviz-svm shows those of least norm.")
    lines += ["slack = np.maximum(0, 1 - y * f(X))", f'print("offset b:", b)  # {solution.offset:.6g}']
    if solution.weights is not None:
        lines.append(f'print("weights w:", svm.coef_[0])  # {" ".join(f"{weight:.6g}" for weight in solution.weights)}')
    lines += [
        f'print("total slack:", slack.sum().round(5))  # {solution.slack.sum().round(5)}',
        f'print("misclassified:", np.sum(y * f(X) <= {room}))  # {len(solution.mistakes)}',
    ]
    return "\n".join(lines)
