import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphviz_svm.files.tables import TableError, extract, guess, read_text

BODY = "1.5,2.25,cat\n-0.5,1200.125,dog\n3.25,4,cat\n2.5,1.75,dog\n"
HEADER = "width,height,kind\n"
CLEAN = HEADER + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
POINTS = [[1.5, 2.25], [-0.5, 1200.125], [3.25, 4], [2.5, 1.75]]


def each_line(text, form):
    return "".join(form.format(line=line, i=i) + "\n" for i, line in enumerate(text.splitlines(), 1))


SAME = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "end-of-file sign": CLEAN + "\x1a",
    "padded with NUL": CLEAN + "\0" * 2,
    "no last line end": CLEAN.rstrip(),
    "empty rows": "\n\n" + CLEAN.replace("dog\n", "dog\n\n  \n,,\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "aligned": each_line(CLEAN.replace(",", "  \t "), "   {line} "),
    "padding": CLEAN.replace(",", " , "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "quoted": each_line(CLEAN.replace(",", '", "'), '"{line}"'),
    "decimal comma": GERMAN,
    "decimal comma and tabs": GERMAN.replace(";", "\t"),
    "decimal comma and spaces": GERMAN.replace(";", " "),
    "quoted decimal comma": each_line(GERMAN.replace(";", '","'), '"{line}"'),
    "thousands comma": CLEAN.replace("1200.125", '"1,200.125"'),
    "thousands point": GERMAN.replace("1200", "1.200"),
    "thousands space": GERMAN.replace("1200", "1\xa0200"),
    "exponent": CLEAN.replace("1200.125", "1.200125E+03"),
    "typographic minus": CLEAN.replace("-", "−"),
    "accountant's minus": CLEAN.replace("-0.5", "(0.5)"),
    "title": "Pets, measured\n\n" + CLEAN,
    "padded title": "Pets,,\n,,\n" + CLEAN,
    "title with a number": "Pets of 2024\n" + CLEAN.replace(",", " "),
    "export details": "Exported,2024-05-01,\nRows,4,\n" + CLEAN,
    "group names": "Size,Size,Animal\n" + CLEAN,
    "units": HEADER + "cm,cm,\n" + BODY,
    "dashes for units": HEADER + "-,-,\n" + BODY,
    "footer": CLEAN + "\nSource: a separating\n",
    "numpy header": "# " + CLEAN.replace(",", " "),
    "comments": "# made up\n# " + CLEAN.replace("3.25", "# more\n3.25"),
    "comment of three words": CLEAN.replace(",", " ").replace("3.25", "# more cats\n3.25") + "# the end\n",
    "commented-out rows": "#9,9,cat\n" + CLEAN.replace("3.25", '% 7,7,dog\n# a 5" disk\n3.25') + "#8,8,dog\n",
    "comment after a row": CLEAN.replace(",", " ").replace("4 cat", "4 cat # or a lynx"),
    "colours": "colour," + HEADER + each_line(BODY, "#a{i}b,{line}"),
    "total": "name," + HEADER + each_line(BODY, "p{i},{line}") + "Total,6.75,1208.125,\nMean,1.7,302,\n",
    "money": CLEAN.replace("1200.125", '"$1,200.125"').replace("-0.5", "-€0.5").replace("3.25", "3.25 €"),
    "percentages": CLEAN.replace("1.5,", "150%,").replace("-0.5", "-50 %"),
    "remarks with commas": HEADER.replace("\n", ",note\n") + each_line(BODY, '{line},"a, b, c, d\ne, f, g, {i}"'),
    "excel hint": "sep=;\n" + GERMAN,
    "code fence": "```csv\n" + CLEAN + "```\n",
    "markdown": each_line((HEADER + "---,---,---\n" + BODY).replace(",", " | "), "| {line} |"),
    "trailing separator": each_line(CLEAN, "{line},"),
    "trailing separator in the data": HEADER + each_line(BODY, "{line},"),
    "empty first column": each_line(CLEAN, ",{line}"),
    "letter case": CLEAN.replace("4,cat", "4,CAT"),
    "pandas index": "," + HEADER + each_line(BODY, "{i},{line}"),
    "shuffled index": "," + HEADER + each_line(BODY, "{i}7,{line}"),
    "R row names": (HEADER + each_line(BODY, '"{i}",{line}')).replace(",", " "),
    "identifiers": "PetID," + HEADER + each_line(BODY, "90{i}3,{line}"),
    "label first": "kind,width,height\ncat,1.5,2.25\ndog,-0.5,1200.125\ncat,3.25,4\ndog,2.5,1.75\n",
    "remarks": each_line(CLEAN, '{line},"remark\n{i}"'),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_opens_like_the_clean_one(read, form):
    table = read(SAME[form])
    found = guess(table)
    data = extract(table, found.choice)
    assert found.doubts == ()
    assert data.X.tolist() == POINTS
    assert data.y.tolist() == [-1, 1, -1, 1]
    assert (data.axis_names, data.class_names, data.skipped_rows) == (("width", "height"), ("cat", "dog"), ())


@pytest.mark.parametrize("top", ["", "Pets\n", "Pets,,\n"])
def test_without_a_header_the_first_row_is_data(load, top):
    data = load(top + BODY)
    assert data.X.tolist() == POINTS
    assert data.axis_names == ("Column 1", "Column 2")


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("0,1,2", ("Column 1", "Column 2", "Column 3")),
        ("0,1,label", ("Column 1", "Column 2", "label")),
        ("2019,2020,class", ("2019", "2020", "class")),
        ("size,size,cat", ("size (column 1)", "size (column 2)", "cat")),
        ('"width\n(cm)","a ""b""",=1+1', ("width (cm)", 'a "b"', "=1+1")),
    ],
)
def test_unusual_headers(header, names):
    table = read_text(f"{header}\n{BODY}")
    assert (table.names, table.row_count) == (names, 4)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Größe"),
        ("cp1251", "Ширина лепестка"),
        ("cp932", "身長と体重"),
        ("cp1250", "płeć"),
        ("utf-16", "花瓣长度"),
    ],
)
def test_names_survive_windows_encodings(read, encoding, name):
    table = read(CLEAN.replace("width", name).encode(encoding))
    assert table.names[0] == name
    assert any(encoding in note for note in table.notes) == encoding.startswith("cp")


def test_a_given_encoding_replaces_the_guess(read, workbook):
    content = CLEAN.replace("width", "花びらの長さです").encode("cp932")
    assert list(read(content).ways_out.values()) == ["encoding"]
    table = read(content, encoding="cp932")
    assert (table.names[0], table.notes) == ("花びらの長さです", ())
    with pytest.raises(TableError, match="Line 3 is not utf-8 text"):
        read(CLEAN.replace("dog", "bär").encode("cp1252"), encoding="utf-8")
    with pytest.raises(TableError, match="no encoding to choose"):
        read(workbook(A=[[1, "p"]]), encoding="cp1250")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    table = read((HEADER + BODY * 4000 + "1,2,élan\n").encode(encoding))
    assert table.classes(2)[-1] == ("élan", 1)


@pytest.mark.parametrize("name", ["é", "✓", "°C", "да"])
def test_utf_8_is_never_taken_for_a_code_page(read, name):
    table = read("a,b,c\n" + f"1.5,2,{name}\n" * 30)
    assert (table.classes(2), table.notes) == (((name, 30),), ())


def test_the_table_says_what_it_holds_and_what_was_assumed():
    table = read_text("Pets\n" + GERMAN)
    assert table.name == "Pasted data"
    assert table.preview(2) == [["1,5", "2,25", "cat"], ["-0,5", "1200,125", "dog"]]
    assert [table.is_numeric(j) for j in range(3)] == [True, True, False]
    assert table.classes(2) == (("cat", 2), ("dog", 2))
    assert table.notes == ("Numbers are read with a decimal comma.", 'Left out as not being data: line 1 "Pets".')


@pytest.mark.parametrize(
    ("text", "values", "told"),
    [
        ("1,234;2,345;a\n3;4;b", [1.234, 3], "decimal comma"),
        ("1.234;2,5;a\n950;4;b", [1234, 950], "read as 1234"),
        ('"1,234",2.5,a\n950,4,b', [1234, 950], "read as 1234"),
        ("1.234;2;a\n950;4;b", [1.234, 950], "read as a decimal point"),
        ("19.500\t2\ta\n950\t4\tb", [19.5, 950], "read as a decimal point"),
        ("1.5;2;a\n2,5;4;b", [1.5, 2.5], "both decimal points and decimal commas"),
    ],
)
def test_the_meaning_given_to_a_mark_is_told(read, load, text, values, told):
    data = load(text, x="1", label="3")
    assert data.X[:, 0].tolist() == values
    assert told in " ".join(read(text).notes + data.notes)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (HEADER, "no rows of data"),
        ("1\n2\n3\n", "only one column"),
        (CLEAN + "7.5,1", "Line 6.*2 cells.*cut short"),
        (CLEAN.replace("3.25,4", "3.25"), "Line 4.*2 cells.*Write NA"),
        ("at\tkind\n(23,61)\ta\n(52,88)\tb\n", "Line 2.*pair in brackets"),
        ("# Created by Octave\n# name: X\n# type: matrix\n 1 2\n# name: y\n# type: matrix\n 1\n", "save -v7"),
        (CLEAN + "7.5,1,cat,9\n", "Line 6.*4 cells"),
        (CLEAN + '7.5,1,"ca', "Line 6 opens a quotation mark"),
        (CLEAN.replace("cat", '"cat'), "Line 2 opens a quotation mark"),
        (HEADER + "1,5,2,25,cat\n3,5,4,75,dog\n", "3 names.*5 cells.*decimal commas"),
        ("a,b\n1,5,cat\n3,5,dog\n", "2 names.*3 cells"),
        ('"1,234",2,a\n"5,678",4,b\n', r"Line 1.*could be 1\.234 or 1234"),
        (CLEAN.replace("1.5", "about 1.5"), 'Line 2, column 1 "width": "about 1.5" is not a number'),
        (BODY.replace("1.5", "about 1.5"), "Line 1, column 1.*not a number"),
        (CLEAN.replace("1.5,2.25", "big,big"), "Line 2.*not a number"),
        (BODY.replace("1.5,2.25", "1.5 cm,2.25 cm"), "Line 1.*not a number"),
        (BODY.replace("1.5,2.25", "#DIV/0!,#DIV/0!"), "Line 1.*not a number"),
        (CLEAN.replace("3.25", "3_25"), "Line 4.*not a number"),
        (CLEAN.replace("3.25", "inf"), "Line 4.*not a finite number"),
        (CLEAN.replace("3.25", "1e999"), "Line 4.*not a finite number"),
        ("1.5,2,1\n2.5,3,inf\n3.5,1,1\n4.5,0.5,1", "Line 2, column 3.*inf"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
        (bytes(range(256)) * 4, "binary"),
        (b"%PDF-1.7", "PDF"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        ('{\n  "points": [1, 2]}', "JSON"),
    ],
)
def test_a_fault_is_named(load, content, message):
    with pytest.raises(TableError, match=message):
        load(content)


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    points=st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=5, max_size=9),
    style=st.sampled_from([",.", ";.", "\t.", " .", ";,", "\t,"]),
    labels=st.sampled_from([("0", "1"), ("-1", "+1"), ("0.0", "1.0"), ("no", "yes")]),
    header=st.booleans(),
)
def test_any_doubles_are_read_back_exactly(points, style, labels, header):
    points = [*points, (0.25, 0.75)]
    rows = [["a", "b", "c"]] * header + [[repr(a), repr(b), labels[i % 2]] for i, (a, b) in enumerate(points)]
    table = read_text("\n".join(style[0].join(cell.replace(".", style[1]) for cell in row) for row in rows))
    assert table.row_count == len(points)
    assert [column.numbers().values.tolist() for column in table.columns[:2]] == [
        list(axis) for axis in zip(*points, strict=True)
    ]
    assert table.columns[2].classes.codes.tolist() == [i % 2 for i in range(len(points))]


def test_row_names_without_a_heading_are_no_axis():
    rows = (f'"{name}" {line.replace(",", " ")}\n' for name, line in zip((7, 2, 9, 4), BODY.splitlines(), strict=True))
    table = read_text('"width" "height" "kind"\n' + "".join(rows))
    assert table.names == ("Row", "width", "height", "kind")
    assert extract(table, guess(table).choice).X.tolist() == POINTS
