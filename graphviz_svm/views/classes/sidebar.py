"""The sidebar has the SVMs' shared settings, and a line for each SVM."""

from html import escape

from graphviz_svm.marks.context import Context
from graphviz_svm.marks.sidebar import MODEL, Rows, setting_rows
from graphviz_svm.pictures.readout import formulas, note, table
from graphviz_svm.scene.classes import SCHEME, pairing_name
from graphviz_svm.views.classes.job import Frame


def rows(frame: Frame, context: Context) -> Rows:
    return [*setting_rows(SCHEME), *MODEL]


def readout(frame: Frame, context: Context) -> str:
    if frame.machines is None or frame.verdicts is None:
        return ""
    lines = [
        (escape(pairing_name(frame.scene, pairing)), f"{len(svm.support):,}", f"{len(svm.mistakes):,}")
        for pairing, svm in frame.machines.solutions.items()
    ]
    if SCHEME.of(frame.scene) == "ovo":
        rule = formulas("k classes need k(k − 1)/2 SVMs", "Each votes for its first class where f(x) &gt; 0")
        rule += note("A tie goes to the class that is listed first, as in scikit-learn's SVC.")
    else:
        rule = formulas("k classes need k SVMs", "Each claims a place where f(x) &gt; 0", "The largest f(x) wins")
    return table(("SVM", "support vectors", "mistakes"), *lines, right_from=1) + rule
