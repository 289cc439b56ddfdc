"""This module builds a table from rows of text cells, which come from a text file or a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, filterfalse, islice, zip_longest

import numpy as np

from graphviz_svm.files.tables.cells import PAIR, is_ambiguous, is_word, proven_marks, readings
from graphviz_svm.files.tables.column import Role, Strings, TextColumn
from graphviz_svm.files.tables.comments import comment_test, ends_with_sums, names_in, totals_at_end
from graphviz_svm.files.tables.errors import TableError, listing, quote
from graphviz_svm.files.tables.header import Header, counts_header, find_header, header_at, usual_width
from graphviz_svm.files.tables.limits import check_rows, check_shape
from graphviz_svm.files.tables.orange import MISSING, orange_header
from graphviz_svm.files.tables.table import Table, TableRow, column_names
from graphviz_svm.scene.numbers import counted

_HEAD_ROWS = 200
_ROWS_ON_OFFER = 20
_BLOCK_CELLS = 100_000


def build_table(
    name: str, read: Callable[[], Iterator[TableRow]], separator: str | None, header_line: int | None
) -> Table:
    """`read` yields the rows that are not empty, with their cells stripped. A spreadsheet has no `separator`."""
    word = "line" if separator else "row"
    rows = read()
    top = list(islice(rows, _HEAD_ROWS))
    if not top:
        raise TableError("There is no data: it is empty.")
    is_comment, left_out = comment_test(top), list[TableRow]()

    def uncommented(rows: Iterable[TableRow]) -> Iterator[TableRow]:
        for row in rows:
            if is_comment(row):
                left_out.append(row)
                check_rows(len(left_out))
            else:
                yield row

    rows = uncommented(chain(top, rows))
    head = list(islice(rows, _HEAD_ROWS))
    orange = orange_header(head) if head and header_line in (None, head[0].line) else None
    counts = counts_header(head, filterfalse(is_comment, read())) if header_line is None else None
    header = orange or counts or _header(head, left_out, separator, header_line)
    data = head[header.length :]
    if not data:
        last = (head or top)[-1]
        raise TableError(f"There are no rows of data below {word} {last.line}, {_shown(last)}.")

    width = usual_width(data)
    names, doubts = _fit_names(header.names, data, width, separator)
    needed = max(row.extent for row in [TableRow(0, names), *data] if row.extent <= width)
    lines = list[int]()
    strings = pack(_regular(chain(data, rows), width, needed, lines, left_out), width)
    for _ in range(totals_at_end(strings)):
        left_out.append(TableRow(lines.pop(), strings[-1].tolist()))
        strings = strings[:-1]
    for sign in MISSING if orange else ():
        strings[strings == sign] = "?"

    used = [j for j in range(width) if names[j] or (strings[:, j] != "").any()]
    kept = range(used[0], used[-1] + 1) if used else range(0)
    line = header.names.line if header.names else 0
    left_out = sorted(row for row in (*header.left_out, *left_out) if row.line != line)
    doubts += [header.doubt] if header.doubt else []
    ways_out = dict.fromkeys(doubts, "header")
    mark, notes = _decimal_mark(data, separator, doubts)
    if left_out:
        places = listing([f"{word} {row.line:,} {_shown(row)}" for row in left_out], 3)
        notes.append(f"Left out as not being data: {places}.")
    columns = tuple(
        TextColumn(title, strings[:, j], mark, role=header.roles.get(j, Role.UNKNOWN))
        for j, title in zip(kept, column_names([names[j] for j in kept]), strict=True)
    )
    if ends_with_sums(columns):
        doubts.append(
            f"The last {word} is the sum of those above it, but is read as a point. If it is a total, delete it."
        )
    offered = tuple(row for place, row in enumerate(top) if place < _ROWS_ON_OFFER or row.line == line)
    return Table(name, columns, lines, word, (*notes, *doubts), tuple(doubts), ways_out, tuple(left_out), offered, line)


def _header(head: list[TableRow], comments: list[TableRow], separator: str | None, line: int | None) -> Header:
    """Return the header on this line, or else the likeliest. A comment gives the names only if no other row does."""
    if not head:
        return Header(0)
    width = usual_width(head)
    if line is not None:
        names = next((row for row in (*head, *comments) if row.line == line), None)
        if line and names is None:
            raise TableError(
                f"The header cannot be row {line:,}: that is empty, or is not among the first {_HEAD_ROWS}."
            )
        return header_at(head, names_in(names, width, separator) or names if names in comments else names)
    header = find_header(head)
    if header.names is not None or header.length == len(head):
        return header
    above = (names_in(row, width, separator) for row in reversed(comments) if row.line < head[header.length].line)
    return replace(header, names=next(filter(None, above), None))


def pack(rows: Iterable[list[str]], width: int) -> Strings:
    """Pack equally long rows into one array. Only a block of them is held as Python strings at a time."""
    source, text = iter(rows), np.dtypes.StringDType()
    blocks: list[Strings] = [np.empty((0, width), dtype=text)]
    count = 0
    while block := list(islice(source, _BLOCK_CELLS // width + 1)):
        count += len(block)
        check_shape(count, width)
        blocks.append(np.array(block, dtype=text))
    return np.concatenate(blocks)


def _shown(row: TableRow) -> str:
    return quote(row.text)


def _fit_names(
    header: TableRow | None, data: list[TableRow], width: int, separator: str | None
) -> tuple[list[str], list[str]]:
    """Return one name for each of `width` columns, and any doubts about them."""
    if header is None:
        return [""] * width, []
    extent = max(row.extent for row in data if len(row.cells) == width)
    if header.extent <= width and len(header.cells) >= extent:
        return (header.cells + [""] * width)[:width], []
    if len(header.cells) == width - 1 and len({row.cells[0] for row in data}) == len(data):
        # R's write.table, which quotes them, gives its row names no heading.
        doubt = f"Line {header.line} has one name too few, so the first column is taken to hold row names."
        counts_up = all(row.cells[0] == str(i) for i, row in enumerate(data, 1))
        if counts_up or separator != ",":
            return ["Row", *header.cells], [] if counts_up else [doubt]
    if separator == " ":
        return [""] * width, [f"Line {header.line}, {_shown(header)}, does not give one name to each column."]
    example = next(row for row in data if len(row.cells) == width)
    hint = " If its numbers have decimal commas, separate the cells with semicolons." if separator == "," else ""
    raise TableError(
        f"The header on line {header.line} has {counted(header.extent, 'name')}, "
        f"but line {example.line} has {counted(width, 'cell')}.{hint if width > header.extent else ''}"
    )


def _regular(
    rows: Iterator[TableRow], width: int, needed: int, lines: list[int], left: list[TableRow]
) -> Iterator[list[str]]:
    """Yield the data rows, each with `width` cells. Add their places to `lines`, and footers to `left`."""
    footer: list[TableRow] = []
    for row in rows:
        cells = row.cells
        fits = len(cells) == width or (len(cells) >= needed and row.extent <= width)
        if fits and not footer:
            lines.append(row.line)
            yield cells if len(cells) == width else (cells + [""] * width)[:width]
        elif not fits and all(map(is_word, cells)) and " " in _shown(row) and len(footer) < 10:
            footer.append(row)
        else:
            advice = "Quote any cell that holds the separator."
            if footer:
                row, advice = footer[0], "If it is a remark, start it with #."
            elif len(cells) < width:
                advice = "Write NA for a missing value." if next(rows, None) else "Is the file cut short?"
            raise TableError(
                f"Line {row.line:,}, {_shown(row)}, has {counted(len(row.cells), 'cell')} "
                f"where other lines have {width}. {advice}"
            )
    left += footer


def _decimal_mark(data: list[TableRow], separator: str | None, doubts: list[str]) -> tuple[str | None, list[str]]:
    """Return the table's decimal mark, if its first rows show one, and a note on it. This may add to `doubts`."""
    sample = {cell: readings(cell) for row in data for cell in row.cells[:100] if not PAIR.fullmatch(cell)}
    marks = proven_marks(sample.values())
    unclear = [] if marks else [cell for cell, found in sample.items() if is_ambiguous(found)]
    # Semicolons go with decimal commas, and then 1.234 may well be a thousand and more.
    if separator == ";" and any("," in cell for cell in unclear):
        marks = {","}
    elif (points := [cell for cell in unclear if "." in cell]) and (separator == ";" or _looks_grouped(data, points)):
        doubts.append(f"The point in {quote(points[0])} is read as a decimal point, not as marking thousands.")
    mark = marks.pop() if len(marks) == 1 else None
    return mark, ["Numbers are read with a decimal comma."] if mark == "," else []


def _looks_grouped(data: list[TableRow], unclear: list[str]) -> bool:
    """Return whether a column has both 950 and 19.000. A format with three decimals would have written 950.000."""
    padded = {cell for cell in unclear if cell.endswith("0")}
    columns = zip_longest(*(row.cells[:100] for row in data), fillvalue="")
    return any(not padded.isdisjoint(column) and any(map(str.isdigit, column)) for column in columns)
