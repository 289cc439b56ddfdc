"""This module writes a Python script that solves the scene's SVM again.

The script ends with `f`, a function of points in the scene's own coordinates, and `b` and `alpha`. The user's names
appear only as string literals made by `repr`, never in a comment or a docstring.
"""

from textwrap import indent

from graphviz_svm.export.figures import ExportError
from graphviz_svm.model.svm.kernels import Linear
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.fits import SceneSvms
from graphviz_svm.scene import calls
from graphviz_svm.scene.scene import Scene


def python_script(scene: Scene, svms: SceneSvms | None) -> str:
    """Use scikit-learn if b is where the standard SVM puts it and LIBSVM is up to it. Otherwise use graphviz_svm."""
    if svms is None:
        raise ExportError("No point takes part, so there is no SVM to write a script for.")
    standard, fixed = svms.standard, svms.fixed
    obstacle = calls.obstacle_to_svc(standard, _is_centred(standard))
    if fixed is not None and not svms.optimal:
        library = "import graphviz_svm as gs"
        why = "The offset b is fixed, which scikit-learn cannot do."
        parts = [_with_own_solver(scene, svms, fixed, why), _comparison(scene, standard, obstacle)]
    elif obstacle:
        library = "import graphviz_svm as gs"
        parts = [_with_own_solver(scene, svms, fixed or standard, obstacle)]
    else:
        library = "from sklearn.svm import SVC"
        parts = [_with_scikit_learn(scene, svms, fixed or standard)]
    head = f'"""An SVM from graphviz-svm, solved again."""\n\nimport numpy as np\n{library}'
    return "\n\n".join(part for part in (head, _data(scene), *parts) if part) + "\n"


def _is_centred(standard: Solution) -> bool:
    """With a free b, a linear SVM is the same wherever x is measured from, and the mean is easiest on LIBSVM."""
    return isinstance(standard.problem.kernel, Linear) and not calls.is_easy_for_svc(standard)


def _data(scene: Scene) -> str:
    X, y = scene.units.as_written(scene.sample[0]), scene.sample[1]
    aside = len(scene.points) - scene.count
    why = "set aside or of another class" if scene.multiclass else "set aside"
    rows = (f"    {[*place, int(label)]!r}," for place, label in zip(X.tolist(), y.tolist(), strict=True))
    return "\n".join(
        [
            f"axis_names = {list(scene.axis_names[: scene.dimension])!r}",
            f"class_names = {{-1: {scene.class_name(-1)!r}, 1: {scene.class_name(1)!r}}}",
            "",
            "# Each row is a point and its label." + (f" Left out, as {why}: {aside:,}." if aside else ""),
            "data = np.array([",
            *rows,
            "])",
            "X, y = data[:, :-1], data[:, -1]",
            *([f"X = {calls.standardised_points(scene)}  # standardised"] if any(scene.scales) else []),
            f"origin = np.array({scene.origin_place.tolist()!r})  # the kernel measures x from here",
        ]
    )


def _svc(scene: Scene, standard: Solution) -> str:
    """Return the lines that leave a fitted `svm`, which measures x from `_zero`."""
    note = ""
    if scene.model.hard:
        note = "# The hard margin: every C above the largest multiplier gives exactly that.\n"
    if centred := _is_centred(standard):
        note += "centre = X.mean(axis=0)  # measuring from here gives the same f, and SVC keeps more digits\n"
    return f"{note}svm = {calls.svc_call(scene, standard, centred)}.fit(X - {_zero(standard)}, y)"


def _zero(standard: Solution) -> str:
    return "centre" if _is_centred(standard) else "origin"


def _intercept(standard: Solution) -> str:
    """Return the expression for the fitted `svm`'s b, with x measured from the origin."""
    return "svm.decision_function([origin - centre])[0]" if _is_centred(standard) else "svm.intercept_[0]"


def _with_scikit_learn(scene: Scene, svms: SceneSvms, solution: Solution) -> str:
    low, high = svms.standard.offset_interval
    lines = [_svc(scene, svms.standard)]
    value = f"svm.decision_function(points - {_zero(svms.standard)})"
    if f"{low:.6g}" == f"{high:.6g}":
        lines.append(f"b = {_intercept(svms.standard)}")
    else:
        lines.append(f"b = {float(solution.offset)!r}  # any b from {low:.6g} to {high:.6g} is optimal")
        value += f" - {_intercept(svms.standard)} + b"
    lines += ["alpha = np.zeros(len(y))", "alpha[svm.support_] = np.abs(svm.dual_coef_[0])"]
    return "\n".join([*lines, _results(svms, solution, value, "svm.coef_[0]")])


def _with_own_solver(scene: Scene, svms: SceneSvms, solution: Solution, why: str) -> str:
    offset, weights = solution.problem.offset, calls.sample_weight_argument(scene, solution)
    if scene.model.hard:
        strength = "lam = 0.0  # the hard margin"
    elif scene.model.strength_name == "C":
        strength = f"C = {float(scene.C)!r}\nlam = 1 / (2 * C * len(y))"
    else:
        strength = f"lam = {float(scene.lam)!r}"
    lines = [
        f"# {why}",
        f"kernel = {calls.kernel_call(scene)}",
        strength,
        f"b = {None if offset is None else float(offset)!r}",
        f"solution = gs.solve(X - origin, y, kernel=kernel, lam=lam, offset=b{weights})",
        f'print("status:", solution.status)  # {solution.status}',
    ]
    if solution.status == "optimal":
        value = "solution.decision_function(points - origin)"
        if offset is None:
            lines.append("b = solution.offset")
        lines += ["alpha = solution.alpha", _results(svms, solution, value, "solution.weights")]
    return "\n".join(lines)


def _results(svms: SceneSvms, solution: Solution, value: str, weights: str) -> str:
    """Each line that prints has what graphviz-svm found beside it."""
    # Rounding may put a point that is on the boundary a little to its right side.
    room = f"{solution.margins[solution.margins > 0].min(initial=1) / 2:.1g}" if solution.on_boundary.any() else "0"
    lines = []
    if svms.alpha_was_chosen:
        lines.append("# Other multipliers give the same f; graphviz-svm shows those of least norm.")
    lines += [
        "\n\ndef f(points):",
        '    """The decision function, at an array of points shaped like X."""',
        f"    return {value}\n\n",
        "slack = np.maximum(0, 1 - y * f(X))",
        f'print("offset b:", b)  # {solution.offset:.6g}',
    ]
    if solution.weights is not None:
        lines.append(f'print("weights w:", {weights})  # {" ".join(f"{weight:.6g}" for weight in solution.weights)}')
    lines += [
        f'print("total slack:", slack.sum().round(5))  # {solution.slack.sum().round(5)}',
        f'print("misclassified:", np.sum(y * f(X) <= {room}))  # {len(solution.mistakes)}',
    ]
    return "\n".join(lines)


def _comparison(scene: Scene, standard: Solution, obstacle: str | None) -> str:
    if standard.status != "optimal":
        return ""
    low, high = (f"{end:.6g}" for end in standard.offset_interval)
    found = low if low == high else f"any from {low} to {high}"
    head = "# For comparison, the standard SVM, whose b is free."
    weights = calls.sample_weight_argument(scene, standard)
    own = f"standard = gs.solve(X - origin, y, kernel=kernel, lam=lam{weights})"
    own += f'\nprint("standard offset:", standard.offset)  # {found}'
    if obstacle:
        return f"{head}\n{own}"
    theirs = f'{_svc(scene, standard)}\nprint("standard offset:", {_intercept(standard)})  # {found}'
    own, theirs = indent(own, "    "), indent(theirs, "    ")
    return f"{head}\ntry:\n    from sklearn.svm import SVC\nexcept ImportError:\n{own}\nelse:\n{theirs}"
