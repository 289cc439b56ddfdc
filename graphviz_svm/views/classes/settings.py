"""The view has one setting: how its SVMs are paired."""

from graphviz_svm.model.multiclass import Scheme
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.settings import Choice

SCHEME: Choice[Scheme] = Choice(
    "voting.scheme",
    "ovo",
    "scheme",
    {"ovo": "One against one", "ovr": "One against the rest"},
    label="Scheme",
    tip="An SVM for each pair of classes, which casts a vote. Or one for each class, and the largest score wins.",
    control=Control("scheme", "One against one, or the rest", "The scheme is"),
)
