"""The sidebar of Experiment has Run and Stop, the export of the trials, and the settings."""

from graphviz_svm.marks.actions import ExportTable
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.controls import Button, Editor, Run, Text
from graphviz_svm.marks.sidebar import MODEL, Fold, Row, Rows, setting_rows
from graphviz_svm.scene import controls
from graphviz_svm.scene.shared_settings import CLIP, DELTA, EPSILON
from graphviz_svm.views.experiment.findings import Findings
from graphviz_svm.views.experiment.job import Frame, obstacle, trials_csv
from graphviz_svm.views.experiment.settings import DEVIATIONS, RUN


def rows(frame: Frame, context: Context) -> Rows:
    return [
        Row(None, [Run(DEVIATIONS), _csv_button(Findings.of(frame), context)], RUN),
        Row("Samples", [Editor(DEVIATIONS.count), Text("Seed"), Editor(DEVIATIONS.seed)], controls.TRIALS),
        "rule",
        *MODEL,
        *setting_rows(CLIP, DELTA, EPSILON),
        Fold("The true distribution, and n", "truth", [controls.TRUTH], urgent=obstacle(frame.scene) == "no truth"),
    ]


def _csv_button(findings: Findings | None, context: Context) -> Button:
    def table(newest: Frame) -> bytes:
        latest = Findings.of(newest) or findings  # the run goes on while the file is being chosen
        assert latest is not None
        return trials_csv(latest.plan, latest.trials)

    return Button(
        "csv",
        "CSV…",
        "Save every measured risk and deviation as a table.",
        ExportTable("experiment", table) if findings and findings.trials else None,
        shown=controls.EXPORTING not in context.restriction.hidden,
        enabled=controls.EXPORTING not in context.restriction.locked,
    )
