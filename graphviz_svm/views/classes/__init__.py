"""Two-class SVMs choose among more classes: by a vote of the pairs, or by the largest score against the rest."""

from graphviz_svm.runtime.declaration import SVM_CHAPTER, NamedExample, PaneEntry, View
from graphviz_svm.runtime.quantities import Quantity, within
from graphviz_svm.scene import controls
from graphviz_svm.scene.classes import SCHEME
from graphviz_svm.views.classes.example import three_in_a_row, three_on_a_wheel

_SIZES = range(3, 5001, 3), "a multiple of 3"

VIEW = View(
    name="classes",
    package=__name__,
    title="More classes",
    chapter=SVM_CHAPTER,
    question="How do two-class SVMs choose among three?",
    hint="Hover to see the votes.",
    example="example:three_classes",
    named_examples=(
        NamedExample("three-classes", three_on_a_wheel, *_SIZES),
        NamedExample("three-in-a-row", three_in_a_row, *_SIZES),
    ),
    lesson="more-classes",
    manual=("the-svm#more-classes",),
    panes=(
        PaneEntry("classes-regions", "Who wins where", "panes:winners", (0, 0, 2, 3), asks=True, interim="sketch"),
        PaneEntry("classes-svms", "The two-class SVMs", "panes:two_class_svms", (0, 3, 1, 2), interim="sketch"),
        PaneEntry("classes-confusion", "Which are confused", "panes:confusion", (1, 3, 1, 2)),
    ),
    first=("classes-regions", "classes-svms"),
    all_classes=True,
    key_controls=(SCHEME, controls.KERNEL, controls.STRENGTH),
    settings=(SCHEME,),
    quantities=within(
        lambda frame: frame.verdicts and frame,
        Quantity("svms", "Two-class SVMs", lambda frame: len(frame.machines.solutions), "count"),
        Quantity("against_rest", "SVMs against the rest", lambda frame: frame.against_rest, "count"),
        Quantity("wrong_class", "Points given a wrong class", lambda frame: frame.wrong.sum(), "count"),
        Quantity("undecided", "Points that are tied or unclaimed", lambda frame: frame.undecided.sum(), "count"),
    ),
    sidebar="sidebar:rows",
    readout="sidebar:readout",
)
