"""Every format of data file is read into a `Table`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from graphviz_svm.files.tables.cells import tidy
from graphviz_svm.files.tables.column import Column
from graphviz_svm.files.tables.errors import TableError, quote


class TableRow(NamedTuple):
    line: int
    cells: list[str]

    @property
    def extent(self) -> int:
        """Return the number of cells, less the empty ones at the end."""
        return next((j for j in range(len(self.cells), 0, -1) if self.cells[j - 1]), 0)

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells[:30] if cell)


@dataclass(frozen=True, eq=False)
class Table:
    """A table has named columns of equal length, numbered from 0.

    `lines` holds each row's place in the file, counted in `line_word`s. `notes` says what was assumed in reading;
    `doubts` repeats those assumptions that the user should confirm.
    """

    name: str
    columns: tuple[Column, ...]
    lines: Sequence[int]
    line_word: str = "line"
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    ways_out: dict[str, str] = field(default_factory=dict)
    """For a note on a choice that the user can make otherwise, this names the option: header, table or encoding."""
    left_out: tuple[TableRow, ...] = ()
    """These rows are not data. They are titles, comments and totals."""
    top: tuple[TableRow, ...] = ()
    """These first rows could be the header. A format that names its columns itself has none."""
    header: int = 0
    """This is the line of the column names, or 0."""
    part: str = ""
    parts: tuple[str, ...] = ()
    """The table is `part` of these sheets or variables."""
    test_part: str | None = None
    """The name of this other part says that it is for testing."""
    encoding: str = "ascii"
    """A text file was read in this encoding. It stays ASCII for what needs no decoding."""
    omits_zeros: bool = False
    """The format leaves out a column that is 0 in every row, as LIBSVM's does."""

    def __post_init__(self) -> None:
        if not self.lines or not self.columns:
            raise TableError("There are no rows of data.")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def preview(self, rows: int) -> list[list[str]]:
        """Return the first rows, as text."""
        return [list(row) for row in zip(*(column.texts(slice(rows)) for column in self.columns), strict=True)]

    def is_numeric(self, column: int) -> bool:
        """Return whether the column can be an axis."""
        return self.columns[column].is_numeric()

    def classes(self, column: int) -> tuple[tuple[str, int], ...]:
        """Return the name and the number of rows of each class, the negative one first."""
        return self.columns[column].classes.counts

    def describe(self, columns: Sequence[int]) -> list[str]:
        """Return the columns as messages name them: by 1-based number, and by name where the file gives one."""
        return [f"{j + 1}" if self.names[j] == unnamed(j) else f"{j + 1} {quote(self.names[j])}" for j in columns]


def unnamed(column: int) -> str:
    return f"Column {column + 1}"


def column_names(header: Sequence[str]) -> list[str]:
    """Return the header's cells as names that are never empty or repeated."""
    names = [tidy(cell) or unnamed(j) for j, cell in enumerate(header)]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} (column {j + 1})" for j, name in enumerate(names)]
