"""These limits bound the size of a table that the reader accepts."""

from graphviz_svm.files.tables.errors import TableError

MAX_ROWS = 100_000
MAX_BYTES = 50 * 2**20
MAX_TEXT_BYTES = 100 * 2**20  # for CSV and the like: 100,000 rows of 30 numbers, with all their digits, take 77 MB
MAX_COLUMNS = 16_384
# What 50 MB of text can hold. It keeps formats that omit empty cells from growing beyond that.
MAX_CELLS = MAX_BYTES // 2


def check_size(size: float, what: str = "The file", limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise TableError(
            f"{what} is larger than the limit of {limit >> 20} MB. Save a copy with fewer rows or columns."
        )


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise TableError(f"The table has more rows than the limit of {MAX_ROWS:,} points. Save a sample of them.")


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has more columns than the limit of {MAX_COLUMNS:,}. Save only those you need.")


def check_shape(rows: int, columns: int) -> None:
    """Check the size of a table that is stored with all its cells."""
    check_rows(rows)
    check_columns(columns)
    if rows * columns > MAX_CELLS:
        raise TableError("Written out, the table is larger than the limit of 50 MB. Save only the columns you need.")
