"""Several views use these turns of phrase."""

from graphviz_svm.model.stability.probes import GRID
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.fits import Lines
from graphviz_svm.scene.numbers import counted, show
from graphviz_svm.scene.scene import Scene


def line_word(scene: Scene) -> str:
    return "line" if scene.dimension == 2 else "threshold"


def shape_word(scene: Scene) -> str:
    """Name what the SVM still chooses once its offset is given."""
    return "slope" if scene.model.kernel_name == "linear" else "shape"


def none_separates(lines: Lines) -> str:
    """Begin a sentence on why there is no widest line. A gap can be too thin for the solver to certify."""
    verb = "can be shown to separate" if lines.widest.status == "inaccurate" else "separates"
    return f"No {line_word(lines.scene)} {verb}"


def percent(share: float) -> str:
    """Write a share of the margin. It is 100 % only when it is, and never 0 % for a margin that exists."""
    if share > 1 - 1e-9:
        return "100 %"
    return f"{show(100 * share, 1)} %" if share < 0.01 else f"{min(99, round(100 * share))} %"


def counted_mistakes(solution: Solution, noun: str) -> str:
    """Count the mistakes, and say how many are on the boundary, since the eye cannot tell that those count."""
    text, ties = counted(len(solution.mistakes), noun), int(solution.on_boundary.sum())
    return f"{text} ({ties:,} on the boundary)" if ties else text


def any_mistakes(solution: Solution) -> str:
    """Count the mistakes, or say "no mistakes"."""
    return counted_mistakes(solution, "mistake") if len(solution.mistakes) else "no mistakes"


def about_flatness(solution: Solution) -> str:
    """Begin a caption with why this SVM has no boundary, if it is flat."""
    if not solution.flat:
        return ""
    return (
        "It is flat at 0, which counts as wrong. " if solution.on_boundary.all() else "It is flat, with no boundary. "
    )


def about_offset(scene: Scene) -> str:
    """Say what the offset does, for a pane that shows SVMs at several."""
    return f"The offset b shifts the boundary. For each b, the SVM picks the best {shape_word(scene)}."


def about_sup(scene: Scene) -> str:
    """Say how a sup over the domain is taken, and where K is from."""
    start = f"K = <b>{show(scene.K)}</b> is the largest √k(x, x) on the scene's domain, which is dotted."
    if scene.model.kernel_name == "linear":
        return f"{start} With the linear kernel each sup over it is exact."
    grid = "&nbsp;×&nbsp;".join([f"{GRID[scene.dimension]:,}"] * scene.dimension)
    return f"{start} Each sup is taken over {grid} places on it and the points, so it can be a little too small."
