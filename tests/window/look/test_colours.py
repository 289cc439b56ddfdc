"""What is drawn together can be told apart, and what is written can be read, in both themes."""

import re
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Fill, Marker, Stroke
from graphviz_svm.scene import examples
from graphviz_svm.views import VIEWS
from graphviz_svm.views.explore.settings import WEDGE
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.text.words import RichLabel
from graphviz_svm.widgets.theme.current import set_look
from tests.window.look.vision import contrast, difference, seen

THIN, BROAD = 20, 10  # the distance that lines and markers need, and that areas need. About 2 can just be noticed.


def _paint(sample):
    if isinstance(sample, Marker):
        return seen(theme.colour(sample.edge) if _hollow(sample) else theme.colour(sample.fill, sample.opacity))
    return seen(theme.colour(sample.colour, sample.opacity))


def _hollow(marker):
    return marker.fill in (None, roles.PAPER)


def _unlike(first, second):
    return max(first, second) >= 1.5 * min(first, second)


def _differ_in_form(a, b):
    if type(a) is not type(b):
        return True
    if isinstance(a, Stroke):
        return len(a.dashes) != len(b.dashes) or any(map(_unlike, (a.width, *a.dashes), (b.width, *b.dashes)))
    return isinstance(a, Marker) and (a.shape != b.shape or _hollow(a) != _hollow(b) or _unlike(a.radius, b.radius))


def _confusions(name, keys):
    for first, second in combinations(keys, 2):
        if not _differ_in_form(first.style, second.style):
            distance, vision = difference(_paint(first.style), _paint(second.style))
            if distance < (BROAD if isinstance(first.style, Fill) else THIN):
                yield f"{name}: “{first.text}” and “{second.text}” are {distance:.0f} apart in {vision}"


def _scenes():
    scene = examples.generated("separable")
    yield WEDGE.set(scene, True)
    yield examples.generated("overlapping", 1)
    yield examples.TEXTBOOK[0]  # a hard margin


def test_the_simulation_confuses_what_colour_blind_people_confuse(app):
    red, green, blue = (seen(QColor(name)) for name in ("#c8553d", "#7d8a30", "#1560bd"))
    assert difference(red, green)[0] < BROAD
    assert difference(red, green)[1] in ("protanopia", "deuteranopia")
    assert difference(red, blue)[0] > 3 * THIN
    assert contrast(np.zeros(3), np.ones(3)) == pytest.approx(21)
    assert contrast(seen(QColor("#767676")), np.ones(3)) == pytest.approx(4.54, abs=0.01)


def test_every_legend_and_every_word_in_every_view(student):
    window, faults, inks, pairs = student.window, set(), set(), 0
    for scene in _scenes():
        student.open(scene)
        for name in VIEWS:
            view = student.visit(name)
            if name == "experiment" and scene.dimension == 1:
                student.push(window.tabs.sidebars[name].controls["run"])
            for label in window.tabs.sidebars[name].findChildren(RichLabel):
                inks.update(re.findall(r"color:\s*(var\(.*?\))", label._markup))
            for dark in (True, False):
                set_look(theme.Look(dark))
                view.show_frame(view.frame)
                for title, pane in view.panes.items():
                    faults.update(_confusions(f"{title}, {'dark' if dark else 'light'}", pane.laid_out.keys))
                    inks.update([pane.caption.colour], (label.colour for label in pane.laid_out.labels))
                    pairs += len(pane.laid_out.keys) > 1
    for dark in (True, False):
        set_look(theme.Look(dark))
        # A label's plate lets a little of the ground through.
        plates = [seen(theme.colour(roles.PAPER, 0.78), seen(theme.colour(c))) for c in roles.CLASS_GROUND.values()]
        for ink in inks:
            grounds = [*plates, *(seen(theme.colour(name)) for name in (roles.PAPER, roles.DESK))]
            if (ratio := min(contrast(seen(theme.colour(ink)), ground) for ground in grounds)) < 4.5:
                faults.add(f"{ink} has a contrast of {ratio:.2f}, {'dark' if dark else 'light'}")
    assert pairs > 130
    assert len(inks) > 8
    assert not faults, "\n".join(sorted(faults))


def test_the_classes_and_the_lines_stand_out_on_both_grounds(either_theme):
    grounds = [seen(theme.colour(name)) for name in roles.CLASS_GROUND.values()]
    assert difference(*grounds)[0] > THIN
    assert difference(*(seen(theme.colour(name)) for name in roles.CLASS_INK.values()))[0] > 1.5 * THIN
    for name, ground in zip(roles.CLASS_INK.values(), grounds, strict=True):
        # On the other class's ground a point has a rim in the paper's colour.
        assert contrast(seen(theme.colour(name)), ground) >= 3
        assert contrast(seen(theme.colour(name)), seen(theme.colour(roles.PAPER))) >= 4.5
    for name in (roles.YOURS, roles.ACCENT, roles.INK, roles.WARNING):
        for ground in grounds:
            assert contrast(seen(theme.colour(name)), ground) >= 3, name


@pytest.mark.parametrize(
    ("ink", "ground"),
    [
        (roles.INK, roles.BUTTON),
        (roles.INK, roles.NOTE_GROUND),
        (roles.INK, roles.ACCENT_GROUND),
        (roles.MUTED, roles.ACCENT_GROUND),
        (roles.MUTED, roles.STRIPE),
        (roles.PAPER, roles.ACCENT),
        (roles.WARNING, roles.WARNING_GROUND),
    ],
)
def test_the_words_of_the_controls(either_theme, ink, ground):
    assert contrast(seen(theme.colour(ink)), seen(theme.colour(ground))) >= 4.5


@pytest.mark.parametrize("dark", [False, True])
def test_eight_classes_stay_apart_by_colour_and_by_shape(app, dark):
    inks = [roles.rgb(ink, dark) / 255 for ink in roles.OWN_INK]
    assert min(difference(*pair)[0] for pair in combinations(inks, 2)) >= THIN
    assert min(contrast(ink, roles.rgb(roles.PAPER, dark) / 255) for ink in inks) >= 3
    assert len({roles.own_point(number).shape for number in range(8)}) == 8
