import io
import subprocess
import sys
import zipfile
from threading import Event

import numpy as np
import pytest
from scipy import sparse

from graphviz_svm.files.tables import TableError, read_file, read_text, reader
from graphviz_svm.model.cancel import Cancelled

ARFF = "@relation r\n@attribute a real\n@attribute b {p,q}\n@data\n"
TOO_LARGE = 50 * 2**20 + 1


def with_member(workbook, name, content):
    file = io.BytesIO(workbook)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def with_rows(workbook, rows):
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return file.getvalue()


def test_a_cell_in_the_far_corner_does_not_end_the_program(read, workbook):
    with pytest.raises(TableError, match=r"too large to read|more memory"):
        read(with_rows(workbook(A=[[1, "p"]]), b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'))


def test_the_limit_itself_is_read(load):
    data = load("x,label\n" + "1.5,p\n2.5,q\n" * 50_000)
    assert (data.X.sum(), data.y.sum(), len(data.y)) == (200_000, 0, 100_000)


@pytest.mark.parametrize(("top", "row"), [("x,label\n", "1,p\n"), (ARFF, "1,p\n"), ("", "1 1:2\n")])
def test_one_row_more_is_refused(top, row):
    with pytest.raises(TableError, match="limit of 100,000 points"):
        read_text(top + row * 100_001)


def test_too_many_rows_in_binary_formats(read, matlab, workbook):
    rows = b"<row><c><v>1</v></c></row>" * 101_000
    for content in matlab(X=np.zeros((100_001, 2))), with_rows(workbook(A=[[1]]), rows):
        with pytest.raises(TableError, match="limit of 100,000 points"):
            read(content)


def test_too_large_a_file(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(TOO_LARGE)
    with pytest.raises(TableError, match="limit of 50 MB"):
        read_file(tmp_path / "big")


def test_delimited_text_has_a_limit_of_its_own(read, monkeypatch):
    monkeypatch.setattr(reader, "MAX_TEXT_BYTES", 2**20)
    with pytest.raises(TableError, match="limit of 1 MB"):
        read(b"1,2,a\n" * 200_000)


def test_too_large_once_unpacked(read, matlab, workbook):
    for content in (
        matlab(True, X=np.zeros((TOO_LARGE // 800 + 1, 100))),
        matlab(X=sparse.csc_matrix((100_000, 10_000))),
        with_member(workbook(A=[[1, 2]]), "xl/padding", bytes(TOO_LARGE)),
    ):
        with pytest.raises(TableError, match=r"Unpacked.*limit of 50 MB"):
            read(content)


@pytest.mark.parametrize("text", ["1 999999999999:1", "1," * 20_000], ids=["libsvm", "csv"])
def test_too_many_columns(text):
    with pytest.raises(TableError, match="limit of 16,384"):
        read_text(text)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(TableError, match=r"Cannot open .*absent"):
        read_file(tmp_path / "absent")
    with pytest.raises(TableError, match="folder"):
        read_file(tmp_path)


class SetLater(Event):
    """A flag that turns out to be set once reading is well under way."""

    looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks > 1500


def test_every_reader_of_text_can_be_cancelled_part_way(read):
    for content in (
        "1,p\n" * 2000,
        ARFF + "1,p\n" * 2000,
        "1 1:2\n" * 2000,
    ):
        with pytest.raises(Cancelled):
            read(content, SetLater())


def test_the_other_readers_run_confined_with_the_cancel_flag(read, matlab, workbook, monkeypatch):
    flag, flags = Event(), []
    monkeypatch.setattr("graphviz_svm.files.confined.confined", lambda *_, cancel: flags.append(cancel) or read("1,p"))
    for content in workbook(A=[[1, "p"]]), matlab(X=np.ones((4, 2))), b"\x93NUMPY", '[{"a": 1}]':
        read(content, flag)
    assert flags == [flag] * 4


def test_importing_loads_no_heavy_library():
    heavy = {"scipy", "python_calamine", "psutil", "chardet"}
    code = f"import sys, graphviz_svm.files.tables; print({heavy} & {{*sys.modules}})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
