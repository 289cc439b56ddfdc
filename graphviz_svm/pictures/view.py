"""A view's code is run from here, with no window: for its job's request, its panes' pictures and its sidebar."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from graphviz_svm.marks import roles
from graphviz_svm.marks.context import Context, Tool
from graphviz_svm.marks.gestures import Handle, Panning, Priority
from graphviz_svm.marks.picture import Caption, Picture
from graphviz_svm.marks.shapes import Curves, anywhere
from graphviz_svm.marks.sidebar import Readout, Rows, setting_rows
from graphviz_svm.marks.state import State
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.pictures.readout import paragraphs
from graphviz_svm.pictures.svm import boundary
from graphviz_svm.runtime.declaration import View
from graphviz_svm.runtime.frame import BaseFrame, Quality
from graphviz_svm.runtime.request import Request, Viewport
from graphviz_svm.scene import controls

_PAN = anywhere(Handle("pan", "", "hand", Panning, priority=Priority.TOOL, stops="none"))


def first_state(view: View) -> State:
    """Return the state that a view has with a new scene."""
    return view.load(view.state)() if view.state else State()


def request_of(view: View, context: Context, viewports: Mapping[str, Viewport | None], quick: bool = False) -> Any:
    """Say what the named panes need. A job whose request has more in it makes that with its `request_for`."""
    request = Request(context.scene, viewports, context.display.morph, quick)
    request_for = getattr(view.load("job"), "request_for", None)
    return request_for(request, context) if request_for else request


def picture_of(view: View, frame: BaseFrame, context: Context) -> Picture:
    """Return the picture of the context's pane, with what all panes say of unfinished and of hidden results."""
    entry = view.pane(context.pane)
    if frame.scene.scales != context.scene.scales:  # its places are not in the camera's coordinates
        frame = type(frame)(request_of(view, context, {}))
    if entry.interim:
        frame = frame.or_sketch()
    picture: Picture = view.load(entry.code)(frame, context)
    title, caption, notice, marks = picture.title or entry.title, picture.caption, picture.notice, [*picture.marks]
    if context.concealed:
        advice = "" if controls.ANSWER in context.restriction.hidden else " R reveals it."
        caption = Caption(f"The answer is hidden.{advice}", roles.MUTED)
    elif frame.quality is Quality.SKETCH:  # its numbers are not the scene's
        then = _unless_stopped(frame, "Let go to solve for all." if frame.request.quick else "Solving for all…")
        caption, notice = Caption(f"A sketch from {frame.scene.count:,} of the points. {then}", roles.MUTED), None
    elif entry.interim == "iterate" and (iterate := frame.provisional.get(entry.name)):
        then = _unless_stopped(frame, "It is still being sharpened…")
        caption, notice = Caption(f"The dotted SVM is provisional, the best so far. {then}", roles.MUTED), None
        marks.append(Curves(iterate.outline, Stroke(roles.PAPER, 4, opacity=0.8)))  # it must show in a crowd
        marks += boundary(iterate, roles.FROZEN)
    if notice and notice.action == "show example" and not _may_change_points(context):
        notice = notice._replace(button="", action=None)
    if context.tool is Tool.PAN and picture.axes.navigate:
        marks.append(_PAN)
    return replace(picture, title=title, caption=caption, notice=notice, marks=marks, palette=context.palette)


def rows_of(view: View, frame: BaseFrame, context: Context) -> Rows:
    """Return the rows of a view's sidebar. By default each of its settings has one."""
    return view.load(view.sidebar)(frame, context) if view.sidebar else setting_rows(*view.settings)


def readout_of(view: View, frame: BaseFrame, context: Context) -> Readout:
    """Return a view's read-out. By default each of its quantities has a line."""
    if not view.readout:
        return Readout(
            paragraphs(*(f"{each.label}: <b>{each.text(each.value(frame))}</b>" for each in view.quantities))
        )
    readout: Readout | str = view.load(view.readout)(frame, context)
    return Readout(readout) if isinstance(readout, str) else readout


def _may_change_points(context: Context) -> bool:
    hidden, locked = context.restriction.hidden, context.restriction.locked
    return controls.EXAMPLES not in hidden | locked and controls.POINTS not in locked


def _unless_stopped(frame: BaseFrame, sentence: str) -> str:
    return "Solving was stopped." if frame.stopped else sentence
