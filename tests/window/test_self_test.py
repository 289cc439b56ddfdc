"""The self-test passes elsewhere. Here it has to fail, when a part of the program is missing."""

import sys

import pytest

from graphviz_svm.window import self_test
from graphviz_svm.window.self_test import exports, modules, readers


@pytest.mark.parametrize(
    ("check", "missing", "failure"),
    [
        (readers.check, "chardet", "opening code page.csv raised an exception"),
        (exports.check, "PIL", "exporting a .png file raised an exception"),
        (modules.check, "scipy.optimize", "scipy.optimize"),
    ],
    ids=["reader", "export", "module"],
)
def test_a_missing_library_is_named(window, monkeypatch, capsys, check, missing, failure):
    monkeypatch.setattr(self_test, "_CHECKS", [check])
    monkeypatch.setattr(readers, "REAL_EXAMPLES", ())
    monkeypatch.setitem(sys.modules, missing, None)
    assert self_test.self_test(window) == 1
    window.errors.count = 0
    printed = capsys.readouterr()
    assert failure in printed.err.splitlines()[-1]
    assert missing in printed.err
    assert not printed.out


def test_imports_for_another_system_or_for_types_are_not_tried():
    source = (
        "if TYPE_CHECKING:\n    import a\ndef f():\n    import b.c\n    from d import e\n    if x:\n        import g\n"
    )
    assert list(modules.late_imports(source)) == ["b.c", "d"]
