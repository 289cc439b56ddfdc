"""These panes show a sheet chosen under a penalty on distortion: the choice, its sheet, and every choice's score."""

import numpy as np

from graphviz_svm.marks import roles
from graphviz_svm.marks.styles import Stroke
from graphviz_svm.model.hyperplane import Hyperplane
from graphviz_svm.model.separators.family import WIDEST
from graphviz_svm.model.sheet.ground import grid_lines
from graphviz_svm.pictures.sentences import line_word
from graphviz_svm.scene.numbers import show
from graphviz_svm.views.map.job import Chosen, Frame, line_at
from graphviz_svm.views.map.settings import DISTORTION_PENALTY, PENALTY_CONTROL
from graphviz_svm.widgets import theme
from graphviz_svm.widgets.canvas.easel import Easel, Key
from graphviz_svm.widgets.canvas.markers import Marker
from graphviz_svm.widgets.canvas.morph import MorphControl
from graphviz_svm.widgets.canvas.scene_pane import CHECKER, ScenePane, bars
from graphviz_svm.widgets.canvas.words import plain_label
from graphviz_svm.widgets.controls.editors import editors
from graphviz_svm.widgets.controls.fields import row
from graphviz_svm.widgets.controls.gate import Gate
from graphviz_svm.widgets.separators import chart
from graphviz_svm.widgets.separators.chart import Mark, SeparatorChart
from graphviz_svm.widgets.separators.pane import SeparatorsPane, inseparable, misclassified, no_separator, obstacle

CHOSEN_INK = roles.SECOND
CHOSEN = Stroke(CHOSEN_INK, 2.2)
_CHOSEN_MARK = Marker("circle", 4, roles.PAPER, CHOSEN_INK)
_STRETCHED, _FLAT = (-1.0, 0.25), (0.6, 1.0)  # the heights of the two rulers in 1-D
_SCORE_CEILING = 3.0  # in 1-D, how far above the least score the chart reaches at least


class ChoicePane(SeparatorsPane[Frame]):
    def set_up(self) -> None:
        super().set_up()
        field, slider = editors(self.document, DISTORTION_PENALTY)
        slider.setMaximumWidth(70)
        slider.setMinimumWidth(40)
        self.add_control(penalty := row(plain_label("Penalty"), field, slider))
        Gate(self.document, PENALTY_CONTROL, penalty)

    def arrange(self, rows: int, below: bool, zoom: float = 1.0) -> None:
        """The penalty's row would leave no room for the title."""
        super().arrange(rows, True, zoom)

    @property
    def _yours(self) -> Stroke:
        """Return a stroke that is broad enough to show on both sides of the chosen line."""
        return roles.YOUR_LINE._replace(width=4.5 if self.frame.chosen else 3.2, opacity=0.7)

    def describe(self) -> None:
        found, chosen, word = self.frame.separating, self.frame.chosen, line_word(self.scene)
        keys = [*self.class_keys(), Key(self._yours, "yours")]
        if inseparable(found):
            self.caption.say(no_separator(found), roles.WARNING)
        elif found is None or found.family is None:
            self.caption.say(f"A penalty pulls it from your {word} to the widest.", roles.MUTED)
        elif chosen is None:
            self.caption.say(misclassified(found), roles.WARNING)
        elif found.lines.kept == 1:
            self.caption.say(f"Your {word} is the widest already. Drag it away.", roles.YOURS)
        elif not DISTORTION_PENALTY.of(self.scene):
            self.caption.say(f"With no penalty, your {word} is chosen. Raise it.", CHOSEN_INK)
        else:
            way = 100 * (1 - chosen.choice.share)
            amount = "over 99" if way > 99 else "under 1" if way < 1 else f"{way:.0f}"
            self.caption.say(f"The penalty pulls yours {amount} % of the way to the widest.", CHOSEN_INK)
        keys += [Key(CHOSEN, "chosen")] * bool(chosen) + [Key(roles.WIDEST, "widest")] * bool(found and found.family)
        self.plot.set_legend(keys + self.ring_keys())
        self.tell(None if found else obstacle(self.frame, self.stopped))

    def draw(self, easel: Easel) -> None:
        if self.concealed:
            self.draw_question(easel, self.scene.hyperplane)
            return
        self.draw_ground(easel, self.frame.chosen.line if self.frame.chosen else None)
        self.draw_with_points(easel, self._draw_lines)

    def _draw_lines(self, easel: Easel) -> None:
        found, chosen = self.frame.separating, self.frame.chosen
        easel.line(self.scene.hyperplane, self._yours)
        if chosen:
            easel.line(chosen.line, CHOSEN)
        if found and found.family:
            easel.line(found.family.widest, roles.WIDEST)


class ChosenSheetPane(ScenePane[Frame]):
    def set_up(self) -> None:
        self.morph = MorphControl(self)

    def describe(self) -> None:
        frame, found, chosen, word = self.frame, self.frame.separating, self.frame.chosen, line_word(self.scene)
        self.morph.set_enabled(chosen is not None)
        if inseparable(found):
            self.caption.say(f"With no widest {word}, there is no sheet.", roles.MUTED)
        elif found and found.family and chosen is None:
            self.caption.say(f"No sheet carries a {word} past a pinned point.", roles.WARNING)
        elif chosen is None:
            self.caption.say(f"It makes the chosen {word} the widest.", roles.MUTED)
        elif frame.request.morph < 1:
            self.caption.say(f"{100 * frame.request.morph:.0f} % stretched. Press Play for the rest.")
        else:
            self.caption.say(
                f"A distortion of {show(chosen.choice.distortion, 2, 1)} makes the chosen {word} the widest."
            )
        self.plot.set_legend([Key(CHOSEN, "chosen, carried along"), Key(roles.WIDEST, "widest")] if chosen else [])

    def draw(self, easel: Easel) -> None:
        found, chosen = self.frame.separating, self.frame.chosen
        carried = line_at(chosen.sheet, chosen.sheet.goal) if chosen else None
        if chosen and carried and self.scene.dimension == 1:
            self._draw_rulers(easel, chosen, carried)
        else:
            self.draw_ground(easel, carried, self.frame.ground)
            if carried:
                easel.line(carried, CHOSEN)
        if found and found.family:
            easel.line(found.family.widest, roles.WIDEST)
        self.draw_axis_names(easel)
        self.draw_points(easel)

    def _draw_rulers(self, easel: Easel, chosen: Chosen, carried: Hyperplane) -> None:
        """Draw the flat ruler above the stretched one, with a thread from each mark to where it goes."""
        mapping, box, reach = self.mapping, self.mapping.box, 20 * self.mapping.box.width
        low, high = chosen.sheet.inverse([[box.left], [box.right]])[:, 0].clip(box.left - reach, box.right + reach)
        marks = grid_lines(min(low, box.left), max(high, box.right), mapping.cell / 2)
        moved = chosen.sheet.forward(marks[:, None])[:, 0]
        for edges, divide, heights in ((marks, chosen.line, _FLAT), (moved, carried, _STRETCHED)):
            for label, end in ((1, divide.normal[0]), (-1, -divide.normal[0])):
                side = np.array([divide.place[0], box.right if end > 0 else box.left])
                easel.fill(bars(mapping, side, *heights), theme.colour(roles.CLASS_GROUND[label]))
            easel.fill(bars(mapping, edges, *heights), CHECKER)
        starts, ends = (np.c_[xs, np.full(len(xs), y)] for xs, y in ((marks, _FLAT[0]), (moved, _STRETCHED[1])))
        easel.segments(mapping.pixels(starts), mapping.pixels(ends), roles.HAIRLINE._replace(opacity=0.35))
        xs = np.repeat([carried.place[0], chosen.line.place[0]], 2)
        easel.curves([np.c_[xs, [*_STRETCHED, *_FLAT]]], CHOSEN)
        easel.label((0, 0), "flat")
        easel.label((0, mapping.height), "stretched")


class ScorePane(SeparatorChart[Frame]):
    def describe(self) -> None:
        frame, scores, chosen, word = self.frame, self.frame.scores, self.frame.chosen, line_word(self.scene)
        self.tell(obstacle(frame, self.stopped, remedy=True))
        if scores is None:
            self.clear(f"Of every separating {word}, on its own sheet.")
            return
        if scores.penalty:
            self.caption.say("Low is good. Our own penalty, not the paper's, favours the widest.")
        else:
            self.caption.say(f"With no penalty, all separating {word}s tie at {show(scores.base)}.")
        marks, yours = [Mark(WIDEST, scores.base, chart.WIDEST)], scores.base
        if chosen:
            yours += scores.penalty * chosen.yours
            value = scores.base + scores.penalty * chosen.choice.distortion
            marks.append(Mark(scores.family.spot(chosen.line), value, _CHOSEN_MARK))
        keys = self.chart(scores.relief, "score", yours, marks, scores.base + max(_SCORE_CEILING, scores.base))
        self.plot.set_legend(keys + [Key(_CHOSEN_MARK, "chosen")] * bool(chosen))

    def draw_trail(self, easel: Easel) -> None:
        found, family = self.frame.separating, self.family
        if found and found.lines.sheet and family and family.dimension == 2:
            lines = [line_at(found.lines.sheet, t) for t in np.linspace(0, 1, 9)]
            trail = np.array([self.place_of(family.spot(line)) for line in lines])
            easel.curves([trail], roles.GUIDE)
