"""These sentences say why Experiment has no picture, and which theorem covers the rule."""

from graphviz_svm.marks.picture import Notice
from graphviz_svm.model.stability.deviations import Learner
from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.pictures.empty_states import offer, offer_clip, offer_example, offer_soft_margin
from graphviz_svm.scene import truth_edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.views.experiment.job import Obstacle, obstacle

NEEDS: dict[Obstacle, str] = {
    "too few": "This needs at least two points.",
    "no truth": "This needs a true distribution.",
    "hard margin": "This needs a soft margin.",
    "no clip": "This needs a clip width above 0.",
    "too large": "The bound is too large to compute.",
    "outside": "The domain must hold the distribution.",
}
BOUND_NAMES = {"(6)": "sharper form", "(7)": "free offset", "(8)": "fixed offset"}
"""The view Bounds has the same names."""
UNCERTAIN = "Double precision cannot certify these solves. Raise λ, or standardise the data."


def remedy(scene: Scene) -> Notice | None:
    """Say why the scene cannot have the experiment, and offer a way out."""
    match obstacle(scene):
        case "too few":
            return offer_example("Each new sample has as many points as the scene. Add at least two.")
        case "no truth":
            text = "New samples need a distribution to come from. Choose a Truth under Details"
            if len(set(scene.sample[1].tolist())) < 2:
                return offer_example(f"{text}.")
            return offer(f"{text}, or fit Gaussians to your points.", "Fit", truth_edits.fit_gaussians)
        case "hard margin":
            return offer_soft_margin("The hard margin, λ = 0, is not stable, so it has no guarantee.")
        case "no clip":
            return offer_clip("With clip width γ = 0 the loss jumps, so there is no guarantee.")
        case "outside":
            text = "Part of the distribution lies outside the domain, where no guarantee holds."
            return offer(text, "Mend it", truth_edits.in_domain)
        case "too large":
            return Notice("The bound is too large to compute. Raise the penalty λ, or standardise the data.")
    return None


def percent_wrong(solution: Solution) -> str:
    return f"{show(100 * len(solution.mistakes) / len(solution.margins), 2)} %"


def cover(learner: Learner) -> str:
    if not learner.in_family:
        return (
            f"This b is outside U_λ = ±{show(learner.limit)}, so neither Theorem 2.4 nor 2.8 covers it. "
            "It is stable all the same, and (8) does."
        )
    return learner.rule.about.cover + (" So (6) and (7) are not drawn." if learner.keeps_h else "")


def whole(count: float) -> str:
    """Write a count, however large."""
    return f"{count:,.0f}" if count < 1e9 else show(float(count), 2)
