"""A picture is put into words: its verdict, what is in view, the points, the line, and how each curve runs."""

import numpy as np

from graphviz_svm.marks.labels import along
from graphviz_svm.marks.layout import Layout
from graphviz_svm.marks.mapping import Mapping
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Curves, Line
from graphviz_svm.scene import controls
from graphviz_svm.scene.equation import line_equation
from graphviz_svm.scene.numbers import counted, digits_for, show

_MOST_LABELS = 24


def describe(layout: Layout) -> str:
    """Describe a pane to someone who cannot see it. Its title is left out, being its accessible name."""
    picture, scatter = layout.picture, layout.scatter
    parts = [picture.notice.text if picture.notice else "", picture.caption.text]
    if scatter:
        parts += _points(scatter, layout.mapping)
        if any(shape.handle and controls.LINE in shape.handle.locks for shape in layout.shapes):
            scene = scatter.context.scene
            parts.append(f"Your {'line' if scene.dimension == 2 else 'threshold'} is {line_equation(scene)}.")
    parts.append(_ranges(layout))
    if layout.keys:
        parts.append(f"Drawn: {'; '.join(key.text for key in layout.keys)}.")
    parts += [_curve(layout, key.text) for key in layout.keys]
    if labels := [label.text.strip("←→↕ .") for label in layout.labels[:_MOST_LABELS]]:
        parts.append(f"Written on it: {'; '.join(labels)}.")
    return " ".join(part if part[-1] in ".?…" else f"{part}." for part in dict.fromkeys(parts) if part)


def _ranges(layout: Layout) -> str:
    axes, mapping = layout.picture.axes, layout.mapping
    if not (axes.x.ticked or axes.y.ticked):
        return ""
    low, high = (axes.place_text(mapping, np.array(corner)) for corner in ((0, mapping.height), (mapping.width, 0)))
    return f"The view runs from {low} to {high}."


def _points(scatter: Scatter, mapping: Mapping) -> list[str]:
    scene = scatter.scene
    points, parts = scene.points, []
    if not len(points):
        return ["There are no points."]
    for number in range(len(scene.class_names)) if scene.multiclass else (1, 0):
        places = points.places[(points.classes == number) & ~points.set_aside, : scene.dimension]
        places = scene.units.as_written(places)
        spans = [
            _span(name, float(values.min()), float(values.max()))
            for name, values in zip(scene.axis_symbols, places.T, strict=False)
            if len(values)
        ]
        where = f", with {' and '.join(spans)}" if spans else ""
        parts.append(f"Class {scene.class_names[number]} has {counted(len(places), 'point')}{where}.")
    others = {
        "Set aside": int(points.set_aside.sum()),
        "Out of view": len(points) - int(mapping.holds(mapping.pixels(scatter.places)).sum()),
        "Selected": len(scatter.context.selection),
    }
    return parts + [f"{name}: {count:,}." for name, count in others.items() if count]


def _span(name: str, low: float, high: float) -> str:
    digits = digits_for(max(abs(low), abs(high)), high - low) if high > low else 3
    return f"{name} = {show(low)}" if low == high else f"{name} from {show(low, digits)} to {show(high, digits)}"


def _curve(layout: Layout, name: str) -> str:
    """Say how the line with this name runs, if it is in one piece. Any other would take too many words."""
    axes, mapping = layout.picture.axes, layout.mapping
    paths = [
        path for shape in layout.named(name) if isinstance(shape, Line | Curves) for path in shape.outlines(mapping)
    ]
    pieces = [seen for path in paths if len(seen := along(path, mapping)) > 1]
    if len(pieces) != 1:
        return ""
    pixels = pieces[0] if pieces[0][0, 0] <= pieces[0][-1, 0] else pieces[0][::-1]
    start, end, heights = axes.place_text(mapping, pixels[0]), axes.place_text(mapping, pixels[-1]), pixels[:, 1]
    if not axes.y.ticked:  # heights mean nothing, so only an upright has a place
        return f"“{name}” is at about {start}." if np.ptp(pixels[:, 0]) < 0.01 else ""
    text = f"“{name}” " + (f"is a loop through {start}" if start == end else f"runs from about {start} to {end}")
    if heights.max() > max(heights[0], heights[-1]) + 2:
        text += f", and is lowest near {axes.place_text(mapping, pixels[heights.argmax()])}"
    if heights.min() < min(heights[0], heights[-1]) - 2:
        text += f", and is highest near {axes.place_text(mapping, pixels[heights.argmin()])}"
    return f"{text}."
