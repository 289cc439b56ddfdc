"""Where a scene has the other columns of its table, the name of an axis is a menu of them."""

from dataclasses import replace
from functools import partial

from graphviz_svm.marks.actions import Edit, Offer, Option
from graphviz_svm.marks.context import Context
from graphviz_svm.marks.gestures import Click, Handle, Priority
from graphviz_svm.scene import controls
from graphviz_svm.scene.column_edits import with_column, with_shown
from graphviz_svm.scene.columns import NO_ROW, Shown
from graphviz_svm.scene.scene import Points, Scene

_COMPONENTS: dict[Shown, str] = {
    "components": "Principal components",
    "standardised components": "Principal components, standardised first",
}


def column_menu(context: Context, axis: int) -> Handle | None:
    """Return the handle of an axis's name, if there are columns to choose from and the points are not locked."""
    columns = context.scene.columns
    if columns is None or not context.on_screen or controls.POINTS in context.restriction.locked:
        return None
    offer = Offer(partial(_options, context.scene, axis))
    hint = "Click to put another column on this axis."
    name = ("column across", "column up")[axis]
    return Handle(name, hint, "finger", lambda _: Click(offer), priority=Priority.KNOB, takes_clicks=True)


def _options(scene: Scene, axis: int) -> list[list[Option]]:
    assert scene.columns is not None
    held = scene.truth.held_classes
    rows = Points.held(held).source_rows.tolist() if held else []
    columns = replace(scene.columns, unseen=tuple(row for row in rows if row != NO_ROW))
    plain = [
        Option(
            name,
            Edit("Choose column", partial(with_column, axis=axis, column=column), anew=True),
            not columns.rotated and columns.shown[axis] == column,
        )
        for column, name in enumerate(columns.names)
    ]
    rotated = [
        Option(
            f"{text} ({100 * replace(columns, shown=shown).share:.0f} % of the variance)",
            Edit("Choose principal components", partial(with_shown, shown=shown), anew=True),
            columns.shown == shown,
        )
        for shown, text in _COMPONENTS.items()
    ]
    return [plain, rotated]
