"""The lift raises the ground into one more dimension, where the curved boundary is a flat cut."""

from graphviz_svm.runtime.animations import MorphAnimation
from graphviz_svm.runtime.declaration import SVM_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.landmarks import svm_landmarks
from graphviz_svm.runtime.quantities import SVM_QUANTITIES, Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.views.lift.settings import LIFT, TILT, TURN

VIEW = View(
    name="lift",
    package=__name__,
    title="The lift",
    chapter=SVM_CHAPTER,
    question="How does a flat cut make a curved boundary?",
    hint="Press Play, then drag the lifted picture.",
    example="settings:one_around_the_other",
    lesson="lift",
    manual=("the-svm#the-lift",),
    panes=(
        PaneEntry(
            "lift-input", "On the ground", "input_pane:on_the_ground", (0, 0, 1, 2), asks=True, interim="iterate"
        ),
        PaneEntry("lift-space", "Lifted", "space_pane:lifted", (0, 2, 1, 3), motion="morph", interim="sketch", width=3),
    ),
    first=("lift-input", "lift-space"),
    key_controls=(LIFT, controls.KERNEL, controls.STRENGTH),
    uses_kernel=lambda scene: LIFT.of(scene) == "svm",
    kernel_advice="This lift has a kernel of its own. Choose the lift “Any kernel's own” first.",
    uses_origin=True,
    morph=MorphAnimation("lift", "The ground rises, the plane cuts it, and the cut drops back.", length=2),
    settings=(LIFT, TURN, TILT),
    quantities=(
        *within(lambda frame: frame.solved, *SVM_QUANTITIES),
        Quantity("tilt", "Tilt of the picture", lambda frame: TILT.of(frame.scene), "°"),
    ),
    landmarks=svm_landmarks(lambda frame: frame.solved, on_ground=False),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
)
