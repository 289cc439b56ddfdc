"""The sidebar of Tuning has the SVM's settings, the folds, the truth, and each kind of error with its meaning."""

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Editor, Text
from graphviz_svm.marks.sidebar import MODEL, Row, Rows, setting_rows
from graphviz_svm.pictures.readout import note, table
from graphviz_svm.runtime.risk import estimated
from graphviz_svm.scene import controls
from graphviz_svm.views.tune import words
from graphviz_svm.views.tune.job import Frame
from graphviz_svm.views.tune.settings import FOLDS, LEAVE_ONE_OUT, SCORE, SEED, TEST_SIZE

_WHY = (
    "Each cell's error is an estimate, and some come out low by chance. To pick the least is to pick that luck too. "
    "Only points that had no part in the choice can test it, so do not choose by the test error."
)


def rows(frame: Frame, context: Context) -> Rows:
    folds = Editor(FOLDS, enabled=not LEAVE_ONE_OUT.of(context.scene))
    return [
        *MODEL,
        Row(FOLDS.label, [folds, Text("Seed"), Editor(SEED)], controls.TRIALS),
        *setting_rows(LEAVE_ONE_OUT),
        *setting_rows(TEST_SIZE, shown=context.scene.truth.distribution is not None),
        "truth without grips",
    ]


def readout(frame: Frame, context: Context) -> str:
    training, test, grid = frame.training_error, frame.test, None if frame.old_grid else frame.grid
    least = grid.least if grid else None
    bayes = frame.estimator.bayes if frame.estimator else None
    balanced = SCORE.of(frame.scene) == "balanced"
    errors = {
        "Training": training is not None and words.percent(training),
        "Cross-validated": frame.validated is not None and words.percent(frame.validated),
        "Least on the map": least is not None and words.percent(least),
        "at": grid and grid.best and words.cell_name(grid.kernels[grid.best[0]], grid.costs[grid.best[1]]),
        "Test": test
        and (words.percent(test.rate("balanced")) if balanced else estimated(test.error, len(test.y)).text),
        "True, not balanced" if balanced else "True": frame.risk and frame.risk.text,
        "Ideal, not balanced" if balanced else "Ideal (Bayes)": bayes is not None and words.percent(bayes),
    }
    return table(*((name, f"<b>{text}</b>") for name, text in errors.items() if text)) + note(_WHY)
