"""What the Experiment view says where it has no picture, and which theorem covers the rule."""

from graphviz_svm.model.stability.deviations import Learner
from graphviz_svm.runtime.document import Document
from graphviz_svm.scene import edits, truth_edits
from graphviz_svm.scene.numbers import show
from graphviz_svm.scene.scene import Scene
from graphviz_svm.scene.shared_settings import CLIP
from graphviz_svm.views.experiment.job import Obstacle, obstacle
from graphviz_svm.views.experiment.settings import telling_example
from graphviz_svm.widgets.canvas.words import Message

NEEDS: dict[Obstacle, str] = {
    "too few": "This needs at least two points.",
    "no truth": "This needs a true distribution.",
    "hard margin": "This needs λ > 0.",
    "no clip": "This needs γ > 0.",
    "too large": "K²/(λγ) is too large.",
    "outside": "The domain must hold the distribution.",
}
UNCERTAIN = "Double precision cannot certify these solves. Raise λ, or standardise the data."


def show_example(document: Document) -> None:
    document.edit("Open example", telling_example, anew=True)


def remedy(scene: Scene, document: Document) -> Message | None:
    """Why the scene cannot have the experiment, and a way out."""
    match obstacle(scene):
        case "too few":
            text = "Each new sample has as many points as the scene. Add at least two."
            return Message(text, "Example", lambda: show_example(document))
        case "no truth":
            text = "New samples and the true risk need a distribution. Choose a Truth on the right"
            if len(set(scene.sample[1].tolist())) < 2:
                return Message(f"{text}.", "Example", lambda: show_example(document))
            return Message(
                f"{text}, or fit Gaussians to your points.",
                "Fit",
                lambda: document.edit("Change distribution", truth_edits.fit_gaussians),
            )
        case "hard margin":
            return Message(
                "At λ = 0 there is no stability and no U_λ, so no theorem applies.",
                "Soft margin",
                lambda: document.edit("Soft margin", edits.soften),
            )
        case "no clip":
            return Message(
                "γ = 0 is the 0–1 loss. It jumps, and the theorems need a continuous loss.",
                "Set γ = 1",
                lambda: document.edit("Change γ", lambda now: CLIP.set(now, 1.0)),
            )
        case "outside":
            return Message(
                "Part of the distribution lies outside the domain, where K is no bound.",
                "Mend it",
                lambda: document.edit("Change domain", truth_edits.in_domain),
            )
        case "too large":
            return Message("K²/(λγ) is too large to compute with. Raise λ, or standardise the data.")
    return None


def cover(learner: Learner) -> str:
    if not learner.in_family:
        return (
            f"This b is outside U_λ = ±{show(learner.limit)}, so neither Theorem 2.4 nor 2.8 covers it. "
            "It is stable all the same, and (8) does."
        )
    return learner.rule.about.cover + (" So (6) and (7) are not drawn." if learner.keeps_h else "")


def whole(count: float) -> str:
    """A count, however large."""
    return f"{count:,.0f}" if count < 1e9 else show(float(count), 2)
