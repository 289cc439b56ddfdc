"""However a file is damaged, it gives either sound data or a `TableError`."""

import io
import random
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from scipy import sparse

from graphviz_svm.files.tables import TableError, default_classes, extract, guess, read_text, resolve

TRIALS = 250
TEXTS = {
    "csv": 'Title\nid,a,b,kind\n1,1.5,2,"cat"\n2,NA,3,dog\n3,4e1,-5,cat\n4,0.5,6,dog\n',
    "semicolons": "a;b;é\n1,5;1.200,5;0\n2,5;3;1\n7;4;0\n",
    "spaces": "# a b c\n1.5  2 -1\n2.5  3  1\n7 4 1\n",
    "orange": "a\tb\tk\nc\tc\td\n\t\tclass\n1.5\t2\tp\n0\t3\tq\n",
    "arff": "@relation r\n@attribute 'a a' real\n@attribute k {p,'q'}\n@outputs k\n@data\n1.5,p\n{0 2, 1 q}\n?,'q'\n",
    "libsvm": "-1 1:1.5 2:2\n+1 2:3.5 # c\n-1 1:4\n",
}
SPLINTERS = [
    b"nan",
    b"1e999",
    b"\r",
    b"\xff\xfe",
    b"\xc2\xb2",
    b"\xff" * 4,
    *(bytes([c]) for c in b"\0\n\t \"',;:#{}-.0"),
]


def damage(content, rng, keep_length=False):
    data = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at, span = rng.randrange(len(data) + 1), rng.choice([0, 1, 1, 2, 8, 40, len(data)])
        patch = rng.choice([b"", rng.randbytes(1), rng.choice(SPLINTERS), data[rng.randrange(len(data) + 1) :][:20]])
        data[at : at + (len(patch) if keep_length else span)] = patch
    return bytes(data)


def use(read, content):
    """Do all that the window and the command line do. True if it gave data."""
    try:
        table = read(content)
        assert all(len(row) == len(table.names) for row in table.preview(5))
        for j in range(min(len(table.names), 6)):
            table.is_numeric(j)
            with suppress(TableError):
                default_classes(table, j)
        with suppress(TableError):
            extract(table, resolve(table, x="1", positive="1"))
        data = extract(table, guess(table).choice)
    except TableError as error:
        message = str(error)
    else:
        assert np.isfinite(data.X).all()
        assert data.X.shape == (len(data.y), len(data.axis_names))
        assert set(data.y) in ({-1}, {1}, {-1, 1})
        return True
    assert message.isprintable()
    return False


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", TEXTS)
def test_damaged_text(read, name, encoding):
    rng, content = random.Random(name), TEXTS[name].encode(encoding)
    assert use(read, content)
    assert 0 < sum(use(read, damage(content, rng)) for _ in range(TRIALS)) < TRIALS


def test_damaged_clipboard():
    rng = random.Random(0)
    texts = (damage(TEXTS["csv"].encode(), rng).decode(errors="surrogateescape") for _ in range(TRIALS))
    assert 0 < sum(use(read_text, text) for text in texts) < TRIALS


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("form", [np.array, sparse.csc_matrix])
def test_damaged_matlab_file(read, matlab, form, compress):
    labels = np.array(["p", "qq", "p"], dtype=object)
    content = matlab(compress, X=form([[1.5, 2], [0, 3], [4, 0]]), y=labels)
    rng, content = random.Random(0), b"MATLAB 5.0 MAT-file".ljust(116) + content[116:]  # without the date
    assert use(read, content)
    assert sum(use(read, content[:120] + damage(content[120:], rng, i % 4)) for i in range(TRIALS)) < TRIALS


def test_damaged_workbook(read, workbook):
    with zipfile.ZipFile(io.BytesIO(workbook(A=[["a", "k"], [1.5, "p"], [2, "q"]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps")}

    def packed(changes):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in (members | changes).items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return file.getvalue()

    rng, results = random.Random(0), []
    assert use(read, packed({}))
    for i in range(TRIALS // 2):
        name = rng.choice([*members, *["xl/worksheets/sheet1.xml"] * 6])
        results.append(use(read, packed({name: damage(members[name], rng, keep_length=True)})))
        results.append(use(read, damage(packed({}), rng, i % 2)))
    assert 0 < sum(results) < len(results)
