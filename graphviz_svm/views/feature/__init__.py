"""Feature space shows curved boundaries, and the kernel that makes yours the widest."""

from graphviz_svm.runtime import quantities
from graphviz_svm.runtime.declaration import SHEET_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.quantities import MARGIN_KEPT, PLAIN_ERROR, TRUE_ERROR, WRONG_SIDE, Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.views.feature.settings import BUMPS, LINE_SHIFT, LINE_TILT, PLANE_PLACE, PLANE_SEED, WEIGHTS

VIEW = View(
    name="feature",
    package=__name__,
    title="Feature space",
    chapter=SHEET_CHAPTER,
    question="Is there a kernel for which your boundary is the SVM?",
    hint="Drag to bend it.",
    hint_1d="Drag it.",
    example="settings:lopsided",
    lesson="every-line",
    manual=("feature-space",),
    panes=(
        PaneEntry(
            "feature-input", "Your boundary", "input_pane:your_boundary", (0, 0, 1, 2), asks=True, interim="sketch"
        ),
        PaneEntry("feature-plane", "A slice of feature space", "plane_panes:flat_slice", (0, 2, 1, 2), asks=True),
        PaneEntry(
            "feature-trained",
            "The SVM of a kernel made to order",
            "trained_pane:trained_svm",
            (1, 0, 1, 2),
            interim="iterate",
        ),
        PaneEntry("feature-sheet", "The slice, stretched", "plane_panes:stretched_slice", (1, 2, 1, 2), motion="morph"),
        PaneEntry("feature-gram", "Kernel tables", "gram_pane:kernel_tables", (0, 4, 2, 1)),
    ),
    first=("feature-input", "feature-trained"),
    key_controls=(controls.KERNEL,),
    settings=(LINE_SHIFT, LINE_TILT, PLANE_SEED, PLANE_PLACE, BUMPS, WEIGHTS),
    quantities=(
        *within(lambda frame: frame.plane and frame.widest, quantities.WIDEST_MARGIN),
        *within(lambda frame: frame.plane and frame.margins.min() / frame.widest.margin, MARGIN_KEPT),
        *within(lambda frame: frame.plane and frame.wrong.sum(), WRONG_SIDE),
        *within(lambda frame: frame.risks and frame.risks.yours, TRUE_ERROR),
        *within(lambda frame: frame.risks and frame.risks.widest, PLAIN_ERROR),
        *within(
            lambda frame: frame.retraining,
            Quantity("gram_difference", "Largest change in the Gram matrix", lambda found: found.difference),
            Quantity(
                "agreement",
                "Places where the new SVM agrees",
                lambda found: found.agreeing / found.compared if found.compared else None,
                "%",
            ),
        ),
    ),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    state="input_pane:FeatureState",
)
