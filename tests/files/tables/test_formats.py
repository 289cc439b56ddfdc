import io
import struct
import zipfile

import numpy as np
import pytest
from scipy import sparse

from graphviz_svm.files.tables import TableChoice, TableError, guess

POINTS = [[1.5, 2], [0, 3.125], [4, 0]]
ROWS = [["a", "b", "kind"], [1.5, 2, "cat"], [0, 3.125, "dog"], [4, 0, "cat"]]
ARFF = (
    "% pets\n@RELATION p\n@attribute 'body size' REAL\n@attribute b numeric\n@attribute kind {cat,'dog, big'}\n@data\n"
)
KEEL = """@relation p
@attribute c{0,1}
@attribute a real[0,4]
@attribute b real [0, 4]
@inputs a, b
@outputs c
@data
"""


@pytest.mark.parametrize(
    ("text", "axes", "classes"),
    [
        (ARFF + "1.5,2,cat % first\n\n0, 3.125, 'dog, big'\n4,0,\"cat\"", ("body size", "b"), ("cat", "dog, big")),
        (ARFF + "{0 1.5, 1 2}\n{1 3.125, 2 'dog, big'}\n{0 4}", ("body size", "b"), ("cat", "dog, big")),
        (KEEL + "0, 1.5, 2\n1, 0, 3.125\n0, 4, 0", ("a", "b"), ("0", "1")),
        ("# c\n-1 1:1.5 2:2 # c\n+1 qid:3 2:3.125\n-1\t1:4 \n", ("Feature 1", "Feature 2"), ("-1", "1")),
        ("2 0:1.5 1:2\n4 1:3.125\n2 0:4\n", ("Feature 0", "Feature 1"), ("2", "4")),
        ("k\ta\tm\tb\nd\tc\tc\tc\nclass\t\tmeta\t\n3\t1.5\t0\t2\n4\t0\t1\t3.125\n3\t4\t1\t0", ("a", "b"), ("3", "4")),
        ("a\tb\tk\ncontinuous\tc\tp q\n\t\t\n1.5\t2\tp\n0\t3.125\tq\n4\t0\tp", ("a", "b"), ("p", "q")),
        ("cD#k,C#a,b,i#n\n3,1.5,2,0\n4,0,3.125,1\n3,4,0,1", ("a", "b"), ("3", "4")),
    ],
    ids=[
        "arff",
        "sparse arff",
        "keel",
        "libsvm",
        "libsvm from 0",
        "orange",
        "orange without flags",
        "orange in one row",
    ],
)
def test_text_formats(load, text, axes, classes):
    data = load(text)
    assert (data.X.tolist(), data.y.tolist()) == (POINTS, [-1, 1, -1])
    assert (data.axis_names, data.class_names) == (axes, classes)


def test_a_libsvm_row_may_omit_every_index(read):
    assert read("1\n-1 3:2\n").preview(2) == [["0", "0", "0", "1"], ["0", "0", "2", "-1"]]


def test_missing_values_in_arff_and_keel(load):
    assert load(KEEL + "0,?,2\n1,0,<null>\n0,4,0\n1,2,3").skipped_rows == (1, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF.removesuffix("@data\n"), "no @data line"),
        (ARFF, "no rows of data"),
        (ARFF + "1,2,cat\n3,4", "Line 8.*2 values.*3 attributes"),
        (ARFF + "1,2,'dog, b", "Line 7 opens a quotation mark"),
        (ARFF + "{0 1, 3 2}", "Line 7.*not a sparse ARFF row"),
        (ARFF.replace("numeric", "relational"), "Line 4.*relational"),
        ("1 1:2 2:3\n-1 1:4 2:", 'Line 2: "2:"'),
        ("1 1:2 2:3\n-1 1:4,5", 'Line 2: "1:4,5"'),
        ("1 1:2 1:3\n", "same feature twice"),
        ("1 1:2\n-1 1:inf\n", "Line 2.*not a finite number"),
    ],
)
def test_faults_in_text_formats(load, text, message):
    with pytest.raises(TableError, match=message):
        load(text)


@pytest.mark.parametrize(
    "sheets",
    [
        {"Data": ROWS},
        {"Data": [["Pets"], [], *([None, *row] for row in ROWS)]},
        {"Data": [[str(cell) for cell in row] for row in ROWS]},
        {"Data": [ROWS[0], ["1,5", 2, "cat"], *ROWS[2:]]},
        {"Notes": [["Read me"], ["Made up"]], "Empty": [], "Data": ROWS},
    ],
    ids=["plain", "title and margin", "numbers as text", "one decimal comma", "later sheet"],
)
def test_workbooks(read, load, workbook, sheets):
    data = load(workbook(**sheets))
    assert (data.X.tolist(), data.y.tolist(), data.axis_names) == (POINTS, [-1, 1, -1], ("a", "b"))
    assert guess(read(workbook(**sheets))).doubts == ()


def test_a_second_sheet_of_data_is_a_doubt(read, workbook):
    table = read(workbook(Test=ROWS[:3], Train=ROWS))
    assert table.row_count == 3
    assert 'Read sheet "Train", and not "Test"' in guess(table).doubts[0]


def test_faults_in_workbooks(load, workbook):
    with pytest.raises(TableError, match=r'Row 5, column 2 "b": "#DIV/0!"'):
        load(workbook(Data=[*ROWS, [1, "#DIV/0!", "dog"]]))
    with pytest.raises(TableError, match="damaged or cut short"):
        load(workbook(Data=ROWS)[:-100])
    with pytest.raises(TableError, match="workbook is empty"):
        load(workbook(Data=[]))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("data.csv", "1,2,a")
    with pytest.raises(TableError, match="zip archive"):
        load(file.getvalue())


X = np.array(POINTS)


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "y": np.array([[0], [1], [0]], dtype=np.uint8)},
        {"X": X.T.astype(np.float32), "y": np.array([False, True, False])},
        {"inst": sparse.csc_matrix(X), "lab": np.array([-1.0, 1, -1]), "info": {"by": "me"}, "n": 3},
        {"meas": X, "species": np.array(["cat", "mouse", "cat"], dtype=object)},
        {"meas": X, "species": np.array(["cat", "mouse", "cat"])},
        {"data": np.c_[X, [1, 2, 1]]},
        {"Xval": np.ones((5, 2)), "yval": np.ones(5), "X": X, "y": np.array([0, 1, 0])},
        {"x1": X[:, 0], "x2": X[:, 1], "y": np.array([0, 1, 0])},
    ],
    ids=["X and y", "transposed", "sparse", "cells", "characters", "one matrix", "validation set", "vectors"],
)
def test_matlab_files(read, load, matlab, variables, compress):
    content = matlab(compress, **variables)
    data = load(content)
    assert (data.X.tolist(), data.y.tolist()) == (POINTS, [-1, 1, -1])
    assert guess(read(content)).doubts == ()


def test_a_sparse_logical_matrix(read, matlab):
    assert read(matlab(A=sparse.csc_matrix(X > 2))).preview(3) == [["0", "0"], ["0", "1"], ["1", "0"]]


def test_a_big_endian_matlab_file(read):
    body = struct.pack(">4I", 6, 8, 6, 0) + struct.pack(">4I", 5, 8, 2, 2) + struct.pack(">HH4s", 1, 1, b"A")
    body += struct.pack(">II4d", 9, 32, 1.5, 2.5, -1, 1)
    table = read(b"MATLAB 5.0 MAT-file".ljust(124) + b"\1\0MI" + struct.pack(">II", 14, len(body)) + body)
    assert table.preview(2) == [["1.5", "-1"], ["2.5", "1"]]
    assert guess(table).choice == TableChoice(0, None, 1, "-1", "1")


def test_faults_in_matlab_files(load, matlab):
    with pytest.raises(TableError, match=r"Row 2, column 1.*not a finite number"):
        load(matlab(X=np.array([[1, 2], [np.inf, 3], [4, 5]]), y=[0, 1, 0]))
    with pytest.raises(TableError, match=r'no matrix of real numbers\. It has "Z"'):
        load(matlab(Z=X * 1j))
    with pytest.raises(TableError, match="cut short"):
        load(matlab(X=X, y=[0, 1, 0])[:-9])
    with pytest.raises(TableError, match="save -v7"):
        load(b"MATLAB 7.3 MAT-file".ljust(600))
