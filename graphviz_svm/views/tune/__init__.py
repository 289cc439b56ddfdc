"""Tuning chooses C and the kernel's setting by cross-validation, and tests the choice on new points."""

from graphviz_svm.runtime.declaration import SVM_CHAPTER, PaneEntry, View
from graphviz_svm.runtime.landmarks import svm_landmarks
from graphviz_svm.runtime.quantities import SVM_QUANTITIES, TRUE_ERROR, Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.scene.unlabelled import GAPS, UNLABELLED
from graphviz_svm.views.tune.settings import ALONG, FOLDS, LEAVE_ONE_OUT, SCORE, SEED, SHOWN_FOLD, TEST_SIZE

VIEW = View(
    name="tune",
    package=__name__,
    title="Tuning",
    chapter=SVM_CHAPTER,
    question="Which settings do best on new points?",
    hint="Click a low number on the map.",
    example="settings:overfitted",
    lesson="cross-validation",
    manual=("the-svm#tuning",),
    panes=(
        PaneEntry(
            "tune-data", "Training and test points", "data_pane:tested_svm", (0, 0, 1, 3), asks=True, interim="iterate"
        ),
        PaneEntry("tune-grid", "Cross-validated error, in %", "grid_pane:error_map", (0, 3, 1, 3)),
        PaneEntry("tune-curve", "Error along one setting", "curve_pane:error_curves", (1, 0, 1, 2)),
        PaneEntry("tune-confusion", "Which mistakes", "verdict_panes:confusion", (1, 2, 1, 2)),
        PaneEntry("tune-roc", "The ROC curve", "verdict_panes:roc_curve", (1, 4, 1, 2)),
    ),
    first=("tune-data", "tune-grid"),
    key_controls=(controls.KERNEL, controls.STRENGTH),
    settings=(FOLDS, SEED, TEST_SIZE, SHOWN_FOLD, ALONG, SCORE, LEAVE_ONE_OUT, UNLABELLED, GAPS),
    quantities=(
        *within(lambda frame: frame.solved, *SVM_QUANTITIES),
        Quantity("training_error", "Training error", lambda frame: frame.training_error, "%"),
        Quantity("test_error", "Test error", lambda frame: frame.test_error, "%"),
        Quantity("cv_error", "Cross-validated error", lambda frame: frame.validated, "%"),
        Quantity("least_cv_error", "Least cross-validated error", lambda frame: frame.grid and frame.grid.least, "%"),
        *within(lambda frame: frame.risk, TRUE_ERROR),
    ),
    landmarks=svm_landmarks(lambda frame: frame.solved),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
    state="job:TuneState",
)
