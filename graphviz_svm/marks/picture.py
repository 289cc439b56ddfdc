"""A picture is all that a pane shows: its words, its controls, its axes and its marks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from graphviz_svm.marks import roles
from graphviz_svm.marks.actions import Action
from graphviz_svm.marks.axes import BLANK, Axes
from graphviz_svm.marks.controls import Widget
from graphviz_svm.marks.gestures import Pointer
from graphviz_svm.marks.palette import Palette
from graphviz_svm.marks.scatter import Scatter
from graphviz_svm.marks.shapes import Mark


class Caption(NamedTuple):
    """The sentence under a pane's title. It is plain text."""

    text: str = ""
    colour: str = roles.INK


class Notice(NamedTuple):
    """A notice says what is wrong and what to try, perhaps with a button that tries it."""

    text: str
    button: str = ""
    action: Action = None
    """Without one the button is grey."""
    above: bool = False
    """It stands above the plot, where it hides no point, and not on it."""


@dataclass(frozen=True, eq=False)
class Picture:
    axes: Axes = BLANK
    marks: Iterable[Mark] = ()
    """They are painted in this order. A generator will do: they are kept as a tuple."""
    _: KW_ONLY
    title: str = ""
    """By default the pane has the title that its view declares."""
    caption: Caption = Caption()  # noqa: RUF009
    notice: Notice | None = None
    controls: Sequence[Widget] = ()
    """They stand beside the title. One is shown while the picture lists it."""
    hover: Callable[[Pointer], int | None] | None = None
    """In a chart whose marks stand for the scene's points, this gives the row of the one under the pointer."""
    turn: Callable[[float, float], Action] | None = None
    """If given, a pan by so many pixels across and down does this instead, and so do the arrow keys."""
    palette: Palette = Palette()  # noqa: RUF009
    """A pane leaves this to `picture_of`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "marks", tuple(self.marks))

    @property
    def scatter(self) -> Scatter | None:
        """Return the mark of the scene's points, if it shows them."""
        return next((mark for mark in self.marks if isinstance(mark, Scatter)), None)

    @property
    def sentence(self) -> str:
        """Return the notice, or else the caption."""
        return self.notice.text if self.notice else self.caption.text
