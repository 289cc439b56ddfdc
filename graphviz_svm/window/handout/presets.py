"""These presets hide and lock the controls to suit common exercises."""

from typing import NamedTuple

from graphviz_svm.views import all_controls


class Preset(NamedTuple):
    title: str
    about: str
    hidden: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()


_OTHER_DATA = frozenset({"dimension", "examples", "units", "sample"})


def presets() -> tuple[Preset, ...]:
    everything = frozenset[str](all_controls())
    only_locked = frozenset[str](control for control in all_controls() if not control.can_hide)
    only_hidden = frozenset[str](control for control in all_controls() if not control.can_lock)
    return (
        Preset("Everything is free", "Students get your note, and can change anything."),
        Preset(
            "Fixed data",
            "Students try lines, kernels and settings on your points.",
            _OTHER_DATA | {"tools"},
            frozenset({"points", "truth"}),
        ),
        Preset(
            "Fixed SVM",
            "Students move, add and delete points, and see what your SVM makes of them.",
            _OTHER_DATA,
            frozenset({"kernel", "strength", "hard-margin", "rule"}),
        ),
        Preset(
            "Only the line moves",
            "Students drag or type the line, in the view that is open now. No button does it for them.",
            everything - only_locked - {"equation", "readout", "table"},
            only_locked - {"line"},
        ),
        Preset(
            "Look, but change nothing",
            "Students see every view and setting, and can zoom and hover.",
            frozenset({"tools", "examples"}),
            everything - only_hidden - {"tools", "examples", "views", "pane-buttons"},
        ),
    )
