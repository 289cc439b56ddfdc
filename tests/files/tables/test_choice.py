import pytest

from graphviz_svm.files.tables import (
    TableChoice,
    TableError,
    default_classes,
    extract,
    guess,
    read_file,
    read_text,
    resolve,
)
from graphviz_svm.paths import resource

THREE = "a,b,kind\n1.5,2,cat\n2.5,3,dog\n3.5,5,emu\n4.5,7,cat\n5.5,8,dog\n6.5,9,emu\n"


def lines(text):
    return text.replace(" ", "\n")


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("x1,x2,y 0,0,0 0,1,1 1,0,1 1,1,0", (0, 1, 2)),
        ("y,a,b 1,0,0 0,0,1 0,1,0 1,1,1", (1, 2, 0)),
        ("x,y,z 1.5,2,a 2.5,3,b 3.5,1,a", (0, 1, 2)),
        ("y,x,colour 1.5,2,a 2.5,3,b 3.5,1,a", (1, 0, 2)),
        ("x,y 1.5,0 2.5,1 3.5,0", (0, None, 1)),
        ("-1,1.5,2 1,2.5,3 -1,3.5,7", (1, 2, 0)),
        ("1,-1 2,-1 3,1 4,1 5,1", (0, None, 1)),
        ("x,y,label 1,5,0 2,7,0 3,6,1 4,9,1 5,2,1", (0, 1, 2)),
        ("1,1.5,2,a 2,2.5,3,b 3,3.5,7,a", (1, 2, 3)),
        ("id,a,class 7,1.5,2 3,2.5,4 9,3.5,2", (1, None, 2)),
        ("name,a,b,ok Al,1.5,2,TRUE Bo,2.5,3,FALSE Cy,3.5,7,TRUE", (1, 2, 3)),
        ("1,2,-1 3,4,1", (0, 1, 2)),
    ],
)
def test_clear_columns_are_guessed_without_doubt(text, columns):
    table = read_text(lines(text))
    found = guess(table)
    assert (found.choice.x, found.choice.y, found.choice.label) == columns
    assert found.doubts == ()
    assert resolve(table) == found.choice


@pytest.mark.parametrize(
    ("text", "columns", "doubt"),
    [
        ("sex,a,b,buys m,1.5,2,no f,2.5,3,yes f,3.5,7,no", (1, 2, 3), 'columns 1 "sex" and 4 "buys"'),
        ("1.5,2,4,a 2.5,3,5,b 3.5,7,6,a", (0, 1, 3), "axes could be any of columns 1, 2 and 3"),
        ("1,1.5,a 2,2.5,b 3,0.5,a 4,7,b 5,8,a", (1, None, 2), "row numbers or an axis"),
        ("a,b,c 1.5,2kg,0 2.5,3kg,1 3.5,7kg,0", (0, None, 2), 'starts with "2kg"'),
        ("a,b,c,label 1.5,2.5,0, 2.5,3,1, 3.5,7,0,", (0, 1, 2), "No column is clearly the label"),
        (THREE, (0, 1, 2), r'3 classes: "cat" \(2\), "dog" \(2\) and "emu" \(2\)'),
    ],
)
def test_what_is_unclear_is_a_doubt_in_the_window_and_a_refusal_on_the_command_line(text, columns, doubt):
    table = read_text(lines(text))
    found = guess(table)
    assert (found.choice.x, found.choice.y, found.choice.label) == columns
    with pytest.raises(TableError, match=doubt + ".* --") as refusal:
        resolve(table)
    assert found.doubts[0].split(". ")[0] in str(refusal.value)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("1 -1 +1 1.0", (("-1", 1), ("1", 3))),
        ("10 9 10 9", (("9", 2), ("10", 2))),
        ("Yes no Yes YES", (("no", 1), ("Yes", 3))),
        ("+ - + ?", (("-", 1), ("+", 2))),
        ("a A a A", (("A", 2), ("a", 2))),
        ("é e\u0301 none é", (("none", 1), ("é", 3))),
    ],
)
def test_classes_are_merged_and_ordered(labels, classes):
    table = read_text("\n".join(f"{i}.5,{label}" for i, label in enumerate(labels.split())))
    assert table.classes(1) == classes
    assert default_classes(table, 1) == (classes[0][0], classes[1][0])


@pytest.mark.parametrize(("label", "sign"), [("cat", 1), ("1", 1), ("-1", -1), ("0", -1)])
def test_a_file_of_one_class_is_read(load, label, sign):
    data = load(f"1.5,2,{label}\n2.5,3,{label}\n3.5,7,{label}")
    assert data.y.tolist() == [sign] * 3
    assert data.class_names[sign > 0] == label


@pytest.mark.parametrize(
    ("options", "choice"),
    [
        ({"negative": "emu", "positive": "CAT"}, TableChoice(0, 1, 2, "emu", "cat")),
        ({"positive": "dog"}, TableChoice(0, 1, 2, None, "dog")),
        ({"x": "B", "positive": "dog"}, TableChoice(1, None, 2, None, "dog")),
        ({"y": "1", "label": "kind", "positive": "dog"}, TableChoice(1, 0, 2, None, "dog")),
    ],
)
def test_options_take_names_and_numbers(options, choice):
    assert resolve(read_text(THREE), **options) == choice


def test_naming_one_of_two_classes_gives_the_other():
    table = read_text(lines("1.5,-1 2.5,1 3.5,1"))
    assert resolve(table, negative="+1.0") == resolve(table, positive="-1") == TableChoice(0, None, 1, "1", "-1")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"x": "4"}, '--x: there is no column "4". The columns are 1 "a", 2 "b" and 3 "kind"'),
        ({"label": "0"}, "--label: there is no column"),
        ({"positive": "yak"}, '--positive: there is no class "yak".*"emu"'),
        ({"negative": "cat"}, "3 classes"),
        ({"negative": "cat", "positive": "cat"}, "both the negative and the positive"),
        ({"x": "1", "y": "a", "positive": "cat"}, "chosen twice"),
        ({"x": "kind", "label": "b", "positive": "2"}, '"cat" is not a number'),
    ],
)
def test_bad_options_are_refused(load, options, message):
    with pytest.raises(TableError, match=message):
        load(THREE, **options)


def test_only_a_gap_in_a_chosen_column_and_class_skips_a_row():
    table = read_text(lines("a,b,c,kind ,1,1,cat 2,2,,cat  3,NA,3,dog 4,4,4, 5,5,inf,dog ?,x,6,emu"))
    data = extract(table, TableChoice(0, 1, 3, "cat", "dog"))
    assert data.X.tolist() == [[2, 2], [5, 5]]
    assert data.skipped_rows == (1, 3, 4)
    assert data.notes == (
        "Skipped 3 rows with a missing value: data rows 1, 3 and 4 (lines 2, 5 and 6 of the file).",
        'Left out 1 row of other classes: "emu".',
    )


def test_one_class_against_the_rest():
    data = extract(read_text(THREE), TableChoice(1, None, 2, None, "dog"))
    assert data.X.tolist() == [[2], [3], [5], [7], [8], [9]]
    assert data.y.tolist() == [-1, 1, -1, -1, 1, -1]
    assert (data.axis_names, data.class_names) == (("b",), ("the rest", "dog"))


@pytest.mark.parametrize(
    ("name", "choice", "count", "sums", "skipped"),
    [
        ("iris.csv", TableChoice(0, 1, 4, "setosa", "versicolor"), 100, [547.1, 309.9], ()),
        ("penguins.csv", TableChoice(2, 3, 0, "Adelie", "Chinstrap"), 219, [9178.2, 4022.9], (4,)),
    ],
)
def test_the_examples(name, choice, count, sums, skipped):
    table = read_file(resource("examples", name))
    data = extract(table, choice)
    assert guess(table).choice == choice
    assert (len(data.y), data.skipped_rows) == (count, skipped)
    assert data.X.sum(axis=0) == pytest.approx(sums)


def test_the_first_axes_pass_over_sample_numbers_and_codes():
    rows = (f"{1 + i % 25},{i * 7 % 31}.5,{i % 3},{i * 11 % 29}.5,{'ab'[i % 2]}\n" for i in range(60))
    choice = guess(read_text("Sample Number,age,ward,pulse,class\n" + "".join(rows))).choice
    assert (choice.x, choice.y) == (1, 3)
