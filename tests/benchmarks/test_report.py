import pytest

from tests.benchmarks.__main__ import report
from tests.benchmarks.rows import Row


@pytest.mark.parametrize(
    ("row", "status", "shown"),
    [
        (Row("Solve", "a peer", 0.002, 0.05, 20), 0, "25.0×"),
        (Row("Solve", "a peer", 0.005, 0.05, 20), 1, "10.0×"),
        (Row("Launch", "a bare window", 1.2, 1.0, 1.5, at_most=True), 0, "1.20×"),
        (Row("Memory", "1 GB", 1.6e9, 1e9, 1, at_most=True, unit="B"), 1, "1600 MB"),
    ],
)
def test_a_row_is_printed_and_a_miss_fails_the_run(capsys, row, status, shown):
    assert report([row, Row("Other", "a peer", 1, 2, 1)]) == status
    first = capsys.readouterr().out.splitlines()[0]
    assert first.startswith("MISS" if status else "ok")
    assert shown in first
