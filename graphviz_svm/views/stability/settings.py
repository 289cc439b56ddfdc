"""This module sets how a point is left out, and makes the view's two examples."""

from dataclasses import replace

from graphviz_svm.model.box import Box
from graphviz_svm.model.stability.unstable import unstable_problem
from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.edits import with_points
from graphviz_svm.scene.scene import Domain, Model, Points, Recipe, Scene
from graphviz_svm.scene.settings import Choice, Number

LEAVE_ONE_OUT = Control("leave-one-out", "The held b and the weight", "The held b and the weight are")

WEIGHT = Choice(
    "stability.leave_one_out_weight",
    "1/n",
    "weight of the points that stay",
    {"1/n": "1/n, the same C", "1/(n-1)": "1/(n − 1), as in the paper"},
    label="Weight",
    tip="The weight of each remaining point's hinge loss, once one is left out.",
    control=LEAVE_ONE_OUT,
)
FIXED_OFFSET: Number[float | None] = Number(
    "stability.fixed_offset",
    None,  # it is the b that the rule gives on all the points
    "held offset",
    tip="The SVM with a fixed offset keeps this b whichever point is left out.",
    control=LEAVE_ONE_OUT,
)


def tipped_vote(dimension: int) -> Scene:
    """One class has one point more. Without it the free offset jumps, and the fixed-offset SVM all but stays."""
    drawn = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 21, 0.2, 39))
    return replace(drawn, title="One point tips the offset", model=Model(strength_name="lambda", strength=2.0))


def unstable_example(count: int = 11) -> Scene:
    """Make the example with an odd `count` of points. The domain is locked at [-1, 1], so that K = 1."""
    problem = unstable_problem(count)
    scene = Scene(
        dimension=1,
        domain=Domain(Box(-1.0, -1.0, 1.0, 1.0), locked=True),
        model=Model(strength_name="lambda", strength=problem.lam),
        title="The unstable offset",
    )
    return with_points(FIXED_OFFSET.set(scene, 0.0), Points.of(problem.X, problem.y))
