"""Files are read by the conventions of the programs that write them, and a reading in doubt says so."""

import io
import json
import re
import struct
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from scipy.io import savemat

from graphviz_svm.files.matching import matching_points
from graphviz_svm.files.tables import TableError, extract, guess, resolve
from graphviz_svm.files.tables.parts import purpose

SAMPLES = Path(__file__).with_name("samples")
X = np.array([[1.5, 2.25], [2.5, 1.25], [0.5, 3.5], [2.25, 2.75], [4.5, 5.25], [5.5, 3.75], [3.75, 6.5], [6.25, 4.5]])
Y = np.repeat([0, 1], 4)
ROWS = [[*place, label] for place, label in zip(X.tolist(), Y.tolist(), strict=True)]
RECORDS = [dict(zip("abk", row, strict=True)) for row in ROWS]
COLUMNS = {name: [record[name] for record in RECORDS] for name in "abk"}


def lines(form, rows=ROWS):
    return "".join(form.format(*row, i=i) + "\n" for i, row in enumerate(rows, 1))


def saved(save, *arguments, **options):
    save(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


COMMAS, TABS = lines("{},{},{}"), lines("{}\t{}\t{}")
ARFF = "@relation r\n@attribute a real\n@attribute b real\n@attribute k {0,1}\n@data\n"
CLEAR = {
    "savetxt": saved(np.savetxt, ROWS, header="training data", footer="the end"),
    "octave": "# Created by Octave\n# name: data\n# type: matrix\n# rows: 8\n# columns: 3\n" + lines(" {} {} {}"),
    "pandas and y": "0,1,y\n" + COMMAS,
    "nan": COMMAS + "nan,2,1\n3,NaN,0\n3,3,nan\n",
    "class NA": lines("{},{},{}").replace(",0\n", ",EU\n").replace(",1\n", ",NA\n"),
    "orange without types": "a\tb\tk\n\t\t\n\t\tclass\n" + TABS,
    "orange's missing values": "a\tb\tk\nc\tc\td\n\t\tclass\n" + TABS + "1\t1\t~\n.\t1\t0\nnan\t1\t1\n",
    "orange with remarks": "a\tb\tk\nin cm\tcontinuous\tdiscrete\nchecked\t\tclass\n" + TABS,
    "ticks": "a,b,k\n" + COMMAS.replace(",0\n", ",\n").replace(",1\n", ",yes\n"),
    "ones and gaps": TABS.replace("\t0\n", "\t\n"),
    "npz with an object": saved(np.savez, X=X, y=Y, info={"by": "me"}),
    "arff weights": ARFF + lines("{},{},{}, {{{i}}}"),
    "xls": (SAMPLES / "points.xls").read_bytes(),
    "npy": saved(np.save, ROWS),
    "npy records": saved(np.save, np.rec.fromarrays([*X.T, Y.astype("S1")], names="a,b,k").view(np.ndarray)),
    "npz": saved(np.savez, X, Y),
    "mat 4": saved(savemat, {"X": X, "y": Y}, format="4"),
    "mat struct": saved(savemat, {"data": {"X": X, "y": Y}}),
    "mat struct array": saved(savemat, {"p": np.array(list(map(tuple, ROWS)), [(name, "O") for name in "abk"])}),
    "mat nan": saved(savemat, {"data": np.array([*ROWS, [np.nan, 1, 1], [1, 1, np.nan]])}),
    "json records": json.dumps([*RECORDS, {"a": None, "b": 1, "k": 0}], indent=1),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json rows": json.dumps([list("abk"), *ROWS]),
    "json columns": json.dumps({name: dict(enumerate(values)) for name, values in COLUMNS.items()}),
    "json columns in two orders": json.dumps(
        {name: dict([*enumerate(COLUMNS[name])][::step]) for name, step in zip("abk", (1, -1, -1), strict=True)}
    ),
    "json columns with gaps": json.dumps(
        {"points": {name: {10 + ord(name): 1} | dict(enumerate(values)) for name, values in COLUMNS.items()}}
    ),
    "json by index": json.dumps(dict(enumerate(RECORDS))),
    "json split": json.dumps({"columns": list("abk"), "index": list(range(8)), "data": ROWS}),
    "json arrays": json.dumps({"about": "made up", "X": X.tolist(), "y": Y.tolist()}),
    "json inside": json.dumps({"name": "made up", "points": RECORDS}),
}


def assert_same(data):
    assert (data.X.tolist(), data.y.tolist()) == (X.tolist(), (2 * Y - 1).tolist())


@pytest.mark.parametrize("form", CLEAR)
def test_what_programs_write_is_read_without_doubt(read, load, form):
    assert_same(load(CLEAR[form]))
    assert guess(read(CLEAR[form])).doubts == ()


def test_strict_workbooks_and_rs_files(load):
    assert load((SAMPLES / "strict.xlsx").read_bytes()).X.sum(axis=0).tolist() == [24.5, 29]
    with pytest.raises(TableError, match=r"R's data files.*write\.csv"):
        load((SAMPLES / "points.RData").read_bytes())


def test_pickled_objects_are_not_loaded(load):
    with pytest.raises(TableError, match="Python objects"):
        load(saved(np.save, np.array(RECORDS)))


def test_labels_that_are_python_objects_are_named(read):
    assert '"y" holds Python objects' in " ".join(read(saved(np.savez, X=X, y=Y.astype(object))).notes)


def matlab_string(name):
    """Return a variable as MATLAB saves a string array: its name, its class, and a number that points elsewhere."""

    def element(kind, body):
        return struct.pack("<II", kind, len(body)) + body + bytes(-len(body) % 8)

    names = b"".join(element(1, text) for text in (name, b"MCOS", b"string"))
    pointer = element(6, struct.pack("<II", 13, 0)) + element(5, struct.pack("<II", 1, 1)) + element(1, b"")
    return element(14, element(6, struct.pack("<II", 17, 0)) + names + element(14, pointer + element(6, bytes(4))))


def test_matlab_strings_are_named_with_the_way_to_save_them(read, load, matlab):
    notes = " ".join(read(matlab(X=X) + matlab_string(b"kind")).notes)
    assert ('"kind" is a MATLAB string' in notes, "cellstr" in notes, "None" in notes) == (True, True, False)
    assert_same(load(matlab(X=X, y=Y) + matlab_string(b"about")))
    with pytest.raises(TableError, match=r'"T" is a MATLAB.*writetable'):
        read(matlab() + matlab_string(b"T"))


@pytest.mark.parametrize(
    "variables",
    [
        {"X": X, "Xval": X + 1, "yval": Y},
        {"X": X, "y_test": Y},
        {"X": X, "X2": X + 1, "y2": Y},
        {"X": X, "other": {"X": X + 1, "y": Y}},
        {"Xtrain": X, "X": X + 1, "y": Y},
    ],
)
def test_labels_of_other_points_are_not_borrowed(read, matlab, variables):
    table = read(matlab(**variables), part=next(iter(variables)))
    assert (len(table.columns), "no labels belong to" in " ".join(table.notes)) == (2, True)


@pytest.mark.parametrize(("points", "labels"), [("X_train", "y"), ("X", "y_train"), ("X1", "y1"), ("trX", "trY")])
def test_labels_go_with_the_only_points_that_they_could_be_for(load, matlab, points, labels):
    assert_same(load(matlab(**{points: X, labels: Y, "Xte": np.r_[X, X]})))


@pytest.mark.parametrize(
    ("meant", "names"),
    [("train", "Xtr trY data_tr dataTrn"), ("test", "Xte y_te tstX"), ("", "byte text state extra str tree latest")],
)
def test_short_names_say_what_points_are_for(meant, names):
    assert {purpose(name) for name in names.split()} == {meant}


def with_formulas(workbook, rows, value):
    """Return a workbook whose formulas have this saved value."""
    with ZipFile(io.BytesIO(workbook(A=rows))) as archive, ZipFile(file := io.BytesIO(), "w") as changed:
        for name in archive.namelist():
            changed.writestr(name, re.sub(rb"</f><v ?/>|</f><v></v>", b"</f>" + value, archive.read(name)))
    return file.getvalue()


@pytest.mark.parametrize("value", [b"", b"<v/>", b"<v></v>", b"<v>0</v>"])
def test_formulas_with_no_saved_value_are_refused_where_they_are_used(load, workbook, value):
    for column in (1, 2):
        rows = [list("abk"), *([*row[:column], "=A2*2", *row[column + 1 :]] for row in ROWS)]
        with pytest.raises(TableError, match=f"Row 2, column {column + 1}.*formula with no saved value"):
            load(with_formulas(workbook, rows, value))
    assert_same(load(with_formulas(workbook, [list("abk"), *ROWS, ["=SUM(A2:A9)", "=SUM(B2:B9)", "Total"]], value)))


def test_formulas_give_their_saved_values(load, workbook):
    rows = [list("abk"), *([a, "=3+4", k] for a, _, k in ROWS)]
    assert load(with_formulas(workbook, rows, b"<v>7</v>")).X[:, 1].tolist() == [7] * 8


@pytest.mark.parametrize(("cell", "message"), [("#REF!", '"#REF!" is not a number'), ("", '"b" has no values')])
def test_an_axis_is_never_lost_in_silence(load, cell, message):
    with pytest.raises(TableError, match=message):
        load("a,b,k\n" + lines(f"{{0}},{cell},{{2}}"))


WHOLE = lines("{},{},{}", [[23, 61, 1], [31, 70, 1], [52, 88, 2], [47, 79, 2]])


@pytest.mark.parametrize(
    ("text", "rows", "doubt"),
    [
        ("0,1,0\n" + COMMAS, 8, "taken for a header"),
        ("0,1,2\n" + WHOLE, 4, "taken for a header"),
        ("0,1,0\n1.5,1,1\n2.5,0,0\n0.5,2,1\n", 4, "could be a header"),
        ("8 2\n" + lines("{} {} {}"), 8, "a count of the rows"),
        ("8,2,1\n" + COMMAS, 8, "a count of the rows and columns"),
        ("240,2,large\n" + COMMAS * 30, 240, "a count of the rows and columns"),
    ],
)
def test_a_first_row_in_doubt_says_so_and_can_be_chosen(read, text, rows, doubt):
    table = read(text)
    assert (table.row_count, doubt in table.doubts[0], table.ways_out) == (rows, True, {table.doubts[0]: "header"})
    if "," in text:
        assert (read(text, header=0).doubts, read(text, header=0).lines[0], read(text, header=1).lines[0]) == ((), 1, 2)


@pytest.mark.parametrize("first", ["9,2,1\n", "8,4,1\n"])
def test_a_first_row_that_counts_nothing_is_a_point(read, first):
    assert (read(first + COMMAS).row_count, read(first + COMMAS).doubts) == (9, ())


def test_scikit_learns_line_of_counts_may_be_longer_than_the_rows(load):
    assert_same(load("8,2,small,large\n" + COMMAS))


def test_a_truth_table_has_no_header(read):
    table = read("0,1,0\n0,0,0\n1,0,0\n1,1,1\n")
    assert (table.row_count, table.doubts) == (4, ())


def test_the_header_can_be_any_row(read):
    text = "Survey,2024,7\n\n2019,2020,1\ncm,cm,\n" + COMMAS
    table = read(text, header=3)
    assert (table.names, table.row_count, [row.line for row in table.left_out]) == (("2019", "2020", "1"), 8, [1, 4])
    assert read("# a b k\n# made up here\n" + lines("{} {} {}"), header=1).names == ("a", "b", "k")
    for content, header, message in ((text, 2, "empty"), (CLEAR["npy"], 1, "no header row")):
        with pytest.raises(TableError, match=message):
            read(content, header=header)


def test_a_row_of_sums_and_a_label_na_are_told(read, load):
    assert "sum of those above" in read(COMMAS + "26.75,29.75,1\n").doubts[0]
    assert '"NA" is taken for a missing value' in load(COMMAS + "1,1,NA\n").notes[-1]


def test_row_numbers_under_any_name_are_asked_about(load):
    with pytest.raises(TableError, match=r'"Student" counts up by one.*--x'):
        load("Student,Hours,Passed\n" + lines("{i},{0},{2}"))


@pytest.mark.parametrize(
    "text",
    [
        "Student,Passed\n" + lines("{i},{2}"),
        "Student,name,Passed\n" + lines("{i},Al,{2}"),
        "name,Student,Passed\n" + lines("Al,{i},{2}"),
    ],
)
def test_row_numbers_are_the_only_axis_only_if_that_is_asked_for(load, text):
    with pytest.raises(TableError, match=r'"Student" counts up by one.*--x'):
        load(text)
    assert load(text, x="Student").X.ravel().tolist() == [*range(1, 9)]


def test_row_names_need_not_count_up(load):
    assert load('"","hours","passed"\n' + lines('"{i}5",{0},{2}')).X.tolist() == X[:, :1].tolist()
    assert load("hours,,passed\n" + lines("{0},{i}5,{2}")).X.tolist() == X[:, :1].tolist()
    with pytest.raises(TableError, match="Column 1 has no name and holds whole numbers"):
        load("0,1,y\n" + lines("{i}5,{0},{2}"))
    assert load(",0,y\n" + lines("{i}5,{0},{2}")).axis_names == ("0",)
    assert load("0,a,y\n" + lines("{i}5,{0},{2}")).axis_names == ("0", "a")


@pytest.mark.parametrize(
    "remarks", [["late", "", "", "late", "ill", "", "", ""], [f"seen on day {i}" for i in range(8)]]
)
def test_a_column_of_remarks_leaves_data_on_a_line(load, remarks):
    data = load("hours,passed,remark\n" + lines("{},{},{}", zip(X[:, 0], Y, remarks, strict=True)))
    assert (data.X.tolist(), data.y.sum()) == (X[:, :1].tolist(), 0)


@pytest.mark.parametrize("kind", ["workbook", "matrices", "short names", "structs", "json"])
def test_the_training_table_is_read_and_the_test_table_offered(read, workbook, kind):
    more = [*ROWS, *ROWS]
    content = {
        "workbook": workbook(Test=[list("abk"), *more], Train=[list("abk"), *ROWS]),
        "matrices": saved(np.savez, X_test=np.r_[X, X], y_test=np.r_[Y, Y], X_train=X, y_train=Y),
        "short names": saved(np.savez, Xtest=np.r_[X, X], yte=np.r_[Y, Y], Xtr=X, ytr=Y),
        "structs": saved(savemat, {"test": {"X": np.r_[X, X], "y": np.r_[Y, Y]}, "train": {"X": X, "y": Y}}),
        "json": json.dumps({"test": RECORDS * 2, "train": RECORDS}),
    }[kind]
    table = read(content)
    assert_same(data := extract(table, resolve(table)))
    for test in read(content, part=table.test_part.upper()), read(content, for_testing=True):
        assert len(matching_points(test, data.axis_names, data.class_names, data.layout).y) == 16
    with pytest.raises(TableError, match=r'no table "other"\. It has .*[Tt]est'):
        read(content, part="other")


def test_the_test_sheet_never_stands_in_for_a_faulty_training_sheet(read, workbook):
    with pytest.raises(TableError, match='Sheet "Train": No column holds classes'):
        read(workbook(Train=X.tolist(), Test=ROWS))
