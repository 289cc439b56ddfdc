"""The sidebar has the settings, and the last step's numbers in the order in which a hand would work them out."""

from collections.abc import Iterable

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.notation import Notation
from graphviz_svm.marks.sidebar import Rows, setting_rows
from graphviz_svm.marks.spotlight import point_name
from graphviz_svm.model.svm.kernels import Linear, gram
from graphviz_svm.model.training.sgd import SgdRun
from graphviz_svm.model.training.smo import TOLERANCE, SmoRun
from graphviz_svm.pictures.readout import SUB_I, formulas, note
from graphviz_svm.scene.ordinary import is_weighted
from graphviz_svm.views.train.job import Frame
from graphviz_svm.views.train.settings import METHOD

_SUB_J = "<sub>j</sub>"


def rows(frame: Frame, context: Context) -> Rows:
    return [*setting_rows(METHOD), "kernel", "strength in full"]


def readout(frame: Frame, context: Context) -> str:
    if isinstance(frame.run, SmoRun):
        return _smo(frame, frame.run, context.notation)
    return _sgd(frame, frame.run, context.notation) if isinstance(frame.run, SgdRun) else ""


def _numbers(notation: Notation, values: Iterable[float], scale: float = 0.0) -> str:
    return f"<b>{', '.join(notation.result(value, 5, scale) for value in values)}</b>"


def _smo(frame: Frame, run: SmoRun, notation: Notation) -> str:
    def numbers(*values: float, scale: float = 0.0) -> str:
        return _numbers(notation, values, scale)

    text, (X, y, kernel, lam, *_) = "", run.problem
    if frame.step:
        step, i, j = run.steps[frame.step - 1], SUB_I, _SUB_J
        (kii, kij), (_, kjj) = gram(kernel, X[list(step.pair)], X[list(step.pair)]).tolist()
        text = formulas(
            "i is {}, j is {}".format(*(point_name(frame.scene, index) for index in step.pair)),
            f"y{i}, y{j} = {numbers(*y[list(step.pair)])}",
            f"u = y − h(x) = {numbers(*run.u(frame.step), scale=1)}",
            f"k{i}{i}, k{j}{j}, k{i}{j} = {numbers(kii, kjj, kij)}",
            f"k{i}{i} + k{j}{j} − 2k{i}{j} = {numbers(step.curvature)}",
            f"u{i} − u{j}, divided by that = {numbers(step.wanted)}",
            f"The room in the box = {numbers(step.room)}",
            f"t, the smaller of the two = {numbers(step.t)}",
            f"α{i} + y{i}t: {numbers(step.before[0])} → {numbers(step.after[0])}",
            f"α{j} − y{j}t: {numbers(step.before[1])} → {numbers(step.after[1])}",
            title=f"Step {frame.step:,}",
            colour=roles.SECOND,
        )
    w = run.function(frame.step).gradient() if isinstance(kernel, Linear) else None
    cost = f" + C Σ {f's{SUB_I}' if is_weighted(frame.scene) else ''}ξ{SUB_I}" if lam else " / (least y·f)²"
    text += formulas(
        "" if w is None else f"w = {numbers(*w, scale=abs(w).max())}",
        f"b = {numbers(run.offset(frame.step), scale=1)}",
        f"P = ½‖h‖²{cost} = {numbers(run.objective[frame.step])}",
        f"W = Σ α{SUB_I} − ½‖h‖² = {numbers(run.dual[frame.step])}",
        f"The exact answer has {numbers(frame.least)}",
        title="After it" if frame.step else "At the start",
        colour=roles.ACCENT,
    )
    return text + note(f"b is midway between the u of SMO's next pair. It stops when those are within {TOLERANCE}.")


def _sgd(frame: Frame, run: SgdRun, notation: Notation) -> str:
    def numbers(*values: float) -> str:
        return _numbers(notation, values)

    text, (X, y, _, lam, _, weights), now = "", run.problem, run.lines[frame.step]
    if frame.step:
        last, s = frame.step - 1, "s" if is_weighted(frame.scene) else ""
        index, rate, margin = int(run.drawn[last]), run.rates[last], run.margins[last]
        text = formulas(
            f"It drew {point_name(frame.scene, index)}",
            f"x = {numbers(*X[index])} and y = {numbers(y[index])}",
            f"Its weight s = {numbers(weights[index])}" if s and weights is not None else "",
            f"w was {numbers(*run.lines[last, :-1])}",
            f"b was {numbers(run.lines[last, -1])}",
            f"y·f(x) = {numbers(margin)}, {'' if margin < 1 else 'not '}below 1",
            f"η = {numbers(rate)}, and λ = {numbers(lam)}",
            f"w ← (1 − 2λη)w + η{s}yx, and b ← b + η{s}y" if margin < 1 else "w ← (1 − 2λη)w, and b stays",
            title=f"Step {frame.step:,}",
            colour=roles.SECOND,
        )
    return text + formulas(
        f"w = {numbers(*now[:-1])}",
        f"b = {numbers(now[-1])}",
        f"J = λ‖w‖² + mean loss = {numbers(run.objective[frame.step])}",
        f"The exact answer has {numbers(frame.least)}",
        title="After it" if frame.step else "At the start",
        colour=roles.ACCENT,
    )
