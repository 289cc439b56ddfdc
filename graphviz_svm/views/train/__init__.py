"""Training is shown step by step, by SMO or by stochastic subgradient descent.

An edit runs it again, and keeps the step's number. Gradient descent always draws its points in the same order. With
over 24 pushing points, only the pair's arrows are drawn. With over 300 points, a drag shows the exact answer alone, and
SMO waits for its end.
"""

from graphviz_svm.runtime.animations import MorphAnimation
from graphviz_svm.runtime.declaration import SVM_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.quantities import Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.views.train.settings import DECAY, METHOD, PICKS, RATE

VIEW = View(
    name="train",
    package=__name__,
    title="Training",
    chapter=SVM_CHAPTER,
    question="How does it find the line?",
    hint="Press Play, or go step by step.",
    example="settings:a_dozen_points",
    lesson="training",
    manual=("the-svm#training",),
    panes=(
        PaneEntry(
            "train-svm",
            "Training",
            "svm_pane:so_far",
            (0, 0, 2, 3),
            asks=True,
            motion="morph",
            interim="sketch",
            width=3,
        ),
        PaneEntry("train-objective", "How far is there to go?", "chart:objectives", (0, 3, 1, 2), interim="sketch"),
        PaneEntry("train-step", "Inside the step", "step_pane:inside", (1, 3, 1, 2)),
    ),
    first=("train-svm", "train-objective"),
    key_controls=(METHOD, controls.KERNEL),
    uses_kernel=lambda scene: METHOD.of(scene) == "smo",
    kernel_advice="Gradient descent trains the linear kernel only. Choose the method SMO first.",
    morph=MorphAnimation(
        "training",
        "The boundary closes in on the exact answer, step by step.",
        length=6,
        obstacle=lambda frame: "" if frame.timeline.length else "There is no training to show here.",
        stages=lambda frame: frame.timeline.stages,
    ),
    state="svm_pane:Picking",
    work="Training…",
    settings=(METHOD, RATE, DECAY, PICKS),
    quantities=(
        *within(
            lambda frame: frame if frame.run else None,
            Quantity("steps", "Steps taken", lambda frame: frame.step, "count"),
            Quantity("excess", "Objective above the least", lambda frame: frame.excess, "%"),
        ),
        *within(
            lambda frame: frame if frame.alpha is not None else None,
            Quantity("own_steps", "Steps that your pairs made", lambda frame: frame.run.picked(frame.step), "count"),
            Quantity("duality_gap", "Gap between the objectives", lambda frame: frame.run.gap(frame.step), "%"),
        ),
        Quantity("rate", "Rate η", lambda frame: RATE.of(frame.scene), log=True),
    ),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
)
