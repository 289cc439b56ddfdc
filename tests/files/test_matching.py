import pytest

from graphviz_svm.files.matching import matching_points, read_test_table
from graphviz_svm.files.tables import TableError, TableLayout, extract, read_text, resolve

NAMED, PLACED, PETS = ("width", "height"), ("Column 1", "Column 2"), ("cat", "dog")


@pytest.mark.parametrize(
    ("text", "axes", "classes", "y"),
    [
        ("kind,Height,id,WIDTH\nDog,2.5,7,1.5\ncat,4.5,8,3.5\n", NAMED, PETS, [1, -1]),
        ("1.5,2.5,dog\n3.5,4.5,cat\n", NAMED, PETS, [1, -1]),
        ("a,b,c\n1.5,2.5,dog\n3.5,4.5,cat\n", PLACED, PETS, [1, -1]),
        ("2.5,1.5,dog\n4.5,3.5,cat\n", PLACED[::-1], PETS[::-1], [-1, 1]),
        ("width,height,kind\n1.5,2.5,cat\n3.5,4.5,cat\n", NAMED, PETS, [-1, -1]),
        ("width,height,kind\n1.5,2.5,dog\n3.5,4.5,dog\n", NAMED, PETS, [1, 1]),
        ("width,height,kind\n1.5,2.5,dog\n0,0,owl\n3.5,4.5,cat\n", NAMED, PETS, [1, -1]),
        ("width,height,kind\n1.5,2.5,owl\n3.5,4.5,dog\n", NAMED, ("the rest", "dog"), [-1, 1]),
        ("width,height,kind\n1.5,2.5,owl\n3.5,4.5,cat\n", NAMED, ("the rest", "dog"), [-1, -1]),
        ("width,height,k\n1.5,2.5,1.0\n3.5,4.5,-1.0\n", NAMED, ("−1", "+1"), [1, -1]),
        ("Xtest1,Xtest2,ytest\n1.5,2.5,1\n3.5,4.5,0\n", ("X_train1", "X_train2"), ("0", "1"), [1, -1]),
    ],
)
def test_test_points_take_the_training_points_axes_and_classes(text, axes, classes, y):
    data = matching_points(read_text(text), axes, classes, TableLayout(classes=(*PETS, "owl")))
    assert (data.X.tolist(), data.y.tolist()) == ([[1.5, 2.5], [3.5, 4.5]], y)


def test_the_training_labels_name_settles_a_tie():
    table = read_text("width,male,bought\n1.5,0,1\n3.5,1,0\n")
    assert matching_points(table, ["width"], ("0", "1"), TableLayout(label="male")).y.tolist() == [-1, 1]
    with pytest.raises(TableError, match='any of columns 2 "male" and 3 "bought"'):
        matching_points(table, ["width"], ("0", "1"))


@pytest.mark.parametrize(
    ("text", "axes", "message"),
    [
        ("width,depth,kind\n1,2,cat\n3,4,dog\n", NAMED, 'axes are "width" and "height", but .* 2 "depth"'),
        ("1.5,2.5,3.5,cat\n3.5,4.5,0.5,dog\n", NAMED, "same header"),
        ("1,1.5,2.5,cat\n2,3.5,4.5,dog\n3,0.5,0.5,dog\n", PLACED, "same header"),
        ("width,height,kind\n1,2,cat\n3,4,owl\n", NAMED, 'classes are "cat" and "dog", but .*"owl"'),
        ("width,height,kind\n1,2,0\n3,4,1\n", NAMED, 'classes are "cat" and "dog", but'),
        ("width,height\n1,2\n3,4\n", NAMED, "No column holds classes"),
    ],
)
def test_other_columns_or_classes_are_named(text, axes, message):
    with pytest.raises(TableError, match=message):
        matching_points(read_text(text), axes, PETS)


WIDE = "a,b,c,kind\n1.5,2.5,3.5,cat\n4.5,5.5,6.5,dog\n7.5,8.5,9.5,owl\n"
SPARSE = "-1 1:1.5 2:2.5 3:1\n1 1:3.5 2:4.5\n"


def matched(training, test, **options):
    table = read_text(training)
    data = extract(table, resolve(table, **options))
    return matching_points(read_text(test), data.axis_names, data.class_names, data.layout)


@pytest.mark.parametrize(
    ("training", "test"),
    [
        (WIDE, "0.5,2,1,cat\n0.5,4,3,dog\n"),
        (WIDE, "cat,0.5,2,1\ndog,0.5,4,3\n"),
        (WIDE.partition("\n")[2], "0.5,2,1,cat\n0.5,4,3,dog\n"),
        (WIDE.partition("\n")[2], "p,q,r,s\n0.5,2,1,cat\n0.5,4,3,dog\n"),
    ],
)
def test_without_a_header_the_columns_are_in_the_training_files_order(training, test):
    data = matched(training, test, x="3", y="2", negative="cat", positive="dog")
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 2], [3, 4]], [-1, 1])


def test_a_table_of_just_the_axes_is_refused_if_their_order_is_in_doubt():
    test = "1.5,2.5,cat\n3.5,4.5,dog\n"
    data = matched(WIDE, test, x="a", y="c", positive="dog")
    assert data.X.tolist() == [[1.5, 2.5], [3.5, 4.5]]
    assert data.notes[0] == 'The columns are matched by place: column 1 is "a" and column 2 is "c".'
    with pytest.raises(TableError, match="axes' order or in the training file's"):
        matched(WIDE, test, x="c", y="a", positive="dog")


@pytest.mark.parametrize(
    ("training", "test", "options", "X"),
    [
        (SPARSE, "-1 1:5\n1 1:6\n", {"x": "3", "y": "1"}, [[0, 5], [0, 6]]),
        (SPARSE, "-1 2:5\n1 2:6 9:1\n", {"x": "1", "y": "2"}, [[0, 5], [0, 6]]),
        ("-1 0:1.5 1:2\n1 0:3 1:4\n", "-1 1:5\n1 1:6\n", {}, [[0, 5], [0, 6]]),
    ],
)
def test_a_feature_that_libsvm_omits_is_zero(training, test, options, X):
    assert matched(training, test, **options).X.tolist() == X


def test_features_counted_from_0_and_from_1_are_not_mixed():
    from_zero = "-1 0:1 1:2 2:3\n1 0:4 1:5 2:6\n"
    for training, test in (SPARSE, from_zero), (from_zero, SPARSE):
        with pytest.raises(TableError, match="from 0 and the other from 1"):
            matched(training, test, x="1", y="2")


@pytest.mark.parametrize(
    ("labels", "negative", "y"),
    [("cat owl", None, [-1, -1]), ("dog emu", None, [1, -1]), ("cat owl", "cat", [-1]), ("dog ", None, [1])],
)
def test_other_classes_are_the_rest_or_are_left_out(labels, negative, y):
    test = "a,kind\n1.5,{}\n2.5,{}\n".format(*labels.split(" "))
    assert matched(WIDE, test, x="a", negative=negative, positive="dog").y.tolist() == y


@pytest.mark.parametrize(
    ("labels", "message"), [("cat. dog.", "has others"), ("cat dog.", "has others"), ("? ?", "no labels")]
)
def test_unknown_classes_are_not_taken_for_the_rest(labels, message):
    with pytest.raises(TableError, match=message):
        matched(WIDE, "a,kind\n1.5,{}\n2.5,{}\n".format(*labels.split()), x="a", positive="dog")


def test_ticks_are_matched_with_ticks():
    assert matched("a,ok\n1.5,\n2.5,yes\n", "a,ok\n1.5,yes\n2.5,\n").y.tolist() == [1, -1]


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-16"])
def test_a_test_file_that_is_not_unicode_has_the_training_files_encoding(tmp_path, encoding):
    (path := tmp_path / "test.csv").write_text("a,b\n1.5,č\n", encoding)
    assert read_test_table(path, None, TableLayout(encoding="cp1250")).classes(1) == (("č", 1),)
